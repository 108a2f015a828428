"""The points, lines and boxes of a plot of data, on a canvas."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from rich.style import Style

from trainer.deck.variants.data_plots import Point, Shapes
from trainer.display.palette import STYLES
from trainer.display.plots.axis import Axis
from trainer.display.plots.canvas import Canvas, Dot

_CELLS_FOR_A_SYMBOL = 3
"""With fewer cells than this to each point, symbols would hide one another, so dots are drawn."""


def draw_shapes(canvas: Canvas, shapes: Shapes, symbol: str, x: Axis, y: Axis) -> None:
    style = STYLES[shapes.role]

    def dot(point: Point) -> Dot:
        return x.dot(point[0]), y.dot(point[1])

    outline = [each for start, end in shapes.lines for each in _between(dot(start), dot(end))]
    for corner, opposite in shapes.boxes:
        (left, bottom), (right, top) = dot(corner), dot(opposite)
        corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
        stands_on_axis = bottom <= 0
        for start, end in pairwise(corners if stands_on_axis else [*corners, corners[0]]):
            outline += _between(start, end)
        inside = product(range(left, right), range(bottom, top))
        canvas.shade(shading(inside), style + Style(dim=True))
    canvas.line(outline, style)
    points = [dot(point) for point in shapes.points]
    if len(points) * _CELLS_FOR_A_SYMBOL > canvas.columns * canvas.rows:
        canvas.line(points, style)
    else:
        for point in points:
            canvas.symbol(point, symbol, style)


def shading(area: Iterable[Dot]) -> Iterator[Dot]:
    """One dot in four, in diagonal rows."""
    return ((across, up) for across, up in area if (up + 2 * across) % 4 == 0)


def _between(start: Dot, end: Dot) -> Iterator[Dot]:
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(up), 1)
    for step in range(steps + 1):
        yield start[0] + round(across * step / steps), start[1] + round(up * step / steps)


def write_counts(canvas: Canvas, shapes: Shapes, x: Axis, y: Axis) -> None:
    """A row stands for a range of heights, so the bars hold their counts if all have the room."""
    bars = [
        (x.dot(left) // 2, x.dot(right) // 2, y.dot(height), f"{height:.0f}")
        for (left, _), (right, height) in shapes.boxes
    ]
    if all(len(count) < last - first for first, last, _, count in bars):
        for first, last, top, count in bars:
            start = (first + last + 2 - len(count)) // 2
            for offset, digit in enumerate(count):
                canvas.symbol((2 * (start + offset), top), digit, Style())
