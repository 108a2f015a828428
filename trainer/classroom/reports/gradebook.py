"""Each student's points. Zero, missing and pending stay distinct, and pending has no total."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.grading import Grading
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.intake.workbook import append, new_sheet
from trainer.classroom.question import Question
from trainer.classroom.reports.marks import csv_file
from trainer.classroom.result import Cell, Result


class Standing(Struct):
    student: Student
    results: list[Result | None]
    """The one that counts for each question."""
    cells: dict[str, Cell]
    """By the number of each question that they were set: its points, `pending` or `missing`."""
    points: float
    """So far, while any are pending."""
    out_of: float
    pending: int
    """Answers that wait for a person, and questions that the file lacks."""
    missing: bool
    held: bool
    """Whether it is in doubt which work is theirs."""

    @property
    def status(self) -> str:
        if self.missing and not self.held:
            return "missing"
        return "pending" if self.pending or self.held else "final"


class Gradebook:
    """Without a roster, it lists whoever answered."""

    def __init__(self, grading: Grading, decisions: Decisions) -> None:
        self.title = grading.assignment.title if grading.assignment else Path(grading.name).stem
        self._grading, self._roster = grading, grading.roster or Roster(["student"], [])
        self.cards = grading.cards
        self._for_everyone: dict[str, float] = {}
        """The score that the instructor has given to a whole question, by its name."""
        self.questions = []
        for question in grading.questions:
            decision = decisions.on_question(grading.cards[question.card], question.part)
            if decision and decision.dropped:
                question = replace(question, points=0.0)
            elif decision and decision.score is not None:
                self._for_everyone[question.name] = decision.score
            self.questions.append(question)
        self._unseen = {question.name for question in grading.unseen}
        anyone = next(iter(grading.assignment.dealt), "") if grading.assignment else ""
        self.out_of = _sum(each.points for each in self._set_for(anyone))

    def students(self) -> Iterable[Student]:
        answered = (Student(id, "", {"student": id}) for id in self._grading.store.students())
        return self._roster.students or answered

    def __iter__(self) -> Iterator[Standing]:
        held = {student.casefold() for student in self._grading.attendance.held}
        names = {question.name for question in self.questions}
        for student in self.students():
            own = self._grading.store.results_of(student.id)
            found = {result.question: result for result in own}
            asked = self._set_for(student.id)
            cells = {
                each.number: self._cell(each, found.get(each.name), bool(own)) for each in asked
            }
            unplaced = sum(result.waits for result in own if result.question not in names)
            yield Standing(
                student,
                [found.get(question.name) for question in self.questions],
                cells,
                _sum(cell for cell in cells.values() if isinstance(cell, int | float)),
                _sum(question.points for question in asked),
                list(cells.values()).count("pending") + unplaced,
                missing=not own,
                held=student.id.casefold() in held,
            )

    def _set_for(self, student: str) -> list[Question]:
        return [each for each in self.questions if self._grading.was_given(student, each.card)]

    def _cell(self, question: Question, result: Result | None, present: bool) -> Cell:
        if result:
            return "pending" if result.waits else result.points or 0
        if present and (question.name in self._for_everyone or not question.points):
            return self._for_everyone.get(question.name, 0) * question.points
        return "pending" if present and question.name in self._unseen else "missing"

    @contextmanager
    def files(self, csv: Path, xlsx: Path, upload: Path) -> Iterator[Callable[[Standing], None]]:
        """Gives a way to add a student.

        `upload` has only those with a final total, since Moodle clears a grade that is left empty.
        """
        identity, names = self._roster.columns, [question.name for question in self.questions]
        header = [*identity, *names, "Total", "Out of", "Status"]
        assignment, late = self._grading.assignment, self._grading.attendance.late
        if late or (assignment and assignment.due):
            header.append("Late")
        with (
            new_sheet(xlsx, "Gradebook", header) as sheet,
            csv_file(csv) as add_in_full,
            csv_file(upload) as add_in_brief,
        ):

            def add_row(who: list[str], points: list[Cell], total: Cell, *rest: Cell) -> None:
                row = [*who, *map(_tidy, [*points, total, *rest])][: len(header)]
                append(sheet, [row])
                add_in_full(row)
                if total is not None:
                    add_in_brief([*who, _tidy(total)])

            def add_student(standing: Standing) -> None:
                student, status = standing.student, standing.status
                who = [student.cells.get(column, "") for column in identity]
                points = [standing.cells.get(question.number) for question in self.questions]
                total = standing.points if status == "final" else None
                add_row(who, points, total, standing.out_of, status, late.get(student.id, ""))

            add_in_full(header)
            add_in_brief([*identity, self.title])
            if self._roster.points_row:
                who = ["Points Possible", *[""] * (len(identity) - 1)]
                add_row(who, [each.points for each in self.questions], self.out_of, "", "", "")
            yield add_student


def _sum(points: Iterable[float]) -> float:
    return round(sum(points), 6)


def _tidy(cell: Cell) -> Cell:
    """A whole number of points loses its `.0`."""
    if not isinstance(cell, float):
        return cell
    rounded = round(cell, 6)
    return int(rounded) if rounded.is_integer() else rounded
