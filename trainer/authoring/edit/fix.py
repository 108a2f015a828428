"""Giving an id to every deck, card, part, mistake and lesson that lacks one."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.model.ids import fresh_id, words
from trainer.deck.problem import DeckError
from trainer.deck.yaml.editing import Source, entry
from trainer.deck.yaml.writing import scalar
from trainer.display.text import counted

_NAMED_AFTER = {
    "cards": "question",
    "parts": "question",
    "mistakes": "feedback",
    "lessons": "title",
}
"""For each list of entries, the key from whose text an entry's id is made."""


def fix_decks(paths: Sequence[Path]) -> Iterator[str]:
    """Mend each file, and say what was done."""
    catalogue = Catalogue(paths)
    in_use = cache(catalogue.ids_in)  # Files with one id add to one set.
    for deck in catalogue.files():
        if not deck.problems:
            continue
        try:
            source = Source(Path(deck.file))
        except DeckError:  # The check that follows says why the file cannot be read.
            continue
        try:
            if count := _add_missing_ids(source, in_use):
                yield f"Added {counted(count, 'id')} to {deck.file}."
        except DeckError as error:
            yield str(error)


def _add_missing_ids(source: Source, in_use: Callable[[str], set[str]]) -> int:
    added = []
    if "id" not in source.data and source.data.keys() & {"cards", "lessons"}:
        source.data["id"] = "-".join(words(source.file.stem)) or "deck"
        added.append((source.root, source.data["id"]))
    added += _name_entries(source.root, source.data, in_use(str(source.data.get("id"))))
    places = [(node.value[0][0].start_mark, node.flow_style, name) for node, name in added]
    for mark, in_flow, name in sorted(places, key=lambda place: -place[0].index):
        after = ", " if in_flow else "\n" + " " * mark.column
        source.insert(mark.line, mark.column, f"id: {scalar(name)}{after}")
    if added:
        source.save()
    return len(added)


def _name_entries(node: Any, data: dict[str, Any], cards: set[str]) -> Iterator[tuple[Any, str]]:
    for key, text in _NAMED_AFTER.items():
        listed = entry(node, key)
        if not isinstance(listed, yaml.SequenceNode):
            continue
        pairs = zip(listed.value, data[key], strict=True)
        items = [(child, item) for child, item in pairs if item and isinstance(item, dict)]
        taken = cards if key == "cards" else set()
        taken.update(str(item["id"]) for _, item in items if "id" in item)
        for child, item in items:
            if "id" not in item:
                item["id"] = fresh_id(str(item.get(text, "")), taken, key.removesuffix("s"))
                taken.add(item["id"])
                yield child, item["id"]
            yield from _name_entries(child, item, cards)
