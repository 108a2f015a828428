"""`trainer`, with no command."""

from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, open_catalogue
from trainer.tui.terminal import require_terminal


@click.command("trainer")
@decks_option
def command(decks: tuple[Path, ...]) -> None:
    """Open the home screen."""
    require_terminal()
    with open_progress(open_catalogue(decks)) as progress:
        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.home import HomeScreen

        TrainerApp(lambda: HomeScreen(progress)).run()
