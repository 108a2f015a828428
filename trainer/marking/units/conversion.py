"""Marking a response with a unit, by putting the key into the unit that was typed."""

import math
import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec.structs import replace

from trainer.marking.judge import KeyedMistake
from trainer.marking.kinds.shape import kind_of
from trainer.marking.reading.lines import split_lines
from trainer.marking.reading.wanted import Wanted
from trainer.marking.units.calculation import loose_readings
from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import meanings
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import (
    Quantity,
    has_unit_inside,
    plain_text,
    quantity_in,
    with_unit_last,
)
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.maths.answer_kinds import ANSWER_KINDS
from trainer.maths.errors import MarkingKeyError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.values import Value, is_no_value
from trainer.maths.rules import Rules, parse_tolerance, tolerance_text
from trainer.maths.syntax.parser import MAX_LENGTH
from trainer.maths.syntax.tree import SEQUENCES, Node, names, number

MarkNumber = Callable[[Value, str, Rules, Iterable[KeyedMistake]], Verdict]
"""The marker of bare numbers. It is passed in because its module imports this package."""

_SIGN = re.compile(r"([=≈])")
_NUMBER = re.compile(r"(?<!\w)\d")
_NOT_CHECKED = "Working that mixes units is not checked."
_DOES_NOT_GIVE = "The answer is right, but the calculation before it does not seem to give it."


def mark_quantity(
    key: Value, response: str, rules: Rules, mistakes: Iterable[KeyedMistake], mark: MarkNumber
) -> Verdict:
    assert rules.unit
    tree, key_unit = tree_of(key), KeyUnit(rules.unit)
    if names(tree) or not ANSWER_KINDS[kind_of(tree, rules.kind)].takes_unit:
        mend = "Only a number, a range or a tuple can have a `unit`"
        raise MarkingKeyError(f"the key cannot be measured. {mend}", "unit")
    try:
        lines = split_lines(response, Wanted("tuple")) if len(response) <= MAX_LENGTH else []
    except UnreadableError:
        lines = []
    if not lines or not plain_text(lines[-1]):  # The marker words a blank, and each limit.
        return mark(key, response, rules, ())
    return _Marking(tree, key_unit, rules, list(mistakes), mark, lines).verdict()


def number_in_unit(key: Value, response: str, unit: str) -> str:
    """The last value of a response as a bare number in this unit. Empty if it cannot be."""
    key_unit, lines = KeyUnit(unit), response[:MAX_LENGTH].strip().splitlines() or [""]
    return key_unit.without_unit(_pieces(lines[-1], tree_of(key))[-1], key_unit.unit) or ""


def _pieces(line: str, key: Node) -> list[str]:
    """A line's values, with the signs between them."""
    text = plain_text(line)
    if key.op not in SEQUENCES:
        return _SIGN.split(text)
    if re.search(r", ?\w+ ?=", text):  # The items have labels, as in `x = 3 m, y = 4 m`.
        return _SIGN.split(with_unit_last(text))
    return list(map(with_unit_last, _SIGN.split(text)))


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
        self.pieces = [_pieces(line, key) for line in lines]

    def verdict(self) -> Verdict:
        last = self.pieces[-1][-1].strip()
        quantity = quantity_in(last)
        if has_unit_inside(quantity.number if quantity else last):
            return self.with_units_inside()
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

        mistakes = [
            replace(each, value=converted(each.value))
            for each in self.mistakes
            if not is_no_value(each.value)
        ]
        working = self.in_unit(self.pieces, unit) or self.in_unit(self.pieces[-1:], unit)
        bare, key, rules = working or [quantity.number], converted(self.key), self.rules_in(unit)
        verdict = self.mark(key, "\n".join(bare), rules, mistakes)
        if verdict.status == "incorrect" and self.is_worked_in_another_unit(key, unit, quantity):
            working, bare = [], [quantity.number]
            verdict = self.mark(key, quantity.number, rules, mistakes)
        if verdict.status == "correct" and not working and self.has_false_link(key, unit, quantity):
            return Verdict("review", None, _DOES_NOT_GIVE, verdict.read_as, steps=self.unchecked())
        steps = verdict.steps if len(verdict.steps) == len(bare) else verdict.steps[-1:]
        passed = len(self.lines) - len(steps)
        checked = zip(steps, self.lines[passed:], strict=True)
        shown = (
            *self.unchecked()[:passed],
            *(replace(step, text=line, latex="") for step, line in checked),
        )
        position = verdict.value if unit == self.key_unit.unit else None
        return replace(verdict, steps=shown, value=position)

    def has_false_link(self, key: Node, unit: Unit, answer: Quantity) -> bool:
        """Whether a calculation in mixed units, on the last line, is false however it is read."""
        for piece in filter(has_unit_inside, self.pieces[-1][:-1]):
            readings = loose_readings(piece, unit)
            if readings and not any(self.gives(each, key, unit, answer) for each in readings):
                return True
        return False

    def is_worked_in_another_unit(self, key: Node, unit: Unit, answer: Quantity) -> bool:
        """As `10/5000 = 2 mA` is. Bare numbers may be in base units, or in the key's own."""
        pieces = [piece for piece in self.pieces[-1][:-1] if _NUMBER.search(piece)]
        if not pieces or any(map(has_unit_inside, pieces)):
            return False
        for source in {Unit(dimension=unit.dimension), self.key_unit.unit} - {unit}:
            converted = (self.key_unit.converted_text(piece, source, unit) for piece in pieces)
            if all(self.gives(each, key, unit, answer) for each in converted):
                return True
        return False

    def gives(self, calculation: str, key: Node, unit: Unit, answer: Quantity) -> bool:
        link = f"{calculation} = {answer.number}"
        return self.mark(key, link, self.rules_in(unit), ()).status == "correct"

    def rules_in(self, unit: Unit) -> Rules:
        """`places` and `tolerance` are in the key's unit, and ask as much in any other."""
        rules, own = self.rules, self.key_unit.unit
        if rules.places is not None:
            larger = unit.size / own.size * math.pi ** (unit.pi_power - own.pi_power)
            rules = replace(rules, places=max(0, rules.places + round(math.log10(larger))))
        if rules.tolerance is None:
            return rules
        margin, relative = parse_tolerance(rules.tolerance)
        if relative and unit.zero == own.zero:
            return rules
        if relative:  # 5% of 20 °C is far less than 5% of 293 K.
            numbers = self.key.args if self.key.op in SEQUENCES else (self.key,)
            margin *= min(abs(Fraction(approximate(each))) for each in numbers)
        zero = Fraction(0)
        scaled = self.key_unit.converted(
            number(margin), own._replace(zero=zero), unit._replace(zero=zero)
        )
        return replace(rules, tolerance=tolerance_text(approximate(scaled)))

    def in_unit(self, lines: list[list[str]], unit: Unit) -> list[str]:
        """The lines as bare numbers in this unit. None of them, if one cannot be put so."""
        if _has_number_of_unknown_unit([piece for pieces in lines for piece in pieces], unit):
            return []
        bare = [[self.key_unit.without_unit(piece, unit) for piece in pieces] for pieces in lines]
        if any(None in pieces for pieces in bare):
            return []
        return ["".join(filter(None, pieces)) for pieces in bare]

    def with_units_inside(self) -> Verdict:
        if self.key.op in SEQUENCES:
            return self.asked_again("Give all the numbers in one unit.")
        return self.asked_again("End with one number and its unit.", unfinished=True)

    def with_no_unit(self, last: str) -> Verdict:
        """Whether the number is right is not let out, since it may be meant in any unit."""
        if word := re.search(r"(?<=[\d)]) ?([^\W\d_]{2,}\S*)$", last):
            if word[1].casefold() == self.key_unit.text.casefold():
                return self.wrong_case()
            return self.asked_again(f"'{word[1]}' is not a unit that is known.")
        if self.key.op in SEQUENCES:
            return self.asked_again("Give the numbers with their unit.")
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


def _has_number_of_unknown_unit(pieces: list[str], unit: Unit) -> bool:
    """In `3*500 = 1500 m = 1.5 km`, the product may be in either unit."""
    numbers = [piece.strip() for piece in pieces if _NUMBER.search(piece)]
    with_units = list(filter(None, map(quantity_in, numbers)))
    is_converted = any(unit not in quantity.meanings for quantity in with_units)
    return is_converted and len(with_units) < len(numbers)
