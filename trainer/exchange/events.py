"""Imported histories as events of the review log. Their ids last, so no import repeats one."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta, timezone
from functools import cache
from time import localtime

from msgspec.structs import replace

from trainer.exchange.ledger import Ledger
from trainer.exchange.note import History, Schedule, digest
from trainer.study.event import Event
from trainer.study.progress import Progress


def events_of(progress: Progress, ledger: Ledger, name: str, history: History) -> Iterator[Event]:
    """What the log should hold for the card with this name. The ledger takes note of it."""
    names = ledger.cards.setdefault(history.key, [name]) if history.key else [name]
    if names[-1] != name:
        yield from _moved(progress, names[-1], name)
        names.append(name)
    stem = digest(names[0], 16)
    for at, rating in history.reviews:
        yield progress.event("review", name, _moment(at), f"{stem}-{at:x}", rating=rating)
    for at in history.resets:
        yield progress.event("reset", name, _moment(at), f"{stem}-{at:x}")
    if schedule := history.schedule:
        last = max([at for at, _ in history.reviews[-1:]] + history.resets, default=None)
        yield progress.event(
            "seed",
            name,
            _moment(last + 1) if last else min(_last_seen(schedule), progress.clock()),
            f"{stem}-due-{schedule.due}",
            interval=schedule.interval,
            ease=schedule.ease,
            due=schedule.due.toordinal(),
        )
    if history.suspended is not None and history.key not in ledger.suspended:
        ledger.suspended.add(history.key)
        yield progress.event("suspend", name, progress.clock(), f"{stem}-off-{history.suspended:x}")
    elif history.suspended is None and history.key in ledger.suspended:
        ledger.suspended.remove(history.key)
        yield progress.event("resume", name, progress.clock())


def _moved(progress: Progress, old: str, new: str) -> list[Event]:
    """`was:` cannot follow a sibling that leaves its entry, so its events are written again."""
    return [
        replace(event, id=digest(f"{event.id} {new}", 32), card=new, supersedes=event.id)
        for event in progress.history(old)
        if event.card == old
    ]


def _moment(milliseconds: int) -> datetime:
    """In local time, as `astimezone` would give it at three times the cost."""
    seconds = milliseconds / 1000
    return datetime.fromtimestamp(seconds, _zone(localtime(seconds).tm_gmtoff))


@cache
def _zone(offset: int) -> timezone:
    return timezone(timedelta(seconds=offset))


def _last_seen(schedule: Schedule) -> datetime:
    noon = datetime.combine(schedule.due, time(12), UTC) - timedelta(schedule.interval)
    return max(noon, _moment(86_400_000))
