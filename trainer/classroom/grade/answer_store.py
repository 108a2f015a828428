"""Answers and their results in a temporary database, so that a million take little memory.

The rule for repeats lives here: of a student's answers to one question, the last that is not blank
counts, among those that the reader has not ruled out.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import starmap

from msgspec import json
from msgspec.structs import astuple

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.result import Result

_FIELDS = AnswerRow.__struct_fields__
_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE answers (
    line, student COLLATE NOCASE, card, part, seed, response, converted, fault, counts, rank,
    drawn_before, filled AS (trim(response, char(9, 10, 13, 32, 160)) != '')
);
CREATE TABLE results (student COLLATE NOCASE, body);
CREATE INDEX results_by_student ON results (student);
"""
# A later part follows from the earlier part of the same attempt. So `turn` numbers a student's
# answers to a part from the latest back, and a row that was ruled out is an attempt by itself.
_PAIRING_PARTS = """
CREATE TABLE parts AS
SELECT place, student, card, seed, part, response, attempt, row_number() OVER (
    PARTITION BY student, card, seed, part, attempt ORDER BY rank DESC, place DESC
) AS turn
FROM (
    SELECT rowid AS place, CASE WHEN counts THEN 0 ELSE line END AS attempt, * FROM answers
    WHERE part != '' AND fault = '' AND filled
);
CREATE INDEX parts_by_place ON parts (place);
CREATE INDEX parts_by_turn ON parts (student COLLATE NOCASE, card, seed, part, attempt, turn);
"""
_EARLIER = """
SELECT other.response FROM parts AS own CROSS JOIN parts AS other
WHERE own.place = ? AND other.student = own.student COLLATE NOCASE AND other.card = own.card
    AND other.seed = own.seed AND other.part = ? AND other.attempt = own.attempt
    AND other.turn <= own.turn
ORDER BY other.turn DESC LIMIT 1
"""
_SETTLING_REPEATS = """
CREATE TABLE repeats AS
SELECT answers.rowid AS place, answers.student, card, line, first_line, row_number() OVER (
    PARTITION BY answers.student, card, part ORDER BY filled DESC, rank DESC, answers.rowid DESC
) > 1 AS superseded
FROM (
    SELECT student, card, part, min(line) AS first_line FROM answers WHERE counts
    GROUP BY student, card, part HAVING count(*) > 1
) CROSS JOIN answers USING (student, card, part) WHERE counts ORDER BY place;
UPDATE answers SET counts = FALSE WHERE rowid IN (SELECT place FROM repeats WHERE superseded);
"""
_REPEATS = """
SELECT student, count(*), max(line), first_line, card FROM repeats
WHERE NOT superseded AND student != '' GROUP BY student COLLATE NOCASE ORDER BY max(line)
"""
_RESULT = json.Decoder(Result)


class AnswerStore:
    def __init__(self, answers: Iterable[AnswerRow]) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        insert = f"INSERT INTO answers VALUES ({','.join('?' * len(_FIELDS))})"
        self.count = max(0, self._db.executemany(insert, map(astuple, answers)).rowcount)
        self._db.executescript(_PAIRING_PARTS + _SETTLING_REPEATS)

    def answers(self) -> Iterator[tuple[int, AnswerRow]]:
        """In the file's order, each with its place. SQLite gives 0 and 1 for False and True."""
        rows = self._db.execute(f"SELECT {','.join(_FIELDS)} FROM answers ORDER BY rowid")
        return enumerate(starmap(AnswerRow, rows), 1)

    def earlier(self, place: int, parts: Iterable[str]) -> dict[str, str]:
        """The same student's responses to these parts of the same variant, wherever they stand."""
        return {id: text for id in parts for [text] in self._db.execute(_EARLIER, (place, id))}

    def repeats(self) -> Iterator[tuple[str, int, int, int, str]]:
        """Each student who repeated, how many questions, and the last one's two lines and card."""
        return self._db.execute(_REPEATS)

    def students(self) -> Iterator[str]:
        """Those who handed something in, in the file's order."""
        query = """SELECT student FROM answers
            WHERE student != '' AND (counts OR rowid IN (SELECT place FROM repeats))
            GROUP BY student ORDER BY min(rowid)"""
        return (student for [student] in self._db.execute(query))

    def keep(self, results: Iterable[Result]) -> None:
        counted = ((each.student, json.encode(each)) for each in results if each.counts)
        self._db.executemany("INSERT INTO results VALUES (?, ?)", counted)

    def results_of(self, student: str) -> list[Result]:
        """Those that were kept and count."""
        found = self._db.execute("SELECT body FROM results WHERE student = ?", [student])
        return [_RESULT.decode(body) for [body] in found]
