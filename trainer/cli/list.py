"""`trainer list`."""

import sys
from datetime import date
from pathlib import Path

import click

from trainer.cli.options import (
    decks_option,
    filters_argument,
    json_option,
    open_catalogue,
    print_json,
)
from trainer.deck.catalogue.catalogue import Catalogue, Entry
from trainer.display.text import printable


@click.command("list")
@filters_argument
@json_option
@decks_option
def command(filters: tuple[str, ...], as_json: bool, decks: tuple[Path, ...]) -> None:
    """List cards, one to a line. A FILTER is a deck id, a card name or tag:NAME."""
    catalogue = open_catalogue(decks)
    entries = list(catalogue.entries(filters))
    if as_json:
        _print_json(catalogue, entries)
    else:
        _print_table(entries)
    if any(not problem.warning for problem in catalogue.problems()):
        sys.exit(1)


def _print_table(entries: list[Entry]) -> None:
    width = min(44, max((len(entry.name) for entry in entries), default=0))
    for name, kind, generator, tags in entries:
        line = f"{name:{width}}  {kind:6}  {'generator' if generator else '':9}  {', '.join(tags)}"
        print(printable(line.rstrip()))


def _print_json(catalogue: Catalogue, entries: list[Entry]) -> None:
    from trainer.cli.log import open_progress
    from trainer.study.scheduling.chances import selected

    with open_progress(catalogue) as progress:
        studied = selected(progress, "SELECT name FROM cards WHERE shelf = :shelf AND due NOTNULL")
    figures = {card.name: (card.state.due, card.chance) for card in studied}
    for name, kind, generator, tags in entries:
        due, chance = figures.get(name, (None, None))
        card = {"card": name, "type": kind, "generator": generator, "tags": tags}
        print_json(card | {"due": due and date.fromordinal(due), "chance": chance})
