"""Writing results, a chunk at a time, as a table, CSV, JSON Lines or a workbook."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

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
_WORDS = {True: "true", False: "false"}
Write = Callable[[list[Result]], object]


def format_for(path: Path) -> str:
    return SUFFIXES.get(path.suffix.lower(), "csv")


@contextmanager
def marks_file(path: Path, format: str) -> Iterator[Write]:
    """The file appears only once it is whole."""
    if format == "xlsx":
        from trainer.classroom.intake.workbook import append, new_sheet

        with new_sheet(path, "Marks", FIELDS) as sheet:
            yield lambda results: append(sheet, map(_cells, results))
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
    return lambda results: stream.write(as_csv(map(_cells, results), separator))


@contextmanager
def csv_file(path: Path) -> Iterator[Callable[[Iterable[Cell]], object]]:
    """Gives a way to add a row. The file appears only once it is whole."""
    with replacing(path) as draft, draft.open("wb") as file:
        yield lambda row: file.write(as_csv([row]))


def as_csv(rows: Iterable[Iterable[Cell]], separator: str = ",") -> bytes:
    """No cell can run as a formula, or as a control code on a terminal."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        [_safe(cell) if cell.__class__ is str else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


def _safe(text: str) -> str:
    return text if text[:1].isalnum() and text.isprintable() else text and guarded(printable(text))


def _cells(result: Result) -> list[Cell]:
    *start, values, out_of, suggestion, by_hand, counts, line, proved, late, steps, _ = astuple(
        result
    )
    rest = [_WORDS[by_hand], _WORDS[counts], line, _WORDS[proved], _WORDS[late]]
    working = "; ".join([_step(each) for each in steps]) if steps else ""
    return [*start, values_text(values), out_of, suggestion, *rest, working, result.readable]


def _step(step: CheckedLine) -> str:
    return f"{step.status} ({step.mistake})" if step.mistake else step.status
