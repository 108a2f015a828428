"""Imported histories as events of the review log. Their ids last, so no import repeats one."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from time import localtime
from typing import Any

from msgspec.structs import replace

from trainer.exchange.note import History, Schedule, digest
from trainer.exchange.update.import_record import ImportRecord
from trainer.study.log.event import Event, EventKind
from trainer.study.scheduling.progress import Progress

_HOUR = 3_600_000
_EPOCH = date(1970, 1, 1).toordinal()


def new_events(
    progress: Progress, imported: ImportRecord, name: str, history: History
) -> Iterator[Event]:
    """What the log lacks for the card with this name. The import record takes note of it."""

    def past(kind: EventKind, at: int, id: str, **fields: Any) -> Event:
        """As `Progress.event` would make it, at a third of the cost."""
        offset = localtime(at // 1000).tm_gmtoff // 60
        days = (at + offset * 60_000 - progress.config.rollover_hour * _HOUR) // (24 * _HOUR)
        return Event(id, kind, name, at, offset, _EPOCH + days, **fields)

    names = imported.cards.setdefault(history.key, [name]) if history.key else [name]
    if names[-1] != name:
        yield from _moved(progress, names[-1], name)
        names.append(name)
    stem = digest(names[0], 16)
    logged = progress.store.ids_starting(f"{stem}-")
    for at, rating in history.reviews:
        if (id := f"{stem}-{at:x}") not in logged:
            yield past("review", at, id, rating=rating)
    for at in history.resets:
        yield past("reset", at, f"{stem}-{at:x}")
    for at in history.previews:
        if (id := f"{stem}-{at:x}") in logged and f"{id}-undone" not in logged:
            yield past("undo", at, f"{id}-undone", supersedes=id)
    for at, label, fields in _seeds(history, progress.clock):
        if (id := f"{stem}-{label}") not in logged:
            yield past("seed", at, id, **fields)
    key = history.key or name
    if history.suspended is not None and key not in imported.suspended:
        imported.suspended.add(key)
        yield progress.event("suspend", name, progress.clock(), f"{stem}-off-{history.suspended:x}")
    elif history.suspended is None and key in imported.suspended:
        imported.suspended.remove(key)
        yield progress.event("resume", name, progress.clock())


def _seeds(
    history: History, clock: Callable[[], datetime]
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """The time, the end of the id and the fields of the events that give a memory or a due day."""
    schedule, memory, last = history.schedule, history.memory, history.last
    remembered: dict[str, Any] = {}
    if memory:
        remembered = {
            "stability": memory.stability,
            "difficulty": memory.difficulty,
            "ease": memory.ease,
        }
    if last and memory and memory.at:
        yield memory.at, f"memory-{memory.at:x}", remembered
    if not schedule:
        return
    due = {"interval": schedule.interval, "ease": schedule.ease, "due": schedule.due.toordinal()}
    if last:
        yield last + 1, f"due-{schedule.due}", due
    else:
        seen = memory.at if memory else None
        label = "memory" if memory else "due"
        yield _last_seen(schedule, seen, clock()), f"{label}-{schedule.due}", due | remembered


def _moved(progress: Progress, old: str, new: str) -> list[Event]:
    """`was:` cannot follow a sibling that leaves its entry, so its events are written again."""
    return [
        replace(event, id=digest(f"{event.id} {new}", 32), card=new, supersedes=event.id)
        for event in progress.history(old)
        if event.card == old
    ]


def _last_seen(schedule: Schedule, given: int | None, now: datetime) -> int:
    noon = datetime.combine(schedule.due, time(12), now.tzinfo) - timedelta(schedule.interval)
    at = given or int(noon.timestamp() * 1000)
    return max(min(at, int(now.timestamp() * 1000)), 24 * _HOUR)
