"""Marking a `math` card."""

from collections import ChainMap
from collections.abc import Iterator
from functools import partial

from trainer.deck.model.card import Part
from trainer.deck.problem import Place
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError
from trainer.marking.judge import KeyedMistake
from trainer.marking.many_answers import Condition, mark_against
from trainer.marking.verdict import Verdict
from trainer.maths.errors import FormulaError, MarkingKeyError


def mark(variant: Variant, part: Part, response: str, diagnose: bool = True) -> Verdict:
    at = variant.card.place_of(part)
    keys = [variant.key(part)]
    for index, other in enumerate(part.accept):
        keys.append(variant.evaluate(other, (*at, "accept", index)))
    condition = _condition(variant, part) if part.satisfies else None
    mistakes = _keyed_mistakes(variant, part, at)
    try:
        return mark_against(keys, response, variant.rules(part), mistakes, condition, diagnose)
    except FormulaError as error:
        key = error.key if isinstance(error, MarkingKeyError) else "answer"
        raise variant.formulas.fault(error, (*at, key), variant.values) from None


def _condition(variant: Variant, part: Part) -> Condition:
    place = (*variant.card.place_of(part), "satisfies")
    formula = variant.formulas.formula(part.satisfies or "", place)
    return lambda response: formula.evaluate(ChainMap({"response": response}, variant.values))


def _keyed_mistakes(variant: Variant, part: Part, at: Place) -> Iterator[KeyedMistake]:
    for index, mistake in enumerate(part.mistakes):
        try:
            value = variant.formulas.formula(mistake.answer, at).evaluate(variant.values)
        except InputError:  # nobody can make a mistake that is undefined here
            continue
        feedback = partial(variant.fill, mistake.feedback, (*at, "mistakes", index, "feedback"))
        yield KeyedMistake(mistake.id, value, feedback, mistake.score)
