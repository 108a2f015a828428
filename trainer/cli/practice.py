"""`trainer practice`."""

from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, filters_argument, open_catalogue
from trainer.study.queue.practice import Practice, weakest_missed
from trainer.tui.launch import study
from trainer.tui.terminal import require_terminal


@click.command("practice")
@filters_argument
@click.option(
    "--exam",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Sit a mock exam of N questions, against the clock.",
)
@click.option(
    "--minutes",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="The time for the mock exam, if not what its questions suggest.",
)
@click.option("--slips", is_flag=True, help="Ask the weakest of the cards that you have missed.")
@decks_option
def command(
    filters: tuple[str, ...],
    exam: int | None,
    minutes: int | None,
    slips: bool,
    decks: tuple[Path, ...],
) -> None:
    """Work fresh problems, leaving the schedule alone.

    A FILTER is a deck id, a card name or tag:NAME.
    """
    if minutes and not exam:
        raise click.UsageError("--minutes is the time for an --exam.")
    with open_progress(open_catalogue(decks)) as progress:
        if not exam:
            study(Practice(progress, filters, slips=slips))
            return
        covered = weakest_missed(progress, filters) if slips else list(filters)
        progress.catalogue.names(covered)  # a wrong filter is reported before the screen opens
        require_terminal()

        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.exam.mock import MockExamScreen

        TrainerApp(lambda: MockExamScreen(progress, covered, exam, minutes)).run()
