"""Each student's points. Zero, missing and pending stay distinct, and pending has no total."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from trainer.classroom.grading import Grading
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.outputs.marks import as_csv
from trainer.classroom.result import PENDING, Cell, Result
from trainer.files import replacing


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
        self.questions, self._ledger, self._unseen = (
            grading.questions,
            grading.ledger,
            grading.unseen,
        )
        self.roster = grading.roster or Roster(
            ["student"], [Student(id, "", {"student": id}) for id in self._ledger.students()]
        )
        self.out_of = round(sum(question.points for question in self.questions), 9)

    def __iter__(self) -> Iterator[Standing]:
        for student in self.roster.students:
            own = self._ledger.results_of(student.id)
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
        from trainer.classroom.workbook import append, new_sheet

        identity, names = self.roster.columns, [question.name for question in self.questions]
        header = [*identity, *names, "Total", "Out of", "Status"]
        full: list[list[Cell]] = [[*header]]
        brief: list[list[Cell]] = [[*identity, self.title]]
        if self.roster.points_row:
            start = ["Points Possible", *[""] * (len(identity) - 1)]
            worth = [_tidy(question.points) for question in self.questions]
            full.append([*start, *worth, _tidy(self.out_of), "", ""])
            brief.append([*start, _tidy(self.out_of)])
        for standing in self:
            who = [standing.student.cells.get(column, "") for column in identity]
            total = _tidy(standing.points) if standing.status == "final" else None
            cells = map(_cell, standing.results)
            full.append([*who, *cells, total, _tidy(self.out_of), standing.status])
            brief.append([*who, total])
        for path, rows in ((csv, full), (upload, brief)):
            with replacing(path) as draft:
                draft.write_bytes(as_csv(rows))
        with new_sheet(xlsx, "Gradebook", header) as sheet:
            append(sheet, full[1:])


def _cell(result: Result | None) -> Cell:
    if result is None:
        return "missing"
    return "pending" if result.points is None else _tidy(result.points)


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else round(points, 6)
