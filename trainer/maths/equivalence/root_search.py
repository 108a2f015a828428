"""The zeros of an expression that no formula solves, found by scanning a grid with floats."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.polynomial import root_between
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.bounds import around, bounds, not_zero
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.numeric import ROOT_BITS, Evaluator
from trainer.maths.evaluate.precise import Calculation, Number
from trainer.maths.syntax.tree import Node, walk

_NEAREST, _FURTHER = 8, (11, 18, 31)
"""Which zeros to keep, counted from 0 outwards, because a periodic function has no end of them."""
_HALVINGS = 1500
_SIZES = [step / 7 for step in range(1, 71)] + [1.37**step for step in range(-30, 45)]
_SIZES += [10.0**power for power in (-100, -30, -12, -8, -6, 7, 8, 10, 12, 16, 30, 100)]
_GRID = [0.0, *_SIZES, *(-size for size in _SIZES)]
Curve = Callable[[float], float]
Height = tuple[float, float]
Bracket = tuple[float, float, bool]


class Scan:
    def __init__(self, tree: Node, name: str, evaluator: Evaluator) -> None:
        self.tree, self.name, self.evaluator = tree, name, evaluator
        self.nodes, self.compiled = list(walk(tree)), fast(tree)

    def height(self, x: float) -> float:
        return self.compiled({self.name: x})

    def precise(self, x: Number) -> Number:
        self.evaluator.spend(16 * len(self.nodes))
        return Calculation(ROOT_BITS, imaginary=False).value(self.tree, {self.name: x})

    def slope(self, x: Number) -> Number:
        step = (abs(x) + 1) / 2**200
        return self.precise(x + step) - self.precise(x - step)

    def zeros(self, known: list[Number], refine: bool, thorough: bool) -> list[Number]:
        """The grid is finer around `known` places and the numbers in the tree.

        A scan need not be `thorough` on a line that is one of many.
        """
        marks = [*known, *(node.value for node in self.nodes if node.op == "number")]
        domain = self.evaluator.domains.get(self.name, REAL)
        grid = _grid(domain, [as_float(mark) for mark in marks[:30]])
        self.evaluator.spend(len(grid) * (2 + len(self.nodes) // 4))
        points = [(x, y) for x in grid if math.isfinite(y := self.height(x))]
        brackets = _brackets(self.height, points)
        if thorough and (hidden := self.hidden(points, brackets)):
            brackets = _brackets(self.height, sorted(points + hidden))
        kept = (*range(_NEAREST), *_FURTHER) if thorough else (0, 1, 2, 3, _NEAREST)
        zeros: list[Number] = []
        for bracket in (brackets[index] for index in kept if index < len(brackets)):
            with suppress(UndefinedError):
                zeros.append(self.placed(*bracket, refine))
        return zeros

    def hidden(self, points: list[Height], brackets: list[Bracket]) -> list[Height]:
        """Points where the curve darts across zero and back between two points of the grid.

        A stretch is dropped once halving it tightens its bounds, and otherwise halved again.
        """
        reach = abs(brackets[_NEAREST][0]) if len(brackets) > _NEAREST else math.inf
        waiting = deque(self.unclear([point for point in points if abs(point[0]) < reach]))
        found: list[Height] = []
        for _ in range(len(waiting) + _HALVINGS):
            if not waiting or len(found) == _NEAREST:
                return found
            low, high, side, before = waiting.popleft()
            self.evaluator.spend(len(self.nodes))
            ends = bounds(self.tree, {self.name: (low, high)}) or (side, side)
            overshoot, middle = -min(side * end for end in ends), (low + high) / 2
            if overshoot <= 0.8 * before or high - low < 1e-12 * abs(middle):
                continue
            there = bounds(self.tree, {self.name: around(middle)}) or (0, 0)
            if max(side * end for end in there) < 0:
                found.append((middle, there[0]))
            elif min(side * end for end in there) > 0:
                waiting += (low, middle, side, overshoot), (middle, high, side, overshoot)
        self.evaluator.doubts += 1
        return found

    def unclear(self, points: list[Height]) -> Iterator[tuple[float, float, float, float]]:
        """The stretches between neighbours of one sign that bounds do not keep clear of zero."""
        if len(points) < 2:
            return
        (low, p), (high, q), half = points[0], points[-1], len(points) // 2
        self.evaluator.spend(len(self.nodes))
        if p * q > 0 and not_zero(self.tree, {self.name: (low, high)}):
            return
        if len(points) > 2:
            yield from self.unclear(points[: half + 1])
            yield from self.unclear(points[half:])
        elif p * q > 0:
            yield low, high, math.copysign(1, p), 0.0

    def placed(self, low: float, high: float, touches: bool, refine: bool) -> Number:
        self.evaluator.spend(15 * len(self.nodes))
        f = self.height
        x = _lowest(lambda x: abs(f(x)), low, high) if touches else _crossing(f, low, high)
        if not refine or abs(f(x)) > max(abs(f(low)), abs(f(high))):  # a pole, not a zero
            return Fraction(x)
        simple = Fraction(x).limit_denominator(1000)
        if low == high or (low <= simple <= high and not self.precise(simple)):
            return Fraction(x) if low == high else simple
        reach = (high - low) * 1e-5
        return root_between(self.slope if touches else self.precise, x - reach, x + reach)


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


def _brackets(f: Curve, points: list[Height]) -> list[Bracket]:
    """Stretches that hold a zero, from 0 outwards, and whether the curve only touches it."""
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
    return sorted(found, key=lambda bracket: abs(bracket[0]))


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
