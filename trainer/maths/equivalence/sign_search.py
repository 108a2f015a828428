"""Places where an expression in several symbols takes a sign so rare that lines would miss it.

|(x - 5)² + (y - 7)² - 0.01| differs from what is inside the bars only on one small disc.
"""

import math
from collections import deque
from collections.abc import Iterator
from fractions import Fraction

from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.breakpoints import Line, radicands
from trainer.maths.evaluate.bounds import Bounds, Box, bounds
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.precise import Point, as_fraction
from trainer.maths.syntax.tree import Node, apply, names, walk

_BOXES, _SWEEPS, _FAR = 100, 3, 1e9


def islands(tree: Node, bends: list[Node], base: Point, evaluator: Evaluator) -> Iterator[Point]:
    """For the bends of a lowered tree that leave it defined on both sides."""
    one_sided = set(radicands(tree))
    for bend in bends:
        if len(names(bend)) > 1 and bend not in one_sided:
            yield from _past_turns(bend, base, evaluator)
            for side in (bend, apply("neg", bend)):
                yield from ({**base, **point} for point in _below_zero(side, evaluator))


def _past_turns(tree: Node, base: Point, evaluator: Evaluator) -> Iterator[Point]:
    """Go to the turning point along each axis in turn, until a line crosses zero."""
    for name in sorted(names(tree)) * _SWEEPS:
        line = Line(name, base, evaluator, refine=False)
        if cuts := line.cuts([tree]):
            yield from map(line.at, line.stretches(cuts))
            return
        turns = (Fraction(as_fraction(x)).limit_denominator(10**6) for x in line.turns)
        base = next(map(line.at, filter(line.domain.holds, turns)), base)


def _below_zero(tree: Node, evaluator: Evaluator) -> Iterator[Point]:
    """Keep halving a box, and drop each half where the tree cannot be negative."""
    domains = {name: evaluator.domains.get(name, REAL) for name in sorted(names(tree))}
    symbols, cost = list(domains), sum(1 for _ in walk(tree))
    waiting: deque[tuple[Box, int]] = deque([({n: _ends(d) for n, d in domains.items()}, 0)])
    for _ in range(_BOXES):
        if not waiting:
            return
        evaluator.spend(cost * (1 + 2 * len(symbols)))
        box, depth = waiting.popleft()
        middle = {name: _middle(*ends) for name, ends in box.items()}
        if (found := bounds(tree, {name: (x, x) for name, x in middle.items()})) and found[1] < 0:
            point = {n: round(x) if domains[n].whole else Fraction(x) for n, x in middle.items()}
            yield from [point] * all(domains[name].holds(x) for name, x in point.items())
            return
        turn = depth % len(symbols)
        splits = (
            _halves(tree, box, name, middle[name]) for name in symbols[turn:] + symbols[:turn]
        )
        waiting += ((half, depth + 1) for half in min(splits, key=len))


def _halves(tree: Node, box: Box, name: str, middle: float) -> list[Box]:
    """Those in which the tree may be negative."""
    halves = ({**box, name: ends} for ends in ((box[name][0], middle), (middle, box[name][1])))
    return [half for half in halves if not (found := bounds(tree, half)) or found[0] < 0]


def _ends(domain: Domain) -> Bounds:
    low, high = (None if end is None else as_float(end) for end in domain[:2])
    return (high or 0) - _FAR if low is None else low, (low or 0) + _FAR if high is None else high


def _middle(low: float, high: float) -> float:
    """On a scale that is even near 0 and logarithmic far from it, and off centre to miss 0."""
    return math.sinh(0.53 * math.asinh(low) + 0.47 * math.asinh(high))
