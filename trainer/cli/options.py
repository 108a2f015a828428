"""What several commands share: their options, and the two output streams."""

import glob
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import msgspec

from trainer.cli.progress_bar import stages
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.text import printable

MAX_PROBLEMS_SHOWN = 10
PATH = click.Path(path_type=Path, allow_dash=True)


def _complete(ctx: click.Context, _: click.Parameter, begun: str) -> list[str]:
    return Catalogue(ctx.params.get("decks") or ()).filters_starting(begun)


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError):
        raise click.BadParameter(
            f"there is no encoding '{name}'. Try one such as cp1251."
        ) from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="For text that is not in Unicode or cp1252.",
)
decks_option = click.option(
    "--decks",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Use only the decks in this file or folder. May be repeated.",
)
filters_argument = click.argument(
    "filters", nargs=-1, metavar="[FILTER]...", shell_complete=_complete
)
card_argument = click.argument("card", required=False, shell_complete=_complete)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def open_catalogue(decks: Sequence[Path]) -> Catalogue:
    """The decks to use. Faulty cards are reported and left out."""
    with stages() as report:
        catalogue = Catalogue(decks, partial(report, "Reading decks"))
    errors = [problem for problem in catalogue.problems() if not problem.warning]
    for problem in errors[:MAX_PROBLEMS_SHOWN]:
        tell(str(problem))
    if len(errors) > MAX_PROBLEMS_SHOWN:
        tell(f"`trainer check` lists all {len(errors)} problems.")
    return catalogue


def with_wildcards(_: object, __: object, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """A callback for file arguments, since Windows' shells leave `*` and `~` to the program."""
    expanded: list[Path] = []
    for path in paths:
        pattern = os.path.expanduser(path)  # noqa: PTH111
        matches = [] if path.exists() else sorted(glob.glob(pattern))  # noqa: PTH207
        expanded += [Path(match) for match in matches] or [path]
    return tuple(expanded)


def tell(message: str) -> None:
    """A message for the person, on standard error."""
    click.echo(printable(message), err=True)


def print_json(data: object) -> None:
    """One line of JSON, as UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(msgspec.json.encode(data) + b"\n")
