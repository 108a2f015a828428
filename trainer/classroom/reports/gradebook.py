"""Each student's points. Zero, missing and pending stay distinct, and pending has no total."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from trainer.classroom.grade.grading import Grading
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.reports.marks import csv_file
from trainer.classroom.result import PENDING, Cell, Result


class Standing(Struct):
    student: Student
    results: list[Result | None]
    """The one that counts for each question."""
    points: float
    """So far, while any are pending."""
    out_of: float
    pending: int
    """Answers for review, rows that could not be graded, and questions that the file lacks."""
    missing: bool

    @property
    def status(self) -> str:
        return "missing" if self.missing else "pending" if self.pending else "final"


class Gradebook:
    """Without a roster, it lists whoever answered."""

    def __init__(self, grading: Grading) -> None:
        self.title = grading.assignment.title if grading.assignment else Path(grading.name).stem
        self.questions = grading.questions
        self.out_of = round(sum(question.points for question in self.questions), 9)
        self._roster = grading.roster or Roster(["student"], [])
        self._store, self._unseen = grading.store, grading.unseen

    def students(self) -> Iterable[Student]:
        answered = (Student(id, "", {"student": id}) for id in self._store.students())
        return self._roster.students or answered

    def __iter__(self) -> Iterator[Standing]:
        for student in self.students():
            own = self._store.results_of(student.id)
            found = {result.question: result for result in own}
            yield Standing(
                student,
                [found.get(question.name) for question in self.questions],
                round(sum(result.points or 0 for result in own), 9),
                self.out_of,
                sum(result.status in PENDING for result in own) + len(self._unseen),
                missing=not own,
            )

    def write(self, csv: Path, xlsx: Path, upload: Path) -> None:
        """`upload` has only final totals, since a course site refuses words where marks go."""
        from trainer.classroom.intake.workbook import append, new_sheet

        identity, names = self._roster.columns, [question.name for question in self.questions]
        header = [*identity, *names, "Total", "Out of", "Status"]
        with (
            new_sheet(xlsx, "Gradebook", header) as sheet,
            csv_file(csv) as add_in_full,
            csv_file(upload) as add_in_brief,
        ):
            add_in_full(header)
            add_in_brief([*identity, self.title])
            for who, points, total, rest in self._rows():
                row = [*who, *points, total, *rest]
                append(sheet, [row])
                add_in_full(row)
                add_in_brief([*who, total])

    def _rows(self) -> Iterator[tuple[list[str], list[Cell], Cell, list[Cell]]]:
        """Identity columns, points for each question, the total, and the columns after it."""
        identity, out_of = self._roster.columns, _tidy(self.out_of)
        if self._roster.points_row:
            who = ["Points Possible", *[""] * (len(identity) - 1)]
            yield who, [_tidy(question.points) for question in self.questions], out_of, ["", ""]
        for standing in self:
            who = [standing.student.cells.get(column, "") for column in identity]
            total = _tidy(standing.points) if standing.status == "final" else None
            yield who, [*map(_cell, standing.results)], total, [out_of, standing.status]


def _cell(result: Result | None) -> Cell:
    if result is None:
        return "missing"
    return "pending" if result.points is None else _tidy(result.points)


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else round(points, 6)
