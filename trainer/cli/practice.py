"""`trainer practice`."""

from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, filters_argument, open_catalogue
from trainer.study.queue.practice import Practice
from trainer.tui.launch import study


@click.command("practice")
@filters_argument
@click.option(
    "--exam",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Sit a mock exam of N questions, with a score.",
)
@click.option("--slips", is_flag=True, help="Ask only the cards behind your commonest mistakes.")
@decks_option
def command(
    filters: tuple[str, ...], exam: int | None, slips: bool, decks: tuple[Path, ...]
) -> None:
    """Work fresh problems, leaving the schedule alone.

    A FILTER is a deck id, a card name or tag:NAME.
    """
    with open_progress(open_catalogue(decks)) as progress:
        study(Practice(progress, filters, exam=exam, slips=slips))
