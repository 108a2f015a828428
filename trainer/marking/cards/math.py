"""Marking a `math` card."""

from collections.abc import Iterator
from functools import partial

from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError
from trainer.marking.judge import KeyedMistake
from trainer.marking.typed_maths import mark_maths
from trainer.marking.verdict import Verdict
from trainer.maths.errors import FormulaError


def mark(variant: Variant, part: Part, response: str, diagnose: bool = True) -> Verdict:
    mistakes = _keyed_mistakes(variant, part)
    try:
        return mark_maths(variant.key(part), response, part, mistakes, diagnose)
    except FormulaError as error:
        place = (*variant.card.place_of(part), "answer")
        raise variant.formulas.fault(error, place, variant.values) from None


def _keyed_mistakes(variant: Variant, part: Part) -> Iterator[KeyedMistake]:
    at = variant.card.place_of(part)
    for index, mistake in enumerate(part.mistakes):
        try:
            value = variant.formulas.formula(mistake.answer, at).evaluate(variant.values)
        except InputError:  # nobody can make a mistake that is undefined here
            continue
        feedback = partial(variant.fill, mistake.feedback, (*at, "mistakes", index, "feedback"))
        yield KeyedMistake(mistake.id, value, feedback, mistake.score)
