"""The zeros of an expression that no formula solves, found by scanning a grid with floats."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from trainer.maths.domain import Domain
from trainer.maths.errors import UndefinedError
from trainer.maths.floats import as_float, fast
from trainer.maths.numeric import ROOT_BITS, Evaluator
from trainer.maths.polynomial import root_between
from trainer.maths.precise import Calculation, Number
from trainer.maths.tree import Node, walk

_NEAREST, _FURTHER = 8, (11, 18, 31)
"""Which zeros to keep, counted from 0 outwards, because a periodic function has no end of them."""
_SIZES = [step / 7 for step in range(1, 71)] + [1.37**step for step in range(-30, 45)]
_SIZES += [10.0**power for power in (-100, -30, -12, -8, -6, 7, 8, 10, 12, 16, 30, 100)]
_GRID = [0.0, *_SIZES, *(-size for size in _SIZES)]
Curve = Callable[[float], float]


def scanned_zeros(
    tree: Node, name: str, domain: Domain, known: list[Number], evaluator: Evaluator, refine: bool
) -> list[Number]:
    """The grid is finer around `known` places and the numbers in the tree."""
    nodes, compiled = list(walk(tree)), fast(tree)
    marks = [*known, *(node.value for node in nodes if node.op == "number")]
    grid = _grid(domain, [as_float(mark) for mark in marks[:30]])
    evaluator.spend(len(grid) * (1 + len(nodes) // 6))

    def f(x: float) -> float:
        return compiled({name: x})

    def precise(x: Number) -> Number:
        evaluator.spend(12 * len(nodes))
        return Calculation(ROOT_BITS, imaginary=False).value(tree, {name: x})

    def slope(x: Number) -> Number:
        step = (abs(x) + 1) / 2**200
        return precise(x + step) - precise(x - step)

    def placed(low: float, high: float, touches: bool) -> Number:
        evaluator.spend(5 * len(nodes))
        x = _lowest(lambda x: abs(f(x)), low, high) if touches else _crossing(f, low, high)
        if not refine or abs(f(x)) > max(abs(f(low)), abs(f(high))):  # a pole, not a zero
            return Fraction(x)
        simple = Fraction(x).limit_denominator(1000)
        if low == high or (low <= simple <= high and not precise(simple)):
            return Fraction(x) if low == high else simple
        reach = (high - low) * 1e-5
        return root_between(slope if touches else precise, x - reach, x + reach)

    brackets = sorted(_brackets(f, grid), key=lambda found: abs(found[0]))
    zeros: list[Number] = []
    for bracket in brackets[:_NEAREST] + [brackets[i] for i in _FURTHER if i < len(brackets)]:
        with suppress(UndefinedError):
            zeros.append(placed(*bracket))
    return zeros


def _grid(domain: Domain, marks: list[float]) -> list[float]:
    ends = [as_float(end) for end in (domain.low, domain.high) if end is not None]
    grid = set(_GRID)
    for mark in {*marks, *(-mark for mark in marks), *ends}:
        gaps = (0, 1e-9 * abs(mark), 1e-3 * abs(mark), 0.4, 1.1)
        grid.update(mark + side * gap for gap in gaps for side in (1, -1))
    if len(ends) == 2:
        grid.update(ends[0] + (ends[1] - ends[0]) * step / 61 for step in range(61))
    low = -math.inf if domain.low is None else ends[0]
    high = math.inf if domain.high is None else ends[-1]
    return sorted(x for x in grid if math.isfinite(x) and low <= x <= high)


def _brackets(f: Curve, grid: list[float]) -> list[tuple[float, float, bool]]:
    """Stretches that hold a zero, and whether the curve only touches zero there."""
    points = [(x, y) for x in grid if math.isfinite(y := f(x))]
    found = [(x, x, False) for x, y in points if not y]
    found = sorted(found, key=lambda zero: abs(zero[0]))[: _NEAREST // 2]
    found += [(a, b, False) for (a, p), (b, q) in pairwise(points) if min(p, q) < 0 < max(p, q)]
    dips = [
        (a, c, p, r)
        for (a, p), (_, q), (c, r) in zip(points, points[1:], points[2:], strict=False)
        if (0 < q < min(p, r) or 0 > q > max(p, r)) and abs(q) < 0.9 * max(abs(p), abs(r))
    ]
    for a, c, p, r in sorted(dips, key=lambda dip: abs(dip[0]))[: 2 * _NEAREST]:
        side = math.copysign(1, p)
        x = _lowest(lambda x, side=side: side * f(x), a, c)  # type: ignore[misc]
        depth = side * f(x) / max(abs(p), abs(r))
        if depth < -1e-9:
            found += [(a, x, False), (x, c, False)]
        elif depth < 1e-9:
            found.append((a, c, True))
    return found


def _lowest(f: Curve, low: float, high: float) -> float:
    for _ in range(40):
        left, right = low + 0.48 * (high - low), low + 0.52 * (high - low)
        low, high = (low, right) if f(left) < f(right) else (left, high)
    return low


def _crossing(f: Curve, low: float, high: float) -> float:
    rising = f(low) < 0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if (f(middle) < 0) == rising else (low, middle)
    return low
