"""Imported histories as events of the review log. Their ids last, so no import repeats one."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from time import localtime

from msgspec.structs import replace

from trainer.exchange.history import CardHistory, PastEvent
from trainer.exchange.note import digest
from trainer.exchange.update.import_record import ImportRecord
from trainer.study.log.event import Event
from trainer.study.log.row import Row, review_row, row_of
from trainer.study.scheduling.progress import Progress

_DAY = 86_400
_EPOCH = date(1970, 1, 1).toordinal()


class NewEvents:
    """The import record takes note of them, and `counts` of how many there are."""

    def __init__(self, progress: Progress, imported: ImportRecord, counts: Counter[str]) -> None:
        self._progress, self._imported, self._counts = progress, imported, counts
        self._rollover = progress.config.rollover_hour * 3600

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
        undone = [at for at in history.previews if f"{stem}-{at:x}" in logged]
        undoing = [
            PastEvent(f"{at:x}-undone", "undo", at, {"supersedes": f"{stem}-{at:x}"})
            for at in undone
        ]
        for ending, kind, at, fields in (*history.others, *undoing):
            if (id := f"{stem}-{ending}") not in logged:
                events.append(Event(id, kind, name, at, *self._offset_and_day(at), **fields))
                if kind == "undo":
                    self._counts["preview"] += 1
        events += self._suspension(stem, name, history)
        return [*reviews, *map(row_of, events)]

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

    def _offset_and_day(self, at: int) -> tuple[int, int]:
        """As `Progress.event` would work them out, at a third of the cost."""
        seconds = at // 1000
        east = localtime(seconds).tm_gmtoff
        return east // 60, _EPOCH + (seconds + east - self._rollover) // _DAY
