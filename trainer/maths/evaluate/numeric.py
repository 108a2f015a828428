"""Evaluating a tree at a point, at whatever precision that takes, within a budget of work."""

from fractions import Fraction
from typing import Any, TypeAlias

from trainer.maths.domain import Domains
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.exact import Calculation, NotRationalError
from trainer.maths.evaluate.points import Point
from trainer.maths.rationals import EXACT, MAX_BITS, Rational
from trainer.maths.syntax.tree import Node

Number: TypeAlias = Any
"""A rational, or one of mpmath's real or complex numbers with 60 true figures."""

BUDGET = 400_000
"""In steps of about one operation on numbers. It gives the same verdict on any machine."""
_PRECISIONS = (400, 800, 1600, 3200, 6400, 12800)


class OutOfBudgetError(UndecidedError):
    def __init__(self) -> None:
        super().__init__("it takes too much work to decide")


class Evaluator:
    """One for each response, so that all of its comparisons share the budget."""

    def __init__(self, domains: Domains, imaginary: bool = False) -> None:
        self.domains, self.imaginary = domains, imaginary
        self.left = BUDGET
        self.proved = True
        """False once any of its comparisons has rested on sampling."""
        self.needs_proof = True
        """False while no mark depends on the comparisons, as when a slip is being named."""
        self._constants: dict[Node, Number] = {}

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError

    def value(self, tree: Node, point: Point) -> Number:
        """The value of a lowered tree. It is 0 only if no precision could tell it from zero."""
        calculation = Calculation(self.imaginary)
        try:
            return calculation.value(tree, point)
        except NotRationalError:
            return self._by_balls(tree, point)
        finally:
            self.spend(calculation.steps)

    def _by_balls(self, tree: Node, point: Point) -> Number:
        from trainer.maths.evaluate.balls import BallCalculation, TooFewBitsError

        needed = 0
        for bits in _PRECISIONS:
            if bits < needed:
                continue
            calculation = BallCalculation(bits, self.imaginary)
            try:
                return calculation.result(tree, point)
            except TooFewBitsError as error:
                (needed,) = error.args
            finally:
                self.spend(calculation.steps * (bits // _PRECISIONS[0]) ** 2)
        raise UndecidedError("it needs too many digits to decide")

    def constant(self, tree: Node) -> Number:
        """The value of a tree without symbols."""
        if tree.op == "number":
            return tree.value
        if tree not in self._constants:
            self._constants[tree] = self.value(lowered(tree), {})
        result = self._constants[tree]
        if type(result) not in EXACT and abs(result.context.mag(result)) > MAX_BITS:
            raise TooLargeError
        return result


def as_fraction(value: Number) -> Rational:
    if type(value) in EXACT:
        return value  # type: ignore[no-any-return]
    if value.imag:
        raise UndefinedError("a real number is needed")
    negative, figures, exponent, _ = value.real._mpf_
    if abs(exponent) > 2 * MAX_BITS:
        raise TooLargeError
    top = -int(figures) if negative else int(figures)
    return Fraction(top << max(exponent, 0), 1 << max(-exponent, 0))


def may_be_equal(one: Number, other: Number) -> bool:
    """False if two values differ within their first 50 figures, which proves them different."""
    if one.imag or other.imag:
        return True
    (a, b), (c, d) = (as_fraction(each).as_integer_ratio() for each in (one, other))
    return abs(a * d - c * b) * 10**50 <= abs(a * d)


def approximate(tree: Node) -> Rational:
    """A real constant: exact if it is plainly rational, and otherwise to over 50 figures."""
    return as_fraction(Evaluator({}).constant(tree))
