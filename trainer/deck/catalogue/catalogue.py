"""Every card in a set of decks, by name or by filter.

A filter is a deck id, a card name (a family's name selects its siblings) or `tag:NAME`. Opening
unchanged decks parses nothing and costs the same at any size; a card's text loads when asked for.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from msgspec import json, msgpack

from trainer.deck.catalogue.cache import DAMAGE, open_index, roots_key
from trainer.deck.catalogue.index import ListedDeck
from trainer.deck.catalogue.rows import OnProgress
from trainer.deck.model.card import Card, family_of
from trainer.deck.model.card_types import CARD_TYPES, CardType
from trainer.deck.model.deck import Deck
from trainer.deck.model.lesson import Lesson
from trainer.deck.problem import Problem
from trainer.errors import InputError, did_you_mean

T = TypeVar("T")

BATCH = 1000
MAX_SUGGESTED_FROM = 3000
_ENTRY = "name, type, generator, tags"
_PROSE_TYPES = ", ".join(f"'{name}'" for name, traits in CARD_TYPES.items() if traits.prose)
_ONLY = {"any": "1", "generators": "generator", "typed": f"type NOT IN ({_PROSE_TYPES})"}
_FAMILY = "family = substr({0}, 1, instr({0} || '#', '#') - 1)"
_IN_ORDER = "ORDER BY rank, source, id"  # naming the file tells SQLite that it need not sort


class Entry(NamedTuple):
    name: str
    type: CardType
    generator: bool
    tags: list[str]


class Placing(NamedTuple):
    """What scheduling needs to know of a card. The lists are JSON."""

    name: str
    tags: str
    was: str
    generator: bool
    requires: str
    lesson: str
    points: float


class Catalogue:
    """With no paths, the user's decks and the bundled course."""

    def __init__(self, paths: Sequence[Path] = (), report: OnProgress | None = None) -> None:
        self.paths = [Path(path) for path in paths]
        self.key = roots_key([Path(os.path.realpath(path)) for path in self.paths])
        """The same for the same decks, however their paths are spelt."""
        self._db, self._contents = open_index(self.paths, report=report)

    def refresh(self, reuse: bool = True) -> None:
        """Take in edits made since opening. Without `reuse`, every file is read afresh."""
        stale = self._db
        self._db, self._contents = open_index(self.paths, reuse)
        stale.close()

    @property
    def outline(self) -> str:
        """Changes with the cards' names, order and `Placing`, but not with their text."""
        return self._contents.outline

    @property
    def outlines(self) -> dict[str, str]:
        """The `outline` of each deck."""
        return self._contents.outlines

    def problems(self) -> list[Problem]:
        return self._contents.problems

    def decks(self) -> list[ListedDeck]:
        """In teaching order. A deck that holds only lessons has no cards."""
        return self._contents.decks

    def card(self, name: str) -> Card:
        """The card that has this name, or had it."""
        query = f"SELECT body FROM listed JOIN bodies USING (id) WHERE {{}} {_IN_ORDER} LIMIT 1"
        if "/" in name and (test := self._test(name)):
            [card] = self._rows(query.format(test), [_storable(name)], _card)
            if name == card.name or name in card.was:
                return card
            siblings = ", ".join(self.names([name])[:10])
            raise InputError(f"'{name}' stands for {siblings}. Name one of them.")
        raise InputError(f"There is no card '{name}'.{self.suggestion(name, cards_only=True)}")

    def cards(self, filters: Sequence[str] = ()) -> Iterator[Card]:
        """In the order of `entries`."""
        return map(self.card, self.names(filters))

    def entries(self, filters: Sequence[str] = ()) -> list[Entry]:
        """Each filter's cards in turn, each once, in teaching order. No filter means all."""
        found = (e for query in self._queries(_ENTRY, filters) for e in self._rows(*query, _entry))
        return list({entry.name: entry for entry in found}.values())

    def names(self, filters: Sequence[str] = (), only: str = "any") -> list[str]:
        """Those of `entries`, or `only` those of its "generators" or its "typed" cards."""
        names: list[str] = []
        for query, wanted in self._queries("name", filters, only):
            # One row of JSON is read several times as fast as a row for each name.
            names += self._rows(
                f"SELECT json_group_array(name) FROM ({query})", wanted, json.decode
            )[0]
        return list(dict.fromkeys(names)) if len(filters) > 1 else names

    def search(self, text: str, limit: int = -1) -> list[Entry]:
        """Cards whose name, tags, question or answer hold every word. `tag:NAME` is exact."""
        tagged = "id IN (SELECT id FROM tags WHERE tag = ?)"
        words = [w if w.startswith("tag:") else w.casefold() for w in _storable(text).split()[:50]]
        tests = [tagged if word.startswith("tag:") else "instr(words, ?)" for word in words]
        query = f"SELECT {_ENTRY} FROM listed WHERE {' AND '.join(tests) or 1} {_IN_ORDER} LIMIT ?"
        return self._rows(query, [*words, limit], _entry)

    def owners(self, names: Iterable[str]) -> dict[str, str]:
        """For each of these names that a card has or had, what that card is called now."""
        query = f"""SELECT value, name FROM json_each(?1) CROSS JOIN cards
            ON {_FAMILY.format("value")} AND name = value AND cards.id NOT IN losers
            UNION ALL SELECT value, cards.name FROM json_each(?1)
            CROSS JOIN former ON former.name = value
            CROSS JOIN cards ON cards.id = former.id AND cards.id NOT IN losers"""
        return dict(self._rows(query, [json.encode(list(names)).decode()], lambda *row: row))

    def current_names(self) -> dict[str, str]:
        """Every name that a card has or had, to what that card is called now."""
        query = """SELECT former.name, listed.name FROM former JOIN listed USING (id)
            UNION ALL SELECT name, name FROM listed"""
        return dict(self._rows(query, [], lambda *row: row))

    def ids_in(self, deck: str) -> set[str]:
        """Former ids too, since a new card must not inherit another's progress."""
        names = (family_of(name).partition("/") for name in self.current_names())
        return {id for its_deck, _, id in names if its_deck == deck}

    def files(self) -> list[Deck]:
        """Each without its cards, even if it cannot be used."""
        return self._rows("SELECT body FROM files ORDER BY rank, path", [], _deck)

    def written_in(self, file: str) -> Iterator[list[Card]]:
        """A file's cards, a batch at a time, with those that are set aside."""
        for table in ("cards JOIN bodies USING (id)", "faulty"):
            query = f"""SELECT id, body FROM {table} WHERE id > ?
                AND file = (SELECT id FROM files WHERE path = ?) ORDER BY id LIMIT {BATCH}"""
            last = 0
            while rows := self._rows(query, [last, file], lambda id, body: (id, _card(body))):
                yield [card for _, card in rows]
                last = rows[-1][0]

    def placings(self, deck: str) -> list[Placing]:
        """In teaching order."""
        query = f"SELECT {', '.join(Placing._fields)} FROM listed WHERE deck = ? {_IN_ORDER}"
        return self._rows(query, [deck], Placing)

    def matches(self, filter: str) -> bool:
        """Whether the filter selects any card."""
        return self._test(filter) is not None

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
        query = "SELECT body FROM files WHERE path = ?"
        [deck] = self._rows(query, [homes[id]], _deck)
        return next(lesson for lesson in deck.lessons if lesson.id == id)

    def _queries(
        self, columns: str, filters: Sequence[str], only: str = "any"
    ) -> Iterator[tuple[str, list[str]]]:
        tests = [(self._test(each) or self._refuse(each), [each]) for each in filters]
        for test, wanted in tests or [("1", [])]:
            yield f"SELECT {columns} FROM listed WHERE {test} AND {_ONLY[only]} {_IN_ORDER}", wanted

    def _test(self, filter: str) -> str | None:
        """The SQL that selects a filter's cards, given the filter as ?1, if it has any."""
        if filter.startswith("tag:"):
            tests = ["id IN (SELECT id FROM tags WHERE tag = ?1)"]
        elif "/" not in filter:
            tests = ["deck = ?1"]
        else:
            former = "SELECT id FROM former WHERE name = ?1 OR name BETWEEN ?1 || '#' AND ?1 || '$'"
            tests = [f"{_FAMILY.format('?1')} AND ?1 IN (name, family)", f"id IN ({former})"]
        for test in tests:
            if self._rows(f"SELECT 1 FROM listed WHERE {test} LIMIT 1", [_storable(filter)], int):
                return test
        return None

    def _refuse(self, filter: str) -> NoReturn:
        if any(deck.id == filter for deck in self.decks()):
            raise InputError(f"The deck '{filter}' has no cards to use.")
        raise InputError(f"No deck, card or tag matches '{filter}'.{self.suggestion(filter)}")

    def _filters(self, prefix: str, limit: int = -1) -> list[str]:
        """The tags, cards and families that start so."""
        begun = "BETWEEN ?1 AND ?1 || char(1114111)"
        cards = """SELECT name, family FROM cards WHERE id NOT IN losers
            AND family BETWEEN substr(?1, 1, instr(?1 || '#', '#') - 1) AND ?1 || char(1114111)
            LIMIT ?2"""
        query = f"""SELECT DISTINCT tag FROM tags WHERE tag {begun}
            UNION SELECT name FROM ({cards}) WHERE name {begun}
            UNION SELECT family FROM ({cards}) WHERE family {begun} ORDER BY 1 LIMIT ?2"""
        return self._rows(query, [_storable(prefix), limit], str)

    def suggestion(self, word: str, cards_only: bool = False) -> str:
        """Comparing is slow, so a large collection offers only the names nearest in spelling."""
        decks = [deck.id for deck in self.decks() if deck.cards]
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
            self.refresh(reuse=False)
            return [make(*row) for row in self._db.execute(query, values)]


def _card(body: bytes) -> Card:
    return msgpack.decode(body, type=Card)


def _deck(body: bytes) -> Deck:
    return msgpack.decode(body, type=Deck)


def _entry(name: str, type: CardType, generator: int, tags: str) -> Entry:
    return Entry(name, type, bool(generator), json.decode(tags))


def _storable(text: str) -> str:
    """An argument may hold bytes that are not UTF-8, which SQLite refuses."""
    return text.encode(errors="replace").decode()
