"""Whether two expressions are equal: they agree wherever both are defined, over some real stretch.

One point where they differ refutes them, and SymPy proves them equal. Failing both, agreement at
many points counts only if they are smooth, or if a point was tried in each of their pieces.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.equivalence.pieces import breaks, is_smooth, restrictions
from trainer.maths.equivalence.ruling import PROVED, SAMPLED, Ruling, refuted_at
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.exact import rational_value
from trainer.maths.evaluate.numeric import Evaluator, OutOfBudgetError
from trainer.maths.evaluate.points import Point, scattered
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

_FIRST_TRIES, _SAMPLE_TRIES, _LAST_TRIES = 24, 48, 576
"""How many points each stage may try, since the expressions may have no value at most of them."""
_SAMPLES = 16


def same_value(left: Node, right: Node, domains: Domains) -> bool:
    return agree(left, right, Evaluator(domains, has_i(left, right)))


def has_i(*trees: Node) -> bool:
    return any(I in walk(tree) for tree in trees)


def agree(left: Node, right: Node, evaluator: Evaluator) -> bool:
    """Raises `UndecidedError` if that cannot be told."""
    return decide(left, right, evaluator).noted_by(evaluator)


def is_defined(tree: Node, evaluator: Evaluator) -> bool:
    """Whether it has a value over some real stretch of the domain."""
    return decide(tree, tree, evaluator).same


def is_defined_wherever(key: Node, response: Node, evaluator: Evaluator) -> bool:
    """Whether the response has a value over every stretch on which the key has one."""
    key, response = lowered(key), lowered(response)
    if restrictions(response, evaluator.domains) <= restrictions(key, evaluator.domains):
        return True
    from trainer.maths.equivalence.cells import Cells

    symbols = sorted(names(key, response))
    cells = Cells([key, response], evaluator, with_zeros=False)
    points = [point for point, on_boundary in cells.everywhere(symbols) if not on_boundary]
    if not (cells.complete and cells.exhaustive):
        points += (scattered(index, symbols, evaluator.domains) for index in range(_SAMPLES))
    return all(
        _has_value(response, p, evaluator) or not _has_value(key, p, evaluator) for p in points
    )


def _has_value(tree: Node, point: Point, evaluator: Evaluator) -> bool:
    try:
        evaluator.value(tree, point)
    except UndefinedError as error:
        return isinstance(error, TooLargeError)
    return True


def decide(left: Node, right: Node, evaluator: Evaluator) -> Ruling:
    if infinite_sign(left) or infinite_sign(right):
        return Ruling(infinite_sign(left) == infinite_sign(right), proved=True)
    trial = _Trial(lowered(left), lowered(right), evaluator)
    ruling = trial.ruling()
    if ruling is not None:
        return ruling
    # (-1)^n has no other real values, so its n is whole although it was not declared to be.
    powers = (node.args for node in walk(trial.difference) if node.op == "power")
    exponents = names(*(exponent for base, exponent in powers if not names(base)))
    if undeclared := exponents - evaluator.domains.keys():
        evaluator.domains = {**evaluator.domains, **dict.fromkeys(undeclared, Domain(whole=True))}
        return decide(left, right, evaluator)
    return Ruling(False)


class _Trial:
    def __init__(self, left: Node, right: Node, evaluator: Evaluator) -> None:
        self.sides, self.difference, self.evaluator = (left, right), minus(left, right), evaluator
        self.symbols = sorted(names(left, right))
        self.is_smooth = is_smooth(self.difference)
        self.agreements = 0
        self.obstacle: Exception | None = None
        """Why a point could not be tried, if it was for want of digits."""
        self.defined = False
        """Whether both have been seen to have a value at some point."""

    def ruling(self) -> Ruling | None:
        """None if there seems to be nowhere that both are defined."""
        enough = 1 if self.is_smooth else 2  # The first point is positive, and the second negative.
        if (point := self.difference_at(self.scattered(0, _FIRST_TRIES), enough)) is not None:
            return refuted_at(point)
        if isinstance(self.obstacle, TooLargeError) and not self.defined:
            raise self.obstacle
        if self.agreements and self.is_smooth and not self.evaluator.needs_proof:
            point = self.difference_at(self.scattered(2, _FIRST_TRIES), 2)
            return SAMPLED if point is None else refuted_at(point)
        if (self.defined or self.symbols) and self.is_proved() and self.are_defined_somewhere():
            return PROVED
        return self.by_sampling()

    def are_defined_somewhere(self) -> bool:
        """It can take a search: ln x + ln(-y) + ln z has a value at few points."""
        if not self.defined:
            self.difference_at(self.scattered(_FIRST_TRIES, _LAST_TRIES), 1)
        if not self.defined and not self.is_smooth:
            self.difference_in_pieces()
        return self.defined

    def by_sampling(self) -> Ruling | None:
        point, is_sound = self.difference_at(self.scattered(1, _SAMPLE_TRIES), _SAMPLES), True
        if point is None and not self.is_smooth:
            point, is_sound = self.difference_in_pieces()
        if point is not None:
            return refuted_at(point)
        if self.obstacle and not self.agreements:
            raise self.obstacle
        if not is_sound:
            raise UndecidedError("it may differ from the key over a short stretch")
        return SAMPLED if self.agreements else None

    def is_proved(self) -> bool:
        """Rational numbers, and trees that are the same, need no algebra."""
        if self.sides[0] == self.sides[1]:
            return True
        if not self.symbols and rational_value(self.difference) == 0:
            return True
        from trainer.maths.equivalence.proofs import proves_zero

        return proves_zero(self.difference, self.evaluator)

    def scattered(self, start: int, stop: int) -> Iterator[Point]:
        indices = range(start, stop) if self.symbols else [0]
        return (scattered(index, self.symbols, self.evaluator.domains) for index in indices)

    def difference_at(self, points: Iterable[Point], enough: float) -> Point | None:
        """The first point at which they differ, unless enough points agree before it."""
        agreed = 0
        for point in points:
            try:
                if self.evaluator.value(self.difference, point):
                    return point
            except OutOfBudgetError:
                raise
            except (TooLargeError, UndecidedError) as error:
                self.obstacle = error
                if not self.defined and self.are_defined_at(point):
                    self.defined = True
                    break
                continue
            except UndefinedError:
                continue
            self.defined = True
            self.agreements += 1
            if (agreed := agreed + 1) >= enough:
                break
        return None

    def are_defined_at(self, point: Point) -> bool:
        try:
            for side in self.sides:
                self.evaluator.value(side, point)
        except (UndefinedError, UndecidedError):
            return False
        return True

    def difference_in_pieces(self) -> tuple[Point | None, bool]:
        """Also whether every piece was tried."""
        from trainer.maths.equivalence.cells import Cells

        cells = Cells([self.difference], self.evaluator, with_zeros=False)
        breaking = {node.op for node in breaks(self.difference)}
        is_whole = any(self.evaluator.domains.get(x, REAL).whole for x in self.symbols)
        jumps = is_whole or breaking & {"floor", "sign"}
        self.obstacle = None if self.agreements else self.obstacle
        pieces = cells.everywhere(self.symbols)
        points = (point for point, on_boundary in pieces if jumps or not on_boundary)
        if (point := self.difference_at(points, math.inf)) is not None:
            return point, True
        every_piece = cells.complete and (cells.exhaustive or len(self.symbols) == 1)
        if breaking & {"gcd", "lcm"} or self.evaluator.imaginary:
            every_piece = False  # The steps of a gcd, and complex branch cuts, are not known.
        return None, every_piece and not self.obstacle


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
    if names(product) <= fresh.keys() and not evaluator.imaginary:
        with suppress(UndefinedError):  # The factor is a number, so one point shows its sign.
            if value := evaluator.value(lowered(product), scattered(0, sorted(fresh), domains)):
                return bool(value > 0)
    return agree(product, apply("abs", product), evaluator)
