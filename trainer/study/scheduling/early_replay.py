"""Replaying a long import's events on the spare cores, while this process writes them.

The decks have not been read yet, so a worker takes each card for a plain one with no other events.
Its state is used if both prove true. Any other card is replayed from the store as usual.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json, msgpack
from msgspec.structs import astuple

from trainer.study.config import Config
from trainer.study.log.event import Event
from trainer.study.log.store import Store
from trainer.study.scheduling.replay import CHUNK_SECONDS, Identity, replayed, scheduler_for
from trainer.study.scheduling.schedule import Scheduled, Scheduler

if TYPE_CHECKING:
    from trainer.system.workers import Workers

CHUNK_EVENTS = 10_000
MOST_WORKERS = 2
"""Writing events takes about as long as replaying them, so any more would only wait."""

_LATEST = "SELECT id FROM events ORDER BY seq DESC LIMIT 1"
_SUPERSEDED = """SELECT 1 FROM events AS later WHERE supersedes IS NOT NULL
    AND (SELECT seq FROM events WHERE id = later.supersedes) > ? LIMIT 1"""
_COUNTS = "SELECT value, (SELECT count(*) FROM events WHERE card = value) FROM json_each(?)"

Fields = tuple[Any, ...]
_Encoded = tuple[str, int, bytes]
"""A card's name, how many events it has, and those as MessagePack, which is quicker than pickle."""


class _Run(NamedTuple):
    """One card's events, which came together."""

    events: int
    job: Future[list[Fields]]
    place: int


class EarlyReplay:
    def __init__(self, store: Store) -> None:
        self._store, self._stack = store, ExitStack()
        self._workers: Workers | None = None
        self._runs: dict[str, _Run] = {}
        self._sent = 0
        self._settled: object = None
        """What must stay as it is for the runs to hold."""

    def append(self, events: Iterable[Event], config: Config) -> int:
        """As `Store.append`, within a transaction. Each card's events should come together."""
        self.close()
        before = self._store.last_seq()
        added = self._store.append(self._sent_on(events, config))
        if self._runs and added == self._sent and not self._store.rows(_SUPERSEDED, [before]):
            self._settled = config, self._store.rows(_LATEST)
        return added

    def replayed(self, scheduler: Scheduler, cards: Sequence[Identity]) -> Iterator[Fields]:
        """As `replay.replayed`."""
        runs = self._runs_for(scheduler.config, cards)
        rest = [card for card, run in zip(cards, runs, strict=True) if not run]
        from_store = replayed(self._store, scheduler, rest)
        for run in runs:
            yield run.job.result()[run.place] if run else next(from_store)
        yield from from_store  # It is empty by now, and this lets it stop its workers.

    def close(self) -> None:
        self._stack.close()
        self._workers, self._runs, self._settled, self._sent = None, {}, None, 0

    def _sent_on(self, events: Iterable[Event], config: Config) -> Iterator[Event]:
        chunk: list[_Encoded] = []
        size = 0
        for name, grouped in groupby(events, attrgetter("card")):
            own = list(grouped)
            yield from own
            chunk.append((name, len(own), msgpack.encode(own)))
            size += len(own)
            if size >= CHUNK_EVENTS:
                self._send(chunk, config)
                chunk, size = [], 0
        if self._runs:
            self._send(chunk, config)

    def _send(self, chunk: list[_Encoded], config: Config) -> None:
        from trainer.system.workers import Workers, cores

        if not (spare := min(cores() - 1, MOST_WORKERS)):
            return
        self._workers = self._workers or self._stack.enter_context(Workers(spare))
        job = self._workers.submit(_in_a_worker, config, chunk, seconds=CHUNK_SECONDS)
        for place, (name, count, _) in enumerate(chunk):
            self._runs[_plain(name).first_name] = _Run(count, job, place)
            self._sent += count

    def _runs_for(self, config: Config, cards: Sequence[Identity]) -> list[_Run | None]:
        """For each card, the run that is all of its events, if it is as the worker took it."""
        if not (cards and self._settled and self._settled == (config, self._store.rows(_LATEST))):
            return [None] * len(cards)
        names = json.encode([name for own, _ in cards for name in own]).decode()
        logged = dict(self._store.rows(_COUNTS, [names]))
        runs = []
        for own, card in cards:
            run = self._runs.get(card.first_name) if card == _plain(card.first_name) else None
            runs.append(run if run and run.events == sum(map(logged.__getitem__, own)) else None)
        return runs


def _plain(name: str) -> Scheduled:
    return Scheduled(name.removesuffix("#c1"))


def _in_a_worker(config: Config, chunk: list[_Encoded]) -> list[Fields]:
    scheduler, decode = scheduler_for(config), msgpack.Decoder(list[Event]).decode
    states = []
    for name, _, encoded in chunk:
        events = sorted(decode(encoded), key=attrgetter("at", "id"))
        states.append(astuple(scheduler.replay(events, _plain(name))))
    return states
