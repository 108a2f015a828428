"""Whose each row of a table is. A row that could be two people's counts for neither."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from trainer.classroom.intake import headings
from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.damage import label
from trainer.classroom.intake.headings import positions
from trainer.classroom.intake.identity import Identity, IdentityColumns, could_be_one_name
from trainer.classroom.intake.roster import Match, Roster, Student
from trainer.classroom.intake.table import Table
from trainer.errors import InputError


class Owner(Struct, frozen=True, gc=False):
    student: str
    """An id on the roster, or else what the row calls its student."""
    fault: str = ""
    in_doubt: bool = False
    stranger: str = ""
    """For someone who is not on the roster, the note that says so."""


class Owners:
    """`credits` maps what a row says of its student to the id that the instructor gives it."""

    def __init__(
        self,
        table: Table,
        roster: Roster | None,
        credits: Mapping[str, str],
        attendance: Attendance,
    ) -> None:
        # Beside `student` and `card`, a column headed `id` only numbers the rows.
        header = table.header
        has_row_ids = positions(header, headings.CARDS) and positions(header, ["student"])
        self.columns = IdentityColumns(header, positions(header, ["id"]) if has_row_ids else ())
        self._name, self._roster, self._attendance = table.name, roster, attendance
        self._credits = {_quotable(said): self._known(id) for said, id in credits.items()}
        self.unused_credits = set(self._credits)
        self._strangers: set[str] = set()
        self._names: dict[str, str] = {}
        self._find = lru_cache(10_000)(self._owner)

    def of(self, line: int, cells: list[str]) -> Owner:
        owner = self._find(*[cells[at] for at in self.columns.all])
        if owner.stranger and owner.student not in self._strangers:
            self._strangers.add(owner.student)
            self._attendance.notes.append(f"{self._name}:{line}: {owner.stranger}")
        return owner

    def _known(self, id: str) -> str:
        if self._roster is None:
            return id
        found = self._roster.with_id(id)
        if len(found) != 1:
            raise InputError(f"--credit: '{id}' is not the id of one student on the roster.")
        return found[0].id

    def _owner(self, *cells: str) -> Owner:
        is_taken_as_given = self._roster is None and not self._credits and len(cells) == 1
        if is_taken_as_given and (student := label(cells[0])):
            return Owner(student)
        identity = self.columns.identity(dict(zip(self.columns.all, cells, strict=True)))
        if not str(identity):
            return Owner("", "this row names no student.")
        if student := self._credits.get(_quotable(identity.in_full), ""):
            self.unused_credits.discard(_quotable(identity.in_full))
            return Owner(student)
        if self._roster is None:
            return self._without_roster(identity)
        match = self._roster.match(identity)
        if match.student:
            return Owner(match.student.id)
        self._attendance.held.update(each.id for each in match.possible)
        return _unmatched(identity, match)

    def _without_roster(self, identity: Identity) -> Owner:
        """Only another row with the same id can show that one is mistyped."""
        student = str(identity)
        for name in identity.names[:1]:
            first = self._names.setdefault(student.casefold(), name)
            if name != first and not could_be_one_name(name, first):
                self._attendance.held.add(student)
                fault = f"{student} is '{name[:80]}' here, and '{first[:80]}' above."
                return Owner(student, f"{fault} {_remedy(identity)}", in_doubt=True)
        return Owner(student)


def _unmatched(identity: Identity, match: Match) -> Owner:
    possible = " or ".join(each.id for each in match.possible[:4])
    if match.stranger:
        note = f"unknown student: {identity} is not on the roster."
        if possible:
            note += f" The row has the name of {possible}, whose total waits."
        return Owner(str(identity), stranger=f"{note} {_remedy(identity)}")
    listed = "; ".join(map(_described, match.possible[:4]))
    doubt = "could belong to" if len(match.possible) > 1 else "may not belong to"
    return Owner(
        str(identity),
        f"this row {doubt} {possible}. It says '{identity.in_full}', and the roster has {listed}."
        f" No total of theirs is final. {_remedy(identity)}",
        in_doubt=True,
    )


def _remedy(identity: Identity) -> str:
    return f'Say whose it is with --credit "{_quotable(identity.in_full)}=ID".'


def _quotable(said: str) -> str:
    """Students type this and the instructor pastes it, so nothing is left that a shell expands."""
    return " ".join(re.findall(r"[\w@.+-]+", said.casefold()))


def _described(student: Student) -> str:
    known = (student.id, student.name, *(cell for cell in student.cells.values() if "@" in cell))
    return "'" + ", ".join(dict.fromkeys(filter(None, known))) + "'"
