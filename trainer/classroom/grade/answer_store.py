"""Answers and their results in a temporary database, so that a file may outgrow memory.

The rule for repeats lives here: of a student's answers to one question, the last that is not blank
counts, among those that the reader has not set aside.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import json

from trainer.classroom.intake.answers import AnswerRow
from trainer.classroom.result import Result

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE answers (
    line, student COLLATE NOCASE, card, part, seed, response, converted, absent, fault,
    set_aside, rank, drawn,
    filled AS (trim(response, char(9, 10, 13, 32, 160)) != '')
);
CREATE TABLE counted (n INTEGER PRIMARY KEY, first, copies);
CREATE TABLE results (student COLLATE NOCASE, body);
CREATE INDEX results_by_student ON results (student);
"""
# The answer that counts has the highest rank, and then the highest rowid: one number holds both.
# `turn` counts back from it, and pairs the parts of one attempt. A row that is set aside is an
# attempt of its own.
_SORTING = """
INSERT INTO counted
SELECT coalesce(max(rank << 32 | rowid) FILTER (WHERE filled), max(rank << 32 | rowid))
    & 0xFFFFFFFF, min(line), count(*)
FROM answers WHERE NOT absent AND NOT set_aside GROUP BY student, card, part ORDER BY 1;
CREATE TABLE parts AS
SELECT rowid AS n, student, card, seed, part, response, line * set_aside AS apart,
    row_number() OVER (
        PARTITION BY student, card, seed, part, line * set_aside ORDER BY rank DESC, rowid DESC
    ) AS turn
FROM answers WHERE part != '' AND fault = '' AND filled;
CREATE INDEX parts_by_row ON parts (n);
CREATE INDEX parts_by_turn ON parts (student COLLATE NOCASE, card, seed, part, apart, turn);
"""
_EARLIER = """
SELECT other.response FROM parts AS own CROSS JOIN parts AS other
WHERE own.n = ? AND other.student = own.student COLLATE NOCASE AND other.card = own.card
    AND other.seed = own.seed AND other.part = ? AND other.apart = own.apart
    AND other.turn <= own.turn
ORDER BY other.turn DESC LIMIT 1
"""
_REPEATS = """
SELECT student, count(*), max(line), first, card
FROM counted CROSS JOIN answers ON answers.rowid = n
WHERE copies > 1 AND student != '' GROUP BY student ORDER BY 3
"""


class Repeat(NamedTuple):
    student: str
    questions: int
    line: int
    first: int
    card: str


class AnswerStore:
    def __init__(self, answers: Iterable[AnswerRow]) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        slots = ",".join("?" * len(AnswerRow._fields))
        added = self._db.executemany(f"INSERT INTO answers VALUES ({slots})", answers)
        self.count = max(0, added.rowcount)
        self._db.executescript(_SORTING)

    def answers(self) -> Iterator[tuple[int, bool, AnswerRow]]:
        """In the file's order: each one's place, whether it counts, and the answer."""
        query = """SELECT answers.rowid, n, answers.*
            FROM answers LEFT JOIN counted ON n = answers.rowid ORDER BY 1"""
        for row in self._db.execute(query):
            yield row[0], row[1] is not None, AnswerRow._make(row[2:-1])

    def earlier(self, place: int, parts: Iterable[str]) -> dict[str, str]:
        """The same student's responses to these parts of the same variant, wherever they stand."""
        return {id: text for id in parts for [text] in self._db.execute(_EARLIER, (place, id))}

    def repeats(self) -> Iterator[Repeat]:
        return map(Repeat._make, self._db.execute(_REPEATS))

    def students(self) -> Iterator[str]:
        """Those who handed something in, in the file's order."""
        query = """SELECT student FROM answers WHERE NOT absent AND NOT set_aside AND student != ''
            GROUP BY student ORDER BY min(rowid)"""
        return (student for [student] in self._db.execute(query))

    def keep(self, results: Iterable[Result]) -> None:
        counted = ((each.student, json.encode(each)) for each in results if each.counts)
        self._db.executemany("INSERT INTO results VALUES (?, ?)", counted)

    def results_of(self, student: str) -> list[Result]:
        """Those that were kept and count."""
        found = self._db.execute("SELECT body FROM results WHERE student = ?", [student])
        return [json.decode(body, type=Result) for [body] in found]
