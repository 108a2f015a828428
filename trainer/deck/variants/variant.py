"""One draw of a card: its values, and its text with those values in place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Part
from trainer.deck.model.choice import Choice
from trainer.deck.problem import DeckError, Place
from trainer.deck.variants.accepted_decimal import as_decimal
from trainer.deck.variants.card_formulas import CardFormulas
from trainer.deck.variants.choices import ShownChoice, arranged, by_label
from trainer.deck.variants.insertion import INSERTION, insert, split
from trainer.deck.variants.rng import seeded
from trainer.maths.errors import FormulaError, MarkingKeyError, UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import as_rational, exact_text, literal, tree_of, with_scalars
from trainer.maths.evaluate.values import Compound, Value
from trainer.maths.library.draws import Below
from trainer.maths.rationals import EXACT
from trainer.maths.rules import tolerance_formula, tolerance_text
from trainer.maths.syntax.tree import RELATIONS, names

if TYPE_CHECKING:
    from trainer.maths.formula import Formula

MAX_NESTED = 100


class Values(dict[str, Value]):
    """Holds the drawn values and works the others out when they are first read.

    So marking never pays for the calculus that only a worked solution needs.
    """

    __slots__ = ("fixed", "formulas")

    def __init__(
        self, formulas: CardFormulas, fixed: Mapping[str, Value], below: Below | None = None
    ) -> None:
        """`below` draws each variable that is not `fixed`."""
        self.formulas, self.fixed = formulas, fixed
        self.update(fixed)
        try:
            for name in formulas.drawn:
                if name not in fixed:
                    self[name] = formulas.variables[name].evaluate(self, below)
        except FormulaError as error:
            raise formulas.fault(error, ("vars", name), self) from None

    def __missing__(self, name: str) -> Value:
        try:
            value = self[name] = self.formulas.variables[name].evaluate(self)
        except FormulaError as error:
            raise self.formulas.fault(error, ("vars", name), self) from None
        return value

    def work_out(self, formula: Formula, place: Place) -> Value:
        try:
            return formula.evaluate(self)
        except FormulaError as error:
            raise self.formulas.fault(error, place, self) from None


class Variant:
    """`place` arguments say where in the card a text stands, for the line of any `DeckError`."""

    def __init__(self, formulas: CardFormulas, seed: int | None, values: Values) -> None:
        self.formulas = formulas
        self.card: Card = formulas.card
        self.seed = seed
        self.values = values
        self._keys: dict[str, Value] = {}
        self._choices: dict[str, dict[str, ShownChoice]] = {}
        self._as_shown: Variant | None = None
        """For a variant that supposes other values, the one whose choices the learner saw."""

    def drawn(self) -> dict[str, str]:
        """What to store: `Generator.draw(seed, given=…)` makes this variant again from it."""
        return {name: literal(self.values[name]) for name in self._inputs()}

    def all_values(self) -> dict[str, str]:
        return {name: exact_text(self.values[name]) for name in self.card.vars}

    def supposing(self, changes: Mapping[str, Value]) -> Variant:
        """This variant with some variables replaced, and what follows from them recomputed."""
        inputs = {name: self.values[name] for name in self._inputs()}
        values = Values(self.formulas, {**inputs, **changes})
        supposed = Variant(self.formulas, self.seed, values)
        supposed._as_shown = self
        return supposed

    def evaluate(self, source: str, place: Place = ()) -> Value:
        return self.values.work_out(self.formulas.formula(source, place), place)

    def fault(self, reason: object, place: Place) -> DeckError:
        """An author's fault, with the values that were drawn."""
        return self.formulas.fault(reason, place, self.values)

    def fill(self, text: str, place: Place = ()) -> str:
        """The text with each `<<formula>>` replaced. Outside a generator `<<` is only text."""
        if "<<" not in text or not self.card.generator:
            return text
        return self._filled(text, place, False, count())

    def _filled(self, text: str, place: Place, maths: bool, nested: Iterator[int]) -> str:
        """`nested` counts the inserted texts that had insertions of their own."""
        formulas, filled, at = self.formulas, "", place
        try:
            insertions, rest = split(text, maths)
            for insertion in insertions:
                at = insertion.at(place)
                formula = formulas.formula(insertion.source, at)
                value = formula.evaluate(self.values)
                if type(value) not in EXACT:
                    value = self._with_texts_filled(value, place, insertion.maths, nested)
                decimal = formulas.is_decimal(formula)
                filled = insert(filled + insertion.before, value, insertion, decimal)
        except FormulaError as error:
            raise self.fault(error, at) from None
        return filled + rest

    def _with_texts_filled(
        self, value: Value, place: Place, maths: bool, nested: Iterator[int]
    ) -> Value:
        if isinstance(value, tuple):
            return tuple([self._with_texts_filled(item, place, maths, nested) for item in value])
        if not isinstance(value, str):
            return value
        if not INSERTION.search(value):
            return value.replace(r"\<<", "<<")
        if next(nested) >= MAX_NESTED:
            raise FormulaError(f"a text inserts itself, or more than {MAX_NESTED} others")
        return self._filled(value, place, maths, nested)

    def key(self, part: Part) -> Value:
        """The exact answer of a `math` part."""
        if part.id not in self._keys:
            place = (*self.card.place_of(part), "answer")
            self._keys[part.id] = self.evaluate(str(part.answer), place)
        return self._keys[part.id]

    def answers(self, part: Part) -> list[str]:
        """The right text of any other part: its answer, right choices or hidden pieces."""
        at = self.card.place_of(part)
        if part.traits.blanks:
            return cloze.hidden(self.fill(part.question, (*at, "question")), self.card.sibling)
        if part.choices and not part.answer:
            return [choice.text for choice in self.shown_choices(part).values() if choice.right]
        answers = part.answer if isinstance(part.answer, list) else [part.answer]
        return [self.fill(answer, (*at, "answer")).strip() for answer in answers]

    def expected(self, part: Part) -> str:
        """The answer as text that the marker accepts."""
        if not part.traits.formula:
            return "; ".join(self.answers(part))
        key, unit = self.key(part), f" {part.unit.removeprefix('Δ')}" if part.unit else ""
        try:
            if part.form == "decimal":
                key = with_scalars(key, partial(as_decimal, self.rules(part)))
            return exact_text(key) + unit
        except (UndefinedError, UndecidedError) as error:
            raise self.fault(error, (*self.card.place_of(part), "answer")) from None

    def rules(self, part: Part) -> Part:
        """A `math` part, with what its marking keys come to for these values.

        A key such as `x = 2` asks for the solved form, or the question typed back would be correct.
        """
        leaves_form_open = part.form == "any" and not (part.kind or part.accept or part.satisfies)
        if leaves_form_open and _is_solution(self.key(part)):
            part = replace(part, form="solved")
        if not (source := tolerance_formula(part)):
            return part
        place = (*self.card.place_of(part), "tolerance")
        try:
            tolerance = tolerance_text(as_rational(self.evaluate(source, place)))
        except (UndefinedError, MarkingKeyError) as error:
            raise self.fault(error, place) from None
        return replace(part, tolerance=tolerance)

    def choices(self, part: Part) -> dict[str, str]:
        """Label to choice, as the seed has picked and shuffled them."""
        return {label: choice.text for label, choice in self.shown_choices(part).items()}

    def shown_choices(self, part: Part) -> dict[str, ShownChoice]:
        if part.id in self._choices:
            return self._choices[part.id]
        at, options = (*self.card.place_of(part), "choices"), part.options
        truths = [self._is_right(option, (*at, i, "right")) for i, option in enumerate(options)]
        try:
            if self._as_shown:
                order = [choice.position for choice in self._as_shown.shown_choices(part).values()]
            else:
                below = seeded(f"{self.formulas.first_name}\n{self.seed or 0}\n{part.id}")
                order = arranged(part, truths, below)
            texts = [self.fill(options[index].text, (*at, index)).strip() for index in order]
            self._choices[part.id] = by_label(part, order, texts, truths)
        except FormulaError as error:
            raise self.fault(error, at) from None
        return self._choices[part.id]

    def _is_right(self, option: Choice, place: Place) -> bool:
        truth = option.fixed_truth
        if truth is None:
            truth = self.evaluate(option.right, place)
        if not isinstance(truth, bool):
            raise self.formulas.fault("`right` is not a condition, such as a > b", place)
        return truth

    def _inputs(self) -> tuple[str, ...]:
        """The variables that were drawn or given, from which all others follow."""
        return (*self.formulas.drawn, *self.values.fixed)


def _is_solution(key: Value) -> bool:
    """Whether each of its relations is between a lone symbol and a number."""
    if type(key) is not Compound:
        return False
    if key.op in ("and", "or", "chain"):
        return all(map(_is_solution, key.items))
    with_symbols = [side for side in map(tree_of, key.items) if names(side)]
    return key.op in RELATIONS and [side.op for side in with_symbols] == ["name"]
