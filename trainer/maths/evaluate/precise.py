"""Arithmetic that is exact while it can be, and otherwise knows whether to trust its digits.

An inexact sum that cancels to a sliver of its terms is snapped to zero. That is sound only if no
real part of the expression is as small as the sliver. So a calculation counts the bits that
separate its largest and smallest ingredients (`hidden`) and the bits that cancellation costs it
(`lost`), and `bits_needed` says what precision makes its result trustworthy.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from trainer.maths import rationals
from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import EXACT, MAX_BITS
from trainer.maths.syntax.tree import Node

Number: TypeAlias = Any
"""A rational, or one of mpmath's real or complex numbers."""
Point = Mapping[str, Number]

_SLIVER = 5 / 8
_MAX_EXPONENT_BITS = 24
_MAX_SPECIAL_BITS = 1300
_SPECIAL = ("gamma", "binomial", "erf")
_AT_WHOLE_NUMBERS = ("asin", "acos", "acosh", "atanh", "gamma", "floor", "binomial", "gcd", "lcm")
_AT_ZERO = {"exp": 1, "cos": 1, "sin": 0, "asin": 0, "atan": 0, "asinh": 0, "atanh": 0, "erf": 0}


@lru_cache
def context(bits: int) -> Any:
    import mpmath

    made = mpmath.MPContext()
    made.prec = bits
    return made


def size(value: Number) -> int:
    """About log2 of the magnitude of a value that is not zero."""
    if type(value) in EXACT:
        return value.numerator.bit_length() - value.denominator.bit_length()  # type: ignore[no-any-return]
    return int(value.context.mag(value))


def as_fraction(value: Number) -> rationals.Rational:
    if type(value) in EXACT:
        return value  # type: ignore[no-any-return]
    if value.imag:
        raise UndefinedError("a real number is needed")
    negative, figures, exponent, _ = value.real._mpf_
    if abs(exponent) > 2 * MAX_BITS:
        raise TooLargeError
    return (-1) ** negative * int(figures) * Fraction(2) ** int(exponent)  # type: ignore[no-any-return]


class Calculation:
    """Evaluates lowered trees at one precision."""

    def __init__(self, bits: int, imaginary: bool) -> None:
        self.bits, self.imaginary = bits, imaginary
        self.hidden = self.lost = self.steps = 0
        self.snapped = False

    def bits_needed(self) -> float:
        for_zeros = (self.hidden + self.lost + 64) / _SLIVER if self.snapped else 0
        return max(for_zeros, (self.lost + 16) / (1 - _SLIVER))

    def value(self, node: Node, point: Point) -> Number:
        op = node.op
        if op == "name":
            return point[node.value]
        if op == "number":
            if type(node.value) in EXACT and (length := rationals.bits(node.value)) > 64:
                self.hidden += length
            return node.value
        self.steps += len(node.args)
        args = [self.value(arg, point) for arg in node.args]
        if op == "add":
            return self.add(args)
        if op == "mul":
            return self.multiply(args)
        if op == "neg":
            return -args[0]
        if op == "inv":
            return self.invert(args[0])
        if op in ("pow", "power"):
            return self.power(args[0], args[1], odd_roots=op == "pow")
        if op == "constant" and node.value in ("pi", "i"):
            return +context(self.bits).pi if node.value == "pi" else context(self.bits).j
        if op not in FUNCTIONS or op in FAMILIES or op == "if":
            raise UndefinedError("it is not a finite number")
        return self.call(op, args)

    def inexact(self, value: Number) -> Number:
        self.steps += 1
        mp = context(self.bits)
        if type(value) is Fraction:
            return mp.mpf(value.numerator) / value.denominator
        return value if type(value) is mp.mpf else +mp.convert(value)

    def add(self, terms: Sequence[Number]) -> Number:
        terms = [term for term in terms if term]
        if len(terms) < 2:
            return terms[0] if terms else 0
        sizes = [size(term) for term in terms]
        largest = max(sizes)
        self.hidden += largest - min(sizes)
        if all(type(term) in EXACT for term in terms):
            return self.kept(sum(terms[1:], terms[0]))
        total = context(self.bits).fsum([self.inexact(term) for term in terms])
        return self.survivor(total, largest)

    def survivor(self, result: Number, scale: int) -> Number:
        """What cancellation has left of numbers of that size."""
        cancelled = scale - size(result) if result else self.bits
        if cancelled > _SLIVER * self.bits:
            self.snapped = True
            return 0
        self.lost += max(cancelled, 0)
        return self.checked(result)

    def multiply(self, factors: Sequence[Number]) -> Number:
        product = factors[0]
        for factor in factors[1:]:
            if not (product and factor):
                return 0
            if type(product) in EXACT and type(factor) in EXACT:
                product = self.kept(product * factor)
            else:
                product = self.inexact(product) * self.inexact(factor)
        return product if type(product) in EXACT else self.checked(product)

    def invert(self, value: Number) -> Number:
        if not value:
            raise UndefinedError("division by zero")
        return Fraction(value.denominator, value.numerator) if type(value) in EXACT else 1 / value

    def kept(self, value: rationals.Rational) -> Number:
        length = rationals.bits(value)
        self.steps += length >> 7
        return value if length <= MAX_BITS else self.inexact(value)

    def power(self, base: Number, exponent: Number, odd_roots: bool = True) -> Number:
        if not base and exponent:
            if exponent.real <= 0:
                raise UndefinedError("division by zero")
            return 0
        negative = not base.imag and base.real < 0
        exponent = self.whole_if_near(exponent) if negative else exponent
        rational = type(exponent) in EXACT and (odd_roots or exponent.denominator == 1)
        if rational and type(base) in EXACT:
            try:
                if (result := rationals.power(base, exponent)) is not None:
                    return self.kept(result)
            except TooLargeError:
                if (abs(size(base)) - 1) * abs(exponent) > 2**_MAX_EXPONENT_BITS:
                    raise
        if negative and rational and exponent.denominator % 2:
            return (-1) ** (exponent.numerator % 2) * self.power(-base, exponent)
        if rational and exponent.denominator <= 2 and abs(exponent) < 100:
            self.steps += 5
            return self.checked(self.inexact(base) ** self.inexact(exponent))
        return self.call("exp", [self.multiply([exponent, self.call("log", [base])])])

    def call(self, name: str, args: list[Number]) -> Number:
        near_one = name == "log" and args[0] and abs(size(args[0])) <= 2
        if near_one or name in _AT_WHOLE_NUMBERS:
            args = [self.whole_if_near(arg) for arg in args]
        if (result := self.exactly(name, args)) is not None:
            return result
        if name in ("min", "max", "sign", "floor", "gcd", "lcm"):
            return self.by_order(name, args)
        if FUNCTIONS[name].special:
            return self.special(name, args)
        self.prepare(name, args)
        mp = context(self.bits)
        try:
            result = getattr(mp, "fabs" if name == "abs" else name)(*map(self.inexact, args))
        except (ValueError, ZeroDivisionError):
            raise UndefinedError(f"{name} is undefined there") from None
        if not mp.isfinite(result):
            raise UndefinedError(f"{name} is undefined there")
        if name in ("sin", "cos", "log", "acos", "acosh"):  # zero at an argument that is not
            return self.survivor(result, min(size(args[0]), 0) if args[0] else 0)
        return self.checked(result)

    def special(self, name: str, args: list[Number]) -> Number:
        from flint import arb, ctx

        from trainer.maths import special

        self.steps += 100
        with ctx.workprec(self.bits):
            ball = getattr(special, name)(*(arb(self.inexact(arg)) for arg in args))
        if not ball.is_finite():
            raise UndefinedError(f"{name} is undefined there")
        self.lost += max(0, self.bits - ball.rel_accuracy_bits())
        return context(self.bits).mpf(tuple(map(int, ball.mid().man_exp())))

    def exactly(self, name: str, args: list[Number]) -> Number | None:
        if not all(type(arg) in EXACT for arg in args):
            return None
        rule = FUNCTIONS[name].exact
        if rule is None or (name == "log" and self.imaginary and args[0] < 0):
            return None if args[0] else _AT_ZERO.get(name)
        try:
            result = rule(*args)
        except TooLargeError:
            return None
        return None if result is None else self.kept(result)

    def prepare(self, name: str, args: list[Number]) -> None:
        """Count what the function will hide or lose, and refuse what would take too long."""
        self.steps += 100 if name in _SPECIAL else 10
        if name in ("abs", "re", "im", "log"):
            return
        scale = max(size(arg) for arg in args if arg) if any(args) else 0
        if scale > _MAX_EXPONENT_BITS and name in ("exp", "gamma", "binomial"):
            raise TooLargeError
        if name in ("sin", "cos", "erf") and args[0].imag and scale > 10:
            raise TooLargeError
        if scale > MAX_BITS or (name in _SPECIAL and self.bits > _MAX_SPECIAL_BITS):
            raise UndecidedError("it needs too many digits")
        if name in ("asin", "atanh", "gamma") and type(args[0]) is Fraction:  # perhaps near a pole
            self.lost += max(0, -size(args[0] - round(args[0])))
        self.hidden += max(scale, -3 * scale)
        self.lost += max(scale, 0)
        if name == "erf":
            self.hidden += 2 * math.ceil(min(abs(args[0]), 1000)) ** 2

    def by_order(self, name: str, args: list[Number]) -> Number:
        if any(arg.imag for arg in args) or name in ("gcd", "lcm"):
            raise UndefinedError(f"{name} is undefined there")
        if name == "floor":
            return math.floor(as_fraction(args[0]))
        if name == "sign":
            return 1 if args[0] > 0 else -1
        best = args[0]
        for arg in args[1:]:
            best = arg if (self.add([arg, -best]) < 0) == (name == "min") else best
        return best

    def whole_if_near(self, value: Number) -> Number:
        if type(value) in EXACT or value.imag or size(value) < -1:
            return value
        self.hidden += size(value)
        nearest = round(as_fraction(value))
        return value if self.add([value, -nearest]) else nearest

    def checked(self, value: Number) -> Number:
        """Real, unless it may be complex and is so by more than a sliver."""
        if not value:
            self.snapped = True
            return 0
        scale = size(value)
        if abs(scale) >> _MAX_EXPONENT_BITS:
            raise TooLargeError
        if not hasattr(value, "_mpc_"):
            return value
        if value.imag and not self.imaginary:
            raise UndefinedError("it has no real value")
        real, imaginary = value.real, value.imag
        if not imaginary or scale - size(imaginary) > _SLIVER * self.bits:
            self.snapped |= bool(imaginary)
            return real
        return value
