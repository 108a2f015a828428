"""A table of answers, with one answer or one student a row, as a stream of `AnswerRow`s."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from trainer.classroom.intake import headings
from trainer.classroom.intake.columns import Column, match_columns
from trainer.classroom.intake.damage import Converted, label
from trainer.classroom.intake.headings import meaning, positions
from trainer.classroom.intake.roster import IdentityColumns, Roster, left_out
from trainer.classroom.intake.table import Table
from trainer.classroom.question import Question, Questions, numbered
from trainer.errors import InputError

_SEED = re.compile(r"([-+]?[0-9]{1,100})(?:[.,]0+)?")
_BEFORE_COMMA = re.compile(r"(?:.*[^\d.])?\d+|.*[(\[{][^)\]}]*", re.DOTALL)
_AFTER_COMMA = re.compile(r"\d+ ?%?|[^(\[{]*[)\]}]")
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


class Answers:
    """Iterate once, which fills `strangers` and `unseen`."""

    def __init__(
        self, table: Table, questions: Questions, roster: Roster | None, chosen: Mapping[str, str]
    ) -> None:
        self.strangers: dict[str, int] = {}
        """The first line of each student who is not on the roster."""
        self.unseen: list[Question] = []
        """Assigned questions that no column holds."""
        self._table, self._questions, self._roster, self._chosen = table, questions, roster, chosen
        self._card, self._part, self._seed, self._response = (
            next(iter(positions(table.header, wanted)), None)
            for wanted in (headings.CARDS, ["part", "part id"], ["seed"], headings.RESPONSES)
        )
        self._who = IdentityColumns(table.header, self._not_identity())
        if not self._who.all:
            raise self._lacking("student")
        self._loose = set(positions(table.header, headings.NOTES))
        self._question = lru_cache(10_000)(self._find_question)
        self._student = lru_cache(10_000)(self._find_student)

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
        for line, cells in self._table.rows:
            if not cells:
                yield _unreadable(line)
                continue
            if "/" not in cells[card_at] and self._is_summary(line, cells, [response_at]):
                continue
            part = "" if self._part is None else label(cells[self._part])
            card, part, unknown = self._question(label(cells[card_at]), part)
            student, seed, fault = self._row(line, cells, [response_at])
            response = cells[response_at]
            converted = isinstance(response, Converted)
            if fault == _SPILT and response_at + 1 == len(self._table.header):
                response = ",".join(cells[response_at:])
            yield AnswerRow(
                line, student, card, part, seed, response, converted, False, fault or unknown
            )

    def _by_student(self) -> Iterator[AnswerRow]:
        first = next(self._table.rows, None)
        columns = match_columns(
            self._table, first[1] if first else [], self._questions, self._chosen
        )
        matched = {column.question for column in columns}
        self.unseen = [each for each in numbered(self._questions.assigned) if each not in matched]
        places = [column.at for column in columns]
        moodle = all(meaning(self._table.header[at]).startswith("response ") for at in places)
        by_wording = lru_cache(10_000)(self._questions.by_wording)

        def asked(column: Column, cells: list[str]) -> tuple[str, str, str]:
            own = [] if column.wording_at is None else by_wording(cells[column.wording_at])
            question = own[0] if len(own) == 1 else column.question
            return self._question(question.card, question.part)

        for line, cells in chain([first] if first else [], self._table.rows):
            if not cells:
                yield _unreadable(line)
                continue
            absent = not any(cells[at].strip() for at in places)
            if self._is_summary(line, cells, places):
                continue
            student, seed, fault = self._row(line, cells, places)
            if absent and not student:
                continue
            for column in columns:
                card, part, _ = asked(column, cells)
                response = "" if moodle and cells[column.at].strip() == "-" else cells[column.at]
                converted = isinstance(response, Converted)
                yield AnswerRow(line, student, card, part, seed, response, converted, absent, fault)

    def _is_summary(self, line: int, cells: list[str], places: Sequence[int]) -> bool:
        if found := 0 not in places and headings.is_summary(cells[0]):
            self._table.notes.append(left_out(self._table, line, cells))
        return found

    def _row(self, line: int, cells: list[str], places: Sequence[int]) -> tuple[str, str, str]:
        """A row's student and seed, and any fault that all its answers share."""
        student, fault, stranger = self._student(*[label(cells[at]) for at in self._who.all])
        if stranger:
            self.strangers.setdefault(student, line)
        seed = "" if self._seed is None else label(cells[self._seed])
        if found := _SEED.fullmatch(seed):
            seed = str(int(found[1]))
        elif seed:
            seed, fault = "", f"the seed '{seed[:40]}' is not a whole number."
        return student, seed, _SPILT if self._spilt(cells, places) else fault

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

    def _find_student(self, *cells: str) -> tuple[str, str, bool]:
        """The student's id, any fault, and whether the roster lacks them."""
        if self._roster is None and cells[0] and self._who.student:
            return cells[0], "", False
        identity = self._who.identity(dict(zip(self._who.all, cells, strict=True)))
        student = str(identity)
        if not student:
            return "", "this row names no student.", False
        found = self._roster.find(identity) if self._roster else []
        if len(found) > 1:
            either = " or ".join(each.id for each in found[:4])
            return student, f"this row could belong to {either}. Give one student's id.", True
        return (found[0].id, "", False) if found else (student, "", self._roster is not None)

    def _not_identity(self) -> list[int]:
        header = self._table.header
        if self._card is not None and (student := positions(header, ["student"])):
            return [at for at in range(len(header)) if at != student[0]]
        serial = positions(header, ["start time", "completion time"])  # Microsoft Forms counts rows
        return positions(header, ["id"])[:1] if serial else []

    def _lacking(self, column: str) -> InputError:
        table = self._table
        found = ", ".join(heading.strip()[:30] for heading in table.header[:12])
        return InputError(
            f"{table.name}:{table.line}: there is no '{column}' column. The header has: {found}."
        )


def _unreadable(line: int) -> AnswerRow:
    return AnswerRow(
        line, "", "", "", "", "", fault="this line is not a JSON object with an answer."
    )
