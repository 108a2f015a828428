"""`trainer mark`."""

import sys
from typing import Any

import click

from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.hand_marking import HandMarking
from trainer.cli.answer_file import answer_options, open_answers
from trainer.cli.options import tell
from trainer.cli.progress_bar import progress_bar
from trainer.errors import InputError
from trainer.tui.terminal import require_terminal


@click.command("mark")
@answer_options
def command(**options: Any) -> None:
    """Settle the answers that wait for a person, and change any other mark.

    Give the same file and options as to `trainer grade`. Each mark is saved at once, and grading
    again uses it.
    """
    with open_answers(**options) as opened:
        grading, decisions, results = opened.grading, opened.decisions, []
        with progress_bar("Marking", grading.store.count) as advance:
            for chunk in grading.results(Decisions(None)):
                results += chunk
                advance(len(chunk))
        for note in grading.attendance.notes:
            tell(note)
        if errors := grading.statuses["error"]:
            tell(f"Answers that cannot be graded: {errors:,}. `trainer grade` says why.")
        work = HandMarking(grading, results, decisions)
        if not work.questions or not (work.waiting or sys.stdin.isatty()):
            tell("No answer needs a person to mark it.")
            return
        require_terminal()
        if not decisions.path:
            raise InputError("Name a file to keep the marks in, with --decisions.")
        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.marking.screen import MarkingScreen

        TrainerApp(lambda: MarkingScreen(work), opened.workers).run()
    done, total = work.progress
    tell(f"Responses that still wait: {total - done:,}. Your marks are in {decisions.path}.")
    tell("Run `trainer grade` again to count them.")
