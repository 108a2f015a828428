"""Replaying cards from the store. A long replay is shared among the processor's cores."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from trainer.study.config import Config
from trainer.study.log.event import Event
from trainer.study.log.store import Store
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.schedule import Scheduled, Scheduler

MANY_EVENTS = 50_000
MANY_CARDS = 3000
CHUNK = 500
MOST_WORKERS = 8
CHUNK_SECONDS = 3600

Identity = tuple[list[str], Scheduled]
"""All the names that a card's events may be logged under, and what schedules it."""


def standing_events(store: Store, names: list[str]) -> list[Event]:
    """A card's, oldest first."""
    source = f"standing WHERE card IN ({', '.join('?' * len(names))}) ORDER BY at, id"
    return list(store.events(source, names))


def replayed(
    store: Store, scheduler: Scheduler, cards: Sequence[Identity]
) -> Iterator[tuple[Any, ...]]:
    """The fields of each card's state, in order."""
    long = len(cards) >= MANY_CARDS and store.last_seq() >= MANY_EVENTS
    # Another process would not see the events of a transaction that is still open.
    if long and not store.in_transaction:
        return _shared_out(store, scheduler, cards)
    return _here(store, scheduler, cards)


def _shared_out(
    store: Store, scheduler: Scheduler, cards: Sequence[Identity]
) -> Iterator[tuple[Any, ...]]:
    from trainer.system.workers import Workers, chunked, cores

    if cores() == 1:
        yield from _here(store, scheduler, cards)
        return
    with Workers(min(cores(), MOST_WORKERS)) as pool:
        given = store.path, scheduler.config, scheduler.plan
        chunks = chunked(cards, CHUNK)
        for job in [pool.submit(_in_a_worker, *given, c, seconds=CHUNK_SECONDS) for c in chunks]:
            yield from job.result()


def _here(
    store: Store, scheduler: Scheduler, cards: Sequence[Identity]
) -> Iterator[tuple[Any, ...]]:
    for names, card in cards:
        yield astuple(scheduler.replay(standing_events(store, names), card))


def _in_a_worker(
    path: Path, config: Config, plan: Plan | None, cards: list[Identity]
) -> list[tuple[Any, ...]]:
    scheduler = scheduler_for(config)
    scheduler.plan = plan
    with closing(Store(path)) as store:
        return list(_here(store, scheduler, cards))


scheduler_for = cache(Scheduler)  # it remembers the reviews that many cards share
