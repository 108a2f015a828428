"""The questions that `check` asks of each variant of a card."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from trainer.authoring.lint import bad_latex
from trainer.authoring.patience import AT_LEAST
from trainer.deck.card import Card, Part
from trainer.deck.figure import figure, labels
from trainer.deck.generator import Generator
from trainer.deck.problem import DeckError, Place
from trainer.deck.variant import Variant
from trainer.marking.mark import mark
from trainer.maths.formula import Formula
from trainer.maths.tree import names
from trainer.maths.values import tree_of


class Probe(NamedTuple):
    place: Place
    run: Callable[[Variant], object]
    """Raises `DeckError` for a variant that is unsound."""
    share: float = 1
    """Of the time allowed. It is less where a fault would show in nearly every variant."""
    at_least: int = AT_LEAST


def probes(generator: Generator) -> Iterator[Probe]:
    """In the order of working, so that a slow formula is blamed before those that use it."""
    card = generator.card
    for name in (name for name in card.vars if name not in generator.drawn):
        yield Probe(("vars", name), partial(_variable, name))
    for part in card.asked if card.question else ():
        place = (*card.place_of(part), "answer")
        if part.type == "math":
            yield Probe(place, partial(Variant.key, part=part))
            yield Probe(place, partial(_asks_for_a_solution, part), 0, 1)
        if part.type == "choice":
            yield Probe(place, partial(_choices, part))
        yield Probe(place, partial(_key_is_accepted, part, set()), 0.2)
    for place, text in chain(generator.texts(), labels(card.picture) if card.picture else ()):
        if card.generator and "<<" in text:
            yield Probe(place, partial(_insertions, generator.insertions(text, place), place))
        yield Probe(place, partial(_typeset, text, place), 0, 3 if "<<" in text else 1)
    for index, statement in enumerate(card.asserts):
        yield Probe(("assert", index), partial(_holds, statement, ("assert", index)))
    if card.picture:
        yield Probe(("picture",), figure, 0.2)


def _variable(name: str, variant: Variant) -> object:
    return variant.values[name]


def _insertions(formulas: list[Formula], place: Place, variant: Variant) -> None:
    for formula in formulas if _can_be_shown(variant, place) else ():
        variant.values.work_out(formula, place)


def _typeset(text: str, place: Place, variant: Variant) -> None:
    filled = variant.fill(text, place) if _can_be_shown(variant, place) else ""
    if found := list(bad_latex(variant.card, [(place, filled)])):
        raise DeckError(*found)


def _can_be_shown(variant: Variant, place: Place) -> bool:
    """Nobody can make a mistake where it is undefined, so there its feedback is never needed."""
    card = variant.card
    match place:
        case ("mistakes", int(index), "feedback"):
            part: Part = card
        case ("parts", int(position), "mistakes", int(index), "feedback"):
            part = card.parts[position]
        case _:
            return True
    try:
        if part.type == "math":
            variant.evaluate(part.mistakes[index].answer)
    except DeckError:
        return False
    return True


def _asks_for_a_solution(part: Part, variant: Variant) -> None:
    key = tree_of(variant.key(part))
    equation = key.args[0] if key.op in ("or", "and") else key
    if equation.op != "=" or part.form != "any" or part.kind:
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
    for index, choice in enumerate(part.choices):
        shown = " ".join(variant.fill(choice, (*at, "choices", index)).split())
        if shown in seen:
            mend = "Add a `require` that keeps them apart" if "<<" in choice else "Remove one"
            raise fault(variant, f"duplicate choice '{shown}'. {mend}", (*at, "choices", index))
        seen.add(shown)


def _key_is_accepted(part: Part, accepted: set[str], variant: Variant) -> None:
    key, at = variant.expected(part), (*variant.card.place_of(part), "answer")
    if key in accepted:
        return
    verdict = mark(variant, key, part_id(variant.card, part))
    if verdict.status != "correct" and not (verdict.status == "review" and part.mistakes):
        why = verdict.feedback or "Check the marking keys"
        raise fault(variant, f"the marker does not accept the key {key}. {why}", at)
    accepted.add(key)


def _holds(statement: str, place: Place, variant: Variant) -> None:
    if variant.evaluate(statement, place) is not True:
        raise fault(variant, f"{statement.strip()} does not hold", place)


def fault(variant: Variant, reason: str, place: Place) -> DeckError:
    return variant.generator.fault(reason, place, variant.values)


def part_id(card: Card, part: Part) -> str | None:
    return part.id if card.parts else None
