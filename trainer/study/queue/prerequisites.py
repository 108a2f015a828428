"""The cards that come before a card, by its `requires`.

A card is passed once it has been answered correctly, and a family once any of its cards is.
Suspended and remedial cards hold nothing back, and nor does a name that matches no card.
"""

from collections.abc import Iterable

from msgspec import json

from trainer.deck.model.card import Card, family_of
from trainer.study.scheduling.chances import named
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import json_list

MOST_COMPARED = 500


class Prerequisites:
    """What cards wait for, among some decks and cards. It remembers, so keep it only briefly."""

    def __init__(self, progress: Progress, decks: Iterable[str], cards: Iterable[str]) -> None:
        self._progress = progress
        self._chosen = {*decks, *cards}
        self._unpassed: dict[str, dict[str, str]] = {}
        self._expected: set[str] = set()
        self.awaited: set[str] = set()
        """The families for which `unmet` has found a card waiting, however indirectly."""

    def expect(self, name: str) -> None:
        """Count a card as passed, since it is about to be asked."""
        self._expected.add(family_of(name))

    def hold_back(self, name: str, expected: Iterable[str] = ()) -> bool:
        for each in expected:
            self.expect(each)
        query = "SELECT requires FROM cards WHERE shelf = :shelf AND name = :name"
        return any(self.unmet(name, *row) for row in self._progress.query(query, name=name))

    def unmet(self, name: str, requires: str) -> bool:
        """`requires` is a JSON list. A card in a circle does not wait, or it would for ever."""
        own = family_of(name)
        waited_for = self._first_unpassed(own, requires)
        if not waited_for:
            return False
        seen = {own}
        while waited_for and waited_for[0] not in seen and len(seen) < MOST_COMPARED:
            seen.add(waited_for[0])
            waited_for = self._first_unpassed(*waited_for)
        self.awaited |= seen - {own}
        return not waited_for or waited_for[0] != own

    def _first_unpassed(self, own: str, requires: str) -> tuple[str, str] | None:
        """Its family, and what that requires."""
        for filter in json.decode(requires):
            for family, further in self._unpassed_in(filter).items():
                if family != own and family not in self._expected:
                    return family, further
        return None

    def _unpassed_in(self, filter: str) -> dict[str, str]:
        if filter not in self._unpassed:
            query = """SELECT coalesce(family, name), name, deck, requires FROM cards
                WHERE shelf = :shelf AND name IN (SELECT value FROM json_each(:names))
                AND NOT suspended AND NOT remedial GROUP BY 1
                HAVING NOT total(due > last_day OR tested > lapses)"""
            rows = self._progress.query(query, names=json_list(_names(self._progress, [filter])))
            self._unpassed[filter] = {
                family: requires
                for family, name, deck, requires in rows
                if name in self._chosen or deck in self._chosen
            }
        return self._unpassed[filter]


def weakest_prerequisite(progress: Progress, card: Card) -> str | None:
    """The one with the lowest chance tomorrow. One that has never been seen is the weakest."""
    names = [name for name in _names(progress, card.requires) if family_of(name) != card.family]
    cards = [each for each in named(progress, names[:MOST_COMPARED], 1) if not each.state.suspended]
    return min(cards, key=lambda each: each.chance or 0).name if cards else None


def _names(progress: Progress, filters: list[str]) -> list[str]:
    matching = list(filter(progress.catalogue.matches, filters))
    return progress.catalogue.names(matching) if matching else []
