"""Imported histories as events of the review log. Their ids last, so no import repeats one."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from time import localtime
from typing import Any

from msgspec.structs import replace

from trainer.exchange.note import CardHistory, Schedule, digest
from trainer.exchange.update.import_record import ImportRecord
from trainer.study.log.event import Event, EventKind
from trainer.study.log.row import Row, review_row, row_of
from trainer.study.scheduling.progress import Progress

_DAY = 86_400
_EPOCH = date(1970, 1, 1).toordinal()


class NewEvents:
    """The import record takes note of them, and `counts` of how many there are."""

    def __init__(self, progress: Progress, imported: ImportRecord, counts: Counter[str]) -> None:
        self._progress, self._imported, self._counts = progress, imported, counts
        self._rollover = progress.config.rollover_hour * 3600
        self._steady_offset = cache(_steady_offset)

    def rows(self, name: str, history: CardHistory) -> list[Row]:
        """What the log lacks for the card with this name."""
        names = self._imported.cards.setdefault(history.key, [name]) if history.key else [name]
        events = []
        if names[-1] != name:
            events += self._moved(names[-1], name)
            names.append(name)
        stem = digest(names[0], 16)
        logged = self._progress.store.ids_starting(f"{stem}-")
        reviews = [
            review_row(id, name, at, *self._offset_and_day(at), rating)
            for at, rating in history.reviews
            if (id := f"{stem}-{at:x}") not in logged
        ]
        self._counts["review"] += len(history.reviews)
        self._counts["new review"] += len(reviews)
        events += (each for each in self._others(stem, name, history) if each.id not in logged)
        for at in history.previews:
            if (id := f"{stem}-{at:x}") in logged and f"{id}-undone" not in logged:
                events.append(self._event(f"{id}-undone", "undo", name, at, supersedes=id))
                self._counts["preview"] += 1
        events += self._suspension(stem, name, history)
        return [*reviews, *map(row_of, events)]

    def _others(self, stem: str, name: str, history: CardHistory) -> Iterator[Event]:
        """Resets, and the seeds that give a memory state or a due day."""
        for at in history.resets:
            yield self._event(f"{stem}-{at:x}", "reset", name, at)
        schedule, memory, last = history.schedule, history.memory, history.last
        fields: dict[str, Any] = {}
        if memory:
            fields = {"stability": memory.stability, "difficulty": memory.difficulty}
            fields["ease"] = memory.ease
        if last and memory and memory.at:
            yield self._event(f"{stem}-memory-{memory.at:x}", "seed", name, memory.at, **fields)
        if not schedule:
            return
        due = {
            "interval": schedule.interval,
            "ease": schedule.ease,
            "due": schedule.due.toordinal(),
        }
        if last:
            yield self._event(f"{stem}-due-{schedule.due}", "seed", name, last + 1, **due)
        else:  # with no log, one seed gives both
            id = f"{stem}-{'memory' if memory else 'due'}-{schedule.due}"
            at = _last_seen(schedule, memory.at if memory else None, self._progress.clock())
            yield self._event(id, "seed", name, at, **due | fields)

    def _suspension(self, stem: str, name: str, history: CardHistory) -> Iterator[Event]:
        """Only a change since the last import counts, so the user's own choice stands."""
        progress, suspended, key = self._progress, self._imported.suspended, history.key or name
        if history.suspended is not None and key not in suspended:
            suspended.add(key)
            id = f"{stem}-off-{history.suspended:x}"
            yield progress.event("suspend", name, progress.clock(), id)
        elif history.suspended is None and key in suspended:
            suspended.remove(key)
            yield progress.event("resume", name, progress.clock())

    def _moved(self, old: str, new: str) -> list[Event]:
        """`was:` cannot follow a sibling that leaves its entry, so its events are written again."""
        return [
            replace(event, id=digest(f"{event.id} {new}", 32), card=new, supersedes=event.id)
            for event in self._progress.history(old)
            if event.card == old
        ]

    def _event(self, id: str, kind: EventKind, name: str, at: int, **fields: Any) -> Event:
        return Event(id, kind, name, at, *self._offset_and_day(at), **fields)

    def _offset_and_day(self, at: int) -> tuple[int, int]:
        """As `Progress.event` would work them out, at a third of the cost."""
        seconds = at // 1000
        east = self._steady_offset(seconds // _DAY)
        if east is None:
            east = localtime(seconds).tm_gmtoff
        return east // 60, _EPOCH + (seconds + east - self._rollover) // _DAY


def _steady_offset(day: int) -> int | None:
    """The seconds east of UTC on a day since 1970, unless the clocks changed on it."""
    first, last = (localtime(each * _DAY).tm_gmtoff for each in (day, day + 1))
    return first if first == last else None


def _last_seen(schedule: Schedule, given: int | None, now: datetime) -> int:
    """If the source does not say, one interval before the card is due. Never in the future."""
    noon = datetime.combine(schedule.due, time(12), now.tzinfo) - timedelta(schedule.interval)
    at = given or int(noon.timestamp() * 1000)
    return max(min(at, int(now.timestamp() * 1000)), _DAY * 1000)
