"""The rounding rule: how well a typed decimal stands for an exact number."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from trainer.maths.errors import UndefinedError
from trainer.maths.rationals import Rational, leading_place, rounded
from trainer.maths.rules import DEFAULT_DIGITS, Rules
from trainer.maths.syntax.tree import Node, number, walk

MAX_FIGURES = 12
FLOAT_FIGURES = 14
"""A program may print a whole number with an error after this many figures."""
WHOLE_FIGURES = 3
"""With fewer, a whole number reads as exact, so it cannot stand for a value that is not whole."""
Real = Callable[[Node], Rational]
"""Gives the value of a tree without symbols."""


class Fit(IntEnum):
    """From worst to best, so that a whole fits as well as its worst part."""

    WRONG = 0
    NEARLY = 1
    """One unit off in the third or a later figure."""
    COARSE = 2
    """A true rounding, but not to the precision that is asked."""
    ROUNDED = 3
    EXACT = 4


class Decimal(NamedTuple):
    value: Rational
    place: int
    """The power of ten of the last digit typed."""
    cut_short: bool
    """Whether it ends in dots, as `0.666...` does."""
    whole: bool = False
    """Whether it is typed as a whole number, with no point, per cent sign or power of ten."""

    @property
    def figures(self) -> int:
        return leading_place(self.value) - self.place + 1 if self.value else 0


def decimal_of(node: Node) -> Decimal | None:
    """The tree as a plain decimal, a percentage or scientific notation, if it is one."""
    op, args = node.op, node.args
    if op == "number" and node.typed:
        digits, _, exponent = node.typed.removesuffix("...").lower().partition("e")
        place = int(exponent or 0) - len(digits.partition(".")[2])
        return Decimal(node.value, place, node.typed.endswith("..."), node.typed.isdigit())
    shift = -2 if op == "percent" else None
    if op == "mul" and len(args) == 2:
        shift = _power_of_ten(args[1])
    inner = decimal_of(args[0]) if op == "neg" or shift is not None else None
    if inner is None:
        return None
    if shift is None:
        return inner._replace(value=-inner.value)
    return Decimal(inner.value * Fraction(10) ** shift, inner.place + shift, inner.cut_short)


def _power_of_ten(node: Node) -> int | None:
    if node.op != "pow" or node.args[0].value != 10:
        return None
    exponent = node.args[1]
    sign, size = (-1, exponent.args[0].value) if exponent.op == "neg" else (1, exponent.value)
    return sign * size if type(size) is int and size < 5000 else None


def decimal_fit(key: Rational, typed: Decimal, rules: Rules) -> Fit:
    """How well a decimal that is not exactly the key stands for it, at the card's precision."""
    if rules.places is not None:
        fit = _rounding_fit(key, typed, 1)
        return Fit.COARSE if fit is Fit.ROUNDED and typed.place > -rules.places else fit
    if not rules.stated_digits:
        return _rounding_fit(key, typed, WHOLE_FIGURES if typed.whole else DEFAULT_DIGITS)
    fit = _rounding_fit(key, _without_filling_zeros(typed, rules.digits), rules.digits)
    # A count must be exact, but a measurement is whole only by chance.
    is_measured = bool(rules.unit) and key.denominator == 1
    return Fit.ROUNDED if fit is Fit.COARSE and is_measured else fit


def _without_filling_zeros(typed: Decimal, digits: int) -> Decimal:
    """Where three figures are asked for, the zeros of 12300 only fill its places."""
    while typed.whole and typed.figures > digits and typed.value % 10 ** (typed.place + 1) == 0:
        typed = typed._replace(place=typed.place + 1)
    return typed


def _rounding_fit(key: Rational, typed: Decimal, digits: int) -> Fit:
    """It works in whole numbers over one denominator, which is far quicker than fractions.

    `off` counts half units of the last place typed: a true rounding is within 1, a decimal that
    is cut short within 2, and one whose last figure is one off within 3.
    """
    key_top, key_bottom = key.as_integer_ratio()
    typed_top, typed_bottom = typed.value.as_integer_ratio()
    wanted, given = abs(key_top) * typed_bottom, abs(typed_top) * key_bottom
    gap, denominator = abs(wanted - given), key_bottom * typed_bottom
    if key_top * typed_top <= 0 or 2 * gap > wanted + given:
        return Fit.WRONG
    off = _half_units(gap, denominator, typed.place)
    if off > 3 and gap * 10 ** (MAX_FIGURES - 2) > wanted:
        return Fit.WRONG
    figures, is_below = typed.figures, given < wanted
    if figures > MAX_FIGURES:  # The later figures are not compared.
        place = typed.place + figures - MAX_FIGURES
        off = _half_units(gap, denominator, place)
        if off == 2 and rounded(key, -place) == rounded(typed.value, -place):
            off = 1
        is_float_error = figures > FLOAT_FIGURES and gap * 10**FLOAT_FIGURES < wanted
        if key_bottom == 1 and place < 0 and is_float_error:
            return Fit.ROUNDED
    is_rounding = off <= 1 or (typed.cut_short and off == 2 and is_below)
    if key_bottom == 1:  # A whole key must be given exactly, so 3.0e3 for 2976 is asked again.
        return Fit.COARSE if is_rounding and figures >= digits and typed.place > 0 else Fit.WRONG
    is_one = typed_top == typed_bottom
    if not is_rounding:
        return Fit.NEARLY if figures >= 3 and off <= 3 and not is_one else Fit.WRONG
    first = leading_place(key)
    if not typed.cut_short and _half_units(gap, denominator, first) > 1:  # as 1 is for 0.6
        return Fit.WRONG
    if figures < digits:
        return Fit.COARSE
    # Rounding up may gain a figure: 10 has two, but only one of 9.7's. Nor is 0.996 a certainty.
    is_carried = is_one or _half_units(gap, denominator, first - digits + 1) > 1
    return Fit.COARSE if is_carried and not is_below else Fit.ROUNDED


def _half_units(gap: int, denominator: int, place: int) -> int:
    """The fraction gap/denominator in half units of that decimal place, rounded up."""
    if place < 0:
        gap *= 10**-place
    else:
        denominator *= 10**place
    return (2 * gap + denominator - 1) // denominator


def is_true_rounding(value: Rational, rounded: Node, approximately: bool = False) -> bool:
    """To one figure or more, as the later values of a chain may be: 2976 ≈ 3000, but not 5 ≈ 10.

    After a plain `=`, 7/2 is not 4 and 63 is not 60: a short whole number reads as exact.
    """
    typed = decimal_of(rounded)
    if typed is None or not (value and typed.value):
        return typed is not None and value == typed.value and (approximately or not typed.whole)
    gap, place = abs(Fraction(typed.value - value)), typed.place
    if typed.whole and not approximately and (typed.figures < WHOLE_FIGURES or 2 * gap > 1):
        return False
    while place >= 0 and typed.value % 10 ** (place + 1) == 0:  # Its zeros may only fill places.
        place += 1
    place = min(max(place, typed.place + typed.figures - MAX_FIGURES), leading_place(value))
    is_truncated = typed.cut_short and (typed.value < value) == (value > 0)
    return gap * (1 if is_truncated else 2) <= Fraction(10) ** place


def rounded_decimals(tree: Node) -> dict[Node, Fraction]:
    """Each decimal that may have been rounded, and half a unit of its last place.

    A whole number is exact in a calculation, and so is a decimal of one figure, such as 0.5.
    """
    found = {}
    for node in walk(tree):
        typed = decimal_of(node) if "." in node.typed else None
        if typed and typed.figures > 1:
            found[node] = Fraction(10) ** typed.place / (1 if typed.cut_short else 2)
    return found


def _shifted(tree: Node, shifts: Mapping[Node, Fraction]) -> Node:
    if not tree.args:
        return number(tree.value + shifts[tree]) if tree in shifts else tree
    return Node(tree.op, tuple(_shifted(arg, shifts) for arg in tree.args))


def reach(tree: Node, margins: Mapping[Node, Fraction], real: Real) -> tuple[Rational, Rational]:
    """The least and the most that a calculation gives as each decimal moves within its margin."""
    middle = real(tree)
    try:
        upward = {
            node: margin if real(_shifted(tree, {node: margin})) >= middle else -margin
            for node, margin in margins.items()
        }
        downward = {node: -shift for node, shift in upward.items()}
        values: list[Rational] = [real(_shifted(tree, each)) for each in (upward, downward)]
    except UndefinedError:  # a decimal lies at the edge of a function's domain
        return middle, middle
    return min(middle, *values), max(middle, *values)


def agrees_to(digits: int, key: Rational, value: Rational) -> bool:
    """Whether the value is within half a unit of the key's figure at that position."""
    if not key:
        return not value
    return 2 * abs(Fraction(value - key)) <= Fraction(10) ** (leading_place(key) - digits + 1)


def calculation_fit(key: Rational, calculation: Node, digits: int, real: Real) -> Fit:
    """Whether a calculation in decimals, such as 5.0278/0.8611, stands for the key.

    The key must lie within the rounding of its decimals, and agree with it to `digits` figures.
    """
    margins = rounded_decimals(calculation)
    if not margins:
        return Fit.WRONG
    if not agrees_to(digits, key, real(calculation)):
        return Fit.WRONG
    low, high = reach(calculation, margins, real)
    return Fit.ROUNDED if low <= key <= high else Fit.WRONG
