"""Whether the marker can tell each listed mistake from the key."""

from collections.abc import Iterator
from fractions import Fraction

from trainer.authoring.patience import limited, within
from trainer.authoring.probes import fault, part_id
from trainer.deck.card import Part
from trainer.deck.formats import written
from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.variant import Variant
from trainer.errors import InputError
from trainer.marking.mark import mark
from trainer.maths.printing import exact_text


def mistake_problems(
    variants: list[Variant], part: Part, index: int, seconds: float
) -> Iterator[Problem]:
    card, mistake = variants[0].card, part.mistakes[index]
    place = (*card.place_of(part), "mistakes", index, "answer")
    likeness: list[tuple[str, Variant]] = []
    faults: list[Problem] = []
    with limited(card, place, seconds):
        for variant in within(seconds, variants, at_least=20):
            try:
                likeness.append((_likeness(variant, part, mistake.answer, place), variant))
            except DeckError as error:  # nobody can make a mistake where it is undefined
                faults += error.problems
    alike = [variant for kind, variant in likeness if kind]
    named = f"mistake '{mistake.id}' of {card.family}"
    if not likeness:
        yield faults[0]
    elif all(kind == "same" for kind, _ in likeness):
        message = f"{named} always equals the key, so it is marked correct. Change it or remove it."
        yield card.problem(message, *place)
    elif alike:
        values = ", ".join(f"{name} = {text}" for name, text in alike[0].drawn().items())
        share = f"{len(alike)} of {len(likeness)} variants ({len(alike) / len(likeness):.1%})"
        where = f"in {share}, such as {values}. Add a `require` that keeps them apart"
        mend = where if values else "once rounded. Raise `digits`"
        yield card.problem(f"{named} cannot be told from the key {mend}.", *place, warning=True)


def _likeness(variant: Variant, part: Part, source: str, place: Place) -> str:
    """`same` if the marker takes the mistake for the key, `close` if it does once rounded."""
    asked = part_id(variant.card, part)
    if part.type != "math":
        status = mark(variant, text := variant.fill(source, place), asked).status
        if status == "invalid" and part.choices:
            raise fault(variant, f"'{text}' is not one of the choices", place)
        return "same" * (status == "correct")
    value, key = variant.evaluate(source, place), variant.key(part)
    rational = isinstance(value, int | Fraction) and isinstance(key, int | Fraction)
    if rational and not (part.tolerance or part.up_to):
        if value == key:
            return "same"
        if abs(value - key) * 10 ** (part.digits - 1) > max(abs(key), abs(value)):
            return ""
    if mark(variant, exact_text(value), asked).status == "correct":
        return "same"
    try:
        rounded = written(value, False, "figures", part.digits)
    except InputError:  # not a number
        return ""
    whole = isinstance(value, int)  # which nobody rounds
    return "close" * (not whole and mark(variant, rounded, asked).status in ("correct", "review"))
