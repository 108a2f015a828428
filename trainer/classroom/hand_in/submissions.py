"""Checking answer files against their assignment, and choosing one for each student."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.assignment import Assignment, Hand
from trainer.classroom.hand_in.answer_file import MAX_BYTES, AnswerFile, read_answers
from trainer.classroom.hand_in.downloads import Download
from trainer.classroom.intake.attendance import Attendance
from trainer.classroom.intake.identity import name_words
from trainer.classroom.intake.sites import SITES
from trainer.classroom.question import Question, Questions
from trainer.deck.variants.paper import picked_labels
from trainer.errors import InputError
from trainer.system.archives import Member

_DOWNLOADS = [re.compile(f"(?:.*/)?(?:{site.download})") for site in SITES if site.download]


class _Submission(NamedTuple):
    file: str
    answers: AnswerFile
    hand: Hand
    """What the sheet that it was saved from showed."""
    late: bool
    """Whether the course site says so."""


class Submissions:
    """Iterate once, which fills `attendance`. `older` admits files from sheets since replaced."""

    def __init__(
        self, download: Download, questions: Questions, assignment: Assignment, older: bool
    ) -> None:
        self.attendance = Attendance()
        self.unseen: list[Question] = []
        self._download, self._questions = download, questions
        self._assignment, self._older = assignment, older
        self._numbers = {question.number for question in questions.all}
        self._chosen: dict[str, _Submission] = {}

    def where(self, line: int, student: str) -> str:
        return self._chosen[student].file

    def __iter__(self) -> Iterator[AnswerRow]:
        troubled: set[str] = set()
        copies: dict[str, list[_Submission]] = {}
        for member in self._download.files:
            concerned, late = self._sender(member.path)
            try:
                submission = self._checked(member, concerned, late)
            except InputError as error:
                self.attendance.notes.append(f"{error} It was not graded.")
                self.attendance.refused += 1
                troubled |= concerned
            else:
                copies.setdefault(submission.answers.student, []).append(submission)
        self.attendance.held |= troubled - copies.keys()
        for student in filter(copies.__contains__, self._assignment.dealt):
            chosen = self._chosen[student] = self._latest(copies[student])
            if chosen.late:
                self.attendance.late[student] = "marked late by the course site"
            self.attendance.handed_in(student, chosen.answers.saved, self._assignment.due)
            yield from self._rows(chosen)

    def _sender(self, path: str) -> tuple[set[str], bool]:
        """Who the course site says uploaded a file, if it says, and whether that was late."""
        for pattern in _DOWNLOADS:
            if found := pattern.fullmatch(path[-500:]):
                senders = self._by_letters.get("".join(name_words(found["name"])), ())
                return set(senders), bool(found.groupdict().get("late"))
        return set(), False

    def _checked(self, member: Member, concerned: set[str], late: bool) -> _Submission:
        """`concerned` starts as the file's sender, and gains the student whom it names."""
        assignment, file = self._assignment, member.name
        answers = read_answers(member.read(MAX_BYTES), file)
        student = answers.student
        if answers.assignment != assignment.id:
            raise InputError(f"{file}: this answers another assignment, '{answers.title[:80]}'.")
        if student not in assignment.dealt:
            raise InputError(f"{file}: this names '{student[:80]}', who was given no sheet.")
        senders = sorted(concerned)
        concerned.add(student)
        if senders and student not in senders:
            raise InputError(
                f"{file}: {' or '.join(senders[:4])} handed this in, but it was saved from the"
                f" sheet of {student}. If that is as it should be, rename the file."
            )
        hand = assignment.dealt[student]
        if answers.sheet != assignment.sheets.get(student):
            if answers.sheet not in assignment.replaced.get(student, {}):
                raise InputError(f"{file}: this was not saved from any sheet of {student}.")
            if not self._older:
                raise InputError(
                    f"{file}: this answers an older sheet of {student}, whose questions have since"
                    " changed. --older-sheets grades it against today's keys."
                )
            hand = assignment.replaced[student][answers.sheet]
        if strays := sorted(answers.responses.keys() - self._numbers):
            raise InputError(f"{file}: this answers '{strays[0][:20]}', which is no question now.")
        return _Submission(file, answers, hand, late)

    def _latest(self, copies: list[_Submission]) -> _Submission:
        """Of copies with the last answers, the first: saving again does not make work late."""
        copies = sorted(copies, key=lambda each: (each.answers.saved, each.late))
        last = copies[-1].answers
        latest = next(each for each in copies if _has_same_work(each.answers, last))
        for other in (each for each in copies if each is not latest):
            note = f"{other.file}: this is a duplicate. {latest.file}"
            if _has_same_work(other.answers, last):
                note += " has the same answers."
            elif other.answers.saved < last.saved:
                note += " has the answers saved last, and counts."
            else:
                note += " has other answers and the same time, so the total waits. Delete one."
                self.attendance.held.add(latest.answers.student)
            self.attendance.notes.append(note)
        return latest

    def _rows(self, submission: _Submission) -> Iterator[AnswerRow]:
        names = (card.name for card in self._questions.assigned)
        hand = dict(zip(names, submission.hand, strict=True))
        for question in self._questions.all:
            if dealt := hand[question.card]:
                response = submission.answers.responses.get(question.number, "")
                choices, labels = dealt.choices.get(question.part, {}), picked_labels(response)
                if labels <= choices.keys():
                    response = "\n".join(choices[label] for label in sorted(labels))
                student = submission.answers.student
                yield AnswerRow(0, student, question.card, question.part, "", response)

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        """Sites run a name's words together, with either the first or the last name in front."""
        index: dict[str, list[str]] = {}
        for student in self._assignment.roster.students:
            words = name_words(student.name)
            turns = {"".join(words[at:] + words[:at]) for at in range(len(words))}
            for letters in turns:
                index.setdefault(letters, []).append(student.id)
        return index


def _has_same_work(one: AnswerFile, other: AnswerFile) -> bool:
    return (one.sheet, one.responses) == (other.sheet, other.responses)
