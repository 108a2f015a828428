"""Circles in `requires`: cards that each come before the other."""

from collections import Counter
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import chain

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.card import Card, family_of
from trainer.deck.problem import Problem

MOST_REPORTED = 10
MOST_NAMED = 8

Vertex = tuple[str, str]
"""Whether it is a "card", a "lesson" or a "filter", and its name."""


def circle_problems(catalogue: Catalogue, families: Mapping[str, set[str]]) -> Iterator[Problem]:
    """`families` are what each filter of a `requires` selects."""
    before, cards = _graph(catalogue, families)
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
        names = [
            n if kind == "card" else f"the lesson {n}" for kind, n in circle if kind != "filter"
        ]
        between = names[1:] if len(names) <= MOST_NAMED else [*names[1:MOST_NAMED], "…"]
        steps = ", which needs ".join([*between, names[0]])
        message = f"`requires` goes in a circle: {names[0]} needs {steps}. Take one of them out."
        yield cards[names[0]].problem(message, "requires")


def _graph(
    catalogue: Catalogue, families: Mapping[str, set[str]]
) -> tuple[dict[Vertex, list[Vertex]], dict[str, Card]]:
    """Filters are vertices too, so that one deck requiring another takes few edges.

    A card that a filter of its own selects needs the others that it selects, and not itself.
    """
    before: dict[Vertex, list[Vertex]] = {}
    cards: dict[str, Card] = {}
    among_their_own: Counter[str] = Counter()
    needed = set().union(*families.values())  # No other card can be in a circle.
    for deck in catalogue.files():
        inherited = deck.heading.requires if deck.heading else []
        for lesson in deck.lessons:
            before["lesson", lesson.id] = [("filter", each) for each in lesson.requires]
        for card in chain.from_iterable(catalogue.written_in(deck.file)):
            waits = card.requires or card.lesson
            if not waits or card.family not in needed or card.family in cards:
                continue
            cards[card.family] = card
            earlier = before["card", card.family] = [("lesson", card.lesson.partition("/")[0])]
            for filter in card.requires:
                chosen = families.get(filter, set())
                names_itself = family_of(filter) == card.family and filter not in inherited
                if card.family not in chosen or names_itself:
                    earlier.append(("filter", filter))
                elif among_their_own[filter] < 2:  # any two such cards make a circle
                    among_their_own[filter] += 1
                    earlier += (("card", other) for other in sorted(chosen - {card.family}))
    for kind, name in [vertex for earlier in before.values() for vertex in earlier]:
        if kind == "filter" and (kind, name) not in before:
            selected = (("card", family) for family in sorted(families.get(name, ())))
            before[kind, name] = [card for card in selected if card in before]
    return before, cards
