"""A card's `unit`, and the conversion of values and of typed text to another of its dimension."""

from collections.abc import Iterable

from trainer.marking.units.calculation import bare_calculation
from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import meanings
from trainer.marking.units.quantity import has_unit_inside, plain_text, quantity_in
from trainer.maths.errors import MarkingKeyError
from trainer.maths.rationals import tidy
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import COLLECTIONS, PI, Node, apply, number


class KeyUnit:
    """After a Δ it measures a difference, so no scale has a zero of its own."""

    def __init__(self, text: str) -> None:
        self.text = plain_text(text).removeprefix("Δ").strip()
        self.is_difference = plain_text(text).startswith("Δ")
        found = meanings(self.text)
        if not found:
            raise MarkingKeyError(f"'{text}' is not a unit. Write one such as m/s^2", "unit")
        self.unit = found[0]

    def among(self, units: Iterable[Unit]) -> list[Unit]:
        """Those of its own dimension."""
        return [unit for unit in units if unit.dimension == self.unit.dimension]

    def without_unit(self, piece: str, unit: Unit) -> str | None:
        """The text of a value as bare numbers in this unit, if it can be put so."""
        quantity = quantity_in(piece.strip())
        if has_unit_inside(quantity.number if quantity else piece):
            return bare_calculation(piece, unit)
        if quantity is None:
            return piece
        fitting = self.among(quantity.meanings)
        if len(fitting) != 1:
            return None
        if fitting[0] == unit:
            return f" {quantity.number} "
        return f" {self.converted_text(quantity.number, fitting[0], unit)} "

    def converted_text(self, calculation: str, source: Unit, target: Unit) -> str:
        placeholder = Node("name", (), f"({calculation})")
        return text_of(self.converted(placeholder, source, target))

    def converted(self, value: Node, source: Unit, target: Unit) -> Node:
        if value.op in COLLECTIONS:
            return Node(value.op, tuple(self.converted(arg, source, target) for arg in value.args))
        factor = tidy(source.size / target.size)
        shift = 0 if self.is_difference else tidy((source.zero - target.zero) / target.size)
        if source.pi_power != target.pi_power:
            value = apply("mul", value, apply("pow", PI, number(source.pi_power - target.pi_power)))
        if value.op == "number" and not value.typed:
            return number(tidy(value.value * factor + shift))
        scaled = value if factor == 1 else apply("mul", value, number(factor))
        return apply("add", scaled, number(shift)) if shift else scaled
