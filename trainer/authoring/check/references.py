"""Whether a card's `lesson` and a lesson's `cards` name anything.

What they name may be in the files being checked, or among the decks that are studied beside them.
"""

from collections.abc import Iterator
from functools import cache

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.deck import Deck
from trainer.deck.problem import Problem
from trainer.deck.yaml.document import line_of
from trainer.errors import InputError, did_you_mean


def dangling(decks: list[Deck]) -> Iterator[Problem]:
    installed = cache(Catalogue)
    lessons = [lesson for deck in decks for lesson in deck.lessons]
    ids = {"", *(name for lesson in lessons for name in lesson.names)}
    if any(card.lesson not in ids for deck in decks for card in deck.cards):
        ids.update(name for lesson in installed().lessons() for name in lesson.names)
    for deck in decks:
        inherited = deck.heading.lesson if deck.heading else ""
        users = {
            c.lesson if c.lesson == inherited else c.family: c
            for c in deck.cards
            if c.lesson not in ids
        }
        for card in users.values():
            place = ("lesson",) if card.lesson == inherited else (*card.place, "lesson")
            mend = did_you_mean(card.lesson, ids) or " Add it under `lessons`, or remove this."
            message = f"there is no lesson '{card.lesson}'.{mend}"
            yield Problem(deck.file, line_of(deck.file, place) or card.line, message, True)
    filters = {
        name
        for deck in (decks if lessons else ())
        for card in deck.cards
        for name in (card.deck, card.family, card.name, *(f"tag:{tag}" for tag in card.tags))
    }
    for lesson in lessons:
        for wanted in set(lesson.cards) - filters:
            try:
                installed().entries([wanted])
            except InputError:
                message = f"no deck, card or tag matches '{wanted}'.{did_you_mean(wanted, filters)}"
                line = line_of(lesson.file, (*lesson.place, "cards")) or lesson.line
                yield Problem(lesson.file, line, message, True)
