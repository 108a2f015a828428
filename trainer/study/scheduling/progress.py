"""A learner's progress through a catalogue: the one way in to the log and the cards' states."""

import os
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.config import Config, load_config
from trainer.study.log.backups import DailyBackup, open_store
from trainer.study.log.database import explained
from trainer.study.log.event import Event, EventKind, Rating, local_now, study_day
from trainer.study.log.row import detail_json
from trainer.study.scheduling import skill
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.schedule import Scheduler
from trainer.study.scheduling.state import State
from trainer.study.scheduling.state_cache import StateCache, Track, json_list, twins

RECENT_DRAWS = 20
_NAMED = "card IN (SELECT value FROM json_each(?))"
"""Selects the events of the names in a JSON list."""


class Removed(NamedTuple):
    card: str
    reviews: int
    last_day: int


class Progress:
    """Use it from one thread at a time. Without a `config`, it follows the config file."""

    def __init__(
        self,
        catalogue: Catalogue,
        config: Config | None = None,
        clock: Callable[[], datetime] = local_now,
        track: Track = iter,
    ) -> None:
        self.catalogue = catalogue
        self.clock = clock
        self._given_config = config
        self.config = config or load_config()
        self.store = open_store()
        self._backup = DailyBackup(self.store)
        self._cache = StateCache(self.store, catalogue, Scheduler(self.config), self.today)
        try:
            self._cache.catch_up(track)
        except BaseException:
            self.store.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self._backup.finish()
        finally:
            self.store.close()

    def refresh(self, track: Track = iter) -> None:
        """Take in edits to the decks and the config."""
        self.config = self._given_config or load_config()
        self._cache.scheduler = Scheduler(self.config)
        self.catalogue.refresh()
        self._cache.catch_up(track)

    def today(self) -> int:
        return study_day(self.clock(), self.config.rollover_hour)

    def state(self, name: str) -> State:
        return self._current().state(name)

    @property
    def scheduler(self) -> Scheduler:
        return self._current().scheduler

    def plan(self) -> Plan | None:
        """The exam that is still to come, or is today."""
        return self.scheduler.plan

    def form(self) -> float:
        """How the learner does on generators as a whole, as `skill` takes it."""
        [(rights, wrongs)] = self.query(
            """SELECT total(rights), total(wrongs) FROM cards INDEXED BY cards_tried
                WHERE shelf = :shelf AND tried_day IS NOT NULL"""
        )
        return round(skill.form(rights, wrongs), 4)

    def is_leech(self, state: State) -> bool:
        return state.lapses >= self.config.leech_lapses

    def intervals(self, name: str, instead_of: Event | None = None) -> dict[Rating, int]:
        """The days that each rating would wait, if given now or in place of an event.

        Again waits 0, since the card stays in today's queue.
        """
        card, scheduler = self._current().card(name), self._cache.scheduler
        review = instead_of or self.event("attempt", name, self.clock(), form=self.form())
        earlier, detail = self.store.briefs(card.names, without=review.id), detail_json(review)
        waits = {}
        for rating in Rating:
            with explained(self.store.path):
                after = scheduler.replay([*earlier, ("review", review.day, rating, detail)], card)
            waits[rating] = max((after.due or 0) - (after.last_day or 0), 0)
        return waits

    def query(self, query: str, **values: object) -> list[Any]:
        """Rows about the cards as they stand now. `:shelf` and `:today` are supplied."""
        shelf = self._current().id
        return self.store.rows(query, {"shelf": shelf, "today": self.today(), **values})

    def history(self, name: str) -> list[Event]:
        """A card's standing events, under any of its names, oldest first."""
        source = f"standing WHERE {_NAMED} AND kind != 'undo' ORDER BY at, id"
        return list(self.store.events(source, [self._names(name)]))

    def recent_draws(self, name: str) -> list[dict[str, str]]:
        """Newest first. An undone review's numbers have still been seen."""
        source = f"events WHERE {_NAMED} AND supersedes IS NULL ORDER BY at DESC LIMIT ?"
        events = self.store.events(source, (self._names(name), RECENT_DRAWS))
        return [event.drawn for event in events if event.drawn]

    def removed(self) -> list[Removed]:
        """Reviewed names that no card now has or had."""
        unlisted = """SELECT card FROM (SELECT DISTINCT card FROM events) WHERE NOT EXISTS
            (SELECT 1 FROM cards WHERE shelf = :shelf AND name = card)"""
        logged = [name for (name,) in self.query(unlisted)]
        owned = self.catalogue.owners(twin for name in logged for twin in twins(name))
        query = f"""SELECT card, count(*), max(day) FROM standing
            WHERE kind = 'review' AND {_NAMED} GROUP BY card"""
        gone = (name for name in logged if owned.keys().isdisjoint(twins(name)))
        return [Removed(*row) for row in self.store.rows(query, [json_list(gone)])]

    def lesson_places(self) -> list[tuple[str, str]]:
        """Every lesson and step that the learner has turned to, oldest first."""
        source = "standing WHERE card BETWEEN 'lesson:' AND 'lesson;' AND kind = 'lesson'"
        events = self.store.events(f"{source} ORDER BY at, id")
        return [(event.card.removeprefix("lesson:"), event.step) for event in events]

    def lesson_step(self, lesson: str) -> str | None:
        return dict(self.lesson_places()).get(lesson)

    def set_lesson_step(self, lesson: str, step: str) -> None:
        if step != self.lesson_step(lesson):
            self.record("lesson", f"lesson:{lesson}", step=step)

    def event(
        self, kind: EventKind, card: str, moment: datetime, id: str = "", **fields: Any
    ) -> Event:
        """An event at a moment in the learner's time zone, not yet in the log."""
        at = round(moment.timestamp() * 1000)
        offset = (moment.utcoffset() or timedelta()) // timedelta(minutes=1)
        day = study_day(moment, self.config.rollover_hour)
        id = id or f"{max(at, 0):011x}{os.urandom(8).hex()}"  # rising ids keep the index compact
        return Event(id, kind, card, at, offset, day, **fields)

    def record(
        self, kind: EventKind, card: str, instead_of: Event | None = None, **fields: Any
    ) -> Event:
        """Log what has just happened. It is on the disk when this returns."""
        event = self.event(kind, card, self.clock(), **fields)
        with self.store.transaction():
            latest = f"SELECT max(at) FROM events WHERE {_NAMED}"
            [(last,)] = self.store.rows(latest, [self._names(card)])
            if last is not None and last >= event.at:  # keep the order if the clock went back
                event = replace(event, at=last + 1, advanced=last + 1 - event.at)
            if instead_of:
                event = replace(event, supersedes=instead_of.id, day=instead_of.day)
            self.add([event])
        if kind != "plan":  # `trainer plan` would have to wait for the whole store to be copied
            self._backup.start(date.fromordinal(self.today()))
        return event

    def add(self, events: Iterable[Event]) -> int:
        """Log all of these or none, passing over ids that are there already. Counts the new."""
        with self.store.transaction():
            added = self.store.append(events)
            self._current()
        return added

    def _names(self, name: str) -> str:
        return json_list(self._current().card(name).names)

    def _current(self) -> StateCache:
        if self._cache.fits():
            self._cache.catch_up()
        else:  # another process has seen an edit that this one has not
            self.refresh()
        return self._cache
