"""`trainer review`."""

from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, filters_argument, open_catalogue
from trainer.study.queue.review import Review
from trainer.tui.launch import study


@click.command("review")
@filters_argument
@decks_option
def command(filters: tuple[str, ...], decks: tuple[Path, ...]) -> None:
    """Study the cards that are due. A FILTER is a deck id, a card name or tag:NAME."""
    with open_progress(open_catalogue(decks)) as progress:
        study(Review(progress, filters))
