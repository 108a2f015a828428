"""Marks given by hand, in a JSON Lines file that is only ever added to. Later lines win."""

import os
from pathlib import Path

from msgspec import DecodeError, Struct, json

from trainer.classroom.question import part_of
from trainer.classroom.result import Result
from trainer.deck.model.card import Card
from trainer.errors import InputError
from trainer.marking.cards.text import canonical, tidied

VERSION = 1
Subject = tuple[str, str | None, tuple[tuple[str, str], ...], str, str]
"""What a decision is about. Answers with the same subject share it."""


class Decision(Struct, kw_only=True):
    version: int
    card: str
    part: str | None = None
    values: dict[str, str] = {}
    expected: str = ""
    response: str
    score: float | None
    """None takes a decision back."""
    comment: str = ""


def subject(card: Card, each: Result | Decision) -> Subject:
    """Prose is matched loosely, and outlasts edits to its key. Maths does neither."""
    prose = part_of(card, each.part).traits.prose
    response = canonical(each.response) if prose else tidied(each.response)
    values = tuple(sorted(each.values.items()))
    return card.name, each.part, values, "" if prose else each.expected, response


class Decisions:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._read = _read(path) if path and path.exists() else []
        self._by_card: dict[str, dict[Subject, Decision]] = {}

    def find(self, card: Card, result: Result) -> Decision | None:
        decision = self._about(card).get(subject(card, result))
        return decision if decision and decision.score is not None else None

    def apply(self, card: Card, result: Result) -> None:
        """Settle a `review` result if it has been decided."""
        decision = self.find(card, result) if self._read else None
        if decision and (score := decision.score) is not None:
            result.status = "correct" if score == 1 else "partial" if score else "incorrect"
            result.score = score
            result.points = round(score * part_of(card, result.part).points, 9)
            result.feedback = decision.comment or "Marked by hand."
            result.by_hand, result.suggestion = True, None

    def record(self, card: Card, result: Result, score: float | None, comment: str = "") -> None:
        """It is on the disk when this returns."""
        assert self.path
        decision = Decision(
            version=VERSION,
            card=card.name,
            part=result.part,
            values=result.values,
            expected="" if part_of(card, result.part).traits.prose else result.expected,
            response=result.response,
            score=score,
            comment=comment,
        )
        try:
            _append(self.path, json.encode(decision) + b"\n")
        except OSError as error:
            raise InputError(f"{self.path}: {error.strerror}. The mark was not saved.") from None
        self._about(card)[subject(card, decision)] = decision

    def _about(self, card: Card) -> dict[Subject, Decision]:
        if card.name not in self._by_card:
            own = (each for each in self._read if each.card in (card.name, *card.was))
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
    decisions = []
    for at, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        if not line.strip():
            continue
        try:
            decision = json.decode(line, type=Decision)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"{path}:{at}: {error}. Mend or delete this line.") from None
        if decision.version > VERSION:
            raise InputError(f"{path}:{at}: a newer trainer wrote this. Upgrade to read it.")
        if not 0 <= (decision.score or 0) <= 1:
            raise InputError(f"{path}:{at}: a score runs from 0 to 1.")
        decisions.append(decision)
    return decisions
