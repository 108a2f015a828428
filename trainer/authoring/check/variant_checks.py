"""The questions that `check` asks of each variant of a card."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from trainer.authoring.check.float_filter import sample_heights
from trainer.authoring.check.lint import bad_latex, formulas_of
from trainer.authoring.check.marking_keys import check_marking_keys
from trainer.deck.model.card import Card, Part
from trainer.deck.model.contents import texts_in
from trainer.deck.problem import DeckError, Place, excerpt
from trainer.deck.variants.draw_figure import figure, figure_of_choices
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Variant
from trainer.marking.mark import mark
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.formula import Formula
from trainer.maths.syntax.tree import names

_DIGITS = re.compile(r"\d+")
_TRIED_ELSEWHERE = ("answer", "formula", "satisfies")
"""Keys whose formulas are worked out by marking, or by drawing a curve."""
FEW = 4
"""Variants on which to typeset a text or draw a picture. Their numbers are tried on all."""
PROOFS = 40
"""Variants on which to prove an assertion about symbols, at tens of milliseconds each."""


class VariantCheck(NamedTuple):
    place: Place
    run: Callable[[Variant], object]
    """Raises `DeckError` for a variant that is unsound."""
    most: int | None = None
    """How many variants to try besides the suspects, if not all."""


def variant_checks(generator: Generator) -> Iterator[VariantCheck]:
    """In the order of working, so that a slow formula is blamed before those that use it."""
    card = generator.card
    for name in (name for name in card.vars if name not in generator.drawn):
        yield VariantCheck(("vars", name), partial(_variable, name))
    for part in card.asked if card.question or card.parts else ():
        place = (*card.place_of(part), "answer")
        if part.traits.formula:
            yield VariantCheck(place, partial(_asks_for_a_solution, part), 1)
        if part.traits.has_choices:
            yield VariantCheck(place, partial(_choices, part))
            yield VariantCheck(place, partial(figure_of_choices, part=part), FEW)
        yield VariantCheck(place, partial(_key_is_accepted, part, set()))
    if card.question or card.parts:
        yield VariantCheck(("answer",), check_marking_keys, 1)
    plain = generator.free_of_symbols()
    for place, formula in formulas_of(generator):
        if place[0] == "assert":
            yield VariantCheck(
                place, partial(_holds, formula, place), None if formula.names <= plain else PROOFS
            )
        elif place[0] not in ("vars", "require") and place[-1] not in _TRIED_ELSEWHERE:
            swept = formula.names <= plain  # so any variant that breaks it is among the suspects
            yield VariantCheck(place, partial(_defined, formula, place), FEW if swept else None)
    for place, text in texts_in(card):
        yield VariantCheck(place, partial(_typeset, text, place), FEW if "<<" in text else 1)
    if card.picture:
        yield VariantCheck(("picture",), figure, FEW)


def _variable(name: str, variant: Variant) -> object:
    return variant.values[name]


def _defined(formula: Formula, place: Place, variant: Variant) -> None:
    try:
        variant.values.work_out(formula, place)
    except DeckError:
        if _can_be_shown(variant, place):
            raise


def _typeset(text: str, place: Place, variant: Variant) -> None:
    try:
        filled = variant.fill(text, place) if _can_be_shown(variant, place) else ""
    except DeckError as error:  # which must not hide what is wrong with the rest
        raise DeckError(*error.problems, *bad_latex(variant.card, [(place, text)])) from None
    if found := list(bad_latex(variant.card, [(place, filled)])):
        raise DeckError(*found)


def _can_be_shown(variant: Variant, place: Place) -> bool:
    """Nobody can make a mistake where it is undefined, so there its feedback is never needed."""
    card = variant.card
    match place:
        case ("mistakes", int(index), "feedback", *_):
            part: Part = card
        case ("parts" | "scaffold", int(position), "mistakes", int(index), "feedback", *_):
            part = card.parts[position]
        case _:
            return True
    try:
        if part.traits.formula:
            variant.evaluate(part.mistakes[index].answer)
    except DeckError:
        return False
    return True


def _asks_for_a_solution(part: Part, variant: Variant) -> None:
    key = tree_of(variant.key(part))
    equation = key.args[0] if key.op in ("or", "and") else key
    if equation.op != "=" or variant.rules(part).form != "any" or part.kind:
        return
    if equation.args[0].op == "name" or len(names(key)) == 1:
        card = variant.card
        message = (
            f"the key of {card.family} is an equation, so the question typed back may be marked "
            "correct. Add `form: solved`, or `kind: equation` if any equivalent one will do."
        )
        raise DeckError(card.problem(message, *card.place_of(part), "answer", warning=True))


def _choices(part: Part, variant: Variant) -> None:
    at = variant.card.place_of(part)
    seen = set()
    for index, text, _ in sorted(variant.shown_choices(part).values()):
        shown = " ".join(text.split())
        if shown in seen:
            varies = "<<" in part.options[index].text
            mend = "Add a `require` that keeps them apart" if varies else "Remove one"
            raise variant.fault(f"duplicate choice '{shown}'. {mend}", (*at, "choices", index))
        seen.add(shown)


def _key_is_accepted(part: Part, accepted: set[str], variant: Variant) -> None:
    """Marking is slow, so of keys that differ only in their digits one is marked."""
    key, at = variant.expected(part), (*variant.card.place_of(part), "answer")
    alike = key
    if part.traits.formula and part.form == "any" and len(key) < 200:
        alike = _DIGITS.sub("0", key) if sample_heights(variant.key(part), part) else key
    if alike in accepted:
        return
    verdict = mark(variant, key, part_id(variant.card, part))
    if verdict.status != "correct" and not (verdict.status == "review" and part.mistakes):
        why = verdict.feedback or "Check the marking keys"
        raise variant.fault(f"the marker does not accept the key {excerpt(key)}. {why}", at)
    accepted.add(alike)


def _holds(statement: Formula, place: Place, variant: Variant) -> None:
    if variant.values.work_out(statement, place) is not True:
        raise variant.fault(f"{statement.source.strip()} does not hold", place)


def part_id(card: Card, part: Part) -> str | None:
    return part.id if card.parts else None
