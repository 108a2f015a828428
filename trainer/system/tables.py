"""Rows of CSV and TSV, as spreadsheets, course sites and flashcard programs write them."""

import csv
import re
from collections import deque
from collections.abc import Iterator

from trainer.system.cells import unguarded

Row = tuple[int, list[str]]
"""A line number and its cells."""

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

csv.field_size_limit(1 << 26)


def lines_of(text: str) -> Iterator[str]:
    """Each with its ending. Unlike `splitlines`, this makes no second copy of the text."""
    return (found[0] for found in _LINE.finditer(text))


def rows_of(text: str, separator: str, first_line: int = 1) -> Iterator[Row]:
    """A stray quotation mark is taken as text, so that it cannot swallow the rows below it."""
    lines = lines_of(text)
    given_back: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := given_back.popleft() if given_back else next(lines, ""):
            taken.append(line)
            yield line

    number, padded = first_line, separator not in "\t "
    while True:
        reader = csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=padded)
        try:
            for cells in reader:
                may_be_guarded = len(taken) > 1 or "'" in taken[0]
                yield number, [unguarded(cell) for cell in cells] if may_be_guarded else cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            given_back.extendleft(reversed(taken[1:]))
            yield number, _cells_of_misquoted(taken[0].rstrip("\r\n"), separator)
            number += 1
            taken.clear()


def _cells_of_misquoted(line: str, separator: str) -> list[str]:
    """Quotation marks count only around a whole cell. Any others stay as they were typed."""
    mark = re.escape(separator)
    cell = rf'{mark}(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))'
    return [
        unguarded(found[2] if found[1] is None else found[1].replace('""', '"'))
        for found in re.finditer(cell, separator + line)
    ]
