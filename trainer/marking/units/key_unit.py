"""A card's `unit`, and the conversion of values and marking keys to another of its dimension."""

import math
from fractions import Fraction

from msgspec.structs import replace

from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import meanings
from trainer.maths.errors import MarkingKeyError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.values import is_no_value
from trainer.maths.rationals import leading_place, tidy
from trainer.maths.rules import DEFAULT_DIGITS, Rules, parse_tolerance, tolerance_text
from trainer.maths.syntax.normalise import respelt
from trainer.maths.syntax.tree import COLLECTIONS, SEQUENCES, Node, apply, number


class KeyUnit:
    """After a Δ it measures a difference, so no scale has a zero of its own."""

    def __init__(self, text: str) -> None:
        plain = " ".join(respelt(text).split())
        self.text, self.is_difference = plain.removeprefix("Δ").strip(), plain.startswith("Δ")
        found = meanings(self.text)
        if not found:
            raise MarkingKeyError(f"'{text}' is not a unit. Write one such as m/s^2", "unit")
        self.unit = found[0]

    def converted(self, value: Node, source: Unit, target: Unit) -> Node:
        if source == target or is_no_value(value):
            return value
        if value.op in COLLECTIONS:
            return Node(value.op, tuple(self.converted(arg, source, target) for arg in value.args))
        scaled = source.over(target).in_base_units(value)
        shift = 0 if self.is_difference else tidy((source.zero - target.zero) / target.size)
        if scaled.op == "number" and not scaled.typed:
            return number(tidy(scaled.value + shift))
        return apply("add", scaled, number(shift)) if shift else scaled

    def rules_in(self, unit: Unit, key: Node, rules: Rules) -> Rules:
        """Rounding is judged in the unit that was typed, and a tolerance in the key's own."""
        if unit == self.unit or is_no_value(key):
            return rules
        if rules.places is not None:
            rules = replace(rules, places=self._places_in(unit, key, rules.places))
        if rules.tolerance is None:
            return rules
        margin, relative = parse_tolerance(rules.tolerance)
        if relative and unit.zero == self.unit.zero:
            return rules
        if relative:  # 5% of 20 °C is far less than 5% of 293 K.
            margin *= min(_sizes(key))
        scaled = self.unit.over(unit).in_base_units(number(margin))
        return replace(rules, tolerance=tolerance_text(approximate(scaled)))

    def _places_in(self, unit: Unit, key: Node, places: int) -> int:
        """More are needed where a large unit would leave one figure, as 0.01 km does of 12.3 m."""
        smallest = min(filter(None, _sizes(self.converted(key, self.unit, unit))), default=1)
        for_two_figures = DEFAULT_DIGITS - 1 - leading_place(smallest)
        as_precise = places + round(math.log10(unit.over(self.unit).size))
        return max(places, min(for_two_figures, as_precise))


def _sizes(key: Node) -> list[Fraction]:
    numbers = key.args if key.op in SEQUENCES else (key,)
    return [abs(Fraction(approximate(each))) for each in numbers]
