"""Who is in a class, and which of them a row of answers belongs to."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from trainer.classroom.intake import headings
from trainer.classroom.intake.damage import label, shown
from trainer.classroom.intake.headings import meaning, positions
from trainer.classroom.intake.table import Table, read_table
from trainer.errors import InputError
from trainer.system.tables import Row

_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


class Student(Struct, frozen=True):
    id: str
    name: str
    cells: dict[str, str]
    """The roster's own identity columns, by heading."""


class Identity(Struct, frozen=True):
    """What one row says of its student."""

    ids: tuple[str, ...]
    """The likeliest first."""
    names: tuple[str, ...] = ()
    """Empty when the row gives an id, because a stranger may share a student's name."""

    def __str__(self) -> str:
        return next(iter(self.ids + self.names), "")


class IdentityColumns:
    def __init__(self, header: Sequence[str], ignored: Sequence[int] = ()) -> None:
        header = ["" if at in ignored else heading for at, heading in enumerate(header)]
        self.student = positions(header, ["student"])[:1]
        self.ids = positions(header, headings.IDS)
        self.emails = positions(header, headings.EMAILS)
        self.names = positions(header, headings.NAMES)[:1] or [
            *positions(header, headings.FIRST_NAMES)[:1],
            *positions(header, headings.LAST_NAMES)[:1],
        ]
        self.all = self.student + self.ids + self.emails + self.names

    def name(self, cells: list[str] | dict[int, str]) -> str:
        return " ".join(label(cells[at]) for at in self.names or self.student).strip()

    def identity(self, cells: list[str] | dict[int, str]) -> Identity:
        given = (label(cells[at]) for at in self.student + self.ids + self.emails)
        ids = tuple(text for text in given if text and text != "anonymous")
        if any(label(cells[at]) for at in self.ids):
            return Identity(ids)
        names = [self.name(cells), *(label(cells[at]) for at in self.student)]
        return Identity(ids, tuple(filter(None, names)))


class Roster(Struct, frozen=True, dict=True):
    columns: list[str]
    students: list[Student]
    points_row: bool = False
    """Whether it has Canvas's `Points Possible` row, which an upload needs too."""

    def find(self, identity: Identity) -> list[Student]:
        """Everyone whom a row could mean. Case and lost leading zeros make no difference."""
        clues = [
            self._index.get(("own", text.casefold())) or self._index.get(("any", _bare(text)), [])
            for text in identity.ids
        ]
        if not any(clues):
            clues = [self._index.get(("name", _words(name)), []) for name in identity.names]
        anyone = list({student.id: student for clue in clues for student in clue}.values())
        fitting = [each for each in anyone if all(each in clue for clue in clues if clue)]
        return fitting or anyone

    def known_to(self, earlier: "Roster") -> "Roster":
        """This roster with the ids that an earlier one gave its students, where it has them."""
        columns, students = IdentityColumns(self.columns), []
        taken = {each.id.casefold() for each in self.students}
        for student in self.students:
            ids = columns.identity([student.cells.get(c, "") for c in self.columns]).ids
            found = earlier.find(Identity((student.id,))) or earlier.find(Identity(ids))
            id = found[0].id if len(found) == 1 else student.id
            if id.casefold() == student.id.casefold() or id.casefold() not in taken:
                taken.add(id.casefold())
                student = replace(student, id=id)
            students.append(student)
        return replace(self, students=students)

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Student]]:
        index: dict[tuple[str, str], list[Student]] = {}
        ids = [c for c in self.columns if meaning(c) in (*headings.IDS, *headings.EMAILS)]
        for student in self.students:
            others = (student.id, *filter(None, (label(student.cells.get(c, "")) for c in ids)))
            keys = {("own", student.id.casefold()), ("name", _words(student.name))}
            for key in keys | {("any", _bare(text)) for text in others}:
                index.setdefault(key, []).append(student)
        return index


def _bare(text: str) -> str:
    number = text.removesuffix(".0")
    return number.lstrip("0") if number.isdigit() else text.casefold()


def _words(name: str) -> str:
    """The same for `Last, First` and `First Last`."""
    last, _, first = name.casefold().partition(",")
    return " ".join(f"{first} {last}".split())


def read_roster(path: Path, encoding: str | None) -> tuple[Roster, list[str]]:
    """The roster, and notes on how it was read."""
    table = read_table(path, str(path), encoding)
    columns = IdentityColumns(table.header)
    if not columns.all:
        raise InputError(f"{path}:{table.line}: no column is headed student, id, email or name.")
    kept = sorted(positions(table.header, (*headings.IDENTITY, *headings.GROUPS)))
    rows, points_row = [], False
    for line, cells in table.rows:
        if not cells:
            raise InputError(f"{path}:{line}: this line is not a JSON object.")
        if meaning(cells[0]) == "points possible":
            points_row = True
        elif any(label(cells[at]) for at in columns.all):
            rows.append((line, cells))
    strays = _strays(columns, rows)
    table.notes += [left_out(table, line, cells) for line, cells in rows if line in strays]
    rows = [row for row in rows if row[0] not in strays]
    if not rows:
        raise InputError(f"{path}:{table.line}: there are no students below the header.")
    students: dict[str, tuple[int, Student]] = {}
    for (line, cells), id in zip(rows, _ids(columns, rows, path), strict=True):
        own = {table.header[at].strip(): shown(cells[at]) for at in kept}
        student = Student(id, columns.name(cells), own)
        first_line, first = students.setdefault(id.casefold(), (line, student))
        if first.name.casefold() != student.name.casefold():
            raise InputError(
                f"{path}:{line}: {student.name} has the id {id}, and so has {first.name}"
                f" on line {first_line}. Give each their own."
            )
        if first_line != line:
            table.notes.append(f"{path}:{line}: {id} is on line {first_line} too, and counts once.")
    header = list(dict.fromkeys(table.header[at].strip() for at in kept))
    return Roster(header, [student for _, student in students.values()], points_row), table.notes


def left_out(table: Table, line: int, cells: list[str]) -> str:
    return f"{table.name}:{line}: left out '{' '.join(cells).strip()[:60]}', which is no student."


def _strays(columns: IdentityColumns, rows: list[Row]) -> set[int]:
    """The lines that hold a total, a rule, or a remark where an id belongs."""
    identities = {line: [label(cells[at]) for at in columns.all] for line, cells in rows}
    usual = [own for own in identities.values() if sum(map(bool, own)) > 1]
    spaced = [
        2 * sum(" " in cell for cell in each) > len(each) for each in zip(*usual, strict=True)
    ]

    def stray(own: list[str]) -> bool:
        filled = [(at, cell) for at, cell in enumerate(own) if cell]
        words = [cell for _, cell in filled if any(map(str.isalpha, cell))]
        at, first = filled[0]
        remark = len(filled) == 1 and 2 * len(usual) > len(rows) and " " in first and not spaced[at]
        return (
            remark
            or not any(map(str.isalnum, "".join(own)))
            or (len(words) == 1 and headings.is_summary(words[0]))
        )

    return {line for line, own in identities.items() if stray(own)}


def _ids(columns: IdentityColumns, rows: list[Row], path: Path) -> list[str]:
    """The likeliest column that everyone has a value in."""
    named = any(" " in label(cells[at]) for at in columns.student for _, cells in rows)
    order = columns.ids + columns.student if named else columns.student + columns.ids
    order += columns.emails
    if not order:
        return [columns.name(cells) for _, cells in rows]
    for at in order:
        ids = [label(cells[at]) for _, cells in rows]
        for (line, _), id in zip(rows, ids, strict=True):
            if _ROUNDED.fullmatch(id):
                raise InputError(
                    f"{path}:{line}: a spreadsheet has rounded this id to {id}."
                    " Export the roster again, and keep that column as text."
                )
        if all(ids):
            return ids
    line = next(line for line, cells in rows if not label(cells[order[0]]))
    raise InputError(f"{path}:{line}: this student has no id. Give them one.")
