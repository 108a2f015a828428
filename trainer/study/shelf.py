"""The state of every card in one catalogue: a cache that replaying the log rebuilds.

Each row holds a card's place in its deck beside its state, so that counts and queues are read
from one index. Each set of decks has its own shelf, since `was:` decides whose events are whose.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import json
from msgspec.structs import astuple

from trainer.deck.catalogue import Catalogue
from trainer.study.schedule import Scheduler, State
from trainer.study.store import Store

SHELVES_KEPT = 8
NAMED = "card IN (SELECT value FROM json_each(?))"
"""Selects the events of the names in a JSON list."""

_STATE = ", ".join(State.__struct_fields__)


class Shelf:
    def __init__(self, store: Store, catalogue: Catalogue, scheduler: Scheduler) -> None:
        self.store = store
        self.catalogue = catalogue
        self.scheduler = scheduler
        self.id = 0

    def fits(self) -> bool:
        """Whether it was last filled from these decks, with these settings."""
        return self._header()[:2] == (self.catalogue.outline, self.scheduler.settings)

    def catch_up(self) -> None:
        """Take in changed decks, changed settings and new events. Writes only if there are any."""
        if self._header() == self._wanted():
            return
        with self.store.transaction():
            if not self._header():
                self._create()
            outline, settings, seq = self._header()
            stale = self._relist() if outline != self.catalogue.outline else {}
            if settings != self.scheduler.settings:
                stale = dict(
                    self.store.rows("SELECT name, was FROM cards WHERE shelf = ?", [self.id])
                )
            else:
                stale |= self._touched_since(seq)
            self._replay(stale)
            update = "UPDATE shelves SET outline = ?, settings = ?, seq = ? WHERE id = ?"
            self.store.change(update, [(*self._wanted(), self.id)])

    def state(self, name: str) -> State:
        query = f"SELECT {_STATE} FROM cards WHERE shelf = ? AND name = ?"
        rows = self.store.rows(query, (self.id, name))
        return State(*rows[0]) if rows else self._replayed([name])

    def names(self, name: str) -> list[str]:
        """All that a card has been called, oldest first."""
        return [*json.decode(self._was(name) or "[]"), name]

    def _was(self, name: str) -> str | None:
        rows = self.store.rows(
            "SELECT was FROM cards WHERE shelf = ? AND name = ?", (self.id, name)
        )
        return rows[0][0] if rows else None

    def _wanted(self) -> tuple[str, str, int]:
        return self.catalogue.outline, self.scheduler.settings, self.store.last_seq()

    def _header(self) -> tuple[Any, ...]:
        query = "SELECT id, outline, settings, seq FROM shelves WHERE roots = ?"
        self.id, *header = (self.store.rows(query, [self.catalogue.key]) or [(0,)])[0]
        return tuple(header)

    def _create(self) -> None:
        """The shelves that would cost most to rebuild are the last to make room."""
        evict = """DELETE FROM shelves WHERE id IN (SELECT id FROM shelves
            ORDER BY (SELECT total(reviews) FROM cards WHERE shelf = id) DESC, id DESC
            LIMIT -1 OFFSET ?)"""
        self.store.change(evict, [(SHELVES_KEPT - 1,)])
        self.store.change("INSERT INTO shelves (roots) VALUES (?)", [(self.catalogue.key,)])

    def _relist(self) -> dict[str, str]:
        """Copy the catalogue's outline. Returns name to `was` for cards whose past is different."""
        query = "SELECT name, position, family, tags, was FROM cards WHERE shelf = ?"
        held = {row[0]: row for row in self.store.stream(query, [self.id])}
        changed, stale = [], {}
        for row in self._listing():
            name, *_, was = row
            before = held.pop(name, None)
            if row != before:
                changed.append((self.id, name.partition("/")[0], *row))
                if not before or before[-1] != was:
                    stale[name] = was
        remove = "DELETE FROM cards WHERE shelf = ? AND name = ?"
        upsert = """INSERT INTO cards (shelf, deck, name, position, family, tags, was)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (shelf, name)
            DO UPDATE SET position = ?4, family = ?5, tags = ?6, was = ?7"""
        self.store.change(remove, ((self.id, name) for name in held))
        self.store.change(upsert, changed)
        return stale

    def _listing(self) -> Iterator[tuple[str, int, str | None, str, str]]:
        cards = self.catalogue.lineage()
        families = {name.partition("#")[0] for name, _, _ in cards if "#" in name}
        positions: Counter[str] = Counter()
        for name, tags, was in cards:
            deck, family = name.partition("/")[0], name.partition("#")[0]
            positions[deck] += 1
            yield name, positions[deck], family if family in families else None, tags, was

    def _touched_since(self, seq: int) -> dict[str, str]:
        query = """SELECT card, was FROM (
                SELECT DISTINCT card FROM events NOT INDEXED WHERE seq > ? AND kind != 'lesson'
            ) LEFT JOIN cards ON shelf = ? AND name = card"""
        touched = dict(self.store.rows(query, (seq, self.id)))
        if not all(touched.values()):  # some may be former names
            renamed = """SELECT value, name, was FROM cards, json_each(was)
                WHERE shelf = ? AND was != '[]'"""
            rows = self.store.rows(renamed, [self.id])
            touched |= {name: was for old, name, was in rows if old in touched}
        return {name: was for name, was in touched.items() if was}

    def _replay(self, stale: dict[str, str]) -> None:
        blanks = ", ".join("?" for _ in State.__struct_fields__)
        update = f"""UPDATE cards SET ({_STATE}) = ({blanks})
            WHERE ({_STATE}) IS NOT ({blanks}) AND shelf = ? AND name = ?"""

        def rows() -> Iterable[tuple[Any, ...]]:
            for name, was in sorted(stale.items()):
                state = astuple(self._replayed([*json.decode(was), name]))
                yield *state, *state, self.id, name

        self.store.change(update, rows())

    def _replayed(self, names: list[str]) -> State:
        source = f"standing WHERE {NAMED} AND kind != 'attempt' ORDER BY at, id"
        return self.scheduler.replay(self.store.events(source, [listed(names)]), names[0])


def listed(names: Iterable[str]) -> str:
    """A JSON list, to pass to `json_each`."""
    return json.encode(list(names)).decode()
