"""The one marker: a variant and a response in, a verdict out."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module

from msgspec.structs import replace

from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError
from trainer.marking.cards import math
from trainer.marking.many_answers import own_value
from trainer.marking.reading.wanted import wanted_by
from trainer.marking.typed_maths import faults, read_back
from trainer.marking.verdict import Verdict
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import Value
from trainer.maths.syntax.tree import infinite_sign

Marker = Callable[[Variant, Part, str], Verdict]


def mark(
    variant: Variant,
    response: str,
    part_id: str | None = None,
    earlier: Mapping[str, str] | None = None,
) -> Verdict:
    """`earlier` maps part ids to the learner's other responses, for follow-through marks."""
    part = variant.card.part(part_id)
    marker = _marker_in(part.traits.marker)
    verdict = marker(variant, part, response)
    if not earlier or verdict.status not in ("incorrect", "partial", "invalid"):
        return verdict
    if part.traits.formula:
        marker = partial(math.mark, diagnose=False)
    for own_values in _own_values(variant, part, earlier):
        try:
            supposed = variant.supposing(own_values)
            if part.traits.formula and _is_trivial(supposed.key(part), own_values):
                continue
            followed = marker(supposed, part, response)
        except InputError:  # the learner's value leaves this key undefined
            continue
        if followed.status == "correct":
            return replace(followed, feedback="This follows correctly from your earlier answer.")
        if followed.unfinished and faults(followed.steps)[0] < faults(verdict.steps)[0]:
            return followed
    return verdict


def reading(variant: Variant, response: str, part_id: str | None = None) -> str:
    """How a response is being read, with no sign of whether it is right."""
    part = variant.card.part(part_id)
    if not part.traits.formula:
        return ""
    return read_back(response, wanted_by(tree_of(variant.key(part)), part))


def _own_values(
    variant: Variant, part: Part, earlier: Mapping[str, str]
) -> Iterator[dict[str, Value]]:
    """The learner's values to recompute from: only the wrong ones, then rounded ones too."""
    wrong: dict[str, Value] = {}
    typed: dict[str, Value] = {}
    parts = variant.card.parts
    for before in parts[: parts.index(part)] if parts else ():
        name, response = str(before.answer).strip(), earlier.get(before.id, "")
        if not before.traits.formula or name not in variant.card.vars or name == part.answer:
            continue
        value = own_value(variant.key(before), response, before)
        if value is None or value == variant.key(before):
            continue
        typed[name] = value
        if math.mark(variant, before, response, diagnose=False).status != "correct":
            wrong[name] = value
    if wrong:
        yield wrong
    if typed != wrong:
        yield typed


def _is_trivial(key: Value, own_values: Mapping[str, Value]) -> bool:
    """Answering 0 throughout must not earn the marks of every part but the first."""
    values = own_values.values()
    return key == 0 and any(each == 0 or infinite_sign(tree_of(each)) for each in values)


@cache
def _marker_in(module: str) -> Marker:
    marker: Marker = import_module(f"trainer.marking.cards.{module}").mark
    return marker
