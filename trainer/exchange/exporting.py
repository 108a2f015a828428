"""Writing cards as an Anki package or as a table."""

import csv
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from trainer.cells import guarded
from trainer.exchange.anki.write import write_package
from trainer.exchange.fixed import Fixed, paragraphs
from trainer.exchange.table import OUR_COLUMNS


def write_table(separator: str, cards: Sequence[Fixed], file: Path, _: dict[str, str]) -> list[str]:
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, delimiter=separator)
        writer.writerow(OUR_COLUMNS)
        for card in cards:
            tags = " ".join("-".join(tag.split()) for tag in card.tags)
            back = paragraphs(card.back, card.solution) if card.type != "text" else card.back
            writer.writerow(map(guarded, (card.front, back, tags, card.type, card.name)))
            if card.reversed:
                turned = card.back, card.front, tags, card.type, f"{card.name}#reverse"
                writer.writerow(map(guarded, turned))
    return []


WRITERS: dict[str, Callable[[Sequence[Fixed], Path, dict[str, str]], list[str]]] = {
    ".apkg": write_package,
    ".csv": partial(write_table, ","),
    ".tsv": partial(write_table, "\t"),
}
"""Each takes the cards, the file and the decks' titles, and gives what it had to leave out."""
