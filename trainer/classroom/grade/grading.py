"""A file of answers to results, in the file's order, whatever the number of workers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from itertools import chain, islice, takewhile

from msgspec import json

from trainer.classroom.assignment import Assignment
from trainer.classroom.grade.answer_store import AnswerStore
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.mark_chunk import Task, grade_chunk
from trainer.classroom.intake.answers import AnswerRow, Answers
from trainer.classroom.intake.roster import Roster
from trainer.classroom.intake.table import Table
from trainer.classroom.question import Question, Questions, numbered
from trainer.classroom.result import Result
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, in_order

CHUNK = 250
MAX_NAMED = 20
_RESULTS = json.Decoder(list[Result])


class Grading:
    """Making one reads the whole table, so an unusable file is refused before any output."""

    def __init__(
        self,
        table: Table,
        catalogue: Catalogue,
        assignment: Assignment | None,
        roster: Roster | None,
        columns: Mapping[str, str],
    ) -> None:
        self.name, self.assignment = table.name, assignment
        self.roster = roster
        if assignment:
            self.roster = roster.known_to(assignment.roster) if roster else assignment.roster
        self._questions = Questions(catalogue, assignment.cards if assignment else ())
        self.cards = self._questions.used
        self._places = {card.name: at for at, card in enumerate(self._questions.assigned)}
        self._answers = Answers(table, self._questions, self.roster, columns)
        self.store = AnswerStore(self._answers)
        self.unseen = self._answers.unseen
        self.notes = table.notes + [
            f"{self.name}: no column holds question {each.number}, {each.name}. No total is final."
            for each in self.unseen
        ]
        self.statuses: Counter[str] = Counter()

    @property
    def questions(self) -> list[Question]:
        """The assignment's, or else those of every card that was answered."""
        return numbered(self._questions.assigned or self.cards.values())

    def results(self, workers: Workers, decisions: Decisions) -> Iterator[list[Result]]:
        def submit(tasks: list[Task]) -> Future[bytes]:
            cards = [self.cards[name] for name in {task.card for task in tasks if not task.fault}]
            seconds = SECONDS + len(tasks) // 50  # room for a whole chunk of slow algebra
            return workers.submit(grade_chunk, cards, json.encode(tasks), seconds=seconds)

        def lost(task: Task, error: OverrunError) -> bytes:
            return json.encode([task.unmarked(task.fault or f"Not marked: {error}.")])

        tasks = (self._task(*each) for each in self.store.answers())
        chunks = in_order(chunked(tasks, min(CHUNK, self.store.count // 8 + 8)), submit, lost)
        stream = chain.from_iterable(map(_RESULTS.decode, chunks))
        while results := list(islice(stream, CHUNK)):
            for result in results:
                if result.status == "review":
                    decisions.apply(self.cards[result.card], result)
            self.statuses.update([result.status for result in results])
            yield results

    def _task(self, place: int, counts: bool, answer: AnswerRow) -> Task:
        line, student, name, part, seed, response, converted, _, fault = answer
        number = int(seed) if seed else None
        task = Task(
            line, student, name, part or None, number, response, bool(converted), counts, fault
        )
        if fault:
            return task
        card = self.cards[name]
        if self.assignment and (hand := self.assignment.dealt.get(student)):
            dealt = hand[self._places[name]]
            task.seed, task.values = dealt.seed, dealt.values
            task.choices = dealt.choices.get(part, {})
        elif card.generator and not seed:
            task.fault = (
                f"{student} is not in the assignment, so their numbers for {name} are unknown."
                if self.assignment
                else f"{name} draws new numbers for each seed, and this row has no seed."
            )
        if part:
            before = takewhile(lambda each: each.id != part, card.parts)
            followed = (each.id for each in before if str(each.answer).strip() in card.vars)
            task.earlier = self.store.earlier(place, followed)
        return task

    def attendance(self) -> Iterator[str]:
        """Notes on who answered twice, who is unknown and who is missing."""
        repeats = self.store.repeats()
        for student, count, line, first, card in islice(repeats, MAX_NAMED):
            what = card if count == 1 else f"{count} questions"
            yield (
                f"{self.name}:{line}: {student} answered {what} more than once, first on line"
                f" {first}. The last answer that is not blank counts."
            )
        if more := sum(1 for _ in repeats):
            yield f"{self.name}: {more:,} more students answered more than once."
        for student, line in self._answers.strangers.items():
            yield f"{self.name}:{line}: unknown student: {student} is not on the roster."
        if self.roster:
            present = set(self.store.students())
            if missing := [each.id for each in self.roster.students if each.id not in present]:
                yield f"{self.name}: missing, with no answers: {', '.join(missing)}."
