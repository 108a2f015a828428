"""A lowered tree's value at a point, in rational arithmetic."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, TypeAlias

from trainer.maths import rationals
from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.desugar import ARITHMETIC, arbitrary_function, lowered, operation
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import EXACT, MAX_BITS, Rational
from trainer.maths.syntax.tree import Node

Operand: TypeAlias = Any
"""A rational or, in a `BallCalculation`, a ball."""
_RATIONAL_TYPES = frozenset(EXACT)
_AT_ZERO = {"exp": 1, "cos": 1, "sin": 0, "asin": 0, "atan": 0, "asinh": 0, "atanh": 0, "erf": 0}


class NotRationalError(Exception):
    """Some step has a result that is irrational, or too long to be kept exactly."""


def require_numeric(op: str) -> None:
    """A set, a statement or a distribution has no value as a number."""
    if op not in FUNCTIONS or op in FAMILIES or op == "if":
        raise UndefinedError("it is not a finite number")


class Calculation:
    def __init__(self, imaginary: bool) -> None:
        self.imaginary = imaginary
        self.steps = 0

    def value(self, node: Node, point: Mapping[str, Operand]) -> Operand:
        op = node.op
        if op == "number":
            return node.value
        if op == "name":
            given = point[node.value]
            return self.value(lowered(given), {}) if type(given) is Node else given
        if op == "constant":
            return self.constant(node.value)
        self.steps += len(node.args)
        args = [arg.value if arg.op == "number" else self.value(arg, point) for arg in node.args]
        if op == "applied":
            return reduce(lambda f, x: self.value(arbitrary_function(), {"f": f, "x": x}), args)
        return self.apply(op, args)

    def apply(self, op: str, args: list[Operand]) -> Operand:
        if _RATIONAL_TYPES.issuperset(map(type, args)):
            try:
                result = self.exactly(op, args)
            except TooLargeError:
                result = None
            if result is not None and (length := rationals.bits(result)) <= MAX_BITS:
                self.steps += length >> 7
                return result
        return self.inexactly(op, args)

    def exactly(self, op: str, args: list[Rational]) -> Rational | None:
        if op in ARITHMETIC or op == "pow":
            return operation(op, args)
        if op == "power":
            base, exponent = args
            return rationals.power(*args) if base >= 0 or exponent.denominator == 1 else None
        require_numeric(op)
        rule = FUNCTIONS[op].exact
        if rule is None or (op == "log" and self.imaginary and args[0] < 0):
            return None if args[0] else _AT_ZERO.get(op)
        return rule(*args)

    def inexactly(self, op: str, args: list[Operand]) -> Operand:
        raise NotRationalError

    def constant(self, name: Any) -> Operand:
        raise NotRationalError


def rational_value(tree: Node) -> Rational | None:
    """The value of a tree without symbols, if rational arithmetic alone gives it."""
    try:
        return Calculation(imaginary=True).value(lowered(tree), {})  # type: ignore[no-any-return]
    except (NotRationalError, UndefinedError):
        return None
