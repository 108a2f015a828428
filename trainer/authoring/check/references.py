"""Whether `lesson`, `requires` and a lesson's `cards` name anything, and make no circle.

What they name may be in the files being checked, or among the decks that are studied beside them.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from trainer.authoring.check.circles import circle_problems
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.card import family_of
from trainer.deck.problem import Place, Problem
from trainer.deck.yaml.pieces import line_of
from trainer.errors import did_you_mean


def dangling(catalogue: Catalogue) -> Iterator[Problem]:
    installed = cache(Catalogue)
    lessons = cache(lambda decks: {name for each in decks.lessons() for name in each.names})
    matches = cache(lambda decks, wanted: decks.matches(wanted))
    families: dict[str, set[str]] = {}
    for file, place, name in _references(catalogue):
        key = place[-1]
        if key == "lesson":
            if name not in lessons(catalogue) and name not in lessons(installed()):
                known = lessons(catalogue) | lessons(installed())
                mend = did_you_mean(name, known) or " Add it under `lessons`, or remove this."
                message = f"there is no lesson '{name}'.{mend}"
                yield Problem(file, line_of(file, place) or 1, message, warning=True)
        elif not (matches(catalogue, name) or matches(installed(), name)):
            message = f"no deck, card or tag matches '{name}'.{catalogue.suggestion(name)}"
            yield Problem(file, line_of(file, place) or 1, message, warning=key == "cards")
        elif key == "requires" and name not in families and matches(catalogue, name):
            families[name] = set(map(family_of, catalogue.names([name])))
    if families:
        yield from circle_problems(catalogue, families)


def _references(catalogue: Catalogue) -> Iterator[tuple[str, Place, str]]:
    """Each lesson or filter that is named, with where that is written."""
    for deck in catalogue.files():
        if not (heading := deck.heading):
            continue
        if heading.lesson:
            yield deck.file, ("lesson",), heading.lesson
        yield from ((deck.file, ("requires",), wanted) for wanted in heading.requires)
        for card in chain.from_iterable(catalogue.written_in(deck.file)):
            if card.lesson != heading.lesson:
                yield deck.file, (*card.place, "lesson"), card.lesson
            for wanted in card.requires:
                if wanted not in heading.requires:
                    yield deck.file, (*card.place, "requires"), wanted
        for lesson in deck.lessons:
            for key, filters in (("cards", lesson.cards), ("requires", lesson.requires)):
                yield from ((deck.file, (*lesson.place, key), wanted) for wanted in filters)
