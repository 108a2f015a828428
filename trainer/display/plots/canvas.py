"""A grid of terminal cells, each holding two by four braille dots or one character.

Dots count from the bottom left. A cell has one colour, so where lines of different colours share
cells they take turns at them. Then none is hidden, and no dot has another line's colour.
"""

from collections.abc import Iterable, Iterator

from rich.segment import Segment
from rich.style import Style

Dot = tuple[int, int]
_BITS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
_TURN = 2
"""Columns for which one of several lines keeps its colour."""


def braille(bits: int) -> str:
    return chr(0x2800 + bits)


class Canvas:
    """What is drawn as `backdrop` shows only in cells that no line passes through."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.width, self.height = 2 * columns, 4 * rows
        self._lines: dict[Dot, list[tuple[int, Style]]] = {}
        self._backdrop: dict[Dot, tuple[str, Style]] = {}
        self._symbols: dict[Dot, tuple[str, Style]] = {}

    def line(self, dots: Iterable[Dot], style: Style, over: bool = False) -> None:
        """`over` clears the cells that it passes through."""
        for cell, bits in self._cells(dots).items():
            self._lines[cell] = [*(() if over else self._lines.get(cell, ())), (bits, style)]

    def shade(self, dots: Iterable[Dot], style: Style) -> None:
        for cell, bits in self._cells(dots).items():
            self._backdrop[cell] = braille(bits), style

    def backdrop(self, column: int, row: int, character: str, style: Style) -> None:
        self._backdrop[column, row] = character, style

    def symbol(self, dot: Dot, character: str, style: Style) -> None:
        self._symbols[dot[0] // 2, dot[1] // 4] = character, style

    def __iter__(self) -> Iterator[list[Segment]]:
        """The rows, top first."""
        cells = self._backdrop | {at: self._shared(at) for at in self._lines} | self._symbols
        rows: list[list[Segment]] = [[] for _ in range(self.rows)]
        ends = [0] * self.rows
        for (column, row), (character, style) in sorted(cells.items()):
            if 0 <= column < self.columns and 0 <= row < self.rows:
                line, text = rows[row], " " * (column - ends[row]) + character
                # Spaces take the style that follows: the fewer segments, the faster the paint.
                text = line.pop().text + text if line and line[-1].style is style else text
                line.append(Segment(text, style))
                ends[row] = column + 1
        for line, end in zip(reversed(rows), reversed(ends), strict=True):
            yield [*line, Segment(" " * (self.columns - end))]

    def _cells(self, dots: Iterable[Dot]) -> dict[Dot, int]:
        cells: dict[Dot, int] = {}
        for x, y in dots:
            if 0 <= x < self.width and 0 <= y < self.height:
                cell = x >> 1, y >> 2
                cells[cell] = cells.get(cell, 0) | _BITS[x & 1][y & 3]
        return cells

    def _shared(self, cell: Dot) -> tuple[str, Style]:
        lines, bits = self._lines[cell], 0
        style = lines[-1 - cell[0] // _TURN % len(lines)][1]
        for own, own_style in lines:
            if own_style == style:
                bits |= own
        return braille(bits), style


def joined(heights: Iterable[int | None]) -> Iterator[Dot]:
    """An unbroken run of dots through one height for each dot column. None leaves a gap."""
    last = None
    for x, y in enumerate(heights):
        if y is not None:
            if last is not None and abs(y - last) > 1:
                way = 1 if y > last else -1
                for between in range(last + way, y, way):
                    yield x - (abs(between - last) < abs(y - between)), between
            yield x, y
        last = y
