"""Writing cards as an Anki package or as a table."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from trainer.exchange.anki.write import write_package
from trainer.exchange.flat_cards import FlatCard
from trainer.exchange.tables.write import write_table

WRITERS: dict[str, Callable[[Sequence[FlatCard], Path, dict[str, str]], list[str]]] = {
    ".apkg": write_package,
    ".csv": partial(write_table, ","),
    ".tsv": partial(write_table, "\t"),
}
"""Each takes the cards, the file and the decks' titles, and gives what it had to leave out."""
