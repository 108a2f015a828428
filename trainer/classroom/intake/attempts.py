"""Putting each student's rows in the order of handing in, and choosing an attempt."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from msgspec import Struct

from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.headings import meaning
from trainer.classroom.intake.sites import Site, column_for
from trainer.classroom.intake.table import Table
from trainer.classroom.intake.times import read_times


class Attempt(Struct, gc=False):
    """One row of a table: a student's whole attempt, or one of their answers."""

    line: int
    cells: list[str]
    student: str
    seed: str
    fault: str
    empty: bool
    set_aside: bool
    """Whether none of its answers can count."""
    rank: int = 0
    """Higher for a later row of the same student."""
    time: datetime | None = None


class Attempts:
    def __init__(
        self, table: Table, site: Site, due: datetime | None, attendance: Attendance
    ) -> None:
        self._name, self._site, self._due, self._attendance = table.name, site, due, attendance
        self._number_at = column_for(site.attempt, table.header)
        self._status_at = column_for(site.status, table.header)
        timed = (column_for(each, table.header) for each in site.times)
        self._time_at = next((at for at in timed if at is not None), None)

    def ranked(self, rows: Iterable[Attempt]) -> Iterator[Attempt]:
        """In the file's order. A file that says nothing of attempts or times is only streamed."""
        if self._time_at is None and self._number_at is None and not self._site.whole_attempts:
            return iter(rows)
        attempts = list(rows)
        if self._time_at is not None:
            times = read_times([each.cells[self._time_at] for each in attempts], self._due)
            for attempt, time in zip(attempts, times, strict=True):
                attempt.time = time
        by_student: dict[str, list[Attempt]] = {}
        for attempt in attempts:
            if attempt.student and not attempt.set_aside:
                by_student.setdefault(attempt.student.casefold(), []).append(attempt)
        for own in by_student.values():
            self._settle(self._oldest_first(own))
        return iter(attempts)

    def is_finished(self, attempt: Attempt) -> bool:
        """Whether the site says that it was handed in."""
        status = self._status(attempt)
        return bool(status and re.fullmatch(self._site.finished, status.casefold()))

    def _status(self, attempt: Attempt) -> str:
        status = "" if self._status_at is None else attempt.cells[self._status_at].strip(" '")
        return "" if status == self._site.unanswered else status

    def _oldest_first(self, own: list[Attempt]) -> list[Attempt]:
        """By the attempts' numbers; failing that by their times; failing that by the file."""
        own = own[::-1] if self._site.newest_first else own
        at = self._number_at
        if at is not None and all(meaning(each.cells[at]).isdecimal() for each in own):
            return sorted(own, key=lambda each: int(meaning(each.cells[at])))
        timed = iter(sorted((each for each in own if each.time), key=lambda each: each.time or 0))
        return [next(timed) if each.time else each for each in own]

    def _settle(self, own: list[Attempt]) -> None:
        for rank, attempt in enumerate(own):
            attempt.rank = rank
        made = [each for each in own if not each.empty or self.is_finished(each)]
        if not made:
            return
        best = max(made, key=lambda each: (not self._is_open(each), not each.empty, each.rank))
        if best.empty:  # a finished attempt with no answers must not hide one that has them
            best = next((each for each in reversed(made) if not each.empty), best)
        self._attendance.handed_in(best.student, best.time, self._due)
        if not self._site.whole_attempts:
            return
        for attempt in own:
            attempt.set_aside = attempt is not best
        where = f"{self._name}:{best.line}: {best.student}"
        if self._is_open(best):
            self._attendance.held.add(best.student)
            self._attendance.notes.append(
                f"{where} has an attempt that is '{self._status(best)[:40]}', so their total waits."
            )
        elif len(own) > 1:
            self._attendance.notes.append(
                f"{where} made {len(own)} attempts. This one counts, as the latest that was handed"
                " in with any answer."
            )

    def _is_open(self, attempt: Attempt) -> bool:
        return bool(self._status(attempt)) and not self.is_finished(attempt)
