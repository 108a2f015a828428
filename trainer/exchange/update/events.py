"""Imported histories as events of the review log. Their ids last, so no import repeats one."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache
from time import localtime

from msgspec import json
from msgspec.structs import replace

from trainer.exchange.history import CardHistory
from trainer.exchange.note import digest
from trainer.exchange.update.import_record import ImportRecord
from trainer.study.log.event import Event
from trainer.study.log.row import Row, plain_row, row_of
from trainer.study.scheduling.progress import Progress

_MINUTE, _HOUR, _DAY = 60_000, 3_600_000, 86_400_000
_EPOCH = date(1970, 1, 1).toordinal()


class NewEvents:
    """The import record takes note of them, and `counts` of how many there are."""

    def __init__(self, progress: Progress, imported: ImportRecord, counts: Counter[str]) -> None:
        self._progress, self._imported, self._counts = progress, imported, counts
        self._rollover = progress.config.rollover_hour * _HOUR
        self._has_log = progress.store.last_seq() > 0
        self._steady_offset = cache(_steady_offset)

    def rows(self, name: str, history: CardHistory) -> list[Row]:
        """What the log lacks for the card with this name."""
        names = self._imported.cards.setdefault(history.key, [name]) if history.key else [name]
        stem = digest(names[0], 16) + "-"
        logged = self._progress.store.ids_starting(stem) if self._has_log else set()
        rows, events = [], list(self._suspension(stem, name, history))
        for at, rating in history.reviews:
            if (id := f"{stem}{at:x}") not in logged:
                offset, day = self._offset_and_day(at)
                rows.append(plain_row(id, "review", name, at, offset, day, rating, "{}"))
        self._counts["review"] += len(history.reviews)
        self._counts["new review"] += len(rows)
        for past in history.others:
            if (id := stem + past.id_ending) not in logged:
                offset, day = self._offset_and_day(past.at)
                detail = json.encode(past.fields).decode()
                rows.append(plain_row(id, past.kind, name, past.at, offset, day, None, detail))
        for at in history.previews:
            if (id := f"{stem}{at:x}") in logged and f"{id}-undone" not in logged:
                when = self._offset_and_day(at)
                events.append(Event(f"{id}-undone", "undo", name, at, *when, supersedes=id))
                self._counts["preview"] += 1
        if names[-1] != name:
            events += self._moved(names[-1], name)
            names.append(name)
        return rows + list(map(row_of, events))

    def _suspension(self, stem: str, name: str, history: CardHistory) -> Iterator[Event]:
        """Only a change since the last import counts, so the user's own choice stands."""
        progress, suspended, key = self._progress, self._imported.suspended, history.key or name
        if history.suspended is not None and key not in suspended:
            suspended.add(key)
            id = f"{stem}off-{history.suspended:x}"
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

    def _offset_and_day(self, at: int) -> tuple[int, int]:
        """As `Progress.event` would work them out, at a third of the cost."""
        offset = self._steady_offset(at // _DAY)
        if offset is None:
            offset = _offset(at)
        return offset, _EPOCH + (at + offset * _MINUTE - self._rollover) // _DAY


def _steady_offset(day: int) -> int | None:
    """That of a whole day since 1970, unless the clocks changed on it."""
    first, last = _offset(day * _DAY), _offset((day + 1) * _DAY)
    return first if first == last else None


def _offset(at: int) -> int:
    """In minutes east of UTC."""
    return localtime(at // 1000).tm_gmtoff // 60
