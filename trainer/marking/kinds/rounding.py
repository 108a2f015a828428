"""The rounding rule: how well a typed decimal stands for an exact number."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from trainer.maths.rationals import Rational, leading_place, rounded
from trainer.maths.syntax.tree import Node

MAX_FIGURES = 12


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

    @property
    def figures(self) -> int:
        return leading_place(self.value) - self.place + 1 if self.value else 0


def decimal_of(node: Node) -> Decimal | None:
    """The tree as a plain decimal, a percentage or scientific notation, if it is one."""
    op, args = node.op, node.args
    if op == "number" and node.typed:
        digits, _, exponent = node.typed.removesuffix("...").lower().partition("e")
        place = int(exponent or 0) - len(digits.partition(".")[2])
        return Decimal(node.value, place, node.typed.endswith("..."))
    shift = -2 if op == "percent" else None
    if op == "mul" and len(args) == 2:
        shift = _power_of_ten(args[1])
    inner = decimal_of(args[0]) if op == "neg" or shift is not None else None
    if inner is None:
        return None
    scale = -1 if shift is None else Fraction(10) ** shift
    return Decimal(inner.value * scale, inner.place + (shift or 0), inner.cut_short)


def _power_of_ten(node: Node) -> int | None:
    if node.op != "pow" or node.args[0].value != 10:
        return None
    exponent = node.args[1]
    sign, size = (-1, exponent.args[0].value) if exponent.op == "neg" else (1, exponent.value)
    return sign * size if type(size) is int and size < 5000 else None


def rounding_fit(key: Rational, typed: Decimal, digits: int) -> Fit:
    """For a decimal that is not exactly the key."""
    top, bottom = key.as_integer_ratio()
    above, below = typed.value.as_integer_ratio()
    gap, scale = abs(above * bottom - top * below), bottom * below
    if top * above <= 0 or 2 * gap > abs(top) * below + abs(above) * bottom:
        return Fit.WRONG

    def halves_off(place: int) -> int:
        """The gap in half units of that place, rounded up."""
        return -int(-2 * gap * 10 ** max(-place, 0) // (scale * 10 ** max(place, 0)))

    if halves_off(typed.place) > 3 and gap * 10 ** (MAX_FIGURES - 2) > abs(top) * below:
        return Fit.WRONG
    figures = typed.figures
    place = typed.place + max(0, figures - MAX_FIGURES)
    off, smaller = halves_off(place), abs(above) * bottom < abs(top) * below
    if figures > MAX_FIGURES and off == 2:
        off = 1 if rounded(key, -place) == rounded(typed.value, -place) else 2
    rounds = off <= 1 or (typed.cut_short and off == 2 and smaller)
    if bottom == 1:
        pasted = figures > MAX_FIGURES + 2 and place < 0 and gap * 10**14 < abs(top) * below
        shortened = rounds and figures >= digits and typed.place > 0
        return Fit.ROUNDED if pasted else Fit.COARSE if shortened else Fit.WRONG
    is_one = above == below
    if not rounds:
        return Fit.NEARLY if figures >= 3 and off <= 3 and not is_one else Fit.WRONG
    first = leading_place(key)  # 10 has two figures, but not for 9.7
    if not typed.cut_short and halves_off(first) > 1:
        return Fit.WRONG
    enough = figures >= digits and (smaller or halves_off(first - digits + 1) <= 1)
    return Fit.ROUNDED if enough and (smaller or not is_one) else Fit.COARSE


def is_rounding_of(key: Rational, typed: Decimal) -> bool:
    """To one figure or more, as the other values of a chain may be: 2976 ≈ 3000, but not 5 ≈ 10."""
    if not (key and typed.value):
        return key == typed.value
    place = typed.place
    while place >= 0 and typed.value % 10 ** (place + 1) == 0:
        place += 1
    place = min(max(place, typed.place + typed.figures - MAX_FIGURES), leading_place(key))
    units_off = abs(Fraction(typed.value - key)) / Fraction(10) ** place
    truncated = typed.cut_short and (typed.value < key) == (key > 0)
    return units_off * (1 if truncated else 2) <= 1
