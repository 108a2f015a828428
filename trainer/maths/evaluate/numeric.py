"""Evaluating a tree at a point, at whatever precision that takes, within a budget of work."""

from __future__ import annotations

from trainer.maths.domain import Domains
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.precise import Calculation, Point, size
from trainer.maths.evaluate.precise import Number as Number
from trainer.maths.evaluate.precise import as_fraction as as_fraction
from trainer.maths.rationals import EXACT, MAX_BITS, Rational
from trainer.maths.syntax.tree import Node

BUDGET = 400_000
"""In steps of about one inexact operation. It gives the same verdict on any machine."""
ROOT_BITS = 1024
_LADDER = (320, 640, 1280, 2560, 5120, 10240)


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
        self.doubts = 0
        """How many scans have left a stretch in which a zero may hide."""

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError

    def value(self, tree: Node, point: Point) -> Number:
        """The value of a lowered tree. It is 0 only if the tree is truly zero there."""
        needed, steps = 0.0, 0
        for bits in _LADDER:
            if bits < needed:
                continue
            if bits > ROOT_BITS and any(type(x) not in EXACT for x in point.values()):
                break
            self.spend(steps * (bits // 500) ** 2)  # in advance, as the last try has counted them
            calculation = Calculation(bits, self.imaginary)
            try:
                result = calculation.value(tree, point)
            except UndefinedError as error:
                result = error
            needed, steps = calculation.bits_needed(), calculation.steps
            self.spend(steps)
            if needed <= bits or isinstance(result, TooLargeError):
                if isinstance(result, UndefinedError):
                    raise result
                return result
        raise UndecidedError("it needs too many digits to decide")

    def constant(self, tree: Node) -> Number:
        """The value of a tree without symbols."""
        if tree.op == "number":
            return tree.value
        result = self.value(lowered(tree), {})
        if result and abs(size(result)) > MAX_BITS:
            raise TooLargeError
        return result


def approximate(tree: Node) -> Rational:
    """A real constant: exact if it is plainly rational, and otherwise to over 50 figures."""
    return as_fraction(Evaluator({}).constant(tree))
