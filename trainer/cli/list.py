"""`trainer list`."""

import sys
from pathlib import Path

import click

from trainer.cli.options import (
    decks_option,
    filters_argument,
    json_option,
    open_catalogue,
    print_json,
)
from trainer.display.text import printable


@click.command("list")
@filters_argument
@json_option
@decks_option
def command(filters: tuple[str, ...], as_json: bool, decks: tuple[Path, ...]) -> None:
    """List cards, one to a line. A FILTER is a deck id, a card name or tag:NAME."""
    catalogue = open_catalogue(decks)
    entries = list(catalogue.entries(filters))
    width = min(44, max((len(entry.name) for entry in entries), default=0))
    for name, kind, generator, tags in entries:
        if as_json:
            print_json({"card": name, "type": kind, "generator": generator, "tags": tags})
        else:
            line = (
                f"{name:{width}}  {kind:6}  {'generator' if generator else '':9}  {', '.join(tags)}"
            )
            print(printable(line.rstrip()))
    if any(not problem.warning for problem in catalogue.problems()):
        sys.exit(1)
