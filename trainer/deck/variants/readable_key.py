"""A key as people are shown it: a decimal that the card accepts, and the exact form if that helps.

7/10 is shown as `7/10 = 0.7`, or as `0.7` where the problem is in decimals. √492995/860 is shown
as `≈ 0.816`. `Variant.expected` is the key as programs are given it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from trainer.deck.model.card import Part
from trainer.deck.problem import DeckError
from trainer.deck.variants.accepted_decimal import accepted_decimal, is_large
from trainer.deck.variants.variant import Variant
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import as_rational, latex, literal, tree_of, with_scalars
from trainer.maths.evaluate.decimals import exact_places, to_places
from trainer.maths.evaluate.values import Compound, Value, is_scalar
from trainer.maths.rationals import EXACT, Rational, leading_place, rounded
from trainer.maths.syntax.tree import STATEMENTS, I, Node, names, walk

FIGURES = 3
SHORT_FIGURES = 6
"""A decimal that ends within this many figures is shown in full."""
HELPFUL_DIGITS = 7
"""An exact number that takes more digits than this to write is left out."""
_NEGLIGIBLE = Fraction(1, 10**40)
_FORMS_OF_DECIMALS = ("any", "decimal", "solved")
_DECIMAL_IN_TEXT = re.compile(r"\d\.\d|\d\\?%")  # 0.5, 5% or 5\%
_UNIT_POWER = re.compile(r"\^\(?(-?\d+)\)?")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def readable_key(variant: Variant, part: Part, value: Value = None) -> ReadableKey:
    """For a `math` part. `value` shows a mistake's value in the way that the key would be."""
    key = variant.key(part) if value is None else value
    try:
        return ReadableKey(variant, part, key)
    except (UndefinedError, UndecidedError) as error:
        raise variant.fault(error, (*variant.card.place_of(part), "answer")) from None


class ReadableKey:
    """One key, with each of its numbers rounded."""

    def __init__(self, variant: Variant, part: Part, key: Value) -> None:
        self.variant, self.part, self.key = variant, part, key
        self.rules = variant.rules(part)
        self.tree = tree_of(key)
        is_strict = part.up_to or part.satisfies or _holds_algebra(self.tree)
        self.may_round = part.tolerance is not None or not is_strict
        self.is_rounded = False
        self.exact_helps = True
        """Whether the exact form is short enough to show. Rounding each number settles both."""
        self.decimals = with_scalars(key, self._scalar)

    @cached_property
    def in_decimals(self) -> bool:
        """Whether the problem is set in decimals. Finding out may take filling in the question."""
        variant, part, formulas = self.variant, self.part, self.variant.formulas
        if part.form == "decimal" or part.places is not None or part.tolerance or part.unit:
            return True
        if formulas.is_decimal(formulas.formula(str(part.answer), ())):
            return True
        asked = {variant.card.question, part.question}
        return any(_DECIMAL_IN_TEXT.search(variant.fill(text, ("question",))) for text in asked)

    @property
    def markdown(self) -> str:
        return self._text(latex, "${}$", r"\approx")

    @property
    def plain(self) -> str:
        """For a line of a terminal, where nothing is typeset."""
        return self._text(literal, "{}", "≈")

    def _text(self, write: Callable[[Value], str], maths: str, about: str) -> str:
        exact, decimals, unit = write(self.key), write(self.decimals), _unit(self.part)
        statement = isinstance(self.key, Compound) and self.key.op in STATEMENTS
        lone_number = is_scalar(self.key) and not names(self.tree)
        asks_for_exact = self.part.form not in _FORMS_OF_DECIMALS
        if asks_for_exact or (self.exact_helps and not self.in_decimals):
            if exact == decimals or not (self.is_rounded or lone_number):
                return maths.format(exact) + unit
            if statement:
                return f"{maths.format(exact)}{unit} (about {maths.format(decimals)}{unit})"
            return maths.format(f"{exact} {about if self.is_rounded else '='} {decimals}") + unit
        if not self.is_rounded:
            return maths.format(decimals) + unit
        if statement:
            return f"{maths.format(decimals)}{unit} (rounded)"
        aside = f" (exactly {maths.format(exact)})" if self.exact_helps and lone_number else ""
        return maths.format(f"{about} {decimals}") + unit + aside

    def _scalar(self, scalar: Value) -> Value:
        if type(scalar) in EXACT:
            return self._constant(scalar)
        from trainer.maths.evaluate.symbolic import is_legible, with_constants

        self.exact_helps &= is_legible(scalar)
        return with_constants(scalar, self._constant)

    def _constant(self, constant: Value) -> Value:
        number = as_rational(constant)
        if not number:
            return 0
        digits = sum(map(str.isdigit, literal(constant)))
        short = _shortened(number)
        if type(constant) not in EXACT and abs(short / Fraction(number) - 1) < _NEGLIGIBLE:
            from trainer.maths.evaluate.symbolic import has_closed_form

            # The median of Beta(2, 2) has no closed form and is 1/2, but Phi(30) is not 1.
            self.is_rounded |= has_closed_form(constant)
            constant = number = short
        is_whole = type(constant) is int
        if is_whole and (not is_large(number) or not self.in_decimals):
            return constant
        if type(constant) in EXACT and short == number:
            self.exact_helps &= digits <= HELPFUL_DIGITS
            return _in_full(number, self.part.places or 0)
        if not self.may_round or (is_whole and self.part.tolerance is None):
            return constant
        self.is_rounded = True
        self.exact_helps &= digits <= HELPFUL_DIGITS
        return accepted_decimal(self.rules, number, FIGURES, self._mistaken())

    def _mistaken(self) -> list[Rational]:
        """The numbers that a rounded key must not be taken for."""
        found = []
        for mistake in self.part.mistakes if is_scalar(self.key) else ():
            try:
                found.append(as_rational(self.variant.evaluate(mistake.answer)))
            except (DeckError, UndefinedError, UndecidedError):
                continue
        return found


def _shortened(number: Rational) -> Rational:
    """To as many figures as are shown in full. A sum of money keeps its two places."""
    places = SHORT_FIGURES - 1 - leading_place(number)
    return rounded(number, places if is_large(number) else max(places, 2))


def _in_full(number: Rational, fewest_places: int) -> Decimal:
    if is_large(number):
        return Decimal(int(number)).normalize()
    places = exact_places(number, max(2, SHORT_FIGURES - leading_place(number))) or 0
    return to_places(number, max(places, fewest_places))


def _holds_algebra(key: Node) -> bool:
    """Only a tolerance lets the marker take a rounded expression or complex number."""
    return any(
        node == I or (node.op not in STATEMENTS and any(arg.op == "name" for arg in node.args))
        for node in walk(key)
    )


def _unit(part: Part) -> str:
    if not part.unit:
        return ""
    if part.unit == "degree":
        return "°"
    raised = _UNIT_POWER.sub(lambda power: power[1].translate(_RAISED), part.unit.removeprefix("Δ"))
    return " " + raised.replace("*", "·")
