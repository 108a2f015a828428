"""A table of answers, with one answer or one student a row, as a stream of `AnswerRow`s."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from trainer.classroom.intake import headings
from trainer.classroom.intake.attempts import Attempt, Attempts
from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.columns import Column, match_columns
from trainer.classroom.intake.damage import Converted, label
from trainer.classroom.intake.headings import meaning, positions
from trainer.classroom.intake.roster import Roster
from trainer.classroom.intake.roster_file import left_out
from trainer.classroom.intake.sites import site_of
from trainer.classroom.intake.students import Owners
from trainer.classroom.intake.table import Table
from trainer.classroom.intake.typed import as_typed
from trainer.classroom.question import Question, Questions, numbered, part_of
from trainer.errors import InputError
from trainer.system.tables import Row

_SEED = re.compile(r"([-+]?[0-9]{1,100})(?:[.,]0+)?")
_BEFORE_COMMA = re.compile(r"(?:.*[^\d.])?\d+|.*[(\[{][^)\]}]*", re.DOTALL)
_AFTER_COMMA = re.compile(r"\d+ ?%?|[^(\[{]*[)\]}]")
ROWS_TO_LOOK_AT = 200
"""For one that shows the questions' wording, since a student who made no attempt has none."""
_NOT_JSON = "this line is not a JSON object with an answer."
_SPILT = (
    "this row has more cells than the header, so a comma has probably split an answer."
    ' Put that answer in quotation marks, as in "0,5".'
)


class AnswerRow(NamedTuple):
    line: int
    student: str
    card: str
    part: str
    seed: str
    """A whole number, or empty."""
    response: str
    converted: bool = False
    """Whether a spreadsheet stored it as something other than text."""
    absent: bool = False
    """Whether its student's row is wholly empty, as for one who handed nothing in."""
    fault: str = ""
    """Why it cannot be graded."""
    set_aside: bool = False
    """Whether it can never count: another attempt does, or it may be someone else's."""
    rank: int = 0
    """Higher for an answer that the same student handed in later, where the file says so."""
    drawn: str = ""
    """The values that the file says its seed drew."""


class Answers:
    """Iterate once, which fills `attendance` and `unseen`."""

    def __init__(
        self,
        table: Table,
        questions: Questions,
        roster: Roster | None,
        chosen: Mapping[str, str],
        due: datetime | None,
    ) -> None:
        self.attendance = Attendance()
        self.unseen: list[Question] = []
        """Assigned questions that no column or row holds."""
        self._table, self._questions, self._chosen, self._due = table, questions, chosen, due
        self._site = site_of(table.header)
        self._card, self._response = (
            self._column(*headings.CARDS),
            self._column(*headings.RESPONSES),
        )
        self._part, self._seed = self._column("part", "part id"), self._column("seed")
        self._drawn = self._column("values")
        self._owners = Owners(table, roster, self.attendance)
        if not self._owners.columns.all:
            raise self._lacking("student")
        self._loose = set(positions(table.header, headings.NOTES))
        self._question = lru_cache(10_000)(self._find_question)

    def where(self, line: int, student: str) -> str:
        return f"{self._table.name}:{line}"

    def __iter__(self) -> Iterator[AnswerRow]:
        if self._card is None:
            return self._by_student()
        if self._response is None:
            raise self._lacking("response")
        heading = meaning(self._table.header[self._response])
        if len(positions(self._table.header, [heading])) > 1:
            where = f"{self._table.name}:{self._table.line}"
            raise InputError(f"{where}: two columns are headed '{heading}'. Rename one.")
        return self._by_answer(self._card, self._response)

    def _by_answer(self, card_at: int, response_at: int) -> Iterator[AnswerRow]:
        site = self._site._replace(whole_attempts=False)
        attempts = Attempts(self._table, site, self._due, self.attendance)
        seen = set()
        for row in attempts.ranked(self._single_answers(card_at, response_at)):
            if row.fault == _NOT_JSON:
                yield _unreadable(row.line)
                continue
            cells = row.cells
            part = "" if self._part is None else label(cells[self._part])
            card, part, unknown = self._question(label(cells[card_at]), part)
            if not unknown:
                seen.add((card, part))
            response = cells[response_at]
            converted = isinstance(response, Converted)
            if row.fault == _SPILT and response_at + 1 == len(self._table.header):
                response = ",".join(cells[response_at:])
            drawn = "" if self._drawn is None else cells[self._drawn]
            answer = row.line, row.student, card, part, row.seed, response, converted
            yield AnswerRow(*answer, False, row.fault or unknown, row.set_aside, row.rank, drawn)
        assigned = numbered(self._questions.assigned)
        self.unseen = [each for each in assigned if (each.card, each.part) not in seen]

    def _single_answers(self, card_at: int, response_at: int) -> Iterator[Attempt]:
        for line, cells in self._table.rows:
            if not cells:
                yield self._not_json(line)
            elif "/" in cells[card_at] or not self._is_summary(line, cells, [response_at]):
                student, seed, fault, in_doubt = self._row(line, cells, [response_at])
                empty = not cells[response_at].strip()
                yield Attempt(line, cells, student, seed, fault, empty, in_doubt)

    def _by_student(self) -> Iterator[AnswerRow]:
        table, site = self._table, self._site
        top = list(islice(table.rows, ROWS_TO_LOOK_AT))
        fullest = max((cells for _, cells in top), key=lambda row: len("".join(row)), default=[])
        columns = match_columns(table, site, fullest, self._questions, self._chosen)
        matched = {column.question for column in columns}
        self.unseen = [each for each in numbered(self._questions.assigned) if each not in matched]
        by_wording = lru_cache(10_000)(self._questions.by_wording)

        def asked(column: Column, cells: list[str]) -> Question:
            own = [] if column.wording_at is None else by_wording(cells[column.wording_at])
            return own[0] if len(own) == 1 else column.question

        attempts = Attempts(table, site, self._due, self.attendance)
        places = [column.at for column in columns]
        for row in attempts.ranked(self._attempts(chain(top, table.rows), places)):
            if row.fault == _NOT_JSON:
                yield _unreadable(row.line)
                continue
            absent = row.empty and not attempts.is_finished(row)
            for column in columns:
                question = asked(column, row.cells)
                part = part_of(self._questions.card(question.card), question.part)
                response = as_typed(row.cells[column.at], site, part.traits.has_choices)
                answer = row.line, row.student, question.card, question.part, row.seed, response
                converted = isinstance(response, Converted)
                drawn = "" if self._drawn is None else row.cells[self._drawn]
                yield AnswerRow(
                    *answer, converted, absent, row.fault, row.set_aside, row.rank, drawn
                )

    def _attempts(self, rows: Iterator[Row], places: list[int]) -> Iterator[Attempt]:
        for line, cells in rows:
            if not cells:
                yield self._not_json(line)
            elif self._owners.columns.is_test_student(cells):
                self._table.notes.append(left_out(self._table, line, cells))
            elif not self._is_summary(line, cells, places):
                empty = not any(as_typed(cells[at], self._site, False).strip() for at in places)
                student, seed, fault, in_doubt = self._row(line, cells, places)
                if student or not empty:
                    yield Attempt(line, cells, student, seed, fault, empty, in_doubt)

    def _not_json(self, line: int) -> Attempt:
        return Attempt(line, [""] * len(self._table.header), "", "", _NOT_JSON, True, True)

    def _is_summary(self, line: int, cells: list[str], places: Sequence[int]) -> bool:
        if found := 0 not in places and headings.is_summary(cells[0]):
            self._table.notes.append(left_out(self._table, line, cells))
        return found

    def _row(
        self, line: int, cells: list[str], places: Sequence[int]
    ) -> tuple[str, str, str, bool]:
        """A row's student and seed, any fault in it, and whether it may be someone else's."""
        student, fault, in_doubt, _ = self._owners.of(line, cells)
        seed = "" if self._seed is None else label(cells[self._seed])
        if found := _SEED.fullmatch(seed):
            seed = str(int(found[1]))
        elif seed:
            seed, fault = "", f"the seed '{seed[:40]}' is not a whole number."
        return student, seed, _SPILT if self._spilt(cells, places) else fault, in_doubt

    def _spilt(self, cells: list[str], places: Sequence[int]) -> bool:
        """Whether an unquoted comma, as in `0,692`, has pushed a cell to the right."""
        beyond = cells[len(self._table.header) :]
        if not beyond and not self._loose:
            return False
        if "".join(beyond).strip() and not self._table.sheet:
            return True
        return any(
            (beyond or at + 1 in self._loose)
            and _AFTER_COMMA.fullmatch(cells[at + 1][:200].strip())
            and _BEFORE_COMMA.fullmatch(cells[at][-200:])
            for at in places
            if at + 1 < len(cells)
        )

    def _find_question(self, name: str, part: str) -> tuple[str, str, str]:
        try:
            card, part = self._questions.in_row(name, part)
        except InputError as error:
            return name, part, str(error)
        return card.name, part, ""

    def _column(self, *meanings: str) -> int | None:
        return next(iter(positions(self._table.header, meanings)), None)

    def _lacking(self, column: str) -> InputError:
        table = self._table
        found = ", ".join(heading.strip()[:30] for heading in table.header[:12])
        return InputError(
            f"{table.name}:{table.line}: there is no '{column}' column. The header has: {found}."
        )


def _unreadable(line: int) -> AnswerRow:
    return AnswerRow(line, "", "", "", "", "", fault=_NOT_JSON)
