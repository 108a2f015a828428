"""`trainer mark`."""

from typing import Any

import click

from trainer.cli.answer_file import answer_options, open_answers
from trainer.cli.options import tell
from trainer.cli.progress_bar import progress_bar
from trainer.errors import InputError
from trainer.tui.terminal import require_terminal


@click.command("mark")
@answer_options
def command(**options: Any) -> None:
    """Settle by hand the answers that `trainer grade` leaves as review.

    Give the same file and options. Each mark is saved at once, and grading again uses it.
    """
    with open_answers(**options) as opened:
        from trainer.classroom.grade.decisions import Decisions
        from trainer.classroom.grade.review_queue import review_queues

        grading, decisions, doubtful = opened.grading, opened.decisions, []
        with progress_bar("Marking", grading.store.count) as advance:
            for results in grading.results(opened.workers, Decisions(None)):
                doubtful += [result for result in results if result.status == "review"]
                advance(len(results))
        if errors := grading.statuses["error"]:
            tell(f"Answers that cannot be graded: {errors:,}. `trainer grade` says why.")
        if not doubtful:
            tell("No answer needs a person to mark it.")
            return
        require_terminal()
        if not decisions.path:
            raise InputError("Name a file to keep the marks in, with --decisions.")
        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.marking import MarkingScreen

        work = review_queues(doubtful, grading.questions, grading.cards)
        TrainerApp(lambda: MarkingScreen(work, decisions), opened.workers).run()
    left = sum(not decisions.find(grading.cards[each.card], each) for each in doubtful)
    tell(f"{len(doubtful) - left:,} of {len(doubtful):,} answers are marked, in {decisions.path}.")
    tell("Run `trainer grade` again to count them.")
