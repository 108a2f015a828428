"""CSV, TSV, XLSX and JSON Lines, streamed as a header and rows of text.

The header is the first row that is most like one, under whichever separator or on whichever sheet
that is. So titles and empty rows above it change nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import msgspec

from trainer.classroom.intake.headings import likeness
from trainer.errors import InputError
from trainer.system.tables import Row, lines_of, rows_of
from trainer.system.text import read_text

HEADER_WITHIN = 50
MAX_KEYS = 1000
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


def read_table(path: Path, name: str, encoding: str | None = None) -> Table:
    """`name` is what messages call the file."""
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{name}: this is an .xls or has a password. Save it as a plain .xlsx.")
    if start == b"PK\x03\x04":
        from trainer.classroom.intake.workbook import read_sheets

        return _best(read_sheets(path, name), name)
    text = read_text(path, name, encoding)
    opening = next((line.strip() for line in lines_of(text) if line.strip()), "")
    if opening == "[" or opening.startswith("[{"):
        raise InputError(f"{name}:1: this is a JSON list. Write one object to a line instead.")
    if opening.startswith("{") or name.lower().endswith((".jsonl", ".ndjson")):
        return _json_table(text, name)
    return _best([("", rows_of(text, mark)) for mark in ",;\t"], name)


def _best(readings: Iterable[tuple[str, Iterator[Row]]], name: str) -> Table:
    found = []
    for sheet, rows in readings:
        filled = (row for row in rows if "".join(row[1]).strip())
        if top := list(islice(filled, HEADER_WITHIN)):
            ranks = [likeness(cells) for _, cells in top]
            found.append((max(ranks), sheet, chain(top[ranks.index(max(ranks)) :], filled)))
    if not found:
        raise InputError(f"{name}:1: the file is empty.")
    (known, _), sheet, rest = max(found, key=lambda each: each[0])
    if not known:
        raise InputError(
            f"{name}:1: there is no header. The first row should name the columns,"
            " with one such as 'student', 'id', 'email' or 'name'."
        )
    notes = [
        f"{name}: read the sheet '{sheet}', and not '{other}'."
        for (known, _), other, _ in found
        if known and other != sheet
    ]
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
    return "" if value is None else msgspec.json.encode(value).decode().replace('"', "")
