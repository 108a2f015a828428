"""`trainer new`."""

import shlex
from pathlib import Path

import click

from trainer.authoring.edit.new import new_deck
from trainer.authoring.edit.templates import TEMPLATES
from trainer.cli.options import tell
from trainer.display.text import printable

_LIST = "\b\nTemplates:\n" + "\n".join(f"  {name:13}{about}" for name, about in TEMPLATES.items())


@click.command("new", epilog=_LIST)
@click.argument("name")
@click.option(
    "-t",
    "--template",
    type=click.Choice(TEMPLATES),
    default="starter",
    metavar="NAME",
    help="What to start from.",
)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Put it in this folder, not among your decks.",
)
def command(name: str, template: str, folder: Path | None) -> None:
    """Start a deck and print the path of its file. NAME is an id or a title."""
    file = new_deck(name, template, folder)
    click.echo(printable(str(file)))
    decks = f" --decks {shlex.quote(str(file))}" if folder else ""
    tell(f"Edit it beside   trainer preview --watch {shlex.quote(str(file))}")
    tell(f"Study it with    trainer review {file.stem}{decks}")
