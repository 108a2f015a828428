"""Results as a table to read. It is streamed, so the first chunk sets the columns' widths."""

import os
from collections.abc import Iterable
from textwrap import wrap

import click
from rich.cells import cell_len, set_cell_size

from trainer.classroom.result import Result, points_text
from trainer.display.markdown.render import plain
from trainer.display.text import one_line
from trainer.maths.evaluate.convert import literal, number_list, with_scalars
from trainer.maths.evaluate.decimals import ending_decimal

COLUMNS = {"Student": (0, 24), "Card": (0, 32), "Response": (12, 24), "Status": (9, 9)}
COLUMNS |= {"Points": (8, 14), "Expected": (12, 24)}
"""Each one's least and greatest width. A terminal may squeeze two of them to `NARROWEST`."""
RESPONSE, STATUS, EXPECTED = 2, 3, 5
NARROWEST = 8
COLOURS = {"correct": "green", "partial": "yellow", "incorrect": "red", "invalid": "yellow"}
COLOURS |= {"blank": "bright_black", "review": "cyan", "error": "magenta"}


class Listing:
    """`width` is the terminal's. A file has none, and gets no colour."""

    def __init__(self, width: int | None) -> None:
        self._width = width
        self._coloured = width is not None and not os.environ.get("NO_COLOR")
        self._widths: list[int] = []

    def lines(self, results: list[Result]) -> str:
        rows = [_cells(result) for result in results]
        lines = []
        if not self._widths:
            self._fit(rows)
            lines.append(self._style("  ".join(self._padded(COLUMNS)).rstrip(), bold=True))
        margin = " " * min(self._widths[0] + 2, 12)
        for result, row in zip(results, rows, strict=True):
            cells = self._padded(row)
            cells[STATUS] = self._style(cells[STATUS], fg=COLOURS[result.status])
            lines.append("  ".join(cells).rstrip())
            if note := _note(result):
                wrapped = wrap(note, max(20, self._width - len(margin))) if self._width else [note]
                lines += [margin + self._style(each, fg="bright_black") for each in wrapped]
        return "".join(f"{line}\n" for line in lines)

    def _fit(self, rows: list[tuple[str, ...]]) -> None:
        needed = [max(map(cell_len, column)) for column in zip(COLUMNS, *rows, strict=True)]
        limits = zip(needed, COLUMNS.values(), strict=True)
        widths = self._widths = [min(max(need, least), most) for need, (least, most) in limits]
        while self._width and sum(widths) + 2 * (len(widths) - 1) > self._width:
            wider = max(EXPECTED, RESPONSE, key=widths.__getitem__)
            if widths[wider] <= NARROWEST:
                break
            widths[wider] -= 1

    def _padded(self, row: Iterable[str]) -> list[str]:
        """An id or a card's name is never shortened: a long one pushes the rest along."""
        cells = []
        for at, (text, width) in enumerate(zip(row, self._widths, strict=True)):
            size = len(text) if text.isascii() else cell_len(text)
            if size > width and at in (RESPONSE, EXPECTED):
                text = set_cell_size(text, width - 1) + "…"
            cells.append(text + " " * (width - size))
        return cells

    def _style(self, text: str, fg: str | None = None, bold: bool | None = None) -> str:
        return click.style(text, fg=fg, bold=bold) if self._coloured else text


def _line(text: str) -> str:
    return text if text.isprintable() else one_line(text)


def _cells(result: Result) -> tuple[str, ...]:
    key = (result.readable or result.expected)[:200]
    points = "" if result.out_of is None else f"{result.earned} of {points_text(result.out_of)}"
    lines = " ⏎ ".join(result.response[:100].splitlines())
    texts = result.student[:100], result.question[:100], lines
    return *map(_line, texts), result.status, points, _line(plain(key) if "$" in key else key)


def _note(result: Result) -> str:
    if result.status == "blank" or (result.status == "correct" and not result.feedback):
        return ""
    feedback = (
        plain(result.feedback) if result.mistake and "$" in result.feedback else result.feedback
    )
    notes = [f"{result.mistake}:" if result.mistake else "", feedback]
    if result.values:
        values = (f"{name} = {_as_drawn(value)}" for name, value in result.values.items())
        notes.append(f"({', '.join(values)})")
    return _line(" ".join(filter(None, notes)))


def _as_drawn(value: str) -> str:
    """A sample is stored as fractions, and the student saw decimals."""
    sample = number_list(value)
    return value if sample is None else literal(with_scalars(sample, ending_decimal))
