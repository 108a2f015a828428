"""What can be seen to be wrong with a card without drawing it. All of it is warnings."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from trainer.deck import cloze
from trainer.deck.card import Card
from trainer.deck.generator import Generator
from trainer.deck.problem import DeckError, Place, Problem
from trainer.display.problems import latex_problems

_INSERTION = re.compile(r"<<(?:(?!<<).)+?>>(?!>)")


def lint(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    if card.generator:
        yield from _unused(generator)
        yield from _forgotten_type(generator)
    elif card.has_formulas and (found := _INSERTION.search(card.question)):
        message = f"{found[0]} is shown as typed, since {card.family} has no `vars`. Add them."
        yield card.problem(message, "question", warning=True)


def bad_latex(card: Card, texts: Iterable[tuple[Place, str]]) -> Iterator[Problem]:
    for place, text in texts:
        if card.generator:  # any value will do in place of an insertion
            text = _INSERTION.sub("{0}", text)
        for message in latex_problems(cloze.whole(text) if "::" in text else text):
            yield card.problem(message, *as_written(card, place), warning=True)


def as_written(card: Card, place: Place) -> Place:
    """A reversed sibling's question stands in the file as the answer."""
    swapped = {"question": "answer", "answer": "question"} if card.sibling == "reverse" else {}
    return tuple(swapped.get(step, step) if isinstance(step, str) else step for step in place)


def _unused(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    formulas = [*generator.variables.values(), *generator.conditions]
    formulas += [generator.formula(source, place) for place, source in generator.formulas()]
    formulas += [each for at, text in generator.texts() for each in generator.insertions(text, at)]
    used = {name for formula in formulas for name in formula.names}
    used.update(re.findall(r"[^\W\d]\w*", msgspec.json.encode(card.picture).decode()))
    for name in card.vars.keys() - used:
        message = (
            f"variable '{name}' of {card.family} is unused. Show it as <<{name}>>, or remove it."
        )
        yield card.problem(message, "vars", name, warning=True)


def _forgotten_type(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    for part in card.asked:
        if part.type not in ("flash", "text") or "<<" in part.answer:
            continue
        place = (*card.place_of(part), "answer")
        try:
            names = generator.formula(str(part.answer), place).names
        except DeckError:
            continue
        if names & card.vars.keys():
            message = (
                f"the answer of {card.family} looks like a formula, and a {part.type} card shows "
                f"it as typed. Add `type: math`, or write <<{str(part.answer).strip()}>>."
            )
            yield card.problem(message, *place, warning=True)
