"""Marking a response with a unit, by putting the key into the unit that was typed."""

import math
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from trainer.marking.judge import KeyedMistake
from trainer.marking.reading.lines import split_lines
from trainer.marking.reading.phrases import says_no_value, unwrapped
from trainer.marking.reading.wanted import wanted_by
from trainer.marking.reading.words import is_comment
from trainer.marking.typed_maths import checked_lines, mark_maths
from trainer.marking.units.calculation import HasSymbolsError, calculation_in
from trainer.marking.units.chains import BareChain, bare_chains, typed_lines
from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import meanings
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import Quantity, lone_quantity, quantities_in
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.maths.answer_kinds import ANSWER_KINDS
from trainer.maths.errors import MarkingKeyError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import Value
from trainer.maths.rules import Rules
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import Node

_PASSED_OVER = "as above"
"""Stands in for each line of another chain, so that a chain's own lines keep their numbers."""
_WORD_AFTER_NUMBER = re.compile(r"(?<=[\d)]) ?([^\W\d_]{2,}\S*)$")  # 6 blorps
_OPERATION = re.compile(r".[-+*/^(]")  # 2*3, but not -6
_NOT_CHECKED = "It is checked once the answer has its unit."


class QuantityMarking:
    def __init__(self, key: Value, response: str, rules: Rules) -> None:
        assert rules.unit
        self.key, self.key_unit = tree_of(key), KeyUnit(rules.unit)
        self.response, self.rules, self.wanted = response, rules, wanted_by(self.key, rules)
        if self.wanted.variables or not ANSWER_KINDS[self.wanted.kind].takes_unit:
            mend = "Only a number, a range or a tuple can have a `unit`"
            raise MarkingKeyError(f"the key cannot be measured. {mend}", "unit")
        try:
            texts = split_lines(response, self.wanted)
        except UnreadableError:
            texts = [""]
        self.comments: list[str] = []
        while len(texts) > 1 and is_comment(texts[-1]):
            self.comments.insert(0, texts.pop())
        self.lines = typed_lines(texts, self.wanted)
        self.last = self.lines[-1].sides[-1]

    def number_in_keys_unit(self) -> str:
        """The last value as a bare number. Empty if it cannot be put so."""
        own, quantity = self.key_unit.unit, lone_quantity(self.last)
        if quantity is None:
            return self.last
        try:
            (unit,) = own.among(quantity.meanings)
            value = calculation_in(quantity.number, self.wanted)
        except (ValueError, HasSymbolsError, UnreadableError):
            return ""
        return text_of(self.key_unit.converted(value, unit, own))

    def verdict(self, mistakes: Iterable[KeyedMistake]) -> Verdict:
        if not self.last or says_no_value(unwrapped(self.lines[-1].text).text):
            return mark_maths(self.key, self.response, self.rules, mistakes)
        quantity = lone_quantity(self.last)
        if quantity is None:
            return self.without_a_unit()
        fitting = self.key_unit.unit.among(quantity.meanings)
        if len(fitting) > 1:
            return self.asked_again(f"{quantity.unit} has two meanings. Add brackets, or spaces.")
        if not fitting:
            return self.of_another_dimension(quantity)
        (unit,), listed = fitting, list(mistakes)
        verdict = self.marked_in(unit, listed)
        is_listed = verdict.mistake in [each.id for each in listed]
        if verdict.status == "incorrect" and not (verdict.unfinished or is_listed):
            verdict = self.with_wrong_scale_named(verdict, quantity, unit)
        number = verdict.read_as.rpartition(" = ")[2]  # Any earlier side may have been converted.
        return replace(
            verdict,
            read_as=number and f"{number} {quantity.unit}",
            value=verdict.value if unit == self.key_unit.unit else None,
        )

    def marked_in(self, unit: Unit, mistakes: list[KeyedMistake]) -> Verdict:
        def converted(value: Value) -> Node:
            return self.key_unit.converted(tree_of(value), self.key_unit.unit, unit)

        key, rules = converted(self.key), self.key_unit.rules_in(unit, self.key, self.rules)
        mistakes = [replace(each, value=converted(each.value)) for each in mistakes]
        *earlier, last = bare_chains(self.lines, self.key_unit, self.wanted)
        verdict = mark_maths(key, _text(last), rules, mistakes)
        steps = _own_steps(last, verdict.steps)
        for chain in earlier:
            steps |= _own_steps(chain, checked_lines(_text(chain), Rules()))
        doubts = [step.feedback for step in steps.values() if step.status == "wrong"]
        doubts += [chain.fault for chain in (last, *earlier) if chain.fault]
        if doubts and verdict.status == "correct":
            verdict = verdict.for_review(doubts[0])
        return replace(verdict, steps=self.as_typed([steps[at] for at in sorted(steps)]))

    def as_typed(self, steps: list[CheckedLine]) -> tuple[CheckedLine, ...]:
        pairs = zip(steps, self.lines, strict=True)
        return (
            *(replace(step, text=line.text, latex="") for step, line in pairs),
            *(CheckedLine(text, "unchecked") for text in self.comments),
        )

    def without_a_unit(self) -> Verdict:
        """It has no unit, or several. Whether its number is right is not let out."""
        is_number = self.wanted.kind == "number"
        if quantities_in(self.last):
            if is_number:
                return self.asked_again("End with one number and its unit.", unfinished=True)
            return self.asked_again("Give all the numbers in one unit.")
        if word := _WORD_AFTER_NUMBER.search(self.last):
            if word[1].casefold() == self.key_unit.text.casefold():
                return self.wrong_case(self.key_unit.text)
            return self.asked_again(f"'{word[1]}' is not a unit that is known.")
        if not is_number:
            return self.asked_again("Give the numbers with their unit.")
        line = self.lines[-1]
        is_working = bool(_OPERATION.search(self.last) or line.label or line.sides[1:])
        return self.asked_again("Give the number with its unit.", unfinished=is_working)

    def of_another_dimension(self, quantity: Quantity) -> Verdict:
        own = self.key_unit.unit
        if quantity.unit.casefold() == self.key_unit.text.casefold():
            return self.wrong_case(self.key_unit.text)
        if own.among(meanings(quantity.unit.lower())):
            return self.wrong_case(quantity.unit.lower())
        differences = [dict(unit.over(own).dimension).keys() for unit in quantity.meanings]
        if {"radian"} in differences:
            return self.asked_again("Say whether the unit counts radians or whole cycles.")
        why = f"{quantity.unit} has the wrong dimension: it measures another kind of quantity."
        verdict = Verdict("incorrect", 0.0, why, mistake="wrong-dimension")
        line = self.lines[-1]
        if (line.label or line.sides[1:]) and line.label != self.rules.subject:
            # It may be a quantity on the way.
            steps = self.ending_in(_unchecked(_NOT_CHECKED))
            return replace(verdict, steps=steps, unfinished=True)
        steps = self.ending_in(CheckedLine("", "wrong", feedback=why))
        return replace(verdict, steps=steps, proved=True)

    def with_wrong_scale_named(self, verdict: Verdict, quantity: Quantity, unit: Unit) -> Verdict:
        """For the key's own number, given in a unit of another size."""
        own = self.key_unit.unit
        if unit == own or mark_maths(self.key, quantity.number, self.rules).status != "correct":
            return verdict
        is_prefix = unit.zero == own.zero and math.log10(unit.size / own.size) % 1 == 0
        what = "prefix" if is_prefix else "unit"
        why = f"The figures are right, but the {what} of {quantity.unit} is not."
        return replace(verdict, feedback=why, mistake=f"wrong-{what}")

    def wrong_case(self, meant: str) -> Verdict:
        return self.asked_again(f"Capital and small letters are different units. Write {meant}.")

    def asked_again(self, why: str, unfinished: bool = False) -> Verdict:
        steps = self.ending_in(_unchecked(why))
        return Verdict("invalid", 0.0, why, steps=steps, unfinished=unfinished)

    def ending_in(self, last: CheckedLine) -> tuple[CheckedLine, ...]:
        return self.as_typed([_unchecked(_NOT_CHECKED)] * (len(self.lines) - 1) + [last])


def _text(chain: BareChain) -> str:
    return "\n".join(chain.lines.get(at, _PASSED_OVER) for at in range(max(chain.lines) + 1))


def _own_steps(chain: BareChain, steps: Sequence[CheckedLine]) -> dict[int, CheckedLine]:
    """They are counted from the end, since a line may be read as two, or as none."""
    positions = range(max(chain.lines), -1, -1)
    checked = {} if chain.fault else dict(zip(positions, reversed(steps), strict=False))
    return {at: checked.get(at, _unchecked(chain.fault)) for at in chain.lines}


def _unchecked(why: str) -> CheckedLine:
    return CheckedLine("", "unchecked", feedback=why)
