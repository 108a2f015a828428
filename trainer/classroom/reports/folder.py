"""The folder that `grade --reports` fills."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from pathlib import Path

from trainer.classroom.assignment import page_name
from trainer.classroom.dealt import Dealt
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.grading import Grading
from trainer.classroom.reports.analysis import Analysis
from trainer.classroom.reports.changes import Change, Changes
from trainer.classroom.reports.feedback import feedback_pages, is_feedback
from trainer.classroom.reports.gradebook import Gradebook, Standing
from trainer.classroom.reports.marks import csv_file
from trainer.classroom.reports.report import report_page
from trainer.deck.model.card import Card
from trainer.errors import InputError
from trainer.system.files import private_folder, write_text
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, in_order


class Reports:
    def __init__(self, root: Path, grading: Grading, decisions: Decisions) -> None:
        self._root, self._grading = root, grading
        self._gradebook = Gradebook(grading, decisions)
        self.marks = [root / "marks.jsonl", root / "marks.csv"]
        self._books = root / "gradebook.csv", root / "gradebook.xlsx", root / "upload.csv"
        self._page, self._changes = root / "report.html", root / "changes.csv"
        self._feedback = root / "feedback"

    def outputs(self) -> Iterator[Path]:
        yield from (*self.marks, *self._books, self._page, self._changes)
        yield from (self._feedback / page_name(each.id) for each in self._gradebook.students())

    def prepare(self) -> None:
        """A folder that the instructor made keeps the permissions that they gave it."""
        if not self._root.exists():
            private_folder(self._root)

    def earlier_marks(self) -> Path | None:
        exact = self.marks[0]
        return exact if exact.exists() and exact.stat().st_size else None

    def write(self, workers: Workers, changes: Changes | None) -> Analysis:
        """Once the grading's store has kept every result."""
        if changes:
            with csv_file(self._changes) as add:
                add(Change._fields)
                for change in changes:
                    add(change)
        analysis = Analysis(self._gradebook)
        with self._gradebook.files(*self._books) as add_to_gradebook:

            def present() -> Iterator[Standing]:
                """One pass serves every report, so this process works while the workers do."""
                for standing in self._gradebook:
                    add_to_gradebook(standing)
                    analysis.add(standing)
                    if not standing.missing:
                        yield standing

            failures = self._write_feedback(present(), workers)
        write_text(self._page, report_page(analysis))
        if failures:
            raise InputError("\n".join(failures))
        return analysis

    def _write_feedback(self, standings: Iterable[Standing], workers: Workers) -> list[str]:
        """Gives a message for each page that cannot be made."""
        names = dict.fromkeys(question.card for question in self._gradebook.questions)
        title, cards = self._gradebook.title, [self._grading.cards[name] for name in names]

        def submit(standings: list[Standing]) -> Future[dict[str, str]]:
            hands = [(standing, self._hand(standing, cards)) for standing in standings]
            return workers.submit(feedback_pages, title, cards, hands, seconds=SECONDS + len(cards))

        def lost(standing: Standing, error: OverrunError) -> dict[str, str]:
            failures.append(f"The feedback for {standing.student.id} cannot be made: {error}.")
            return {}

        failures: list[str] = []
        written = set()
        for pages in in_order(chunked(standings, 10), submit, lost):
            for student, content in pages.items():
                write_text(self._feedback / page_name(student), content, sync=False)
                written.add(page_name(student))
        self._remove_stale(written)
        return failures

    def _remove_stale(self, written: set[str]) -> None:
        """An earlier page may hold answers that have turned out to be someone else's."""
        current = {name.casefold(): self._feedback / name for name in written}
        for page in self._feedback.glob("*.html"):
            twin = current.get(page.name.casefold())  # some disks ignore letter case
            if page.is_file() and not (twin and twin.samefile(page)) and is_feedback(page):
                page.unlink()

    def _hand(self, standing: Standing, cards: list[Card]) -> dict[str, Dealt]:
        assignment = self._grading.assignment
        if assignment and (dealt := assignment.dealt.get(standing.student.id)):
            return {card.name: each for card, each in zip(cards, dealt, strict=True) if each}
        graded = (each for each in standing.results if each and each.expected)
        return {each.card: Dealt(each.seed, each.values) for each in graded}
