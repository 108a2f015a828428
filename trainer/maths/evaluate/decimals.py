"""Rounding a rational to a `Decimal`, and writing one."""

from decimal import Decimal
from fractions import Fraction

from trainer.maths.rationals import Rational, leading_place, rounded
from trainer.maths.syntax.tree import Node, apply


def to_places(value: Rational, places: int) -> Decimal:
    """Halves go away from zero. The result keeps its last zeros."""
    units = int(rounded(value * Fraction(10) ** places))
    return Decimal(f"{units}e{-places}")


def to_figures(value: Rational, figures: int) -> Decimal:
    return to_places(value, figures - 1 - leading_place(value)) if value else Decimal(0)


def decimal_text(number: Decimal) -> str:
    """In scientific notation if it is very large or very small."""
    if not number or -6 < number.adjusted() < 9:
        return f"{number:f}"
    return f"{number:e}".replace("+", "")


def decimal_latex(number: Decimal) -> str:
    figures, _, power = decimal_text(number).partition("e")
    return rf"{figures} \times 10^{{{power}}}" if power else figures


def decimal_tree(number: Decimal) -> Node:
    size = number.copy_abs()
    tree = Node("number", (), Fraction(size), decimal_text(size))
    return apply("neg", tree) if number < 0 else tree
