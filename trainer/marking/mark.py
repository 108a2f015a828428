"""The one marker: a variant and a response in, a verdict out."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from trainer.deck.card import CardType, Part
from trainer.deck.variant import Variant
from trainer.errors import InputError
from trainer.marking.choice import mark_choice
from trainer.marking.maths import KeyedMistake, mark_maths, read_back, response_value
from trainer.marking.prose import mark_prose
from trainer.marking.text import mark_text
from trainer.marking.verdict import Verdict
from trainer.maths.errors import FormulaError
from trainer.maths.values import Value


def mark(
    variant: Variant,
    response: str,
    part_id: str | None = None,
    earlier: Mapping[str, str] | None = None,
) -> Verdict:
    """`earlier` maps part ids to the learner's other responses, for follow-through marks."""
    part = variant.part(part_id)
    marker = MARKERS[part.type]
    verdict = marker(variant, part, response)
    if not earlier or verdict.status not in ("incorrect", "partial", "invalid"):
        return verdict
    if part.type == "math":
        marker = partial(_mark_formula, diagnose=False)
    for own_values in _own_values(variant, part, earlier):
        try:
            followed = marker(variant.supposing(own_values), part, response)
        except InputError:  # the learner's value leaves this key undefined
            continue
        if followed.status == "correct":
            return replace(followed, feedback="This follows correctly from your earlier answer.")
    return verdict


def reading(variant: Variant, response: str, part_id: str | None = None) -> str:
    """How a response is being read, with no sign of whether it is right."""
    part = variant.part(part_id)
    return read_back(variant.key(part), response, part) if part.type == "math" else ""


def _own_values(
    variant: Variant, part: Part, earlier: Mapping[str, str]
) -> Iterator[dict[str, Value]]:
    """The learner's values to recompute from: only the wrong ones, then rounded ones too."""
    wrong: dict[str, Value] = {}
    typed: dict[str, Value] = {}
    parts = variant.card.parts
    for before in parts[: parts.index(part)] if parts else ():
        name, response = str(before.answer).strip(), earlier.get(before.id, "")
        if before.type != "math" or name not in variant.card.vars or name == part.answer:
            continue
        value = response_value(variant.key(before), response, before)
        if value is None or value == variant.key(before):
            continue
        typed[name] = value
        if _mark_formula(variant, before, response, diagnose=False).status != "correct":
            wrong[name] = value
    if wrong:
        yield wrong
    if typed != wrong:
        yield typed


def _mark_formula(variant: Variant, part: Part, response: str, diagnose: bool = True) -> Verdict:
    mistakes = _keyed_mistakes(variant, part)
    try:
        return mark_maths(variant.key(part), response, part, mistakes, diagnose)
    except FormulaError as error:
        place = (*variant.card.place_of(part), "answer")
        raise variant.generator.fault(error, place, variant.values) from None


def _keyed_mistakes(variant: Variant, part: Part) -> Iterator[KeyedMistake]:
    at = variant.card.place_of(part)
    for index, mistake in enumerate(part.mistakes):
        try:
            value = variant.generator.formula(mistake.answer, at).evaluate(variant.values)
        except InputError:  # nobody can make a mistake that is undefined here
            continue
        feedback = partial(variant.fill, mistake.feedback, (*at, "mistakes", index, "feedback"))
        yield KeyedMistake(mistake.id, value, feedback, mistake.score)


MARKERS: dict[CardType, Callable[[Variant, Part, str], Verdict]] = {
    "flash": mark_prose,
    "text": mark_text,
    "cloze": mark_text,
    "choice": mark_choice,
    "math": _mark_formula,
}
