"""Writing results, a chunk at a time, as a table, CSV, JSON Lines or a workbook."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, get_type_hints

from msgspec import json
from msgspec.structs import astuple

from trainer.classroom.result import Cell, Result, values_text
from trainer.display.text import printable
from trainer.marking.verdict import CheckedLine
from trainer.system.cells import guarded
from trainer.system.files import replacing

FIELDS = Result.__struct_fields__
SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".txt": "table"}
SUFFIXES |= {".tsv": "tsv", ".xlsx": "xlsx"}
_VALUES, _STEPS = FIELDS.index("values"), FIELDS.index("steps")
_TYPES = list(enumerate(get_type_hints(Result).values()))
_FLAGS = [at for at, kind in _TYPES if kind is bool]
_TEXTS = [_VALUES, *(at for at, kind in _TYPES if kind in (str, str | None))]
Write = Callable[[list[Result]], object]


def format_for(path: Path) -> str:
    return SUFFIXES.get(path.suffix.lower(), "csv")


@contextmanager
def marks_file(path: Path, format: str) -> Iterator[Write]:
    """The file appears only once it is whole."""
    if format == "xlsx":
        from trainer.classroom.intake.workbook import append, new_sheet

        with new_sheet(path, "Marks", FIELDS) as sheet:
            yield lambda results: append(sheet, (_cells(each, str) for each in results))
    else:
        with replacing(path) as draft, draft.open("wb") as file:
            yield marks_stream(file, format)


def marks_stream(stream: IO[bytes], format: str, width: int | None = None) -> Write:
    """`width` is that of the terminal, if the stream is one."""
    if format == "jsonl":
        encoder = json.Encoder()
        return lambda results: stream.write(encoder.encode_lines(results))
    if format == "table":
        from trainer.classroom.reports.listing import Listing

        listing = Listing(width)
        return lambda results: stream.write(listing.lines(results).encode())
    separator = "\t" if format == "tsv" else ","
    stream.write(as_csv([FIELDS], separator))
    return lambda results: stream.write(
        as_csv([_cells(each, _harmless) for each in results], separator)
    )


@contextmanager
def csv_file(path: Path) -> Iterator[Callable[[Iterable[Cell]], object]]:
    """Gives a way to add a row. The file appears only once it is whole."""
    with replacing(path) as draft, draft.open("wb") as file:

        def add(row: Iterable[Cell]) -> None:
            file.write(as_csv([[_harmless(c) if isinstance(c, str) else c for c in row]]))

        yield add


def as_csv(rows: Iterable[Iterable[Cell]], separator: str = ",") -> bytes:
    """Any text that came from a user must have been through `_harmless`."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _harmless(text: str) -> str:
    """Text that cannot run as a formula, or as a control code on a terminal."""
    if text[:1].isalnum() and text.isprintable():
        return text
    return guarded(printable(text))


def _cells(result: Result, cell_of: Callable[[str], str]) -> list[Cell]:
    """`cell_of` is given each text that came from a user."""
    cells = list(astuple(result))
    cells[_VALUES], cells[_STEPS] = values_text(result.values), "; ".join(map(_step, result.steps))
    for at in _TEXTS:
        if cells[at]:
            cells[at] = cell_of(cells[at])
    for at in _FLAGS:
        cells[at] = "true" if cells[at] else "false"
    return cells


def _step(step: CheckedLine) -> str:
    return f"{step.status} ({step.mistake})" if step.mistake else step.status
