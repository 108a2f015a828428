"""Whether two expressions are equal: they agree wherever both are defined, over some real stretch.

One point where they differ proves that they are not. A smooth function that is zero at a few
arbitrary points is zero throughout; any other is tried on each stretch between its cuts too.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.equivalence.breakpoints import Line, edges, poles, radicands
from trainer.maths.equivalence.decision import Decision, or_undecided, refuted_at
from trainer.maths.equivalence.sign_search import islands
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.evaluate.bounds import around, not_zero
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.numeric import Evaluator, OutOfBudgetError
from trainer.maths.evaluate.points import scattered
from trainer.maths.evaluate.precise import Point
from trainer.maths.syntax.tree import (
    I,
    Node,
    apply,
    infinite_sign,
    minus,
    names,
    substituted,
    symbol,
    walk,
)

_RATIONAL = frozenset({"number", "name", "add", "neg", "mul", "inv", "pow"})
_SCATTERED = 48


def same_value(left: Node, right: Node, domains: Domains) -> bool:
    return agree(left, right, Evaluator(domains, has_i(left, right)))


def has_i(*trees: Node) -> bool:
    return any(tree == I if tree.op == "constant" else has_i(*tree.args) for tree in trees)


def decide(left: Node, right: Node, evaluator: Evaluator) -> Decision:
    decision = or_undecided(lambda: Decision(agree(left, right, evaluator)))
    if decision.same is False and not (infinite_sign(left) or infinite_sign(right)):
        trial = _Trial(lowered(minus(left, right)), sorted(names(left, right)), evaluator)
        points = (point for point in trial.scattered(0, 8) if trial.differs_at([point], 1))
        return refuted_at(next(points, None))
    return decision


def agree(left: Node, right: Node, evaluator: Evaluator) -> bool:
    if infinite_sign(left) or infinite_sign(right):
        return infinite_sign(left) == infinite_sign(right)
    difference = lowered(minus(left, right))
    symbols = sorted(names(difference))
    first = scattered(0, symbols, evaluator.domains)
    if not_zero(difference, {name: around(as_float(x)) for name, x in first.items()}):
        return False
    trial = _Trial(difference, symbols, evaluator)
    if trial.differs_at([{}], 1) if not symbols else trial.finds_difference():
        return False
    if trial.obstacle and not trial.agreements:
        raise trial.obstacle
    return trial.agreements > 0 or _agree_at_whole_numbers(left, right, difference, evaluator)


def _agree_at_whole_numbers(left: Node, right: Node, both: Node, evaluator: Evaluator) -> bool:
    """(-1)^n has no other real values, so its n is whole although it was not declared to be."""
    powers = (node.args for node in walk(both) if node.op == "power")
    exponents = names(*(exponent for base, exponent in powers if not names(base)))
    whole = dict.fromkeys(exponents - evaluator.domains.keys(), Domain(whole=True))
    evaluator.domains = {**evaluator.domains, **whole}
    return bool(whole) and agree(left, right, evaluator)


def agree_up_to(
    how: str, key: Node, response: Node, variables: Iterable[str], evaluator: Evaluator
) -> bool:
    """Up to an added `constant`, a positive `factor` or any `multiple`, free of the variables.

    Each is an identity between the expressions and their copies in fresh variables.
    """
    fresh = {name: symbol(name + " again") for name in variables}
    domains = {**evaluator.domains, **{n + " again": evaluator.domains.get(n, REAL) for n in fresh}}
    evaluator.domains = domains
    key_again, response_again = substituted(key, fresh), substituted(response, fresh)
    if how == "constant":
        return agree(minus(response, key), minus(response_again, key_again), evaluator)
    product = apply("mul", key, response)
    if not agree(apply("mul", response, key_again), apply("mul", key, response_again), evaluator):
        return False
    if agree(product, apply("neg", product), evaluator):
        return agree(key, response, evaluator)
    if how == "multiple":
        return True
    if names(product) <= fresh.keys() and (sign := _sign_somewhere(product, evaluator)):
        return sign > 0
    return agree(product, apply("abs", product), evaluator)


def _sign_somewhere(tree: Node, evaluator: Evaluator) -> int:
    """0 if it has none at the first point that is tried."""
    point = scattered(0, sorted(names(tree)), evaluator.domains)
    try:
        value = 0 if evaluator.imaginary else evaluator.value(lowered(tree), point)
    except UndefinedError:
        return 0
    return int(value > 0) - int(value < 0)


def is_defined(tree: Node, evaluator: Evaluator) -> bool:
    """Whether it has a value over some real stretch of the domain."""
    return agree(tree, tree, evaluator)


class _Trial:
    def __init__(self, difference: Node, symbols: list[str], evaluator: Evaluator) -> None:
        self.difference, self.symbols, self.evaluator = difference, symbols, evaluator
        self.agreements = 0
        self.obstacle: Exception | None = None
        """Why a point could not be tried, if it was for want of digits."""

    def differs_at(self, points: Iterable[Point], enough: int, counts: bool = True) -> bool:
        """Stop once enough of the points agree."""
        agreed = 0
        for point in points:
            try:
                if self.evaluator.value(self.difference, point):
                    return True
            except OutOfBudgetError:
                raise
            except (TooLargeError, UndecidedError) as error:
                self.obstacle = error
                continue
            except UndefinedError:
                continue
            agreed += 1
            self.agreements += counts
            if agreed == enough:
                break
        return False

    def scattered(self, start: int, stop: int) -> Iterator[Point]:
        return (scattered(i, self.symbols, self.evaluator.domains) for i in range(start, stop))

    def finds_difference(self) -> bool:
        domains = self.evaluator.domains
        ops = {node.op for node in walk(self.difference)}
        whole = any(domains.get(name, REAL).whole for name in self.symbols)
        bends = edges(self.difference, domains)
        left, right = self.difference.args
        if (
            left == right.args[0]
            and not self.differs_at(self.scattered(0, 4), 1)
            and self.agreements
        ):
            return False
        if not bends:
            enough = 16 if whole else 2 if ops <= _RATIONAL else 3
            return self.differs_at(self.scattered(0, 24), enough)
        if self.differs_at(self.scattered(0, 4), 1):
            return True
        if self.evaluator.imaginary or whole:
            if self.differs_at(self.scattered(4, _SCATTERED), 16):
                return True
            if self.evaluator.imaginary:
                return False
        doubts = self.evaluator.doubts
        if self.differs_in_pieces([*poles(self.difference), *reversed(bends)], ops):
            return True
        if self.evaluator.doubts > doubts and not set(bends) <= set(radicands(self.difference)):
            raise UndecidedError("it may differ from the key over a short stretch")
        return False

    def differs_in_pieces(self, bends: list[Node], ops: set[str]) -> bool:
        left, right = (fast(side) for side in self.difference.args)
        cost = 1 + sum(1 for _ in walk(self.difference)) // 6

        def gap(point: Point) -> float:
            """How far apart floats find the two sides: NaN if undefined, tiny if they overflow."""
            self.evaluator.spend(cost)
            floats = {name: as_float(x) for name, x in point.items()}
            a, b = left(floats), right(floats)
            if math.isinf(a) or math.isinf(b):
                return 2e-10
            return abs(a + b) / (abs(a) + abs(b)) if a != -b else 0.0

        count = _SCATTERED if len(self.symbols) > 1 else _SCATTERED // 3
        gaps = [(gap(point), point) for point in self.scattered(0, count)]
        if not any(apart >= 0 for apart, _ in gaps) and len(names(*bends)) > 1:
            self.obstacle = UndecidedError("no values were found for which it is defined")
            gaps += ((gap(point), point) for point in self.scattered(_SCATTERED, 12 * _SCATTERED))
        defined = [point for apart, point in gaps if apart >= 0]
        stretches: list[Point] = []
        cuts: list[Point] = []
        for base in (*defined[:2], gaps[0][1], gaps[5][1])[: 1 if len(self.symbols) == 1 else 3]:
            for name in sorted(names(*bends)):
                line = Line(name, base, self.evaluator, refine=False)
                found = line.cuts(bends)
                stretches += map(line.at, line.stretches(found))
                cuts += (line.at(x) for x in found if line.domain.holds(as_float(x)))
        stretches += islands(self.difference, bends, gaps[0][1], self.evaluator)
        gaps += ((gap(point), point) for point in stretches)
        suspects = sorted((pair for pair in gaps if pair[0] > 1e-10), key=lambda pair: -pair[0])
        jumps = not ops.isdisjoint(("floor", "sign"))
        return (
            self.differs_at((point for _, point in suspects), 10)
            or self.differs_at(islice(stretches, 60), 8 if len(self.symbols) > 1 else 16)
            or (self.agreements < 3 and self.differs_at(defined[1:], 3 - self.agreements))
            or (jumps and self.differs_at(cuts, 30, counts=False))
        )
