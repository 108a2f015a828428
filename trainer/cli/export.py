"""`trainer export`."""

from pathlib import Path

import click

from trainer.cli.options import decks_option, filters_argument, open_catalogue, tell
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.exchange.anki.write import write_package
from trainer.exchange.flat_cards import flat_cards
from trainer.exchange.tables.write import write_table
from trainer.system.files import replacing

SEPARATORS = {".csv": ",", ".tsv": "\t"}
ENDINGS = (".apkg", *SEPARATORS)


@click.command("export")
@filters_argument
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"The file to write. Its ending sets the format: {', '.join(ENDINGS)}.",
)
@click.option(
    "--count",
    type=click.IntRange(1, 1000),
    default=5,
    show_default=True,
    help="How many fixed variants a generator becomes.",
)
@decks_option
def command(filters: tuple[str, ...], output: Path, count: int, decks: tuple[Path, ...]) -> None:
    """Write cards as an Anki package or a table. With no FILTER, all of them.

    When Anki imports a later export, it updates the notes and keeps their progress.
    """
    if (ending := output.suffix.lower()) not in ENDINGS:
        raise click.BadParameter(f"its name must end in {', '.join(ENDINGS)}.", param_hint="-o")
    catalogue = open_catalogue(decks)
    cards = list(flat_cards(list(catalogue.cards(filters)), count))
    for name in dict.fromkeys(card.name.partition(" ")[0] for card in cards if card.needs_plot):
        tell(f"{name} is left out, since its choices are plots.")
    cards = [card for card in cards if not card.needs_plot]
    if not cards:
        raise InputError("There are no cards to export.")
    with replacing(output) as draft:
        if ending in SEPARATORS:
            write_table(cards, draft, SEPARATORS[ending])
        else:
            titles = {deck.id: deck.title for deck in catalogue.decks()}
            for missing in dict.fromkeys(write_package(cards, draft, titles)):
                tell(missing)
    tell(f"Wrote {counted(len(cards), 'note')} to {output}.")
