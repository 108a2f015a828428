"""CSV, TSV, XLSX and JSON Lines, streamed as a header and rows of text.

The header is the first row that is most like one, under whichever separator or on whichever sheet
that is. So titles and empty rows above it change nothing.
"""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import msgspec

from trainer.cells import unguarded
from trainer.classroom.intake.headings import likeness
from trainer.errors import InputError

HEADER_WITHIN = 50
MAX_KEYS = 1000
Row = tuple[int, list[str]]
"""A line number and its cells. A line that cannot be read has no cells."""

csv.field_size_limit(1 << 24)
_JSON = msgspec.json.Decoder(float_hook=str)  # 0.70 keeps its 0


@dataclass
class Table:
    name: str
    line: int
    header: list[str]
    rows: Iterator[Row]
    """Each at least as long as the header. Empty rows and repeats of the header are left out."""
    notes: list[str]
    sheet: str = ""
    """Its title, if it is in a workbook."""


def read_table(path: Path, name: str, encoding: str) -> Table:
    """`name` is what messages call the file."""
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{name}: this is an .xls or has a password. Save it as a plain .xlsx.")
    if start == b"PK\x03\x04":
        from trainer.classroom.workbook import read_sheets

        return _best(read_sheets(path, name), name)
    opening = next((line.strip() for line in _lines(path, name, encoding) if line.strip()), "")
    if "\0" in opening[:2]:  # UTF-16 with no byte-order mark passes for UTF-8
        raise _misencoded(name, encoding)
    if opening == "[" or opening.startswith("[{"):
        raise InputError(f"{name}:1: this is a JSON list. Write one object to a line instead.")
    if opening.startswith("{") or name.lower().endswith((".jsonl", ".ndjson")):
        return _json_table(path, name, encoding)
    return _best([("", _records(_lines(path, name, encoding), mark)) for mark in ",;\t"], name)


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


def _lines(path: Path, name: str, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield from file
    except UnicodeError:
        raise _misencoded(name, encoding) from None


def _misencoded(name: str, encoding: str) -> InputError:
    return InputError(
        f"{name}: this is not {encoding.upper().removesuffix('-SIG')} text. Save it as"
        " 'CSV UTF-8', or name its encoding: --encoding cp1252, say, or --encoding utf-16."
    )


def _records(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """A stray quotation mark is taken as text, so that it cannot swallow the rows below it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    at, spaced = 1, separator != "\t"
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, strict=True, skipinitialspace=spaced
            ):
                yield at, [unguarded(cell) for cell in cells] if "'" in taken[0] else cells
                at += len(taken)
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield at, _leniently(taken[0].rstrip("\r\n"), separator)
            at += 1
            taken.clear()


def _leniently(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator))
    return line.split(separator)


def _json_table(path: Path, name: str, encoding: str) -> Table:
    def objects() -> Iterator[tuple[int, dict[str, object] | None]]:
        for at, line in enumerate(_lines(path, name, encoding), 1):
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
