"""The state of every card in one catalogue: a cache that replaying the log rebuilds.

Each row holds a card's place in its deck beside its state, so that counts and queues are read
from one index. Each set of decks has its own shelf, since `was:` decides whose events are whose.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import astuple

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.log.event import Event
from trainer.study.log.store import Store
from trainer.study.scheduling.schedule import Scheduler, State

SHELVES_KEPT = 8
NAMED = "card IN (SELECT value FROM json_each(?))"
"""Selects the events of the names in a JSON list."""

Track = Callable[[Sequence[str]], Iterable[str]]
"""Gives back the names of the cards to replay, one by one, and may show how far it has got."""

_STATE = ", ".join(State.__struct_fields__)


class _Header(NamedTuple):
    outline: str
    settings: str
    seq: int


class _Place(NamedTuple):
    name: str
    deck: str
    position: int
    family: str | None
    tags: str
    was: str


class StateCache:
    def __init__(self, store: Store, catalogue: Catalogue, scheduler: Scheduler) -> None:
        self.store = store
        self.catalogue = catalogue
        self.scheduler = scheduler
        self.id = 0

    def fits(self) -> bool:
        """Whether it was last filled from these decks, with these settings."""
        return (self._header() or ())[:2] == (self.catalogue.outline, self.scheduler.settings)

    def catch_up(self, track: Track = iter) -> None:
        """Take in changed decks, changed settings and new events. Writes only if there are any."""
        while (held := self._header()) != (wanted := self._wanted()):
            if not held:
                self._create()
            elif self._updated(held, wanted, track):
                return

    def state(self, name: str) -> State:
        query = f"SELECT {_STATE} FROM cards WHERE shelf = ? AND name = ?"
        rows = self.store.rows(query, (self.id, name))
        return State(*rows[0]) if rows else self._replayed(name, "[]")

    def names(self, name: str) -> list[str]:
        """All that a card's events may be logged under. Its first name comes first."""
        query = "SELECT was FROM cards WHERE shelf = ? AND name = ?"
        [(was,)] = self.store.rows(query, (self.id, name)) or [("[]",)]
        return self._names(name, was)

    def events(self, names: list[str]) -> list[Event]:
        """Those that bear on a card's state, oldest first."""
        source = f"standing WHERE card IN ({', '.join('?' * len(names))}) AND kind != 'attempt'"
        return list(self.store.events(f"{source} ORDER BY at, id", names))

    def _wanted(self) -> _Header:
        return _Header(self.catalogue.outline, self.scheduler.settings, self.store.last_seq())

    def _header(self) -> _Header | None:
        query = "SELECT id, outline, settings, seq FROM shelves WHERE roots = ?"
        self.id, *header = (self.store.rows(query, [self.catalogue.key]) or [(0,)])[0]
        return _Header(*header) if header else None

    def _create(self) -> None:
        """Drop the caches of other catalogues, keeping those that cost most to rebuild."""
        evict = """DELETE FROM shelves WHERE id IN (SELECT id FROM shelves
            ORDER BY (SELECT total(reviews) FROM cards WHERE shelf = id) DESC, id DESC
            LIMIT -1 OFFSET ?)"""
        insert = "INSERT OR IGNORE INTO shelves (roots) VALUES (?)"
        with self.store.transaction():
            self.store.change(evict, [(SHELVES_KEPT - 1,)])
            self.store.change(insert, [(self.catalogue.key,)])

    def _updated(self, held: _Header, wanted: _Header, track: Track) -> bool:
        """Replays before it takes the write lock, so fails if another window relists meanwhile.

        An event that arrives meanwhile is later than `wanted`, and so is taken in next time.
        """
        id, relisting = self.id, held.outline != wanted.outline
        stale = self._touched_since(held.seq) if held.settings == wanted.settings else self._all()
        gone, placed = self._relisted(stale) if relisting else ([], [])
        names = track(sorted(stale) if wanted.seq else [])
        states = {name: self._replayed(name, stale[name]) for name in names}
        remove = f"DELETE FROM cards WHERE shelf = {id} AND name = ?"
        place = f"""INSERT INTO cards (shelf, name, deck, position, family, tags, was)
            VALUES ({id}, ?, ?, ?, ?, ?, ?) ON CONFLICT (shelf, name)
            DO UPDATE SET position = ?3, family = ?4, tags = ?5, was = ?6"""
        blanks = ", ".join(f"?{at}" for at, _ in enumerate(State.__struct_fields__, 2))
        restate = f"""UPDATE cards SET ({_STATE}) = ({blanks})
            WHERE shelf = {id} AND name = ?1 AND ({_STATE}) IS NOT ({blanks})"""
        stamp = f"UPDATE shelves SET outline = ?, settings = ?, seq = ? WHERE id = {id}"
        with self.store.transaction():
            if (self._header() or ())[:2] != held[:2] or self.id != id:
                return False
            self.store.change(remove, ([name] for name in gone))
            self.store.change(place, placed)
            self.store.change(restate, ((name, *astuple(state)) for name, state in states.items()))
            self.store.change(stamp, [wanted])
            if relisting:
                outlines = json.encode(self.catalogue.outlines).decode()
                self.store.change("UPDATE shelves SET decks = ? WHERE id = ?", [(outlines, id)])
        return True

    def _relisted(self, stale: dict[str, str]) -> tuple[list[str], list[_Place]]:
        """The cards that have gone, and those that have come or moved. Adds to the `stale`."""
        rows = self.store.rows("SELECT decks FROM shelves WHERE id = ?", [self.id])
        before, now = self.store.decoded(rows[0][0]) if rows else {}, self.catalogue.outlines
        query = f"""SELECT {", ".join(_Place._fields)} FROM cards
            WHERE shelf = ? AND name > ? AND name < ?"""
        gone: list[str] = []
        placed = []
        for deck in {deck for deck, _ in before.items() ^ now.items()}:
            rows = self.store.rows(query, (self.id, f"{deck}/", f"{deck}0"))  # 0 follows /
            held: dict[str, Any] = {row[0]: row for row in rows}
            for card in self._places(deck):
                if card != (old := held.pop(card.name, None)):
                    placed.append(card)
                    if not old or old[-1] != card.was:
                        stale[card.name] = card.was
            gone += held
        return gone, placed

    def _places(self, deck: str) -> Iterator[_Place]:
        cards = self.catalogue.lineage(deck)
        families = {name.partition("#")[0] for name, _, _ in cards if "#" in name}
        for position, (name, tags, was) in enumerate(cards, 1):
            family = name.partition("#")[0]
            yield _Place(name, deck, position, family if family in families else None, tags, was)

    def _all(self) -> dict[str, str]:
        return dict(self.store.rows("SELECT name, was FROM cards WHERE shelf = ?", [self.id]))

    def _touched_since(self, seq: int) -> dict[str, str]:
        """Name to `was`, for the cards that later events are about or take an event from."""
        query = """SELECT card FROM events NOT INDEXED WHERE seq > ?1 AND kind != 'lesson'
            UNION SELECT card FROM events WHERE id IN
                (SELECT supersedes FROM events NOT INDEXED WHERE seq > ?1)"""
        names = {each for (name,) in self.store.rows(query, [seq]) for each in twins(name)}
        query = "SELECT name, was FROM json_each(?) CROSS JOIN cards ON shelf = ? AND name = value"
        owners = set(self.catalogue.owners(names).values())
        return dict(self.store.rows(query, (listed(owners), self.id)))

    def _names(self, name: str, was: str) -> list[str]:
        former = self.store.decoded(was) if was != "[]" else []
        return [twin for each in (*former, name) for twin in twins(each)]

    def _replayed(self, name: str, was: str) -> State:
        names = self._names(name, was)
        return self.scheduler.replay(self.events(names), names[0])


def twins(name: str) -> list[str]:
    """A card that becomes a cloze shares its history with its first blank, both ways."""
    plain = name.removesuffix("#c1")
    return [name] if "#" in plain else [plain, f"{plain}#c1"]


def listed(names: Iterable[str]) -> str:
    """A JSON list, to pass to `json_each`."""
    return json.encode(list(names)).decode()
