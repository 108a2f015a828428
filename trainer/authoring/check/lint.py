"""What can be seen to be wrong with a card without drawing it. All of it is warnings."""

import re
from collections.abc import Iterator
from contextlib import suppress

from trainer.deck.model import cloze
from trainer.deck.model.card import Card, Part
from trainer.deck.model.giveaway import blank_gives_away, cognates, gives_away
from trainer.deck.problem import DeckError, Place, Placed, Problem
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.insertion import INSERTION
from trainer.display.markdown.problems import latex_problems
from trainer.maths.formula import Formula


def lint(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    if card.generator:
        yield from _unused(generator)
        yield from _forgotten_type(generator)
    elif card.has_formulas and (found := INSERTION.search(card.question)):
        message = f"{found[0]} is shown as typed, since {card.family} has no `vars`. Add them."
        yield card.problem(message, "question", warning=True)


def giveaways(cards: list[Card]) -> Iterator[Problem]:
    """The cards are all of one deck."""
    found = [(card, part) for card in cards for part in card.asked if _gives_away(card, part)]
    fair = cognates((card.question, str(card.answer)) for card in cards if found)
    for card, part in found:
        if (part.question, str(part.answer)) not in fair:
            message = f"the question of {card.family} gives away its answer. Take that out of it."
            place = _as_written(card, (*card.place_of(part), "question"))
            yield card.problem(message, *place, warning=True)


def _gives_away(card: Card, part: Part) -> bool:
    if part.traits.blanks:
        return blank_gives_away(part.question, card.sibling)
    return not part.choices and gives_away(part.question, str(part.answer))


def bad_latex(card: Card, texts: Placed) -> Iterator[Problem]:
    for place, text in texts:
        if card.generator:  # any value will do in place of an insertion
            text = INSERTION.sub("{0}", text)
        for message in latex_problems(cloze.whole(text) if "::" in text else text):
            quoted = re.findall(r"'(.+?)'", message)[:1]
            yield card.problem(message, *_as_written(card, place), *quoted, warning=True)


def _as_written(card: Card, place: Place) -> Place:
    """A reversed sibling's question stands in the file as the answer."""
    swapped = {"question": "answer", "answer": "question"} if card.sibling == "reverse" else {}
    return tuple(swapped.get(step, step) if isinstance(step, str) else step for step in place)


def formulas_of(generator: Generator) -> Iterator[tuple[Place, Formula]]:
    """Every formula of the card that can be read."""
    yield from ((("vars", name), formula) for name, formula in generator.variables.items())
    yield from ((("require", i), formula) for i, formula in enumerate(generator.conditions))
    for place, source in generator.sources(problems=[]):
        with suppress(DeckError):
            yield place, generator.formula(source, place)


def _unused(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    if generator.unreadable():  # a misspelt name is likely to be the missing use
        return
    used = {name for _, formula in formulas_of(generator) for name in formula.names}
    if card.scaffold:
        used |= {name for _, each in formulas_of(Generator(card.in_steps())) for name in each.names}
    for name in card.vars.keys() - used:
        message = (
            f"variable '{name}' of {card.family} is unused. Show it as <<{name}>>, or remove it."
        )
        yield card.problem(message, "vars", name, warning=True)


def _forgotten_type(generator: Generator) -> Iterator[Problem]:
    card = generator.card
    for part in card.asked:
        shown_as_typed = part.traits.revealable and not part.traits.blanks
        if not shown_as_typed or "<<" in part.answer:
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
