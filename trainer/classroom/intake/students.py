"""Whose each row of a table is. A row that could be two people's counts for neither."""

from functools import lru_cache
from typing import NamedTuple

from trainer.classroom.intake import headings
from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.damage import label
from trainer.classroom.intake.headings import positions
from trainer.classroom.intake.identity import Identity, IdentityColumns, could_be_one_name
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.intake.table import Table


class Owner(NamedTuple):
    student: str
    """An id on the roster, or else what the row calls its student."""
    fault: str = ""
    in_doubt: bool = False
    stranger: str = ""
    """For someone who is not on the roster, the note that says so."""


class Owners:
    def __init__(self, table: Table, roster: Roster | None, attendance: Attendance) -> None:
        has_cards = positions(table.header, headings.CARDS)
        counts_rows = has_cards and positions(table.header, ["student"])
        self.columns = IdentityColumns(
            table.header, positions(table.header, ["id"]) if counts_rows else ()
        )
        self._name, self._roster, self._attendance = table.name, roster, attendance
        self._strangers: set[str] = set()
        self._names: dict[str, str] = {}
        self._find = lru_cache(10_000)(self._owner)

    def of(self, line: int, cells: list[str]) -> Owner:
        owner = self._find(*[label(cells[at]) for at in self.columns.all])
        if owner.stranger and owner.student not in self._strangers:
            self._strangers.add(owner.student)
            self._attendance.notes.append(f"{self._name}:{line}: {owner.stranger}")
        return owner

    def _owner(self, *cells: str) -> Owner:
        if self._roster is None and len(cells) == 1 and cells[0]:  # the commonest case, kept quick
            return Owner(cells[0])
        identity = self.columns.identity(dict(zip(self.columns.all, cells, strict=True)))
        given = str(identity)
        if not given:
            return Owner("", "this row names no student.")
        if self._roster is None:
            return self._without_roster(identity)
        match = self._roster.match(identity)
        if match.student:
            return Owner(match.student.id)
        self._attendance.held.update(each.id for each in match.possible)
        possible = " or ".join(each.id for each in match.possible[:4])
        if match.stranger:
            note = f"unknown student: {given} is not on the roster."
            if possible:
                note += f" The row has the name of {possible}, whose total waits until you mend it."
            return Owner(given, stranger=note)
        said = ", ".join(filter(None, (identity.either, *identity.ids, *identity.names)))
        listed = "; ".join(map(_described, match.possible[:4]))
        doubt = "could belong to" if len(match.possible) > 1 else "may not belong to"
        return Owner(
            given,
            f"this row {doubt} {possible}. It says '{said[:200]}', and the roster has {listed}."
            " No total of theirs is final until you mend the row.",
            in_doubt=True,
        )

    def _without_roster(self, identity: Identity) -> Owner:
        """Only another row with the same id can show that one is mistyped."""
        student = str(identity)
        for name in identity.names[:1]:
            first = self._names.setdefault(student.casefold(), name)
            if name != first and not could_be_one_name(name, first):
                self._attendance.held.add(student)
                fault = f"{student} is '{name[:80]}' here, and '{first[:80]}' above. Mend one."
                return Owner(student, fault, in_doubt=True)
        return Owner(student)


def _described(student: Student) -> str:
    known = (student.id, student.name, *(cell for cell in student.cells.values() if "@" in cell))
    return "'" + ", ".join(dict.fromkeys(filter(None, known))) + "'"
