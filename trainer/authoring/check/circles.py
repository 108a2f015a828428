"""Circles in `requires`: cards that each come before the other."""

from collections import Counter
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from trainer.deck.model.card import family_of
from trainer.deck.model.deck import Deck

MOST_REPORTED = 10

Vertex = tuple[str, str]
"""Whether it is a "card", a "lesson" or a "filter", and its name."""


def circles(decks: list[Deck], families: Mapping[str, set[str]]) -> Iterator[list[str]]:
    """The cards and lessons round each, a card first. `families` are what filters select."""
    before = _graph(decks, families)
    for _ in range(MOST_REPORTED):
        try:
            TopologicalSorter(before).prepare()
        except CycleError as error:
            # It comes with each before what needs it, and with its first vertex again at the end.
            circle: list[Vertex] = error.args[1][:0:-1]
        else:
            return
        start = circle.index(min(circle))
        circle = circle[start:] + circle[:start]
        before[circle[0]].remove(circle[1 % len(circle)])  # so that the next search finds another
        yield [
            name if kind == "card" else f"the lesson {name}"
            for kind, name in circle
            if kind != "filter"
        ]


def _graph(decks: list[Deck], families: Mapping[str, set[str]]) -> dict[Vertex, list[Vertex]]:
    """Filters are nodes too, so that one deck requiring another takes few edges."""
    before: dict[Vertex, list[Vertex]] = {}
    among_their_own: Counter[str] = Counter()
    for deck in decks:
        inherited = deck.heading.requires if deck.heading else []
        for lesson in deck.lessons:
            before["lesson", lesson.id] = [("filter", each) for each in lesson.requires]
        for card in {card.family: card for card in deck.cards}.values():
            earlier = before["card", card.family] = [("lesson", card.lesson.partition("/")[0])]
            for filter in card.requires:
                chosen = families.get(filter, set())
                names_itself = family_of(filter) == card.family and filter not in inherited
                if card.family not in chosen or names_itself:
                    earlier.append(("filter", filter))
                elif among_their_own[filter] < 2:  # any two such cards make a circle
                    among_their_own[filter] += 1
                    earlier += (("card", other) for other in sorted(chosen - {card.family}))
    for kind, name in [node for earlier in before.values() for node in earlier]:
        if kind == "filter" and (kind, name) not in before:
            selected = (("card", family) for family in sorted(families.get(name, ())))
            before[kind, name] = [card for card in selected if card in before]
    return before
