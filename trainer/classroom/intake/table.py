"""CSV, TSV, XLSX and JSON Lines, streamed as a header and rows of text.

The header is the first row that is most like one, under whichever separator or on whichever sheet
that is. So titles and empty rows above it change nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from trainer.classroom.intake.headings import likeness
from trainer.errors import InputError
from trainer.system.archives import MAX_UNPACKED, Member, is_zip, zip_members
from trainer.system.tables import Row, lines_of, rows_of
from trainer.system.text import decoded

HEADER_WITHIN = 50
MAX_KEYS = 1000
ANSWERS_SHEET = "Answers"
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".jsonl", ".ndjson")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = msgspec.json.Decoder(float_hook=str)  # 0.70 keeps its 0


@dataclass
class Table:
    name: str
    line: int
    header: list[str]
    rows: Iterator[Row]
    """Each at least as long as the header. Empty rows and repeats of the header are left out.

    A line that cannot be read has no cells.
    """
    notes: list[str]
    sheet: str = ""
    """Its title, if it is in a workbook."""


def read_table(path: Path, name: str, encoding: str | None = None, tab: str = "") -> Table:
    """`name` is what messages call the file. In a workbook, a sheet titled `tab` is preferred."""
    content = path.read_bytes()
    if is_zip(content) and not is_workbook(members := zip_members(BytesIO(content), name)):
        content = _only_table(members, name).read(MAX_UNPACKED)
    if content.startswith(_OLD_OFFICE):
        raise InputError(f"{name}: this is an .xls or has a password. Save it as a plain .xlsx.")
    if is_zip(content):
        from trainer.classroom.intake.workbook import read_sheets

        return _best(read_sheets(content, name), name, tab)
    text = decoded(content, name, encoding)
    opening = next((line.strip() for line in lines_of(text) if line.strip()), "")
    if opening == "[" or opening.startswith("[{"):
        raise InputError(f"{name}:1: this is a JSON list. Write one object to a line instead.")
    if opening.startswith("{") or name.lower().endswith((".jsonl", ".ndjson")):
        return _json_table(text, name)
    return _best([("", rows_of(text, mark)) for mark in ",;\t"], name)


def is_workbook(members: list[Member]) -> bool:
    """Office programs save their documents as ZIP files."""
    return any(member.path in ("[Content_Types].xml", "mimetype") for member in members)


def _only_table(members: list[Member], name: str) -> Member:
    tables = [member for member in members if member.path.lower().endswith(SUFFIXES)]
    if len(tables) != 1:
        found = ", ".join(member.path[:40] for member in tables[:5]) or "none"
        raise InputError(f"{name}: this ZIP file should hold one table, and it holds {found}.")
    return tables[0]


class _Candidate(NamedTuple):
    """A file under one separator, or one sheet of a workbook."""

    known_headings: int
    filled_headings: int
    sheet: str
    rows: Iterator[Row]
    """From the header on."""


def _best(sources: Iterable[tuple[str, Iterator[Row]]], name: str, tab: str = "") -> Table:
    found = []
    for sheet, rows in sources:
        filled = (row for row in rows if "".join(row[1]).strip())
        if top := list(islice(filled, HEADER_WITHIN)):
            ranks = [likeness(cells) for _, cells in top]
            start = ranks.index(max(ranks))
            found.append(_Candidate(*ranks[start], sheet, chain(top[start:], filled)))
    if not found:
        raise InputError(f"{name}:1: the file is empty.")
    headed = [each for each in found if each.known_headings]
    if not headed:
        raise InputError(
            f"{name}:1: there is no header. The first row should name the columns,"
            " with one such as 'student', 'id', 'email' or 'name'. If a course site wrote the"
            " headings in another language, export the file again with the site set to English."
        )
    _, _, sheet, rest = max(
        headed, key=lambda each: (each.sheet == tab, each.known_headings, each.filled_headings)
    )
    others = (each.sheet for each in headed if each.sheet != sheet)
    notes = [f"{name}: read the sheet '{sheet}', and not '{other}'." for other in others]
    line, header = next(rest)
    width, again = len(header), "".join(header).casefold()
    rows = (
        (at, cells + [""] * (width - len(cells)))
        for at, cells in rest
        if "".join(cells).casefold() != again
    )
    return Table(name, line, header, rows, notes, sheet)


def _json_table(text: str, name: str) -> Table:
    def objects() -> Iterator[tuple[int, dict[str, object] | None]]:
        for at, line in enumerate(lines_of(text), 1):
            if line.strip():
                try:
                    found = _JSON.decode(line)
                    yield at, {key.lower(): value for key, value in found.items()}
                except (msgspec.DecodeError, AttributeError, RecursionError):
                    yield at, None

    keys: dict[str, object] = {}
    for at, found in objects():
        keys.update(found or {})
        if len(keys) > MAX_KEYS:
            raise InputError(f"{name}:{at}: there are more than {MAX_KEYS:,} different keys.")
    if not keys:
        raise InputError(f"{name}:1: no line of the file is a JSON object.")
    rows = ((at, [_text(each.get(key)) for key in keys] if each else []) for at, each in objects())
    return Table(name, 1, list(keys), rows, [])


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):  # as a table of results shows drawn values
        return "; ".join(f"{name} = {each}" for name, each in value.items())
    return "" if value is None else msgspec.json.encode(value).decode().replace('"', "")
