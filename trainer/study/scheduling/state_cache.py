"""The state of every card in one catalogue: a cache that replaying the log rebuilds.

Each row holds a card's place in its deck beside its state, so that counts and queues are read
from one index. Each set of decks has its own shelf, since `was:` decides whose events are whose.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import json

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.log.store import Store
from trainer.study.scheduling.early_replay import EarlyReplay
from trainer.study.scheduling.plan import Plan, latest_plan
from trainer.study.scheduling.replay import MANY_EVENTS, Identity, standing_events
from trainer.study.scheduling.schedule import Scheduled, Scheduler
from trainer.study.scheduling.state import State

SHELVES_KEPT = 8
REMEDIAL = "remedial"
"""The tag of cards that a learner meets only after missing one that requires them."""
NAMED = "card IN (SELECT value FROM json_each(?))"
"""Selects the events of the names in a JSON list."""
STATE = ", ".join(State.__struct_fields__)
"""The columns that make a `State`."""

Track = Callable[[Sequence[str]], Iterable[str]]
"""Gives back the names of the cards to replay, one by one, and may show how far it has got."""


class _Header(NamedTuple):
    outline: str
    model: str
    retention: float
    plan: str
    seq: int


class _Place(NamedTuple):
    name: str
    tags: str
    was: str
    generator: bool
    requires: str
    lesson: str
    points: float
    deck: str
    position: int
    family: str | None
    remedial: bool
    planned: bool


_PLACE = ", ".join(_Place._fields)
_Subject = tuple[str, bool, bool]
"""What replaying needs of a card's place: its `was`, `generator` and `planned`."""


class StateCache:
    def __init__(
        self, store: Store, catalogue: Catalogue, scheduler: Scheduler, today: Callable[[], int]
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.scheduler = scheduler
        self.early = EarlyReplay(store)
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
            elif self._updated(held, wanted, track):
                return

    def state(self, name: str) -> State:
        query = f"SELECT {STATE} FROM cards WHERE shelf = ? AND name = ?"
        if rows := self.store.rows(query, (self.id, name)):
            return State(*rows[0])
        names, card = self.identity(name)
        return self.scheduler.replay(standing_events(self.store, names), card)

    def identity(self, name: str) -> Identity:
        query = "SELECT was, generator, planned FROM cards WHERE shelf = ? AND name = ?"
        [row] = self.store.rows(query, (self.id, name)) or [("[]", False, False)]
        return self._identity(name, *row)

    def _wanted(self) -> _Header:
        """Also gives the scheduler the plan that is in force today."""
        seq, scheduler = self.store.last_seq(), self.scheduler
        if seq != self._plan_read_at:
            self._plan, self._plan_read_at = latest_plan(self.store), seq
        scheduler.plan = self._plan if self._plan and self._plan.day >= self._today() else None
        plan = json.encode(scheduler.plan).decode()
        return _Header(
            self.catalogue.outline, scheduler.model, scheduler.config.retention, plan, seq
        )

    def _header(self) -> _Header | None:
        query = f"SELECT id, {', '.join(_Header._fields)} FROM shelves WHERE roots = ?"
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
        retiming = held.plan != wanted.plan or held.retention != wanted.retention
        mostly_new = wanted.seq - held.seq >= max(held.seq, MANY_EVENTS)
        afresh = mostly_new or held.model != wanted.model
        stale = self._all() if afresh else self._touched_since(held.seq)
        gone, placed = self._relisted(stale) if relisting else ([], {})
        moved = list(self._moved(stale, None if retiming else placed)) if retiming or placed else []
        names = sorted(stale) if wanted.seq else []
        cards = [self._identity(name, *stale[name]) for name in names]
        results = zip(track(names), self.early.replayed(self.scheduler, cards), strict=True)
        states = [(name, *fields) for name, fields in results]
        remove = f"DELETE FROM cards WHERE shelf = {id} AND name = ?"
        place = f"""INSERT INTO cards (shelf, {_PLACE}) VALUES ({id}, {_blanks(_PLACE)})
            ON CONFLICT (shelf, name) DO UPDATE SET ({_PLACE}) = ({_blanks(_PLACE)})"""
        restate = f"""UPDATE cards SET ({STATE}) = ({_blanks(STATE, 2)})
            WHERE shelf = {id} AND name = ?1 AND ({STATE}) IS NOT ({_blanks(STATE, 2)})"""
        move = f"UPDATE cards SET due = ?2, planned = ?3 WHERE shelf = {id} AND name = ?1"
        header = ", ".join(_Header._fields)
        stamp = f"UPDATE shelves SET ({header}) = ({_blanks(header)}) WHERE id = {id}"
        with self.store.transaction():
            if (self._header() or ())[:-1] != held[:-1] or self.id != id:
                return False
            self.store.change(remove, ([name] for name in gone))
            self.store.change(place, placed.values())
            self.store.change(move, moved)
            self.store.change(restate, states)
            self.store.change(stamp, [wanted])
            if relisting:
                outlines = json.encode(self.catalogue.outlines).decode()
                self.store.change("UPDATE shelves SET decks = ? WHERE id = ?", [(outlines, id)])
        return True

    def _relisted(self, stale: dict[str, _Subject]) -> tuple[list[str], dict[str, _Place]]:
        """The cards that have gone, and those that have come or changed. Adds to the `stale`."""
        rows = self.store.rows("SELECT decks FROM shelves WHERE id = ?", [self.id])
        before, now = self.store.decoded(rows[0][0]) if rows else {}, self.catalogue.outlines
        changed = {deck for deck, _ in before.items() ^ now.items()}
        query = f"SELECT {_PLACE} FROM cards WHERE shelf = ? AND name > ? AND name < ?"
        covered = self._covered()
        gone: list[str] = []
        placed = {}
        for deck in changed:
            rows = self.store.rows(query, (self.id, f"{deck}/", f"{deck}0"))  # 0 follows /
            held = {card.name: card for card in map(_Place._make, rows)}
            for card in self._places(deck, covered):
                if card == (old := held.pop(card.name, None)):
                    continue
                placed[card.name] = card
                same_history = old and (old.was, old.generator) == (card.was, card.generator)
                if card.name in stale or not same_history:
                    stale[card.name] = card.was, card.generator, card.planned
            gone += held
        return gone, placed

    def _covered(self) -> Callable[[str], bool]:
        """Whether the exam covers the card of a name. It may name cards that are not here."""
        plan = self.scheduler.plan
        if plan and (filters := list(filter(self.catalogue.matches, plan.filters))):
            return set(self.catalogue.names(filters)).__contains__
        return lambda _: bool(plan and not plan.filters)

    def _places(self, deck: str, covered: Callable[[str], bool]) -> Iterator[_Place]:
        cards = self.catalogue.placings(deck)
        families = {card.name.partition("#")[0] for card in cards if "#" in card.name}
        for position, card in enumerate(cards, 1):
            family = card.name.partition("#")[0]
            siblings = family if family in families else None
            remedial = f'"{REMEDIAL}"' in card.tags
            yield _Place(*card, deck, position, siblings, remedial, covered(card.name))

    def _moved(
        self, stale: dict[str, _Subject], among: Iterable[str] | None
    ) -> Iterator[tuple[str, int | None, bool]]:
        """Each card whose due day or `planned` changes without a replay, `among` some or all.

        For a `stale` card, it tells the replay whether the exam now covers it.
        """
        query = f"SELECT name, was, generator, planned, {STATE} FROM cards WHERE shelf = :shelf"
        if among is not None:
            query += " AND name IN (SELECT value FROM json_each(:names))"
        covered = self._covered()
        rows = self.store.stream(query, {"shelf": self.id, "names": listed(among or ())})
        for name, was, generator, was_planned, *fields in rows:
            state, planned = State(*fields), covered(name)
            if name in stale:
                stale[name], due = (*stale[name][:2], planned), state.due
            else:
                due = self.scheduler.due(state, self._identity(name, was, generator, planned)[1])
            if (due, planned) != (state.due, was_planned):
                yield name, due, planned

    def _all(self) -> dict[str, _Subject]:
        query = "SELECT name, was, generator, planned FROM cards WHERE shelf = ?"
        return {row[0]: row[1:] for row in self.store.rows(query, [self.id])}

    def _touched_since(self, seq: int) -> dict[str, _Subject]:
        """The cards that later events are about or take an event from, as `_all` gives them."""
        query = """SELECT card FROM events NOT INDEXED WHERE seq > ?1 AND kind != 'lesson'
            UNION SELECT card FROM events WHERE id IN
                (SELECT supersedes FROM events NOT INDEXED WHERE seq > ?1)"""
        names = {each for (name,) in self.store.rows(query, [seq]) for each in twins(name)}
        query = """SELECT name, was, generator, planned FROM json_each(?)
            CROSS JOIN cards ON shelf = ? AND name = value"""
        owners = set(self.catalogue.owners(names).values())
        return {row[0]: row[1:] for row in self.store.rows(query, (listed(owners), self.id))}

    def _identity(self, name: str, was: str, generator: bool, planned: bool) -> Identity:
        former = self.store.decoded(was) if was != "[]" else []
        names = [twin for each in (*former, name) for twin in twins(each)]
        return names, Scheduled(names[0], generator, planned)


def _blanks(columns: str, first: int = 1) -> str:
    return ", ".join(f"?{first + at}" for at in range(columns.count(",") + 1))


def twins(name: str) -> list[str]:
    """A card that becomes a cloze shares its history with its first blank, both ways."""
    plain = name.removesuffix("#c1")
    return [name] if "#" in plain else [plain, f"{plain}#c1"]


def listed(names: Iterable[str]) -> str:
    """A JSON list, to pass to `json_each`."""
    return json.encode(list(names)).decode()
