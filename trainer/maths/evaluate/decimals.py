"""Rounding a rational to a `Decimal`, and writing one."""

from decimal import Decimal
from fractions import Fraction

from trainer.maths.rationals import Rational, leading_place, limited, rounded, rounded_units
from trainer.maths.syntax.tree import Node, apply

SHORT = 12
"""A decimal that ends within this many places is written in full."""


def to_places(value: Rational, places: int) -> Decimal:
    """Halves go away from zero. The result keeps its last zeros."""
    return Decimal(f"{limited(rounded_units(value, places))}e{-places}")


def to_figures(value: Rational, figures: int) -> Decimal:
    if not value:
        return to_places(0, figures - 1)
    places = figures - 1 - leading_place(value)
    carried = leading_place(rounded(value, places)) > leading_place(value)  # as 9.996 is to 10.0
    return to_places(value, places - 1 if carried else places)


def exact_places(value: Rational, most: int) -> int | None:
    """After how many places its decimal ends, if it does within the most."""
    if 10**most % value.denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % value.denominator == 0)


def ending_decimal(value: Rational) -> Decimal | Rational:
    """Its decimal if that is short, and otherwise the value itself."""
    places = exact_places(value, SHORT)
    return value if places is None else to_places(value, places)


def usual_places(value: Rational, figures: int = 3) -> int:
    """For a value that is not whole: enough for these figures, and for it not to look whole."""
    places = max(1, figures - 1 - leading_place(value))
    while places < 30 and rounded_units(value, places) % 10**places == 0:
        places += 1
    return places


def decimal_text(number: Decimal) -> str:
    """In scientific notation if it is very large or very small."""
    return f"{number:f}" if _is_moderate(number) else f"{number:e}".replace("+", "")


def decimal_latex(number: Decimal) -> str:
    return f"{number:f}" if _is_moderate(number) else scientific_latex(number)


def scientific_latex(number: Decimal) -> str:
    figures, _, power = f"{number:e}".partition("e")
    return rf"{figures} \times 10^{{{int(power)}}}" if number else "0"


def _is_moderate(number: Decimal) -> bool:
    return not number or (number.adjusted() > -6 and int(number.as_tuple().exponent) <= 0)


def decimal_tree(number: Decimal) -> Node:
    size = number.copy_abs()
    tree = Node("number", (), Fraction(size), decimal_text(size))
    return apply("neg", tree) if number < 0 else tree
