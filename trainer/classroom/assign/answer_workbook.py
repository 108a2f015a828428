"""The workbook in which the instructor types answers from paper, with a row for each student."""

from pathlib import Path

from trainer.classroom.intake.headings import positions
from trainer.classroom.intake.identity import IdentityColumns
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.intake.table import ANSWERS_SHEET, read_table
from trainer.classroom.intake.workbook import append, new_sheet, open_workbook, save_workbook
from trainer.classroom.question import numbered
from trainer.deck.model.card import Card


def write_workbook(path: Path, roster: Roster, cards: list[Card]) -> None:
    """A workbook that exists may hold answers already, so rows are only added to it."""
    if not path.exists():
        header = ["student", "name", *(f"{each.number}. {each.name}" for each in numbered(cards))]
        blanks = [""] * (len(header) - 2)
        with new_sheet(path, ANSWERS_SHEET, header, as_text=True) as sheet:
            append(sheet, ([student.id, student.name, *blanks] for student in roster.students))
        return
    table = read_table(path, str(path), tab=ANSWERS_SHEET)
    columns, absent = IdentityColumns(table.header), {each.id: each for each in roster.students}
    for _, cells in table.rows:
        identity = columns.identity(cells)
        for student in roster.with_id(identity.either, *identity.ids):
            absent.pop(student.id, None)
    if absent:
        book = open_workbook(path.read_bytes(), str(path))
        append(book[table.sheet], (_row(student, table.header) for student in absent.values()))
        save_workbook(book, path)


def _row(student: Student, header: list[str]) -> list[str]:
    """The instructor may have moved the columns."""
    columns, row = IdentityColumns(header), [""] * len(header)
    for at in positions(header, ["name"]):
        row[at] = student.name
    for at in (columns.student + columns.ids)[:1]:
        row[at] = student.id
    return row
