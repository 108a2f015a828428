"""Whose marks differ from an earlier grading, and why."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from trainer.classroom.intake.table import read_table
from trainer.classroom.result import Result, figure
from trainer.errors import InputError
from trainer.marking.text import tidied

_NEEDED = ("student", "card", "part", "response", "status", "points", "expected", "counts")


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
    response: str
    outcome: str
    expected: str


class Changes:
    """Compares the answers that count with earlier results, in any format but the table."""

    def __init__(self, path: Path) -> None:
        table = read_table(path, str(path), "utf-8-sig")
        if lacking := [name for name in _NEEDED if name not in table.header]:
            raise InputError(
                f"{path}: these are not results of `trainer grade`: no '{lacking[0]}'."
            )
        places = [table.header.index(name) for name in _NEEDED]
        self._found: list[Change] = []
        self._old: dict[tuple[str, str], _Mark] = {}
        for line, cells in table.rows:
            try:
                student, card, part, response, status, points, key, counts = (
                    cells[at] for at in places
                )
                outcome = _outcome(status, float(points) if points else None)
            except (IndexError, ValueError):
                raise InputError(f"{path}:{line}: this is not a row of results.") from None
            if counts.lower() == "true":
                question = f"{card}:{part}" if part else card
                self._old[student, question] = _Mark(response, outcome, key)

    def compare(self, results: Iterable[Result]) -> None:
        for new in results:
            if new.counts:
                old = self._old.pop((new.student, new.question), _Mark("", "missing", ""))
                if old.outcome != (now := _outcome(new.status, new.points)):
                    self._found.append(
                        Change(
                            new.student,
                            new.question,
                            new.response,
                            old.outcome,
                            now,
                            _why(old, new),
                        )
                    )

    def all(self) -> list[Change]:
        """Once every result has been compared."""
        return self._found + [
            Change(*which, old.response, old.outcome, "missing", "It is no longer in the file.")
            for which, old in self._old.items()
        ]


def _outcome(status: str, points: float | None) -> str:
    return status if points is None else f"{status} ({figure(points)})"


def _why(old: _Mark, new: Result) -> str:
    if old.outcome == "missing":
        return "It is a new answer."
    if tidied(old.response) != tidied(new.response):
        return f"The response was '{tidied(old.response[:40])}'."
    if new.by_hand:
        return "It was marked by hand."
    if new.status == "error":
        return new.feedback
    if old.outcome == "error":
        return "It can now be graded."
    if tidied(old.expected) != tidied(new.expected):
        return f"The key was {tidied(old.expected[:80])}, and is now {tidied(new.expected[:80])}."
    if old.outcome.startswith(new.status):
        return "Its points have changed."
    return f"It is marked differently under the same key. {new.feedback}".strip()
