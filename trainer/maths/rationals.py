"""Exact arithmetic on rationals, within a size limit. None means that a result is not rational."""

import math
from fractions import Fraction
from functools import lru_cache

from trainer.maths.errors import TooLargeError, UndefinedError

Rational = int | Fraction
EXACT = (int, Fraction)
MAX_DIGITS = 4000
MAX_BITS = int(MAX_DIGITS * math.log2(10))


def tidy(value: Rational) -> Rational:
    """A whole number as an int."""
    return value.numerator if value.denominator == 1 else value


def bits(value: Rational) -> int:
    return (abs(value.numerator) | value.denominator).bit_length()


def limited(value: Rational) -> Rational:
    top, bottom = value.as_integer_ratio()
    if top.bit_length() > MAX_BITS or bottom.bit_length() > MAX_BITS:
        raise TooLargeError
    return top if bottom == 1 else value


@lru_cache(16_384)
def ratio(top: int, bottom: int) -> Rational:
    """Remembered, since a card's variants share most of their fractions."""
    if not bottom:
        raise UndefinedError("division by zero")
    if top.bit_length() > MAX_BITS or bottom.bit_length() > MAX_BITS:
        return limited(Fraction(top, bottom))
    return Fraction(top, bottom) if top % bottom else top // bottom


def divide(top: Rational, bottom: Rational) -> Rational:
    return ratio(top.numerator * bottom.denominator, top.denominator * bottom.numerator)


def power(base: Rational, exponent: Rational) -> Rational | None:
    """An odd root of a negative number is real."""
    top, bottom = exponent.as_integer_ratio()
    if bottom > 1:
        upper, lower = _root(abs(base.numerator), bottom), _root(base.denominator, bottom)
        if upper is None or lower is None or (base < 0 and bottom % 2 == 0):
            return None
        base = tidy(Fraction(upper if base > 0 else -upper, lower))
    if (bits(base) - 1) * abs(top) > MAX_BITS:
        raise TooLargeError
    return limited(base**top) if top >= 0 else divide(1, base**-top)


def sqrt(value: Rational) -> Rational | None:
    return _root(value, 2) if type(value) is int and value >= 0 else None


def _root(whole: int, degree: int) -> int | None:
    if whole < 2:
        return whole
    if degree > whole.bit_length():
        return None
    if degree == 2:
        root = math.isqrt(whole)
    else:
        from flint import fmpz  # Most decks never load it.

        root = int(fmpz(whole).root(degree))
    return root if root**degree == whole else None


def log(value: Rational, base: Rational | None = None) -> Rational | None:
    if value <= 0 or (base is not None and (base <= 0 or base == 1)):
        raise UndefinedError("a logarithm needs a positive number, and a base other than 1")
    return 0 if value == 1 else None


def factorial(value: Rational) -> Rational | None:
    if value.denominator != 1:
        return None
    if value < 0:
        raise UndefinedError("a negative whole number has no factorial")
    if value > MAX_DIGITS:
        raise TooLargeError
    return limited(math.factorial(int(value)))


def binomial(n: Rational, k: Rational) -> Rational | None:
    if n.denominator != 1 or k.denominator != 1:
        return None
    n, k = int(n), int(k)
    if k < 0 or k > n >= 0:
        return 0
    top = n if n >= 0 else k - n - 1
    if min(k, top - k) * top.bit_length() > 8 * MAX_BITS:
        raise TooLargeError
    return limited(math.comb(top, k) * (-1 if n < 0 and k % 2 else 1))


def beta(a: Rational, b: Rational) -> Rational | None:
    ways = binomial(a + b - 2, a - 1) if a > 0 and b > 0 else None
    return divide(1, ways * (a + b - 1)) if ways else None


def rounded(value: Rational, places: Rational = 0) -> Rational:
    places = whole(places)
    if abs(places) >= MAX_DIGITS:
        raise TooLargeError
    units = rounded_units(value, places)
    return ratio(units, 10**places) if places > 0 else limited(units * 10**-places)


def rounded_units(value: Rational, places: int) -> int:
    """In units of the last place: 67 for 2/3 to two. Halves go away from zero, as at school."""
    top, bottom = value.as_integer_ratio()
    top, bottom = (top * 10**places, bottom) if places > 0 else (top, bottom * 10**-places)
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def modulo(value: Rational, modulus: Rational) -> Rational:
    return tidy(value - modulus * math.floor(divide(value, modulus)))


def gcd(*values: Rational) -> Rational:
    return math.gcd(*map(whole, values))


def lcm(*values: Rational) -> Rational:
    result: Rational = 1
    for value in values:
        result = limited(math.lcm(int(result), whole(value)))
    return result


def whole(value: object) -> int:
    if type(value) is int:
        return value
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    raise UndefinedError("a whole number is needed")


def leading_place(value: Rational) -> int:
    """The power of ten of the first figure: -1 for 0.69. The value is not zero."""
    top, bottom = value.as_integer_ratio()
    top = abs(top)
    place = math.floor(math.log10(top) - math.log10(bottom) + 1e-9)
    below = top < bottom * 10**place if place >= 0 else top * 10**-place < bottom
    return place - int(below)
