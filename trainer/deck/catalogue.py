"""Every card in a set of decks, by name or by filter.

A filter is a deck id, a card name (a family's name selects its siblings) or `tag:NAME`. Opening
unchanged decks parses nothing and costs the same at any size; a card's text loads when asked for.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import json, msgpack

from trainer.deck.cache import DAMAGE, open_index, roots_key
from trainer.deck.card import Card, CardType
from trainer.deck.deck import Deck
from trainer.deck.index import ListedDeck
from trainer.deck.lesson import Lesson
from trainer.deck.problem import Problem
from trainer.errors import InputError, did_you_mean

T = TypeVar("T")

MAX_SUGGESTED_FROM = 3000
_ENTRIES = "SELECT name, type, generator, tags FROM listed CROSS JOIN cards USING (id)"


class Entry(NamedTuple):
    name: str
    type: CardType
    generator: bool
    tags: list[str]


class Catalogue:
    """With no paths, the user's decks and the bundled course."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self.paths = [Path(path) for path in paths]
        self.key = roots_key([Path(os.path.realpath(path)) for path in self.paths])
        """The same for the same decks, however their paths are spelt."""
        self._db, self._contents = open_index(self.paths)

    def refresh(self) -> bool:
        """Take in edits made since opening, and say whether there were any."""
        before = self._contents.sources
        self._reopen(reuse=True)
        return self._contents.sources != before

    @property
    def outline(self) -> str:
        """Changes with the cards' names, order or tags, but not with their text."""
        return self._contents.outline

    def problems(self) -> list[Problem]:
        return self._contents.problems

    def decks(self) -> list[ListedDeck]:
        """In teaching order. A deck that holds only lessons has no cards."""
        return self._contents.decks

    def card(self, name: str) -> Card:
        """The card that has this name, or had it."""
        query = "SELECT body FROM listed JOIN bodies USING (id) WHERE position = ?"
        for position in self._positions(name)[:1] if "/" in name else ():
            [card] = self._rows(query, [position], lambda body: msgpack.decode(body, type=Card))
            if name == card.name or name in card.was:
                return card
            siblings = ", ".join(entry.name for entry in self.entries([name])[:10])
            raise InputError(f"'{name}' stands for {siblings}. Name one of them.")
        raise InputError(f"There is no card '{name}'.{self._suggestion(name, cards_only=True)}")

    def cards(self, filters: Sequence[str] = ()) -> Iterator[Card]:
        """In the order of `entries`."""
        return (self.card(entry.name) for entry in self.entries(filters))

    def entries(self, filters: Sequence[str] = ()) -> list[Entry]:
        """Each filter's cards in turn, each once, in teaching order. No filter means all."""
        if not filters:
            return self._rows(f"{_ENTRIES} ORDER BY position", (), _entry)
        positions = dict.fromkeys(at for filter in filters for at in self._matches(filter))
        query = """SELECT name, cards.type, generator, tags FROM json_each(?) AS wanted
            CROSS JOIN listed ON position = value CROSS JOIN cards ON cards.id = listed.id"""
        return self._rows(query, [json.encode(list(positions)).decode()], _entry)

    def search(self, text: str, limit: int = -1) -> list[Entry]:
        """Cards whose name, tags, question or answer hold every word. `tag:NAME` is exact."""
        tagged = "position IN (SELECT position FROM filters WHERE filter = ?)"
        words = [w if w.startswith("tag:") else w.casefold() for w in _storable(text).split()[:50]]
        tests = [tagged if word.startswith("tag:") else "instr(words, ?)" for word in words]
        query = f"{_ENTRIES} WHERE {' AND '.join(tests) or 1} ORDER BY position LIMIT ?"
        return self._rows(query, [*words, limit], _entry)

    def owners(self, names: Iterable[str]) -> dict[str, str]:
        """For each of these names that a card has or had, what that card is called now."""
        query = """SELECT value, name FROM json_each(?) CROSS JOIN listed ON position = coalesce(
                (SELECT position FROM former WHERE name = value),
                (SELECT position FROM filters WHERE filter = value)
            ) CROSS JOIN cards ON cards.id = listed.id WHERE name = value OR instr(was, value)"""
        return dict(self._rows(query, [json.encode(list(names)).decode()], lambda *row: row))

    def lineage(self) -> list[tuple[str, str, str]]:
        """Every card's name, tags and former names, in teaching order. The lists are JSON."""
        query = "SELECT name, tags, was FROM listed CROSS JOIN cards USING (id) ORDER BY position"
        return self._rows(query, (), lambda *row: row)

    def filters_starting(self, prefix: str) -> list[str]:
        """For shell completion. Card names are offered once their deck has been typed."""
        if "/" in prefix or prefix.startswith("tag:"):
            return self._filters(prefix)
        starts = [deck.id for deck in self.decks() if deck.cards] + self._filters("tag:")
        found = [start for start in starts if start.startswith(prefix)]
        return found + self._filters(f"{found[0]}/") if len(found) == 1 else found

    def lessons(self) -> list[Lesson]:
        return [self.lesson(id) for id in self._contents.lessons]

    def lesson(self, id: str) -> Lesson:
        homes = self._contents.lessons
        if id not in homes:
            known = f" The lessons are: {', '.join(homes)}." if homes else ""
            raise InputError(f"There is no lesson '{id}'.{did_you_mean(id, homes) or known}")
        query = "SELECT deck FROM files WHERE file = ?"
        [deck] = self._rows(query, [homes[id]], lambda body: msgpack.decode(body, type=Deck))
        return next(lesson for lesson in deck.lessons if lesson.id == id)

    def _positions(self, filter: str) -> list[int]:
        current = "SELECT position FROM filters WHERE filter = ? ORDER BY position"
        former = """SELECT position FROM former
            WHERE name = ?1 OR name BETWEEN ?1 || '#' AND ?1 || '$' ORDER BY position"""
        wanted = [_storable(filter)]
        return self._rows(current, wanted, int) or self._rows(former, wanted, int)

    def _matches(self, filter: str) -> list[int]:
        if positions := self._positions(filter):
            return positions
        if any(deck.id == filter for deck in self.decks()):
            raise InputError(f"The deck '{filter}' has no cards to use.")
        raise InputError(f"No deck, card or tag matches '{filter}'.{self._suggestion(filter)}")

    def _filters(self, prefix: str, limit: int = -1) -> list[str]:
        query = """SELECT DISTINCT filter FROM filters
            WHERE filter BETWEEN ?1 AND ?1 || char(1114111) LIMIT ?2"""
        return self._rows(query, [_storable(prefix), limit], str)

    def _suggestion(self, word: str, cards_only: bool = False) -> str:
        """Comparing is slow, so a large collection offers only the names nearest in spelling."""
        decks = [deck.id for deck in self.decks()]
        if not cards_only and "/" not in word:
            tags = self._filters("tag:", MAX_SUGGESTED_FROM)
            if f"tag:{word}" in tags:
                return f" Did you mean 'tag:{word}'?"
            if close := did_you_mean(word, decks + tags):
                return close
        names: list[str] = []
        for length in range(min(len(word), 100), -1, -1):
            wider = self._filters(word[:length], MAX_SUGGESTED_FROM)
            if names and len(wider) == MAX_SUGGESTED_FROM:
                break
            names = wider
        names = [name for name in names if "/" in name]
        same_id = [name for name in names if name.partition("/")[2] == word]
        return f" Did you mean '{same_id[0]}'?" if same_id else did_you_mean(word[:200], names)

    def _rows(self, query: str, values: Sequence[Any], make: Callable[..., T]) -> list[T]:
        try:
            return [make(*row) for row in self._db.execute(query, values)]
        except DAMAGE:
            self._reopen(reuse=False)
            return [make(*row) for row in self._db.execute(query, values)]

    def _reopen(self, reuse: bool) -> None:
        stale = self._db
        self._db, self._contents = open_index(self.paths, reuse)
        stale.close()


def _entry(name: str, type: CardType, generator: int, tags: str) -> Entry:
    return Entry(name, type, bool(generator), json.decode(tags))


def _storable(text: str) -> str:
    """An argument may hold bytes that are not UTF-8, which SQLite refuses."""
    return text.encode(errors="replace").decode()
