"""Whose marks differ from an earlier grading, and why. Both wait in a temporary database."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.intake.headings import positions
from trainer.classroom.intake.table import read_table
from trainer.classroom.result import Result, points_text, question_name
from trainer.errors import InputError
from trainer.marking.cards.text import tidied
from trainer.system.workers import chunked

_NEEDED = (
    "student",
    "card",
    "part",
    "seed",
    "response",
    "status",
    "points",
    "expected",
    "values",
    "counts",
)
_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE old (student COLLATE NOCASE, question, response, outcome, expected, readable, cause);
CREATE TABLE drawn (
    student COLLATE NOCASE, question, seed, drawn, PRIMARY KEY (student, question, seed)
) WITHOUT ROWID;
CREATE TABLE new (student COLLATE NOCASE, question, response, outcome, expected, readable, cause);
"""
_DIFFERENCES = """
CREATE INDEX old_answers ON old (student, question);
CREATE INDEX new_answers ON new (student, question);
CREATE TABLE changes AS
SELECT old.rowid AS was, new.rowid AS now, new.student AS student
FROM new LEFT JOIN old USING (student, question) WHERE old.outcome IS NOT new.outcome
UNION ALL
SELECT old.rowid, NULL, old.student
FROM old LEFT JOIN new USING (student, question) WHERE new.rowid IS NULL;
"""
_PAIRS = """
SELECT old.*, new.* FROM changes LEFT JOIN old ON old.rowid = was LEFT JOIN new ON new.rowid = now
ORDER BY changes.rowid
"""


class Change(NamedTuple):
    student: str
    question: str
    response: str
    was: str
    now: str
    why: str

    def __str__(self) -> str:
        response = tidied(self.response[:40])
        return f"{self.student}, {self.question}, '{response}': {self.was} → {self.now}. {self.why}"


class _Mark(NamedTuple):
    student: str
    question: str
    response: str
    outcome: str
    expected: str
    readable: str
    cause: str = ""
    """What explains the mark before its key does."""


class _Row(NamedTuple):
    mark: _Mark
    counts: bool
    seed: str
    values: str


class Changes:
    """Compares the answers that count with earlier results, in any format but the table.

    `keep` every new result, then `compare`, then iterate.
    """

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        for rows in chunked(_read(path), 1000):
            marks = (row.mark for row in rows if row.counts)
            self._db.executemany("INSERT INTO old VALUES (?,?,?,?,?,?,?)", marks)
            drawn = ((*row.mark[:2], row.seed, row.values) for row in rows if row.values)
            self._db.executemany("INSERT OR IGNORE INTO drawn VALUES (?,?,?,?)", drawn)
        self.count = self.students = 0

    def drawn_before(self, row: AnswerRow) -> str:
        question = question_name(row.card, row.part)
        query = "SELECT drawn FROM drawn WHERE student = ? AND question = ? AND seed = ?"
        found = self._db.execute(query, (row.student, question, row.seed)).fetchone()
        return str(found[0]) if found else ""

    def keep(self, results: Iterable[Result]) -> None:
        marks = (_mark(each) for each in results if each.counts)
        self._db.executemany("INSERT INTO new VALUES (?,?,?,?,?,?,?)", marks)

    def compare(self) -> None:
        self._db.executescript(_DIFFERENCES)
        query = "SELECT count(*), count(DISTINCT student) FROM changes"
        self.count, self.students = self._db.execute(query).fetchone()

    def __iter__(self) -> Iterator[Change]:
        for row in self._db.execute(_PAIRS):
            old, new = _Mark._make(row[:7]), _Mark._make(row[7:])
            if not new.outcome:
                yield Change(*old[:3], old.outcome, "missing", "It is no longer in the file.")
            elif not old.outcome:
                yield Change(*new[:3], "missing", new.outcome, "It is a new answer.")
            else:
                yield Change(*new[:3], old.outcome, new.outcome, _why(old, new))


def _read(path: Path) -> Iterator[_Row]:
    table = read_table(path, str(path))
    if lacking := [name for name in _NEEDED if name not in table.header]:
        raise InputError(f"{path}: these are not results of `trainer grade`: no '{lacking[0]}'.")
    places = [table.header.index(name) for name in _NEEDED]
    shown = positions(table.header, ["readable"])  # older results lack it
    for line, cells in table.rows:
        try:
            student, card, part, seed, response, status, points, key, values, counts = [
                cells[i] for i in places
            ]
            outcome = _outcome(status, float(points) if points else None)
        except (IndexError, ValueError):
            raise InputError(f"{path}:{line}: this is not a row of results.") from None
        question, readable = question_name(card, part), "".join(cells[at] for at in shown)
        mark = _Mark(student, question, response, outcome, key, readable)
        yield _Row(mark, counts.lower() == "true", seed, values)


def _mark(new: Result) -> _Mark:
    cause = new.feedback if new.status == "error" else ""
    if new.by_hand:
        cause = "It was marked by hand."
    if new.out_of == 0:
        cause = "The question no longer counts."
    outcome = _outcome(new.status, new.points)
    return _Mark(
        new.student, new.question, new.response, outcome, new.expected, new.readable, cause
    )


def _outcome(status: str, points: float | None) -> str:
    return status if points is None else f"{status} ({points_text(points)})"


def _why(old: _Mark, new: _Mark) -> str:
    if tidied(old.response) != tidied(new.response):
        return f"The response was '{tidied(old.response[:40])}'."
    if new.cause:
        return new.cause
    if old.outcome == "error":
        return "It can now be graded."
    if tidied(old.expected) != tidied(new.expected):
        was, now = (tidied((each.readable or each.expected)[:80]) for each in (old, new))
        return f"The key was {was}, and is now {now}."
    if old.outcome.split()[0] == new.outcome.split()[0]:
        return "Its points have changed."
    return "The key is the same: a marking rule, a decision or an earlier part has changed."
