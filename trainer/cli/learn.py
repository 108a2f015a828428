"""`trainer learn`."""

from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, open_catalogue
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.system.workers import Workers
from trainer.tui.terminal import require_terminal


def _complete(ctx: click.Context, _: click.Parameter, begun: str) -> list[str]:
    lessons = Catalogue(ctx.params.get("decks") or ()).lessons()
    return [lesson.id for lesson in lessons if lesson.id.startswith(begun)]


@click.command("learn")
@click.argument("name", metavar="[LESSON]", required=False, shell_complete=_complete)
@decks_option
def command(name: str | None, decks: tuple[Path, ...]) -> None:
    """Follow a guided lesson, from where you left it. With no LESSON, pick one from a list."""
    catalogue = open_catalogue(decks)
    lesson = catalogue.lesson(name) if name else None
    require_terminal()
    # The worker loads on another core while Textual loads on this one.
    with (
        open_progress(catalogue) as progress,
        Workers(preload=["trainer.deck.variants.scene"]) as pool,
    ):
        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.learn.lesson import LessonScreen
        from trainer.tui.screens.learn.lessons import LessonsScreen

        TrainerApp(
            lambda: LessonScreen(progress, lesson) if lesson else LessonsScreen(progress), pool
        ).run()
