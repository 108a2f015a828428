"""Marks given by hand, in a JSON Lines file that is only ever added to.

A decision is about one student's answer, a whole question, or everyone who gave a response. The
first of those that has a score gives it. Of two lines about the same thing, the later wins.
"""

import os
from codecs import BOM_UTF8
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from trainer.classroom.result import Outcome, Result
from trainer.classroom.versioned import read_versioned
from trainer.deck.model.card import Card
from trainer.errors import InputError
from trainer.marking.cards.text import canonical, tidied

VERSION = 2
Scope = Literal["student", "response", "question"]
PRECEDENCE: tuple[Scope, ...] = ("student", "question", "response")
_WHOLE_SCORES: dict[float, Outcome] = {1: "correct", 0: "incorrect"}


class Decision(Struct, kw_only=True, omit_defaults=True):
    version: int
    card: str
    part: str | None = None
    student: str | None = None
    """None for everyone who gave the response."""
    values: dict[str, str] = {}
    expected: str = ""
    response: str | None
    """None for the whole question."""
    score: float | None
    """None leaves the score to another decision, or to the marker."""
    comment: str = ""
    dropped: bool = False
    """Whether the question is taken out of the total."""

    def __post_init__(self) -> None:
        if not 0 <= (self.score or 0) <= 1:
            raise ValueError("a score runs from 0 to 1")


class Subject(NamedTuple):
    """What a decision on one card is about. Answers with the same subject share it."""

    part: str | None
    response: str | None = None
    values: tuple[tuple[str, str], ...] = ()
    expected: str = ""
    student: str | None = None


def undecided(card: Card, result: Result, scope: Scope) -> Decision:
    """A decision about this result that says nothing yet."""
    decision = Decision(
        version=VERSION, card=card.name, part=result.part, response=None, score=None
    )
    if scope != "question":
        traits = card.part(result.part).traits
        by_text = traits.has_choices and result.read_as  # a label differs from sheet to sheet
        decision.response = by_text or result.response
        decision.values, decision.expected = result.values, "" if traits.prose else result.expected
    if scope == "student":
        decision.student = result.student
    return decision


def subject(card: Card, decision: Decision) -> Subject:
    """Prose is matched loosely, and outlasts edits to its key. Maths does neither."""
    if decision.response is None:
        return Subject(decision.part)
    if card.part(decision.part).traits.prose:
        response, expected = canonical(decision.response), ""
    else:
        lines = filter(None, map(tidied, decision.response.splitlines()))
        response, expected = "\n".join(lines), decision.expected
    values = tuple(sorted(decision.values.items()))
    student = decision.student and decision.student.casefold()
    return Subject(decision.part, response, values, expected, student)


class Decisions:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._read = _read(path) if path and path.exists() else []
        self._by_card: dict[str, dict[Subject, Decision]] = {}

    def __bool__(self) -> bool:
        return bool(self._read) or any(self._by_card.values())

    def find(self, card: Card, result: Result, scope: Scope) -> Decision:
        """What stands about this result at this scope, which may be nothing."""
        blank = undecided(card, result, scope)
        return self._about(card).get(subject(card, blank), blank)

    def on_question(self, card: Card, part: str | None) -> Decision | None:
        return self._about(card).get(Subject(part or None))

    def apply(self, card: Card, result: Result) -> None:
        """Give the result the score and the comments that have been decided for it."""
        if not self._about(card):
            return
        found = [self.find(card, result, scope) for scope in PRECEDENCE]
        score = next((each.score for each in found if each.score is not None), None)
        comment = " ".join(each.comment for each in reversed(found) if each.comment)
        if score is not None:
            result.out_of = card.part(result.part).points
            result.status = _WHOLE_SCORES.get(score, "partial")
            result.score, result.points = score, round(score * result.out_of, 9)
            result.feedback = comment or "Marked by hand."
            result.by_hand, result.suggestion, result.proved = True, None, False
            if score == 1:
                result.mistake = None
        elif comment:
            result.feedback = f"{result.feedback} {comment}".strip()
        if any(each.dropped for each in found):
            result.points = result.out_of = 0.0
            result.feedback = f"This question was dropped. {comment}".strip()

    def record(self, card: Card, decisions: list[Decision]) -> None:
        """They are on the disk, all or none, when this returns."""
        assert self.path
        current = [replace(each, version=VERSION, card=card.name) for each in decisions]
        try:
            _append(self.path, json.Encoder().encode_lines(current))
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}. The mark was not saved.") from None
        self._about(card).update({subject(card, each): each for each in current})

    def _about(self, card: Card) -> dict[Subject, Decision]:
        if card.name not in self._by_card:
            names, parts = (card.name, *card.was), {part.id for part in card.parts} or {""}
            own = (each for each in self._read if each.card in names and (each.part or "") in parts)
            self._by_card[card.name] = {subject(card, each): each for each in own}
        return self._by_card[card.name]


def _append(path: Path, line: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read() != b"\n":  # An editor may leave the last line unended.
                line = b"\n" + line
        if file.write(line) != len(line):
            file.truncate(size)
            raise OSError(0, "The disk is full")
        os.fsync(file.fileno())


def _read(path: Path) -> list[Decision]:
    lines = enumerate(path.read_bytes().removeprefix(BOM_UTF8).splitlines(), 1)
    return [
        read_versioned(line, Decision, VERSION, f"{path}:{at}", "Mend or delete this line.")
        for at, line in lines
        if line.strip()
    ]
