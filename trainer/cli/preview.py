"""`trainer preview`."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import click

from trainer.authoring.preview.preview import Preview, as_record, previews
from trainer.authoring.time_limits import BACKSTOP
from trainer.cli.options import card_argument, decks_option, json_option, open_catalogue, print_json
from trainer.deck.model.card import Card
from trainer.deck.model.ids import deck_file_named
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.system.workers import OverrunError, Workers

BATCH = 5000


def _settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    split = [[side.strip() for side in pair.partition("=")] for pair in pairs]
    if not all(name and value for name, _, value in split):
        raise click.BadParameter("write NAME=VALUE, such as n=10.")
    return {name: value for name, _, value in split}


@click.command("preview")
@card_argument
@click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 2**32),
    default=0,
    metavar="N",
    help="The first seed.",
)
@click.option(
    "--count", type=click.IntRange(1, 2**31), default=1, metavar="N", help="How many seeds to show."
)
@click.option(
    "--set",
    "given",
    multiple=True,
    callback=_settings,
    metavar="NAME=VALUE",
    help="Fix a variable and waive `require`. May be repeated.",
)
@click.option(
    "--watch",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Open a live view that follows this file as you save it.",
)
@json_option
@decks_option
def command(
    card: str | None,
    seed: int,
    count: int,
    given: dict[str, str],
    watch: Path | None,
    as_json: bool,
    decks: tuple[Path, ...],
) -> None:
    """Show variants of CARD with their keys. A deck id, tag:NAME or file shows all its cards."""
    if watch:
        if as_json or count > 1 or decks:
            raise click.UsageError("--watch does not go with --json, --count or --decks.")
        _watch(watch, card or "", seed, given)
        return
    if card is None:
        raise click.UsageError("Name a CARD, or give --watch FILE.")
    file = deck_file_named(card)
    catalogue = open_catalogue([file] if file else decks)
    if file and not catalogue.names():
        raise InputError(f"{file} has no card to show.")
    cards = catalogue.cards([] if file else [card])
    with closing(_each(cards, range(seed, seed + count), given, not as_json)) as shown:
        if as_json:
            for preview in shown:
                print_json(as_record(preview))
        else:
            _print(shown)


def _each(
    cards: Iterable[Card], seeds: range, given: dict[str, str], whole: bool
) -> Generator[Preview, None, None]:
    with ExitStack() as stack:
        workers = cache(lambda: stack.enter_context(Workers()))
        for card in cards:
            left = seeds
            while left:
                job = (card, left[:BATCH], given, whole)
                try:
                    made = (
                        workers().submit(previews, *job, seconds=BACKSTOP).result()
                        if card.has_formulas
                        else previews(*job)
                    )
                except OverrunError as error:
                    raise card.overran(error) from None
                yield from made
                left = left[len(made) :]


def _print(shown: Iterator[Preview]) -> None:
    from rich.console import Console
    from rich.text import Text

    from trainer.authoring.preview.render_preview import render_preview
    from trainer.display.palette import MUTED

    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, 100)
    for index, preview in enumerate(shown):
        title = Text(printable(preview.face.card), "bold") + Text(
            f"  seed {preview.face.seed}", MUTED
        )
        if index:
            console.print()
        console.rule(title, align="left", style=MUTED)
        console.print(render_preview(preview))


def _watch(file: Path, card: str, seed: int, given: dict[str, str]) -> None:
    from trainer.tui.terminal import require_terminal

    if not file.is_file():
        raise InputError(f"{file}: there is no such file. `trainer new` starts a deck.")
    require_terminal()
    with Workers(
        2, ["trainer.authoring.preview.preview", "trainer.authoring.check.check_card", "sympy"]
    ) as workers:
        from trainer.tui.app import TrainerApp
        from trainer.tui.screens.cards.watch import WatchScreen

        TrainerApp(lambda: WatchScreen(file, card, seed, given), workers).run()
