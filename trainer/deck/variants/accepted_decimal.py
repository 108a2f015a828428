"""Rounding a key so that its own card would accept it. `rules` is as `Variant.rules` gives it."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import partial

from trainer.maths.evaluate.convert import as_rational, tree_of
from trainer.maths.evaluate.decimals import ending_decimal, to_places, usual_places
from trainer.maths.evaluate.values import Value
from trainer.maths.rationals import EXACT, Rational, leading_place, rounded, rounded_units
from trainer.maths.rules import Rules, parse_tolerance
from trainer.maths.syntax.tree import I, names, walk

MAX_MORE_PLACES = 9


def is_large(number: Rational) -> bool:
    """Whether it is written with a power of ten."""
    return abs(number.numerator) >= 10**9 * number.denominator


def as_decimal(rules: Rules, scalar: Value) -> Value:
    """For `form: decimal`. What holds a symbol stays as it is."""
    if names(tree_of(scalar)):
        return scalar
    if I in walk(tree_of(scalar)):
        from trainer.maths.evaluate.symbolic import with_constants

        return with_constants(scalar, partial(as_decimal, rules))
    if type(scalar) in EXACT and isinstance(short := ending_decimal(scalar), Decimal):
        return short
    return accepted_decimal(rules, as_rational(scalar), 6)


def accepted_decimal(
    rules: Rules, number: Rational, figures: int, avoided: Iterable[Rational] = ()
) -> Decimal:
    """Rounded to these figures, or to as many more as the marking keys need.

    It is also no rounding of any number that is `avoided`.
    """
    figures = max(figures, rules.digits)
    if is_large(number):
        places = figures - 1 - leading_place(number)
    else:
        places = usual_places(number, figures)
    if rules.places is not None:
        places = max(places, rules.places)
    others = {other.as_integer_ratio() for other in avoided} - {number.as_integer_ratio()}
    for _ in range(MAX_MORE_PLACES):
        is_ambiguous = _could_round_to(others, rounded_units(number, places), places)
        if not is_ambiguous and _is_within_tolerance(rules, number, places):
            break
        places += 1
    return to_places(number, places)


def _is_within_tolerance(rules: Rules, number: Rational, places: int) -> bool:
    if rules.tolerance is None:
        return True
    margin, is_relative = parse_tolerance(rules.tolerance)
    exact = Fraction(number)
    return abs(rounded(number, places) - exact) <= (margin * abs(exact) if is_relative else margin)


def _could_round_to(fractions: Iterable[tuple[int, int]], units: int, places: int) -> bool:
    """Whether any is within half a unit of the decimal. `Fraction`'s own operators are slow."""
    up, down = (10**places, 1) if places > 0 else (1, 10**-places)
    gaps = ((abs(top * up - units * bottom * down), bottom * down) for top, bottom in fractions)
    return any(2 * gap <= unit for gap, unit in gaps)
