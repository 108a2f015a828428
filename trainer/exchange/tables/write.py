"""Cards as CSV or TSV, under a header by which `trainer import` knows them again."""

import csv
from collections.abc import Sequence
from pathlib import Path

from trainer.exchange.flat_cards import FlatCard, paragraphs
from trainer.exchange.note import tags_from
from trainer.exchange.tables.columns import OUR_COLUMNS
from trainer.system.cells import guarded


def write_table(cards: Sequence[FlatCard], file: Path, separator: str) -> None:
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, delimiter=separator)
        writer.writerow(OUR_COLUMNS)
        for card in cards:
            tags = " ".join(tags_from(card.source.tags))
            back = paragraphs(card.back, card.solution) if card.type != "text" else card.back
            writer.writerow(map(guarded, (card.front, back, tags, card.type, card.name)))
            if card.source.reversed:
                turned = card.back, card.front, tags, card.type, f"{card.name}#reverse"
                writer.writerow(map(guarded, turned))
