"""Marking by hand, apart from its screen: what there is to look at, and what each key decides."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from trainer.classroom.grade.cases import MarkingCase, cases_of
from trainer.classroom.grade.decisions import Decision, Decisions, Scope
from trainer.classroom.grade.grading import Grading
from trainer.classroom.intake.identity import name_words
from trainer.classroom.intake.roster import Student
from trainer.classroom.question import Question
from trainer.classroom.result import Result, points_text
from trainer.deck.model.card import Card
from trainer.errors import InputError

_POINTS = re.compile(r"(\d{1,6}/[1-9]\d{0,6}|\d{1,6}\.?\d{0,9}|\.\d{1,9})(%?)")  # 2/3, 1.5, 75%


@dataclass
class Pile:
    """Cases to go through: those of one question, or the answers of one student."""

    title: str
    cases: list[MarkingCase]
    student: str = ""
    keywords: str = ""
    """What else it can be found by."""


class Target(NamedTuple):
    """Whom a mark or a comment is for."""

    case: MarkingCase
    result: Result
    """The student's own, or any of the case's."""
    scope: Scope


class HandMarking:
    def __init__(self, grading: Grading, results: Iterable[Result], decisions: Decisions) -> None:
        self.decisions, self._grading = decisions, grading
        self._results: dict[str, list[Result]] = {}
        for result in results:
            if result.counts and grading.can_be_decided(result):
                self._results.setdefault(result.question, []).append(result)
        for question in grading.unseen:
            self._results.setdefault(question.name, [_stand_in(question)])
        self.questions = []
        for question in grading.questions:
            card = grading.cards[question.card]
            if cases := cases_of(question, card, self._results.get(question.name, ())):
                wording = card.part(question.part).question
                title = f"Question {question.number} · {question.name}"
                self.questions.append(Pile(title, cases, keywords=f"q{question.number} {wording}"))
        doubtful = (
            Pile(pile.title, [case for case in pile.cases if case.needs_a_person])
            for pile in self.questions
        )
        self.waiting = [pile for pile in doubtful if pile.cases]
        self.students = self._by_student()
        self._open = {case for pile in self.waiting for case in pile.cases if self._waits(case)}
        self._history: list[tuple[Card, list[Decision], list[MarkingCase]]] = []

    @property
    def progress(self) -> tuple[int, int]:
        """How many of the cases that need a person are marked, and how many there are."""
        total = sum(len(pile.cases) for pile in self.waiting)
        return total - len(self._open), total

    def is_open(self, case: MarkingCase) -> bool:
        return case in self._open

    def find(self, text: str) -> list[Pile]:
        """The questions and students that have every word, with the closest matches first."""
        wanted, found = name_words(text), []
        for pile in (*self.questions, *self.students):
            title, others = name_words(pile.title), name_words(pile.keywords)
            everything = " ".join(title + others)
            if all(word in everything for word in wanted):
                whole_words = [sum(word in own for word in wanted) for own in (title, others)]
                found.append((whole_words, pile))
        return [pile for _, pile in sorted(found, key=lambda each: each[0], reverse=True)]

    def marked(self, case: MarkingCase, result: Result) -> Result:
        """The result as the next grading will give it."""
        self.decisions.apply(case.card, result := copy(result))
        return result

    def standing(self, target: Target) -> Decision:
        return self.decisions.find(target.case.card, target.result, target.scope)

    def give(self, target: Target, score: float | None) -> None:
        """None takes the mark back. A mark for many replaces any given to one of them alone."""
        case, decisions = target.case, self.decisions
        whole = decisions.find(case.card, target.result, "question")
        if target.scope == "response" and score is not None and whole.score is not None:
            raise InputError("This whole question has one mark. Press G to take that back first.")
        changes = [(self.standing(target), score)]
        if target.scope != "student" and score is not None:
            everyone = self._results[case.question.name]
            covered = everyone if target.scope == "question" else case.results
            own = (decisions.find(case.card, result, "student") for result in covered)
            changes += [(decision, None) for decision in own if decision.score is not None]
        self._record(target, [(old, replace(old, score=new)) for old, new in changes])

    def comment(self, target: Target, words: str) -> None:
        old = self.standing(target)
        self._record(target, [(old, replace(old, comment=words))])

    def toggle_dropped(self, target: Target) -> bool:
        """Drop the question or bring it back, and say whether it is now dropped."""
        target = target._replace(scope="question")
        old = self.standing(target)
        if not old.dropped and self._grading.is_in_a_pick(target.case.card.name):
            raise InputError(
                "Only some students were given this question, so dropping it would leave totals"
                " out of different points. Press G to give them the points instead."
            )
        self._record(target, [(old, replace(old, dropped=not old.dropped))])
        return not old.dropped

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def undo(self) -> None:
        card, earlier, cases = self._history[-1]
        self.decisions.record(card, earlier)
        self._history.pop()
        self._refresh(cases)

    def _record(self, target: Target, changes: list[tuple[Decision, Decision]]) -> None:
        case = target.case
        self.decisions.record(case.card, [new for _, new in changes])
        cases = [case]
        if target.scope == "question":
            everything = (each for pile in self.waiting for each in pile.cases)
            cases = [each for each in everything if each.question == case.question]
        self._history.append((case.card, [old for old, _ in changes], cases))
        self._refresh(cases)

    def _refresh(self, cases: list[MarkingCase]) -> None:
        for case in cases:
            if self._waits(case):
                self._open.add(case)
            else:
                self._open.discard(case)

    def _waits(self, case: MarkingCase) -> bool:
        return case.needs_a_person and any(self.marked(case, each).waits for each in case.results)

    def _by_student(self) -> list[Pile]:
        roster = self._grading.roster
        known = {student.id: student for student in roster.students} if roster else {}
        piles: dict[str, Pile] = {}
        for case in (case for pile in self.questions for case in pile.cases):
            for id in filter(None, case.students):
                if id.casefold() not in piles:
                    student = known.get(id, Student(id, "", {}))
                    title = f"{student.name} · {id}" if student.has_name else id
                    piles[id.casefold()] = Pile(title, [], id, " ".join(student.cells.values()))
                piles[id.casefold()].cases.append(case)
        return sorted(piles.values(), key=lambda pile: pile.title.casefold())


def _stand_in(question: Question) -> Result:
    """Nobody's result, so that a question which the file lacks can be found, and dropped."""
    why = "No column or row of the file holds this question."
    return Result("", question.card, question.part or None, 0, "", "error", feedback=why)


def score_for(typed: str, out_of: float) -> float:
    """From points, as in `1.5`, or a share of them, as in `75%`."""
    found = _POINTS.fullmatch("".join(typed.split()).replace(",", "."))
    whole = 100 if found and found[2] else out_of
    if not found or not whole or Fraction(found[1]) > whole:
        raise InputError(f"Type points from 0 to {points_text(out_of)}, or a share such as 75%.")
    return float(Fraction(found[1])) / whole
