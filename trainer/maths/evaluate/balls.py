"""Ball arithmetic, by FLINT: each irrational value is a midpoint and a bound on its error.

A ball that leaves out zero proves that its value is not zero. One that holds zero proves nothing,
however small it is. It is taken for zero only if it is far smaller than anything that went into
the calculation, since a real term that small could not then be hiding in it.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from importlib import import_module
from typing import Any

import mpmath
from flint import acb, arb, ctx, fmpz_poly

from trainer.maths import rationals
from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.desugar import ARITHMETIC
from trainer.maths.evaluate.exact import Calculation, Operand, require_numeric
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import EXACT
from trainer.maths.syntax.tree import Node

_MAX_EXPONENT_BITS = 24
_GOOD_BITS = 200
"""Every ball is kept this accurate, which is 60 figures."""
_RESULTS = mpmath.MPContext()
"""It has fewer bits than any calculation, so that two spellings of a number round alike."""
_RESULTS.prec = 320
_AT_WHOLE_NUMBERS = ("asin", "acos", "acosh", "atanh", "gamma", "floor", "binomial", "gcd", "lcm")
_HALF = Fraction(1, 2)


class TooFewBitsError(Exception):
    """The calculation must be made again, with at least `args[0]` bits."""


class BallCalculation(Calculation):
    def __init__(self, bits: int, imaginary: bool) -> None:
        super().__init__(imaginary)
        self.bits = bits
        self.spread = 0
        """The most bits by which any ingredient is larger or smaller than 1."""
        self.widest: float = -math.inf
        """The size, in bits, of the widest ball that was taken for an exact number."""

    def result(self, tree: Node, point: Mapping[str, Operand]) -> Any:
        """A rational, or one of mpmath's numbers."""
        with ctx.workprec(self.bits):
            try:
                value = self.value(tree, point)
            except TooLargeError:
                raise
            except UndefinedError:
                self.check_exact_numbers()
                raise
        self.check_exact_numbers()
        return value if type(value) in EXACT else _to_mpmath(value)

    def check_exact_numbers(self) -> None:
        excess = self.widest + 2 * self.spread + _GOOD_BITS
        if excess > 0:
            raise TooFewBitsError(self.bits + excess)

    def apply(self, op: str, args: list[Operand]) -> Operand:
        for arg in args:
            if type(arg) in EXACT:  # A ball was measured when it was checked.
                self.spread = max(self.spread, rationals.bits(arg))
        return super().apply(op, args)

    def constant(self, name: Any) -> Operand:
        if not isinstance(name, str):  # SymPy numbers the real roots first, as FLINT does
            polynomial = fmpz_poly([int(c) for c in reversed(name.poly.all_coeffs())])
            self.steps += polynomial.degree() ** 2
            return self.checked(polynomial.complex_roots()[name.index][0].real, "constant")
        if name not in ("pi", "i"):
            raise UndefinedError("it is not a finite number")
        return arb.pi() if name == "pi" else acb(0, 1)

    def inexactly(self, op: str, args: list[Operand]) -> Operand:
        self.steps += 1 if op in ARITHMETIC else 5
        if op in ("pow", "power"):
            return self.power(args[0], args[1], odd_roots=op == "pow")
        if op in ARITHMETIC:
            return self.checked(_arithmetic(op, [_ball(arg) for arg in args]), op)
        require_numeric(op)
        if op in _AT_WHOLE_NUMBERS and any(type(arg) is arb for arg in args):
            near = [self.whole_if_near(arg) for arg in args]
            if all(type(arg) in EXACT for arg in near):
                return self.apply(op, near)
            args = near
        if op in ("min", "max", "sign", "floor", "gcd", "lcm"):
            return self.by_order(op, args)
        return self.checked(self.call(op, [_ball(arg) for arg in args]), op)

    def power(self, base: Operand, exponent: Operand, odd_roots: bool) -> Operand:
        if type(base) in EXACT and base == 0:
            if not _ball(exponent).real > 0:
                raise UndefinedError("division by zero")
            return 0
        if type(base) is not acb and base < 0:
            exponent = self.whole_if_near(exponent)
            root = exponent.denominator if type(exponent) in EXACT else None
            if root == 1 or (odd_roots and root and root % 2 == 1):
                size = self.apply("pow", [-base, exponent])
                return -size if exponent.numerator % 2 else size
        if type(exponent) is Fraction and exponent == _HALF and type(base) is not acb and base > 0:
            return self.checked(_ball(base).sqrt(), "pow")
        logarithm = self.apply("log", [base])
        return self.apply("exp", [self.apply("mul", [exponent, logarithm])])

    def call(self, name: str, balls: list[Any]) -> Any:
        first = balls[0]
        if name in ("abs", "re", "im"):
            return {"abs": abs(first), "re": first.real, "im": first.imag}[name]
        if name in ("exp", "gamma", "binomial", "erf") or type(first) is acb:
            largest = max(_size(ball) for ball in balls)
            if largest > _MAX_EXPONENT_BITS and name != "log":
                raise TooLargeError
        if name == "erf":  # it is within e^(-x²) of 1
            self.spread = max(self.spread, 2 * math.ceil(float(abs(first))) ** 2)
        if name == "binomial":
            n, k = balls
            return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()
        if FUNCTIONS[name].special:
            return getattr(import_module("trainer.maths.special"), name)(*balls)
        return getattr(acb(first) if self.imaginary else first, name)()

    def by_order(self, name: str, args: list[Operand]) -> Operand:
        if name in ("gcd", "lcm") or any(type(arg) is acb for arg in args):
            raise UndefinedError(f"{name} is undefined there")
        if name == "sign":
            return 1 if args[0] > 0 else -1
        if name == "floor":
            return int(args[0].floor().unique_fmpz())
        best = args[0]
        for arg in args[1:]:
            is_less = self.apply("add", [arg, -best]) < 0
            best = arg if is_less == (name == "min") else best
        return best

    def whole_if_near(self, value: Operand) -> Operand:
        if type(value) is not arb or not value.contains_integer():
            return value
        if _size(value) > rationals.MAX_BITS:
            raise TooLargeError
        if (whole := value.unique_fmpz()) is None:
            raise TooFewBitsError(_size(value) + _GOOD_BITS)
        self.widest = max(self.widest, _size(value.rad()))
        return int(whole)

    def checked(self, ball: Any, op: str) -> Operand:
        """The exact 0, or a ball that is accurate. A complex one is not real."""
        if not ball.is_finite():
            if op in FUNCTIONS and FUNCTIONS[op].special:
                raise TooFewBitsError(self.bits + 1)
            raise UndefinedError("division by zero" if op == "inv" else "it has no real value")
        if type(ball) is acb:
            real, imaginary = self.checked(ball.real, op), self.checked(ball.imag, op)
            return acb(real, imaginary) if type(imaginary) is arb else real
        if ball.contains(0):
            self.widest = max(self.widest, _size(ball.rad()))
            return 0
        self.spread = max(self.spread, size := abs(_size(ball)))
        if size > 2**_MAX_EXPONENT_BITS:
            raise TooLargeError
        if ball.rel_accuracy_bits() < _GOOD_BITS:
            raise TooFewBitsError(self.bits + 1)
        return ball


def _arithmetic(op: str, balls: list[Any]) -> Any:
    if op in ("add", "mul"):
        return sum(balls) if op == "add" else math.prod(balls)
    return -balls[0] if op == "neg" else 1 / balls[0]


def _ball(value: Operand) -> Any:
    if type(value) is Fraction:
        return arb(value.numerator) / value.denominator
    return arb(value) if type(value) is int else value


def _size(ball: Any) -> Any:
    """About log2 of the size of its midpoint."""
    figures, exponent = (abs(ball) if type(ball) is acb else ball).mid().man_exp()
    return int(exponent) + figures.bit_length() if figures else -math.inf


def _to_mpmath(ball: Any) -> Any:
    if type(ball) is acb:
        return _RESULTS.mpc(_to_mpmath(ball.real), _to_mpmath(ball.imag))
    return _RESULTS.mpf(tuple(map(int, ball.mid().man_exp())))
