"""A file of answers to results, in the file's order, whatever the number of workers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from trainer.classroom.answer_row import AnswerRow
from trainer.classroom.assignment import Assignment
from trainer.classroom.dealt import Dealt
from trainer.classroom.grade.answer_store import AnswerStore
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.dispatch import CHUNK, FEWEST_CHUNKS, Dispatch
from trainer.classroom.grade.mark_chunk import Task
from trainer.classroom.hand_in.downloads import Download
from trainer.classroom.hand_in.submissions import Submissions
from trainer.classroom.intake.answers import Answers, Guidance
from trainer.classroom.intake.roster import Roster
from trainer.classroom.intake.table import Table
from trainer.classroom.question import Question, Questions, numbered
from trainer.classroom.result import Result
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.errors import InputError
from trainer.system.workers import Workers, chunked

MAX_NAMED = 20
DrawnBefore = Callable[[AnswerRow], str]
"""Gives the values that the answer's seed drew in an earlier grading."""


class Grading:
    """Making one reads every answer, so an unusable file is refused before any output."""

    def __init__(
        self,
        source: Table | Download,
        catalogue: Catalogue,
        assignment: Assignment | None,
        roster: Roster | None,
        guidance: Guidance,
        workers: Workers,
    ) -> None:
        self.name, self.assignment = source.name, assignment
        self.roster = roster
        if assignment:
            self.roster = roster.known_to(assignment.roster) if roster else assignment.roster
        self._questions = Questions(catalogue, assignment.cards if assignment else ())
        self.cards = self._questions.used
        self._places = {card.name: at for at, card in enumerate(self._questions.assigned)}
        self._answers: Answers | Submissions
        if isinstance(source, Table):
            due = assignment.due if assignment else None
            self._answers = Answers(source, self._questions, self.roster, guidance, due)
        elif assignment:
            self._answers = Submissions(source, self._questions, assignment, guidance.older_sheets)
        else:
            raise InputError(
                f"{self.name}: answer files are graded against their assignment."
                " Name its folder with --assignment."
            )
        self.attendance, self.where = self._answers.attendance, self._answers.where
        has_picks = assignment and assignment.picks
        self._dispatch = Dispatch(workers, self.cards)
        self.store = AnswerStore(
            self._starting_early(self._asked() if has_picks else self._answers)
        )
        self.unseen = self._answers.unseen
        self.notes = (source.notes if isinstance(source, Table) else []) + [
            f"{self.name}: no column or row holds question {each.number}, {each.name}. No total is"
            " final unless you drop it."
            for each in self.unseen
        ]
        self.statuses: Counter[str] = Counter()

    @property
    def questions(self) -> list[Question]:
        """The assignment's, or else those of every card that was answered."""
        return numbered(self._questions.assigned or self.cards.values())

    def was_given(self, student: str, card: str) -> bool:
        """False only for a card that was not picked for this student."""
        hand = self.assignment.dealt.get(student) if self.assignment else None
        return not hand or card not in self._places or hand[self._places[card]] is not None

    def is_in_a_pick(self, card: str) -> bool:
        picks = self.assignment.picks if self.assignment else []
        return any(self._places.get(card) in pick.cards for pick in picks)

    def _asked(self) -> Iterator[AnswerRow]:
        """A table has a cell for every question, and a student leaves empty those not set."""
        for row in self._answers:
            if self.was_given(row.student, row.card):
                yield row
            elif row.response.strip():
                self.attendance.held.add(row.student)
                fault = f"{row.card} was not on the sheet of {row.student}, whose total waits."
                yield replace(row, fault=fault, counts=False)

    def _starting_early(self, rows: Iterable[AnswerRow]) -> Iterator[AnswerRow]:
        """A part must wait, since the earlier part that it follows from may stand anywhere."""
        for number, chunk in enumerate(chunked(rows, CHUNK)):
            is_long = number >= FEWEST_CHUNKS
            if is_long and self._dispatch.has_room and not any(row.part for row in chunk):
                self._dispatch.start_early([self._task(0, row, None) for row in chunk])
            yield from chunk

    def results(
        self, decisions: Decisions, drawn_before: DrawnBefore | None = None
    ) -> Iterator[list[Result]]:
        tasks = (self._task(place, row, drawn_before) for place, row in self.store.answers())
        for results in chunked(self._dispatch.results(tasks, self.store.count), CHUNK):
            if decisions or self.attendance.late:
                for result in filter(self.can_be_decided, results):
                    decisions.apply(self.cards[result.card], result)
                for result in results:
                    result.late = result.student in self.attendance.late
            self.statuses.update([result.status for result in results])
            yield results

    def can_be_decided(self, result: Result) -> bool:
        """An error can be, if it is clear whose answer it is, and to what."""
        if result.status != "error":
            return True
        card = self.cards.get(result.card)
        if not (card and result.counts and result.student):
            return False
        return any(question.name == result.question for question in numbered([card]))

    def _task(self, place: int, row: AnswerRow, drawn_before: DrawnBefore | None) -> Task:
        task = Task(row, Dealt(int(row.seed) if row.seed else None))
        if row.fault:
            return task
        card = self.cards[row.card]
        if self.assignment and (hand := self.assignment.dealt.get(row.student)):
            task.dealt = hand[self._places[row.card]] or task.dealt
            row.drawn_before = ""  # Stored values cannot have changed.
        elif row.seed:
            if drawn_before and not row.drawn_before:
                row.drawn_before = drawn_before(row)
        elif card.generator and self.assignment:
            unknown = f"their numbers for {row.card} are unknown"
            row.fault = f"{row.student} is not in the assignment, so {unknown}."
        elif card.generator:
            row.fault = f"{row.card} draws new numbers for each seed, and this row has no seed."
        if row.part:
            before = takewhile(lambda each: each.id != row.part, card.parts)
            followed = (each.id for each in before if str(each.answer).strip() in card.vars)
            task.earlier = self.store.earlier(place, followed)
        return task

    def remarks(self) -> Iterator[str]:
        """Notes on who answered twice, whose work is in doubt, who is late and who is missing."""
        repeats = self.store.repeats()
        for student, count, line, first, card in islice(repeats, MAX_NAMED):
            what = card if count == 1 else f"{count} questions"
            before = f", first on line {first}" if first < line else ""
            yield (
                f"{self.name}:{line}: {student} answered {what} more than once{before}."
                " The latest answer that is not blank counts."
            )
        if more := sum(1 for _ in repeats):
            yield f"{self.name}: {more:,} more students answered more than once."
        yield from self.attendance.notes
        if held := sorted(self.attendance.held):
            yield (
                f"{self.name}: held, with no total: {', '.join(held)}. Mend the cause, or give"
                " --release ID to go by the work that has been graded."
            )
        if late := self.attendance.late:
            named = ", ".join(f"{student} ({when})" for student, when in late.items())
            yield f"{self.name}: late, and graded as usual: {named}."
        if self.roster:
            present = set(self.store.students()) | self.attendance.held
            if missing := [each.id for each in self.roster.students if each.id not in present]:
                yield f"{self.name}: missing, with no answers: {', '.join(missing)}."
