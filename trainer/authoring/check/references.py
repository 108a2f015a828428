"""Whether `lesson`, `requires` and a lesson's `cards` name anything, and make no circle.

What they name may be in the files being checked, or among the decks that are studied beside them.
"""

from collections.abc import Callable, Iterator
from functools import cache

from trainer.authoring.check.circles import circles
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.card import family_of
from trainer.deck.model.deck import Deck
from trainer.deck.problem import Place, Problem
from trainer.deck.yaml.pieces import line_of
from trainer.errors import did_you_mean

MOST_NAMED = 8


def dangling(catalogue: Catalogue, decks: list[Deck]) -> Iterator[Problem]:
    """`decks` are the catalogue's files, with the cards that have `requires` or `lesson`."""
    installed = cache(Catalogue)
    yield from _unknown_lessons(decks, installed)
    filters = list(_filters(decks))
    families = {
        wanted: set(map(family_of, catalogue.names([wanted])))
        for wanted in {wanted for _, _, wanted in filters}
        if catalogue.matches(wanted)
    }
    for file, place, wanted in filters:
        if wanted not in families and not installed().matches(wanted):
            message = f"no deck, card or tag matches '{wanted}'.{catalogue.suggestion(wanted)}"
            yield Problem(file, line_of(file, place) or 1, message, place[-1] == "cards")
    by_family = {card.family: card for deck in decks for card in deck.cards}
    for circle in circles(decks, families):
        between = circle[1:] if len(circle) <= MOST_NAMED else [*circle[1:MOST_NAMED], "…"]
        steps = ", which needs ".join([*between, circle[0]])
        message = f"`requires` goes in a circle: {circle[0]} needs {steps}. Take one of them out."
        yield by_family[circle[0]].problem(message, "requires")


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
    named: dict[tuple[str, Place], str] = {}
    for deck in decks:
        inherited = deck.heading.lesson if deck.heading else ""
        for card in (card for card in deck.cards if card.lesson):
            place = ("lesson",) if card.lesson == inherited else (*card.place, "lesson")
            named[deck.file, place] = card.lesson
    known = {name for deck in decks for lesson in deck.lessons for name in lesson.names}
    if not known.issuperset(named.values()):
        known.update(name for lesson in installed().lessons() for name in lesson.names)
    for (file, place), lesson in named.items():
        if lesson not in known:
            mend = did_you_mean(lesson, known) or " Add it under `lessons`, or remove this."
            message = f"there is no lesson '{lesson}'.{mend}"
            yield Problem(file, line_of(file, place) or 1, message, warning=True)
