"""The state of every card in one catalogue: a cache that replaying the log rebuilds.

Each row holds a card's place in its deck beside its state, so that counts and queues are read
from one index. Each set of decks has its own shelf, since `was:` decides whose events are whose.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import astuple

from trainer.deck.catalogue.catalogue import Catalogue, Placing
from trainer.deck.model.card import family_of
from trainer.study.log.database import explained
from trainer.study.log.store import Store
from trainer.study.scheduling.plan import FURTHEST, Plan, latest_plan
from trainer.study.scheduling.schedule import Scheduled, Scheduler
from trainer.study.scheduling.state import State

SHELVES_KEPT = 8
REMEDIAL = "remedial"
"""The tag of cards that a learner meets only after missing one that requires them."""
STATE = ", ".join(State.__struct_fields__)
"""The columns that make a `State`."""
_TIMING = ", ".join(takewhile(lambda field: field != "due", State.__struct_fields__))
"""Those that its due day is worked out from."""
_PLACE_COLUMNS = *Placing._fields, "deck", "position", "family", "remedial", "planned"
_PLACE = ", ".join(_PLACE_COLUMNS)
_subject = itemgetter(*map(_PLACE_COLUMNS.index, ("name", "was", "generator", "planned")))
"""From a row of `_PLACE`, what `_scheduled` takes."""

Track = Callable[[Sequence[str]], Iterable[str]]
"""Gives back the names of the cards to replay, one by one, and may show how far it has got."""


class _Header(NamedTuple):
    """What a shelf's rows were worked out from."""

    outline: str
    model: str
    retention: float
    plan: str
    seq: int


_HEADER = ", ".join(_Header._fields)


class _Relisting(NamedTuple):
    gone: list[str]
    placed: list[tuple[Any, ...]]
    """The `_PLACE` of each card that is new or has changed."""
    altered: dict[str, Scheduled]
    """Those of them whose state may not be the one in their row."""


class StateCache:
    def __init__(
        self, store: Store, catalogue: Catalogue, scheduler: Scheduler, today: Callable[[], int]
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.scheduler = scheduler
        self.id = 0
        self._today = today
        self._plan: Plan | None = None
        self._plan_read_at = -1

    def fits(self) -> bool:
        """Whether it was last filled from these decks, with these settings."""
        scheduler = self.scheduler
        wanted = self.catalogue.outline, scheduler.model, scheduler.config.retention
        return (self._header() or ())[:3] == wanted

    def catch_up(self, track: Track = iter) -> None:
        """Take in changed decks, changed settings and new events. Writes only if there are any."""
        while (held := self._header()) != (wanted := self._wanted()):
            if not held:
                self._create()
            elif (held.retention, held.plan) != (wanted.retention, wanted.plan):
                self._retime(wanted)
            elif self._update(held, wanted, track):
                return

    def state(self, name: str) -> State:
        query = f"SELECT {STATE} FROM cards WHERE shelf = ? AND name = ?"
        if rows := self.store.rows(query, (self.id, name)):
            return State(*rows[0])
        return self._replay(self.card(name))

    def card(self, name: str) -> Scheduled:
        """A name that is in no deck is taken for a plain card."""
        return self._cards([name]).get(name) or _scheduled(name)

    def _cards(self, names: Iterable[str]) -> dict[str, Scheduled]:
        query = """SELECT name, was, generator, planned FROM json_each(?)
            CROSS JOIN cards ON shelf = ? AND name = value"""
        return {
            row[0]: _scheduled(*row) for row in self.store.rows(query, (json_list(names), self.id))
        }

    def _replay(self, card: Scheduled) -> State:
        with explained(self.store.path):  # A page of zeros passes its checksum, but is not JSON.
            return self.scheduler.replay(self.store.briefs(card.names), card)

    def _wanted(self) -> _Header:
        """Also gives the scheduler the plan that is in force today."""
        seq, scheduler = self.store.last_seq(), self.scheduler
        if seq != self._plan_read_at:
            self._plan, self._plan_read_at = latest_plan(self.store), seq
        in_force = self._plan and 0 <= self._plan.day - self._today() <= FURTHEST
        scheduler.plan = self._plan if in_force else None
        plan = json.encode(scheduler.plan).decode()
        return _Header(
            self.catalogue.outline, scheduler.model, scheduler.config.retention, plan, seq
        )

    def _header(self) -> _Header | None:
        """Also finds the shelf's `id`, which changes if another window drops the shelf."""
        query = f"SELECT id, {_HEADER} FROM shelves WHERE roots = ?"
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

    def _retime(self, wanted: _Header) -> None:
        """Work out each due day from the state in its row, for a new `retention` or plan."""
        query = f"SELECT name, was, generator, planned, due, {_TIMING} FROM cards WHERE shelf = ?"
        move = f"UPDATE cards SET due = ?, planned = ? WHERE shelf = {self.id} AND name = ?"
        stamp = f"UPDATE shelves SET retention = ?, plan = ? WHERE id = {self.id}"
        covered, moved = self._covered(), []
        with self.store.transaction():
            rows = self.store.rows(query, [self.id])
            for name, was, generator, was_planned, was_due, *timing in rows:
                planned = covered(name)
                due = self.scheduler.due(State(*timing), _scheduled(name, was, generator, planned))
                if (due, planned) != (was_due, was_planned):
                    moved.append((due, planned, name))
            self.store.change(move, moved)
            self.store.change(stamp, [(wanted.retention, wanted.plan)])

    def _update(self, held: _Header, wanted: _Header, track: Track) -> bool:
        """Replays before it takes the write lock, so fails if another window relists meanwhile.

        An event that arrives meanwhile is later than `wanted`, and so is taken in next time.
        """
        id, outlines = self.id, json.encode(self.catalogue.outlines).decode()
        touched = self._touched_since(held.seq if held.model == wanted.model else 0)
        stale = self._cards(touched)
        gone, placed, altered = self._relisting(held, wanted, touched)
        stale |= altered
        states = [(name, *astuple(self._replay(stale[name]))) for name in track(sorted(stale))]
        remove = f"DELETE FROM cards WHERE shelf = {id} AND name = ?"
        place = f"""INSERT INTO cards (shelf, {_PLACE}) VALUES ({id}, {_blanks(_PLACE)})
            ON CONFLICT (shelf, name) DO UPDATE SET ({_PLACE}) = ({_blanks(_PLACE)})"""
        restate = f"""UPDATE cards SET ({STATE}) = ({_blanks(STATE, 2)})
            WHERE shelf = {id} AND name = ?1 AND ({STATE}) IS NOT ({_blanks(STATE, 2)})"""
        stamp = f"UPDATE shelves SET ({_HEADER}, decks) = ({_blanks(_HEADER)}, ?) WHERE id = {id}"
        with self.store.transaction():
            now_held = self._header()
            if not now_held or now_held._replace(seq=held.seq) != held or self.id != id:
                return False
            self.store.change(remove, ([name] for name in gone))
            self.store.change(place, placed)
            self.store.change(restate, states)
            self.store.change(stamp, [(*wanted, outlines)])
        return True

    def _touched_since(self, seq: int) -> set[str]:
        """The cards that later events are about or take an event from.

        With several new events for each card, it is quicker to replay them all than to find out.
        """
        cards = sum(deck.cards for deck in self.catalogue.decks())
        if self.store.last_seq() - seq > 5 * cards:
            return set(self.catalogue.names())
        query = """SELECT DISTINCT card FROM events NOT INDEXED WHERE seq > ?1
            UNION ALL SELECT card FROM events WHERE id IN
                (SELECT supersedes FROM events NOT INDEXED WHERE seq > ?1 AND supersedes NOTNULL)"""
        names = (twin for (name,) in self.store.rows(query, [seq]) for twin in twins(name))
        return set(self.catalogue.owners(names).values())

    def _relisting(self, held: _Header, wanted: _Header, touched: set[str]) -> _Relisting:
        found = _Relisting([], [], {})
        if held.outline == wanted.outline:
            return found
        rows = self.store.rows("SELECT decks FROM shelves WHERE id = ?", [self.id])
        before = json.decode(rows[0][0]) if rows else {}
        query = f"SELECT {_PLACE} FROM cards WHERE shelf = ? AND name > ? AND name < ?"
        covered = self._covered()
        for deck in sorted({deck for deck, _ in before.items() ^ self.catalogue.outlines.items()}):
            rows = self.store.rows(query, (self.id, f"{deck}/", f"{deck}0"))  # 0 follows /
            old_places = {row[0]: row for row in rows}
            for place in self._places(deck, covered):
                name = place[0]
                if place == (old := old_places.pop(name, None)):
                    continue
                found.placed.append(place)
                # On a shelf that has taken in no events, only those just touched have a history.
                if name in touched or (held.seq and _subject(place) != (old and _subject(old))):
                    found.altered[name] = _scheduled(*_subject(place))
            found.gone.extend(old_places)
        return found

    def _covered(self) -> Callable[[str], bool]:
        """Whether the exam covers the card of a name. It may name cards that are not here."""
        plan = self.scheduler.plan
        if plan and (filters := list(filter(self.catalogue.matches, plan.filters))):
            return set(self.catalogue.names(filters)).__contains__
        return lambda _: bool(plan and not plan.filters)

    def _places(self, deck: str, covered: Callable[[str], bool]) -> Iterator[tuple[Any, ...]]:
        cards = self.catalogue.placings(deck)
        families = {family_of(card.name) for card in cards if "#" in card.name}
        for position, card in enumerate(cards, 1):
            family = family_of(card.name)
            siblings = family if family in families else None
            remedial = f'"{REMEDIAL}"' in card.tags
            yield *card, deck, position, siblings, remedial, covered(card.name)


def _scheduled(
    name: str, was: str = "[]", generator: bool = False, planned: bool = False
) -> Scheduled:
    names = twins(name)
    if was != "[]":
        names[:0] = (twin for former in json.decode(was) for twin in twins(former))
    return Scheduled(names, generator, planned)


def _blanks(columns: str, first: int = 1) -> str:
    return ", ".join(f"?{first + at}" for at in range(columns.count(",") + 1))


def twins(name: str) -> list[str]:
    """A card that becomes a cloze shares its history with its first blank, both ways."""
    plain = name.removesuffix("#c1")
    return [name] if "#" in plain else [plain, f"{plain}#c1"]


def json_list(names: Iterable[str]) -> str:
    """A JSON list, to pass to `json_each`."""
    return json.encode(list(names)).decode()
