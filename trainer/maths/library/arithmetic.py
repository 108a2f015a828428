"""Operations on a formula's values: rational where they can be, otherwise through SymPy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

from trainer.maths import rationals
from trainer.maths.evaluate.values import Value
from trainer.maths.rationals import EXACT

_LONG = 2**2000
"""Sums and products are left unreduced until they pass this."""


def add(terms: Sequence[Value]) -> Value:
    top, bottom = 0, 1
    for term in terms:
        if type(term) is int:
            top += term * bottom
        elif type(term) is Fraction:
            above, below = term.as_integer_ratio()
            top, bottom = top * below + above * bottom, bottom * below
            if bottom > _LONG:
                top, bottom = rationals.ratio(top, bottom).as_integer_ratio()
        else:
            return _operations_for(terms).add(terms)
    return rationals.ratio(top, bottom)


def multiply(factors: Sequence[Value], divisors: Sequence[Value] = ()) -> Value:
    top = bottom = 1
    for side in (divisors, factors):
        top, bottom = bottom, top
        for factor in side:
            if type(factor) is int:
                top *= factor
            elif type(factor) is Fraction:
                above, below = factor.as_integer_ratio()
                top, bottom = top * above, bottom * below
            else:
                operands = [*factors, *(power(each, -1) for each in divisors)]
                return _operations_for(operands).multiply(operands)
            if bottom > _LONG or abs(top) > _LONG:
                top, bottom = rationals.ratio(top, bottom).as_integer_ratio()
    return rationals.ratio(top, bottom)


def negate(value: Value) -> Value:
    return -value if type(value) in EXACT else multiply((-1, value))


def subtract(left: Value, right: Value) -> Value:
    return add((left, negate(right)))


def divide(top: Value, bottom: Value) -> Value:
    return multiply((top,), (bottom,))


def power(base: Value, exponent: Value) -> Value:
    if type(base) in EXACT and type(exponent) in EXACT:
        result = rationals.power(base, exponent)
        if result is not None:
            return result
    return _operations_for([base, exponent]).power([base, exponent])


class _Operations(Protocol):
    def add(self, terms: Sequence[Value], /) -> Value: ...
    def multiply(self, factors: Sequence[Value], /) -> Value: ...
    def power(self, operands: Sequence[Value], /) -> Value: ...


def _operations_for(operands: Sequence[Value]) -> _Operations:
    """The module for values that are not all rational. Importing either one loads SymPy."""
    from trainer.maths.evaluate import symbolic
    from trainer.maths.library import matrices

    return matrices if any(isinstance(operand, tuple) for operand in operands) else symbolic
