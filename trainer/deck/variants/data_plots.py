"""Plots of lists, as the points, lines and boxes that every renderer can draw.

A new kind of plot is a function here and a row of `DATA_PLOTS`, under its key in `Picture`.
"""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from trainer.deck.model.picture import BoxPlot, Histogram, Role, Scatter
from trainer.maths.errors import FormulaError
from trainer.maths.rationals import leading_place

Point = tuple[float, float]
Numbers = Callable[[str], list[Fraction]]
"""Works out a formula for a list, or for one number."""

MAX_BINS = 60
_HALF_A_BOX = 0.3
_WHISKER = Fraction(3, 2)
"""How many interquartile ranges a whisker may reach beyond its box."""


class Shapes(Struct, frozen=True):
    """What one list is drawn as, in the units of the axes."""

    points: list[Point] = []
    lines: list[tuple[Point, Point]] = []
    boxes: list[tuple[Point, Point]] = []
    """Each by its lower left and upper right corners. It is outlined and shaded."""
    label: str = ""
    role: Role = "data"

    @property
    def corners(self) -> list[Point]:
        return [*self.points, *(end for ends in (*self.lines, *self.boxes) for end in ends)]


def scatter(plot: Scatter, numbers: Numbers, _: int) -> Shapes:
    xs, ys = numbers(plot.x), numbers(plot.y)
    if len(xs) != len(ys):
        raise FormulaError(f"`x` has {len(xs)} values and `y` has {len(ys)}")
    return Shapes(points=[(float(x), float(y)) for x, y in zip(xs, ys, strict=True)])


def histogram(plot: Histogram, numbers: Numbers, _: int) -> Shapes:
    """A value on the edge between two bins counts in the upper one."""
    values = numbers(plot.values)
    width = numbers(plot.width)[0] if plot.width else _round_width(values)
    if width <= 0 or (max(values) - min(values)) / width >= MAX_BINS:
        raise FormulaError(f"`width` must be positive, and give at most {MAX_BINS} bins")
    counts = sorted(Counter(value // width for value in values).items())
    bins = [((float(k * width), 0.0), (float((k + 1) * width), float(n))) for k, n in counts]
    return Shapes(boxes=bins)


def _round_width(values: list[Fraction]) -> Fraction:
    """1, 2 or 5 times a power of ten, for about as many bins as Rice's rule gives."""
    spread = max(values) - min(values)
    if not spread:
        return Fraction(1)
    least = spread / math.ceil(2 * len(values) ** (1 / 3))
    unit = Fraction(10) ** leading_place(least)
    return next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= least)


def box_plot(plot: BoxPlot, numbers: Numbers, index: int) -> Shapes:
    """Tukey's, lying on its side. The first stands at the height -1/2, and the next at -3/2."""
    from trainer.maths.library.statistics import list_quantile  # A plain deck opens without it.

    values = numbers(plot.values)
    if len(values) < 2:
        raise FormulaError("a box plot needs at least two values")
    low, median, high = (list_quantile(tuple(values), Fraction(k, 4)) for k in (1, 2, 3))
    reach = _WHISKER * (high - low)
    within = [value for value in values if low - reach <= value <= high + reach]
    level = -index - 0.5
    bottom, top = level - _HALF_A_BOX, level + _HALF_A_BOX
    whiskers = ((min(low, *within), low), (high, max(high, *within)))
    lines = [((float(start), level), (float(end), level)) for start, end in whiskers]
    halves = ((low, median), (median, high))
    return Shapes(
        points=[(float(value), level) for value in sorted(set(values).difference(within))],
        lines=lines,
        boxes=[((float(start), bottom), (float(end), top)) for start, end in halves],
    )


DATA_PLOTS: dict[str, Callable[[Any, Numbers, int], Shapes]] = {
    "histogram": histogram,
    "boxes": box_plot,
    "scatter": scatter,
}
