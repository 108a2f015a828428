"""Marking a response with a unit, by putting the key into the unit that was typed."""

import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec.structs import replace

from trainer.marking.judge import KeyedMistake
from trainer.marking.kinds.shape import shape_of
from trainer.marking.reading.lines import split_lines
from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import meanings
from trainer.marking.units.quantity import Quantity, has_unit_inside, plain_text, quantity_in
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.maths.errors import MarkingKeyError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.values import Value
from trainer.maths.rationals import tidy
from trainer.maths.rules import Rules, parse_tolerance, tolerance_text
from trainer.maths.syntax.parser import MAX_LENGTH
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import PI, Node, apply, number

MarkNumber = Callable[[Value, str, Rules, Iterable[KeyedMistake]], Verdict]

_SIGN = re.compile(r"([=≈])")
_NOT_CHECKED = "A calculation with units in it is not checked."


class KeyUnit:
    """A card's `unit`. After a Δ it measures a difference, so no scale has a zero of its own."""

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
        """The text of a value as a bare number in this unit, unless it has another dimension."""
        quantity = quantity_in(piece.strip())
        if has_unit_inside(quantity.number if quantity else piece):
            return None
        if quantity is None:
            return piece
        fitting = self.among(quantity.meanings)
        if len(fitting) != 1:
            return None
        if fitting[0] == unit:
            return f" {quantity.number} "
        placeholder = Node("name", (), f"({quantity.number})")
        return f" {text_of(self.converted(placeholder, fitting[0], unit))} "

    def converted(self, value: Node, source: Unit, target: Unit) -> Node:
        factor = tidy(source.size / target.size)
        shift = 0 if self.is_difference else tidy((source.zero - target.zero) / target.size)
        if source.pi_power != target.pi_power:
            value = apply("mul", value, apply("pow", PI, number(source.pi_power - target.pi_power)))
        if value.op == "number" and not value.typed:
            return number(tidy(value.value * factor + shift))
        scaled = value if factor == 1 else apply("mul", value, number(factor))
        return apply("add", scaled, number(shift)) if shift else scaled


def mark_quantity(
    key: Value, response: str, rules: Rules, mistakes: Iterable[KeyedMistake], mark: MarkNumber
) -> Verdict:
    assert rules.unit
    tree, key_unit = tree_of(key), KeyUnit(rules.unit)
    if shape_of(tree) != "number":
        raise MarkingKeyError("only a key that is one number can have a `unit`", "unit")
    try:
        lines = split_lines(response, False) if len(response) <= MAX_LENGTH else []
    except UnreadableError:
        lines = []
    if not lines or not plain_text(lines[-1]):  # The marker words a blank, and each limit.
        return mark(key, response, rules, ())
    return _Marking(tree, key_unit, rules, list(mistakes), mark, lines).verdict()


def number_in_unit(response: str, unit: str) -> str:
    """The last value of a response as a bare number in this unit. Empty if it cannot be."""
    key_unit, lines = KeyUnit(unit), response[:MAX_LENGTH].strip().splitlines() or [""]
    return key_unit.without_unit(_SIGN.split(plain_text(lines[-1]))[-1], key_unit.unit) or ""


class _Marking:
    def __init__(
        self,
        key: Node,
        key_unit: KeyUnit,
        rules: Rules,
        mistakes: list[KeyedMistake],
        mark: MarkNumber,
        lines: list[str],
    ) -> None:
        self.key, self.key_unit, self.rules = key, key_unit, rules
        self.mistakes, self.mark, self.lines = mistakes, mark, lines
        self.pieces = [_SIGN.split(plain_text(line)) for line in lines]
        """Each line's values, with the signs between them."""

    def verdict(self) -> Verdict:
        last = self.pieces[-1][-1].strip()
        quantity = quantity_in(last)
        if has_unit_inside(quantity.number if quantity else last):
            return self.asked_again("End with one number and its unit.", unfinished=True)
        if quantity is None:
            return self.with_no_unit(last)
        fitting = self.key_unit.among(quantity.meanings)
        if len(fitting) > 1:
            return self.asked_again(f"{quantity.unit} has two meanings. Add brackets, or spaces.")
        if not fitting:
            return self.of_another_dimension(quantity)
        verdict = self.marked_in(fitting[0], quantity)
        if (
            verdict.status == "incorrect"
            and not verdict.unfinished
            and verdict.mistake not in [each.id for each in self.mistakes]
        ):
            verdict = self.with_wrong_scale_named(verdict, quantity, fitting[0])
        return replace(verdict, read_as=verdict.read_as and f"{verdict.read_as} {quantity.unit}")

    def marked_in(self, unit: Unit, quantity: Quantity) -> Verdict:
        def converted(value: Value) -> Node:
            return self.key_unit.converted(tree_of(value), self.key_unit.unit, unit)

        mistakes = [each._replace(value=converted(each.value)) for each in self.mistakes]
        bare = self.lines_in(unit)
        text = "\n".join(bare) if bare else quantity.number
        verdict = self.mark(converted(self.key), text, self.rules_in(unit), mistakes)
        if bare and len(verdict.steps) == len(self.lines):
            steps = zip(verdict.steps, self.lines, strict=True)
            shown = tuple(replace(step, text=line, latex="") for step, line in steps)
        else:
            ending = (replace(step, text=self.lines[-1], latex="") for step in verdict.steps[-1:])
            shown = (*self.unchecked()[:-1], *ending)
        position = verdict.value if unit == self.key_unit.unit else None
        return replace(verdict, steps=shown, value=position)

    def rules_in(self, unit: Unit) -> Rules:
        """A tolerance is in the key's unit, or is a share of the key's own number."""
        if self.rules.tolerance is None:
            return self.rules
        margin, relative = parse_tolerance(self.rules.tolerance)
        if relative:
            margin *= abs(Fraction(approximate(self.key)))
        own, zero = self.key_unit.unit, Fraction(0)
        scaled = self.key_unit.converted(
            number(margin), own._replace(zero=zero), unit._replace(zero=zero)
        )
        return replace(self.rules, tolerance=tolerance_text(approximate(scaled)))

    def lines_in(self, unit: Unit) -> list[str]:
        """The lines as bare numbers in this unit. None of them, if they mix dimensions."""
        lines = []
        for pieces in self.pieces:
            bare = [self.key_unit.without_unit(piece, unit) for piece in pieces]
            if None in bare:
                return []
            lines.append("".join(filter(None, bare)))
        return lines

    def with_no_unit(self, last: str) -> Verdict:
        """Whether the number is right is not let out, since it may be meant in any unit."""
        if word := re.search(r"(?<=[\d)]) ?([^\W\d_]{2,}\S*)$", last):
            if word[1].casefold() == self.key_unit.text.casefold():
                return self.wrong_case()
            return self.asked_again(f"'{word[1]}' is not a unit that is known.")
        is_working = bool(re.search(r"[-+*/^(]", last.lstrip("-"))) or len(self.pieces[-1]) > 1
        return self.asked_again("Give the number with its unit.", unfinished=is_working)

    def of_another_dimension(self, quantity: Quantity) -> Verdict:
        if quantity.unit.casefold() == self.key_unit.text.casefold():
            return self.wrong_case()
        if self.key_unit.among(meanings(quantity.unit.lower())):
            return self.wrong_case(quantity.unit.lower())
        ours = _apart_from_angles(self.key_unit.unit)
        if any(_apart_from_angles(unit) == ours for unit in quantity.meanings):
            return self.asked_again("Say whether the unit counts radians or whole cycles.")
        why = f"{quantity.unit} has the wrong dimension: it measures another kind of quantity."
        label = self.pieces[-1][0].strip() if len(self.pieces[-1]) > 1 else None
        steps = self.unchecked()
        if label and label != self.rules.subject:  # It may name a quantity on the way.
            return Verdict(
                "incorrect", 0.0, why, mistake="wrong-dimension", steps=steps, unfinished=True
            )
        steps = (*steps[:-1], CheckedLine(self.lines[-1], "wrong", feedback=why))
        return Verdict("incorrect", 0.0, why, mistake="wrong-dimension", proved=True, steps=steps)

    def with_wrong_scale_named(self, verdict: Verdict, quantity: Quantity, unit: Unit) -> Verdict:
        """For the key's own number, given in a unit of another size."""
        own = self.key_unit.unit
        if unit == own or self.mark(self.key, quantity.number, self.rules, ()).status != "correct":
            return verdict
        is_prefix = unit.zero == own.zero and math.log10(unit.size / own.size) % 1 == 0
        what = "prefix" if is_prefix else "unit"
        why = f"The figures are right, but the {what} of {quantity.unit} is not."
        return replace(verdict, feedback=why, mistake=f"wrong-{what}")

    def wrong_case(self, meant: str = "") -> Verdict:
        unit = meant or self.key_unit.text
        return self.asked_again(f"Capital and small letters are different units. Write {unit}.")

    def asked_again(self, why: str, unfinished: bool = False) -> Verdict:
        steps = (*self.unchecked()[:-1], CheckedLine(self.lines[-1], "unchecked", feedback=why))
        return Verdict("invalid", 0.0, why, steps=steps, unfinished=unfinished)

    def unchecked(self) -> tuple[CheckedLine, ...]:
        return tuple(CheckedLine(line, "unchecked", feedback=_NOT_CHECKED) for line in self.lines)


def _apart_from_angles(unit: Unit) -> set[tuple[str, int]]:
    return {pair for pair in unit.dimension if pair[0] != "radian"}
