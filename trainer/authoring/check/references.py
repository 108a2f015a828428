"""Whether `lesson`, `requires` and a lesson's `cards` name anything, and make no circle.

What they name may be in the files being checked, or among the decks that are studied beside them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

from trainer.authoring.check.circles import circles
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck
from trainer.deck.problem import Place, Problem
from trainer.deck.yaml.pieces import line_of
from trainer.errors import did_you_mean

MOST_NAMED = 8


def dangling(decks: list[Deck]) -> Iterator[Problem]:
    installed = cache(Catalogue)
    yield from _unknown_lessons(decks, installed)
    cards = [card for deck in decks for card in deck.cards]
    if not any(deck.lessons for deck in decks) and not any(card.requires for card in cards):
        return
    filters = dict.fromkeys(_filters(decks))
    used = {wanted for _, _, wanted in filters}
    families = defaultdict(set)
    for card in cards:
        for name in used.intersection(_filters_selecting(card)):
            families[name].add(card.family)
    known = cache(lambda: list(dict.fromkeys(chain.from_iterable(map(_filters_selecting, cards)))))
    for file, place, wanted in filters:
        if wanted not in families and not installed().matches(wanted):
            same_id = [name for name in known() if name.partition("/")[2] == wanted]
            mend = f" Did you mean '{same_id[0]}'?" if same_id else did_you_mean(wanted, known())
            message = f"no deck, card or tag matches '{wanted}'.{mend}"
            yield Problem(file, line_of(file, place) or 1, message, place[-1] == "cards")
    by_family = {card.family: card for card in cards if card.requires or card.lesson}
    for circle in circles(decks, families):
        between = circle[1:] if len(circle) <= MOST_NAMED else [*circle[1:MOST_NAMED], "…"]
        steps = ", which needs ".join([*between, circle[0]])
        message = f"`requires` goes in a circle: {circle[0]} needs {steps}. Take one of them out."
        yield by_family[circle[0]].problem(message, "requires")


def _filters_selecting(card: Card) -> list[str]:
    former = (name for old in card.was for name in (old, old.partition("#")[0]))
    return [card.deck, card.family, card.name, *former, *(f"tag:{tag}" for tag in card.tags)]


def _filters(decks: list[Deck]) -> Iterator[tuple[str, Place, str]]:
    """Each filter, with where it is written."""
    for deck in decks:
        inherited = deck.heading.requires if deck.heading else []
        yield from ((deck.file, ("requires",), wanted) for wanted in inherited)
        for card in deck.cards:
            own = (wanted for wanted in card.requires if wanted not in inherited)
            yield from ((deck.file, (*card.place, "requires"), wanted) for wanted in own)
        for lesson in deck.lessons:
            for key, filters in (("cards", lesson.cards), ("requires", lesson.requires)):
                yield from ((deck.file, (*lesson.place, key), wanted) for wanted in filters)


def _unknown_lessons(decks: list[Deck], installed: Callable[[], Catalogue]) -> Iterator[Problem]:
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
