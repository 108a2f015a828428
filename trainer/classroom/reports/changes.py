"""Whose marks differ from an earlier grading, and why. Both wait in a temporary database."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError, convert, json

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.intake.table import read_table
from trainer.classroom.result import Outcome, Result, points_text, question_name
from trainer.errors import InputError
from trainer.marking.cards.text import tidied

_NEEDED = ("student", "card", "part", "seed", "response", "status", "points", "expected", "values")
_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE old (student COLLATE NOCASE, question, outcome, result, counts, seed, drawn);
CREATE TABLE new (student COLLATE NOCASE, question, outcome, result);
CREATE INDEX old_answers ON old (student, question, seed);
CREATE INDEX new_answers ON new (student, question);
"""
_DRAWN = "SELECT drawn FROM old WHERE student = ? AND question = ? AND seed = ? AND drawn != ''"
# NOT INDEXED keeps the changes in the order of the files.
_COMPARING = """
DELETE FROM old WHERE NOT counts;
CREATE TABLE changes AS
SELECT new.student AS student, old.result AS was, new.result AS now
FROM new NOT INDEXED LEFT JOIN old USING (student, question)
WHERE old.outcome IS NOT new.outcome
UNION ALL
SELECT old.student, old.result, NULL
FROM old NOT INDEXED LEFT JOIN new USING (student, question) WHERE new.result IS NULL;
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


class Changes:
    """Compares the answers that count with earlier results, in any format but the table.

    `keep` every new result, then `compare`, then iterate.
    """

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        old = ((*_columns(each), each.counts, seed, drawn) for each, seed, drawn in _read(path))
        self._db.executemany("INSERT INTO old VALUES (?,?,?,?,?,?,?)", old)
        self.count = self.students = 0

    def drawn_before(self, row: AnswerRow) -> str:
        question = question_name(row.card, row.part)
        found = self._db.execute(_DRAWN, (row.student, question, row.seed)).fetchone()
        return str(found[0]) if found else ""

    def keep(self, results: Iterable[Result]) -> None:
        new = (_columns(each) for each in results if each.counts)
        self._db.executemany("INSERT INTO new VALUES (?,?,?,?)", new)

    def compare(self) -> None:
        self._db.executescript(_COMPARING)
        query = "SELECT count(*), count(DISTINCT student) FROM changes"
        self.count, self.students = self._db.execute(query).fetchone()

    def __iter__(self) -> Iterator[Change]:
        for pair in self._db.execute("SELECT was, now FROM changes"):
            old, new = (each and json.decode(each, type=Result) for each in pair)
            last, why = new or old, _why(old, new)
            yield Change(
                last.student, last.question, last.response, _outcome(old), _outcome(new), why
            )


def _read(path: Path) -> Iterator[tuple[Result, str, str]]:
    """Each result, as far as it is compared, with its seed and its values as they were written."""
    table = read_table(path, str(path))
    if lacking := [name for name in (*_NEEDED, "counts") if name not in table.header]:
        raise InputError(f"{path}: these are not results of `trainer grade`: no '{lacking[0]}'.")
    for line, cells in table.rows:
        row = dict(zip(table.header, map(str, cells), strict=False))
        try:
            answer = row["student"], row["card"], row["part"], None, row["response"]
            result = Result(*answer, convert(row["status"], Outcome), expected=row["expected"])
            result.points = float(row["points"]) if row["points"] else None
        except (KeyError, ValueError, ValidationError):
            raise InputError(f"{path}:{line}: this is not a row of results.") from None
        result.counts = row["counts"].lower() == "true"
        result.readable = row.get("readable", "")  # The first release wrote no such column.
        yield result, row["seed"], row["values"]


def _columns(result: Result) -> tuple[str, str, str, bytes]:
    return result.student, result.question, _outcome(result), json.encode(result)


def _outcome(result: Result | None) -> str:
    if result is None:
        return "missing"
    if result.points is None:
        return result.status
    return f"{result.status} ({points_text(result.points)})"


def _why(old: Result | None, new: Result | None) -> str:
    if new is None:
        return "It is no longer in the file."
    if old is None:
        return "It is a new answer."
    if tidied(old.response) != tidied(new.response):
        return f"The response was '{tidied(old.response[:40])}'."
    if new.out_of == 0:
        return "The question no longer counts."
    if new.by_hand:
        return "It was marked by hand."
    if new.status == "error":
        return new.feedback
    if old.status == "error":
        return "It can now be graded."
    if tidied(old.expected) != tidied(new.expected):
        was, now = (tidied((each.readable or each.expected)[:80]) for each in (old, new))
        return f"The key was {was}, and is now {now}."
    if old.status == new.status:
        return "Its points have changed."
    return "The key is the same: a marking rule, a decision or an earlier part has changed."
