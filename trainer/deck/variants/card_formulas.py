"""A card's formulas, compiled once.

Every fault of the author's leaves here as a `DeckError` that has its line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from trainer.deck.model.card import Card, Part, family_of
from trainer.deck.model.contents import formulas_in, texts_in
from trainer.deck.model.picture import Picture
from trainer.deck.model.picture_misfits import picture_misfits
from trainer.deck.problem import DeckError, Place, Placed, Problem, excerpt
from trainer.deck.variants.insertion import nested_texts, split
from trainer.errors import did_you_mean
from trainer.maths.errors import FormulaError, FormulaOverworkError, MarkingKeyError, UndefinedError
from trainer.maths.evaluate.convert import literal, number_list, with_scalars
from trainer.maths.evaluate.decimals import ending_decimal
from trainer.maths.evaluate.values import Value
from trainer.maths.rules import validate_rules

if TYPE_CHECKING:
    from trainer.maths.formula import Formula

MAX_VARIABLES = 100
_DECIMAL = re.compile(r"\.\d|\bdraw\(")


@lru_cache(maxsize=4096)
def _compiled(
    source: str, variables: tuple[str, ...], symbols: tuple[tuple[str, str], ...]
) -> Formula:
    from trainer.maths.formula import compile_formula  # a plain card opens sooner without it

    return compile_formula(source, variables, dict(symbols))


class CardFormulas:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.first_name = family_of(card.was[0] if card.was else card.name)
        """What seeds are mixed with, so that renaming a card keeps its variants."""
        parts = (*card.scaffold, *card.parts, card)
        self.symbols = {name: domain for part in parts for name, domain in part.symbols.items()}
        for _, picture in card.pictures():
            if picture.curves:
                self.symbols.setdefault(picture.variable, "real")
        self._names, self._domains = tuple(card.vars), tuple(self.symbols.items())
        self.drawn: list[str] = []
        self._decimals: set[str] = set()
        """The variables that come from decimals."""
        self._formulas: dict[str, Formula] = {}
        self.variables: dict[str, Formula] = {}
        self.conditions: list[Formula] = []
        problems: list[Problem] = []
        for part in card.asked:
            try:
                validate_rules(part)
            except MarkingKeyError as error:
                problems += self.fault(error, (*card.place_of(part), error.key)).problems
        if problems:
            raise DeckError(*problems)  # a bad domain would be blamed on every formula
        if len(card.vars) > MAX_VARIABLES:
            raise self.fault(f"there are more than {MAX_VARIABLES} variables", ("vars",))
        for index, name in enumerate(card.vars):
            with _noting(problems):
                self._define(name, self._names[:index])
        for index, source in enumerate(card.require):
            with _noting(problems):
                self.conditions.append(self.formula(source, ("require", index)))
        if problems:
            raise DeckError(*problems, *self.unreadable())
        self.drawn = [name for name, formula in self.variables.items() if formula.draws]

    def formula(self, source: str, place: Place) -> Formula:
        """A formula that may use every variable, and may not draw."""
        formula = self._formulas.get(source)
        if formula is None:
            extra = ("response",) if place[-1:] == ("satisfies",) else ()
            formula = self._compile(source, self._names + extra, place)
            if formula.draws:
                raise self.fault("only `vars` may draw. Give the draw a name there", place)
            self._formulas[source] = formula
        return formula

    def unreadable(self, step: Part | None = None) -> list[Problem]:
        """One for each formula and insertion that cannot be read, in the card or in its step."""
        problems: list[Problem] = []
        for place, picture in self.card.pictures():
            with _noting(problems):
                self.check_picture(picture, place)
        for place, source in self.sources(problems, step):
            with _noting(problems):
                self.formula(source, place)
        return list(dict.fromkeys(problems))

    def sources(self, problems: list[Problem], step: Part | None = None) -> Placed:
        """Every formula outside `vars` and `require`. A faulty `<<…>>` adds to `problems`."""
        yield from formulas_in(step or self.card)
        texts = [*texts_in(step or self.card)] if self.card.generator else []
        for name, source in self.card.vars.items():
            texts += ((("vars", name), quoted) for quoted in nested_texts(source))
        for place, text in texts:  # which grows by the texts that insertions quote
            try:
                for insertion in split(text)[0]:
                    yield insertion.at(place), insertion.source
                    texts += ((place, quoted) for quoted in nested_texts(insertion.source))
            except FormulaError as error:
                problems += self.fault(error, place).problems

    def free_of_symbols(self) -> set[str]:
        """The variables whose formulas reach no symbol."""
        found: set[str] = set()
        for name, formula in self.variables.items():
            if formula.names <= found:
                found.add(name)
        return found

    def is_decimal(self, formula: Formula) -> bool:
        """Whether the author wrote or drew its inputs as decimals, and so expects to see one."""
        return bool(_DECIMAL.search(formula.source) or formula.names & self._decimals)

    def fault(self, reason: object, place: Place, values: Mapping[str, Value] = {}) -> DeckError:
        """As `unknown name 'kk' in the answer of coin/map. Did you mean 'k'?`."""
        what, _, mend = str(reason).removesuffix(".").partition(". ")
        fault = f"{what} in {_describe(place)} of {self.card.family}"
        drawn = [f"{n} = {self._quoted(n, values[n])}" for n in values if n in self.drawn]
        message = f"{fault}, when {', '.join(drawn)}." if drawn else f"{fault}."
        if mend:
            message += f" {mend}" if mend.endswith("?") else f" {mend}."
        problem = self.card.problem(message, *place)
        overwork = isinstance(reason, FormulaOverworkError)
        return DeckError(replace(problem, without_values=fault, overwork=overwork))

    def given_value(self, name: str, text: str) -> Value:
        """The value of a variable that is fixed from outside, as by `--set` or a stored draw."""
        if name not in self.variables:
            hint = did_you_mean(name, self.variables)
            raise DeckError(self.card.problem(f"{self.card.name} has no variable '{name}'.{hint}"))
        if text.isascii() and text.isdigit() and len(text) < 20:
            return int(text)
        try:
            if (numbers := number_list(text)) is not None:
                return numbers
            return _compiled(text, (), self._domains).evaluate({})
        except (FormulaError, UndefinedError) as error:
            message = f"{name} of {self.card.name} cannot be {excerpt(text)}: {error}"
            raise DeckError(self.card.problem(message)) from None

    def check_picture(self, picture: Picture, at: Place) -> None:
        card = self.card
        questions = [part.id for part in (*card.asked, *card.scaffold)]
        if card.parts_key == "scaffold":  # The whole card has the other questions, and checks them.
            questions.append(picture.response)
        for place, reason in picture_misfits(picture, questions):
            raise self.fault(reason, (*at, *place))

    def _quoted(self, name: str, value: Value) -> str:
        if name in self._decimals:
            value = with_scalars(value, lambda x: ending_decimal(x) if type(x) is Fraction else x)
        return excerpt(literal(value))

    def _define(self, name: str, above: tuple[str, ...]) -> None:
        place = ("vars", name)
        if not name.isidentifier():
            raise self.fault("this cannot be a name. Use letters, digits and _", place)
        if name in self.symbols:
            raise self.fault("a symbol has the same name. Rename one of them", place)
        formula = self.variables[name] = self._compile(self.card.vars[name], above, place)
        if self.is_decimal(formula):
            self._decimals.add(name)

    def _compile(self, source: str, variables: tuple[str, ...], place: Place) -> Formula:
        try:
            return _compiled(source, variables, self._domains)
        except FormulaError as error:
            raise self.fault(error, place) from None


@contextmanager
def _noting(problems: list[Problem]) -> Iterator[None]:
    """Go on after a fault, so that one run reports them all."""
    try:
        yield
    except DeckError as error:
        problems += error.problems


def _describe(place: Place) -> str:
    match place:
        case ("vars", name):
            return f"variable '{name}'"
        case ("scaffold", int(index), *rest):
            return f"{_describe(tuple(rest))} of step {index + 1}"
        case ("parts", int(index), *rest):
            return f"{_describe(tuple(rest))} of part {index + 1}"
        case ("mistakes", int(index), *_):
            return f"mistake {index + 1}"
        case (("require" | "assert" | "vars") as key, *_):
            return f"`{key}`"
        case (key, *_):
            return f"the {key}"
    return "the marking keys"
