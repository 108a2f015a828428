"""A table of answers, with one answer or one student a row, as a stream of `AnswerRow`s."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice

from msgspec import Struct

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.intake import headings
from trainer.classroom.intake.attempts import Attempt, Attempts
from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.columns import Column, match_columns
from trainer.classroom.intake.damage import NotText, label
from trainer.classroom.intake.headings import meaning, positions
from trainer.classroom.intake.roster import Roster
from trainer.classroom.intake.roster_file import left_out
from trainer.classroom.intake.sites import site_of
from trainer.classroom.intake.students import Owners
from trainer.classroom.intake.table import Table
from trainer.classroom.intake.typed import as_typed
from trainer.classroom.question import Question, Questions, numbered
from trainer.errors import InputError
from trainer.system.tables import Row

_SEED = re.compile(r"([-+]?[0-9]{1,100})(?:[.,]0+)?")  # A spreadsheet may write 12 as 12.0.
_BEFORE_COMMA = re.compile(r"(?:.*[^\d.])?\d+|.*[(\[{][^)\]}]*", re.DOTALL)
"""Ends in a whole number, as the start of `0,692` does, or inside a bracket, as `(1` does."""
_AFTER_COMMA = re.compile(r"\d+ ?%?|[^(\[{]*[)\]}]")
"""Is the rest of either: `692`, or `2)`."""
ROWS_TO_LOOK_AT = 200
"""For one that shows the questions' wording, since a student who made no attempt has none."""
_NOT_JSON = "this line is not a JSON object with an answer."
_SPILT = (
    "this row has more cells than the header, so a comma has probably split an answer."
    ' Put that answer in quotation marks, as in "0,5".'
)


class Guidance(Struct, frozen=True):
    """What the instructor says about a file of answers, where it cannot speak for itself."""

    columns: dict[str, str] = {}
    """The start of a heading, to the question that its column answers."""
    credits: dict[str, str] = {}
    """What a row says of its student, to the id of the student whose it is."""
    older_sheets: bool = False
    """Whether answer files from sheets that have since been replaced are graded."""


class Answers:
    """Iterate once, which fills `attendance` and `unseen`."""

    def __init__(
        self,
        table: Table,
        questions: Questions,
        roster: Roster | None,
        guidance: Guidance,
        due: datetime | None,
    ) -> None:
        self.attendance = Attendance()
        self.unseen: list[Question] = []
        """Assigned questions that no column or row holds."""
        self._table, self._questions, self._guidance, self._due = table, questions, guidance, due
        self._site = site_of(table.header)
        self._seed, self._drawn = self._column("seed"), self._column("values")
        self._owners = Owners(table, roster, guidance.credits, self.attendance)
        if not self._owners.columns.all:
            raise self._lacking("student")
        self._free_text = set(positions(table.header, headings.NOTES))

    def where(self, line: int, student: str) -> str:
        return f"{self._table.name}:{line}"

    def __iter__(self) -> Iterator[AnswerRow]:
        card_at = self._column(*headings.CARDS)
        yield from self._by_student() if card_at is None else self._by_answer(card_at)
        self._table.notes += [
            f'--credit "{said}": no row says that of its student.'
            for said in sorted(self._owners.unused_credits)
        ]

    def _response_column(self) -> int:
        at = self._column(*headings.RESPONSES)
        if at is None:
            raise self._lacking("response")
        heading = meaning(self._table.header[at])
        if len(positions(self._table.header, [heading])) > 1:
            where = f"{self._table.name}:{self._table.line}"
            raise InputError(f"{where}: two columns are headed '{heading}'. Rename one.")
        return at

    def _by_answer(self, card_at: int) -> Iterator[AnswerRow]:
        response_at, part_at = self._response_column(), self._column("part", "part id")
        site = self._site._replace(whole_attempts=False)
        attempts = Attempts(self._table, site, self._due, self.attendance)
        seen = set()

        @lru_cache(10_000)
        def question_of(card_cell: str, part_cell: str) -> tuple[str, str, str]:
            """The card's name, the part's id, and any fault in them."""
            try:
                card, part = self._questions.in_row(label(card_cell), label(part_cell))
            except InputError as error:
                return label(card_cell), label(part_cell), str(error)
            seen.add((card.name, part))
            return card.name, part, ""

        for row in attempts.ranked(self._single_answers(card_at, response_at)):
            cells = row.cells
            part = "" if part_at is None else cells[part_at]
            card, part, unknown = question_of(cells[card_at], part)
            answer = self._answer(row, card, part, response_at)
            answer.fault = answer.fault or unknown
            if row.fault == _SPILT and response_at + 1 == len(self._table.header):
                answer.response = ",".join(cells[response_at:])
            yield answer
        assigned = numbered(self._questions.assigned)
        self.unseen = [each for each in assigned if (each.card, each.part) not in seen]

    def _single_answers(self, card_at: int, response_at: int) -> Iterator[Attempt]:
        places = [response_at]
        for line, cells in self._table.rows:
            if not cells:
                yield self._not_json(line)
            elif "/" in cells[card_at] or not self._is_summary(line, cells, places):
                yield self._attempt(line, cells, places, empty=not cells[response_at].strip())

    def _by_student(self) -> Iterator[AnswerRow]:
        table, site = self._table, self._site
        top = list(islice(table.rows, ROWS_TO_LOOK_AT))
        fullest = max((cells for _, cells in top), key=lambda row: len("".join(row)), default=[])
        columns = match_columns(table, site, fullest, self._questions, self._guidance.columns)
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
                yield self._answer(row, "", "", 0)
                continue
            if row.empty and not attempts.is_finished(row):
                row.set_aside = True  # its student handed nothing in
            for column in columns:
                question = asked(column, row.cells)
                part = self._questions.card(question.card).part(question.part)
                answer = self._answer(row, question.card, question.part, column.at)
                if not answer.converted:
                    answer.response = as_typed(answer.response, site, part.traits.has_choices)
                yield answer

    def _answer(self, row: Attempt, card: str, part: str, at: int) -> AnswerRow:
        cell = row.cells[at]
        answer = AnswerRow(row.line, row.student, card, part, row.seed, cell)
        answer.fault, answer.counts, answer.rank = row.fault, not row.set_aside, row.rank
        if isinstance(cell, NotText):
            answer.response, answer.converted = cell.typed, True
        if self._drawn is not None:
            answer.drawn_before = row.cells[self._drawn]
        return answer

    def _attempts(self, rows: Iterator[Row], places: list[int]) -> Iterator[Attempt]:
        for line, cells in rows:
            if not cells:
                yield self._not_json(line)
            elif self._owners.columns.is_test_student(cells):
                self._table.notes.append(left_out(self._table, line, cells))
            elif not self._is_summary(line, cells, places):
                empty = not any(as_typed(cells[at], self._site, False).strip() for at in places)
                attempt = self._attempt(line, cells, places, empty)
                if attempt.student or not empty:
                    yield attempt

    def _not_json(self, line: int) -> Attempt:
        cells = [""] * len(self._table.header)
        return Attempt(line, cells, "", "", _NOT_JSON, empty=True, set_aside=True)

    def _is_summary(self, line: int, cells: list[str], places: Sequence[int]) -> bool:
        """Whether the row is such as `Total: 30`, in which case it is noted as left out."""
        found = 0 not in places and headings.is_summary(cells[0])
        if found:
            self._table.notes.append(left_out(self._table, line, cells))
        return found

    def _attempt(self, line: int, cells: list[str], places: Sequence[int], empty: bool) -> Attempt:
        """`places` are those of the cells that hold answers."""
        owner = self._owners.of(line, cells)
        attempt = Attempt(line, cells, owner.student, "", owner.fault, empty, owner.in_doubt)
        if self._seed is not None and (seed := label(cells[self._seed])):
            if found := _SEED.fullmatch(seed):
                attempt.seed = str(int(found[1]))
            else:
                attempt.fault = f"the seed '{seed[:40]}' is not a whole number."
        may_be_spilt = self._free_text or len(cells) > len(self._table.header)
        if may_be_spilt and self._is_spilt(cells, places):
            attempt.fault = _SPILT
        return attempt

    def _is_spilt(self, cells: list[str], places: Sequence[int]) -> bool:
        """Whether an unquoted comma, as in `0,692`, has pushed a cell to the right."""
        beyond = cells[len(self._table.header) :]
        if "".join(beyond).strip() and not self._table.sheet:
            return True
        return any(
            (beyond or at + 1 in self._free_text)
            and _AFTER_COMMA.fullmatch(cells[at + 1][:200].strip())
            and _BEFORE_COMMA.fullmatch(cells[at][-200:])
            for at in places
            if at + 1 < len(cells)
        )

    def _column(self, *meanings: str) -> int | None:
        return next(iter(positions(self._table.header, meanings)), None)

    def _lacking(self, column: str) -> InputError:
        table = self._table
        found = ", ".join(heading.strip()[:30] for heading in table.header[:12])
        return InputError(
            f"{table.name}:{table.line}: there is no '{column}' column. The header has: {found}."
        )
