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
    is_installed = cache(lambda filter: installed().matches(filter))
    references = list(_references(catalogue))
    filters = {name for _, place, name in references if place[-1] != "lesson"}
    families = _selected(catalogue, filters) if filters else {}
    for file, place, name in references:
        key = place[-1]
        if key == "lesson":
            if name not in lessons(catalogue) and name not in lessons(installed()):
                known = lessons(catalogue) | lessons(installed())
                mend = did_you_mean(name, known) or " Add it under `lessons`, or remove this."
                message = f"there is no lesson '{name}'.{mend}"
                yield Problem(file, line_of(file, place) or 1, message, warning=True)
        elif name not in families and not is_installed(name):
            message = f"no deck, card or tag matches '{name}'.{catalogue.suggestion(name)}"
            yield Problem(file, line_of(file, place) or 1, message, warning=key == "cards")
    if families:
        yield from circle_problems(catalogue, families)


def _selected(catalogue: Catalogue, filters: set[str]) -> dict[str, set[str]]:
    """The families that each filter selects, even those that some other fault has set aside."""
    families: dict[str, set[str]] = {}
    for deck in catalogue.files():
        for card in chain.from_iterable(catalogue.written_in(deck.file)):
            names, tags = (card.name, *card.was), (f"tag:{tag}" for tag in card.tags)
            for filter in filters & {card.deck, *names, *map(family_of, names), *tags}:
                families.setdefault(filter, set()).add(card.family)
    return families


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
