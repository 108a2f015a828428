"""Who is in a class, and which of them a row of answers belongs to."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from trainer.classroom.intake import headings
from trainer.classroom.intake.damage import label
from trainer.classroom.intake.headings import meaning
from trainer.classroom.intake.identity import (
    Identity,
    IdentityColumns,
    could_be_one_name,
    name_words,
    shared_words,
)


class Student(Struct, frozen=True):
    id: str
    name: str
    cells: dict[str, str]
    """The roster's own identity columns, by heading."""

    @property
    def has_name(self) -> bool:
        """Whether the name says more than the id. On a roster of names alone it does not."""
        return self.name not in ("", self.id)


class Match(Struct, frozen=True):
    """Whose a row is. Unless that is certain, `student` is None."""

    student: Student | None
    possible: list[Student] = []
    """Otherwise, those whom some of its cells point to."""
    stranger: bool = False
    """Whether it may well be from someone who is not on the roster."""


class Roster(Struct, frozen=True, dict=True):
    columns: list[str]
    students: list[Student]
    points_row: bool = False
    """Whether it has Canvas's `Points Possible` row, which an upload needs too."""

    def match(self, identity: Identity) -> Match:
        """A row is a student's only if none of its cells speaks for someone else."""
        ids, names = list(identity.ids), list(identity.names)
        if either := identity.either:
            is_id = self.with_id(either) or (names and " " not in either)
            if is_id:
                ids.append(either)
            else:
                names.append(either)
        found = self.with_id(*ids)
        if not found:
            named = _distinct(each for name in names for each in self.with_name(name))
            if len(named) == 1 and not any(self._has_another(named[0], id) for id in ids):
                return Match(named[0])
            return Match(None, named, stranger=bool(ids) or not named)
        if len(found) > 1:
            return Match(None, found)
        [student] = found
        if names and student.has_name:
            rivals = _distinct(each for name in names for each in self._likelier(student, name))
            if rivals or not any(could_be_one_name(name, student.name) for name in names):
                return Match(None, [student, *rivals])
            return Match(student)
        unknown_emails = [id for id in ids if "@" in id and not self.with_id(id)]
        vouched = any("@" in id and self.with_id(id) for id in ids)
        if not vouched and any(self._has_another(student, email) for email in unknown_emails):
            return Match(None, [student])
        return Match(student)

    def with_id(self, *ids: str) -> list[Student]:
        """Those who fit all the known ids, or else any. Case and lost zeros make no difference."""
        clues = [
            self._index.get(("own", text.casefold())) or self._index.get(("any", _bare(text)), [])
            for text in ids
        ]
        anyone = _distinct(student for clue in clues for student in clue)
        fitting = [each for each in anyone if all(each in clue for clue in clues if clue)]
        return fitting or anyone

    def with_name(self, name: str) -> list[Student]:
        words = name_words(name)
        exact = self._index.get(("name", " ".join(words)))
        return exact or self._index.get(("words", " ".join(sorted(words))), [])

    def _likelier(self, student: Student, name: str) -> list[Student]:
        """The students whom this name fits better."""
        if student in self.with_name(name):
            return []
        counts = Counter(
            each.id
            for word in set(name_words(name))
            for each in self._index.get(("word", word), [])
        )
        own = shared_words(name, student.name)
        likelier = [self.with_id(id)[0] for id, count in counts.most_common(3) if count > own]
        return self.with_name(name) or likelier

    def _has_another(self, student: Student, id: str) -> bool:
        """Whether the roster gives the student an id, or an email, of their own instead."""
        own = (each for each in self._ids_of(student) if each != student.name)
        return any(("@" in each) == ("@" in id) for each in own)

    def _ids_of(self, student: Student) -> list[str]:
        cells = (label(student.cells.get(column, "")) for column in self._id_columns)
        return [student.id, *filter(None, cells)]

    @cached_property
    def _id_columns(self) -> list[str]:
        wanted = (*headings.IDS, *headings.EMAILS, *headings.ACCOUNTS)
        return [column for column in self.columns if meaning(column) in wanted]

    def known_to(self, earlier: "Roster") -> "Roster":
        """This roster with the ids that an earlier one gave its students, where it has them."""
        columns, students = IdentityColumns(self.columns), []
        taken = {each.id.casefold() for each in self.students}
        for student in self.students:
            identity = columns.identity([student.cells.get(c, "") for c in self.columns])
            found = earlier.with_id(student.id) or earlier.with_id(identity.either, *identity.ids)
            found = found or earlier.with_id(student.name)  # it may have had nothing but names
            id = found[0].id if len(found) == 1 else student.id
            if id.casefold() == student.id.casefold() or id.casefold() not in taken:
                taken.add(id.casefold())
                student = replace(student, id=id)
            students.append(student)
        return replace(self, students=students)

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Student]]:
        index: dict[tuple[str, str], list[Student]] = {}
        for student in self.students:
            words = name_words(student.name)
            keys = {("own", student.id.casefold())}
            keys |= {("any", _bare(text)) for text in self._ids_of(student)}
            if words:
                keys |= {("name", " ".join(words)), ("words", " ".join(sorted(words)))}
                keys |= {("word", word) for word in words}
            for key in keys:
                index.setdefault(key, []).append(student)
        return index


def _bare(text: str) -> str:
    number = text.removesuffix(".0")
    return (number.lstrip("0") or "0") if number.isdigit() else text.casefold()


def _distinct(students: Iterable[Student]) -> list[Student]:
    return list({student.id: student for student in students}.values())
