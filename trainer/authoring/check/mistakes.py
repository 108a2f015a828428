"""Whether the marker can tell each listed mistake from the key."""

from collections.abc import Iterator

from msgspec.structs import replace

from trainer.authoring.check.float_filter import plainly_differ
from trainer.authoring.check.variant_checks import part_id
from trainer.authoring.time_limits import Allowance, faults_of, limited
from trainer.deck.model.card import Part
from trainer.deck.problem import DeckError, Place, Problem, excerpt
from trainer.deck.variants.formats import written
from trainer.deck.variants.variant import Variant
from trainer.marking.mark import mark
from trainer.marking.typed_maths import mark_maths
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import exact_text


def mistake_problems(
    variants: list[Variant], part: Part, index: int, allowance: Allowance
) -> Iterator[Problem]:
    card, mistake = variants[0].card, part.mistakes[index]
    place = (*card.place_of(part), "mistakes", index, "answer")
    likeness: list[tuple[str, Variant]] = []
    faults: list[Problem] = []
    with limited(card, place):
        for variant in allowance.each(variants):
            try:
                likeness.append((_likeness(variant, part, mistake.answer, place), variant))
            except DeckError as error:  # nobody can make a mistake where it is undefined
                faults += faults_of(error)
    if allowance.ran_out and len(variants) > 1:  # too few were tried to give a share
        return
    alike = [variant for kind, variant in likeness if kind]
    named = f"mistake '{mistake.id}' of {card.family}"
    if not likeness:
        yield faults[0]
    elif all(kind == "same" for kind, _ in likeness):
        message = f"{named} always equals the key, so it is marked correct. Change it or remove it."
        yield card.problem(message, *place)
    elif alike:
        values = ", ".join(f"{name} = {excerpt(text)}" for name, text in alike[0].drawn().items())
        share = f"{len(alike)} of {len(likeness)} variants ({len(alike) / len(likeness):.1%})"
        where = f"in {share}, such as {values}. Add a `require` that keeps them apart"
        mend = where if values else "once rounded. Raise `digits`"
        yield card.problem(f"{named} cannot be told from the key {mend}.", *place, warning=True)


def _likeness(variant: Variant, part: Part, source: str, place: Place) -> str:
    """`same` if the marker takes the mistake for the key, `close` if it does once rounded."""
    if not part.traits.formula:
        text = variant.fill(source, place)
        status = mark(variant, text, part_id(variant.card, part)).status
        written_out = (variant.fill(option.text, place).strip() for option in part.options)
        if status == "invalid" and part.choices and text.strip() not in written_out:
            raise variant.fault(f"'{text}' is not one of the choices", place)
        return "same" if status == "correct" else ""
    value, key = variant.evaluate(source, place), variant.key(part)
    if plainly_differ(value, key, part):
        return ""
    if value == key:
        return "same"
    rules = variant.rules(part)
    try:
        if mark_maths(key, exact_text(value), replace(rules, form="any")).status == "correct":
            return "same"
        if isinstance(value, int):  # which nobody rounds
            return ""
        rounded = written(value, False, "figures", part.digits)
        if part.places is not None:
            rounded = written(value, False, "decimal", part.places)
        return "close" if mark_maths(key, rounded, rules).status == "correct" else ""
    except FormulaError:  # not a number to round
        return ""
