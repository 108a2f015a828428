"""The decks in the folder that is imported into. Changes gather here and touch no file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json

from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.model.ids import words
from trainer.deck.problem import DeckError
from trainer.deck.yaml.document import MAX_BYTES, Document
from trainer.deck.yaml.editing import Source
from trainer.deck.yaml.pieces import line_of
from trainer.deck.yaml.writing import deck_yaml
from trainer.errors import InputError
from trainer.exchange.literals import cleaned
from trainer.exchange.note import Content
from trainer.exchange.update.rewriting import rewrite
from trainer.system.folders import bundled_decks, user_decks

HEADER = "# Imported by `trainer import`. Edit it freely: importing again keeps your changes.\n"
FULL = MAX_BYTES // 2
"""The size at which a deck goes on in another file."""


class Written(NamedTuple):
    """An entry under `cards`, as the user has it."""

    name: str
    content: Content
    file: str
    position: int

    def place(self, key: str) -> str:
        """In the file as it is now."""
        return f"{self.file}:{line_of(self.file, ('cards', self.position, key))}"


class DeckFolder:
    def __init__(self, path: Path, imported: dict[str, str]) -> None:
        """`imported` has the id for each title that was imported before, and gains new ones."""
        self.path = path
        self._imported = imported
        self._given = {id: title for title, id in imported.items()}
        self.cards: dict[str, Written] = {}
        """By name, and by former name."""
        self.decks: dict[str, Document] = {}
        """The last file of each deck, by id and by former id."""
        self._broken: dict[str, DeckError] = {}
        self._added: dict[str, list[Content]] = defaultdict(list)
        self._edits: dict[str, dict[int, Content]] = defaultdict(dict)
        for file in deck_files([path]) if path.is_dir() else ():
            try:
                self._index(Document.read(str(file)))
            except DeckError as error:
                self._broken[file.name.partition(".")[0]] = error
        others = [user_decks()] if is_studied(path) else []
        neighbours = deck_files([each for each in (bundled_decks(), *others) if each.is_dir()])
        self._taken = {*self.decks, *self._broken, *map(_id_in, neighbours)}

    def require_readable(self, deck: str) -> None:
        if deck in self._broken:
            raise InputError(f"{self._broken[deck]}\nMend that file, then import again.")

    def deck_for(self, path: tuple[str, ...]) -> str:
        """The id of the deck with these names, which no other deck has."""
        title = _title(path)
        if title not in self._imported:
            stem = "-".join(words(title.replace("+", " plus ").replace("#", " sharp ")))
            stem = id = stem[:50].strip("-") or "imported"
            count = 1
            while id in self._given or not self._is_free(id, title):
                count += 1
                id = f"{stem}-{count}"
            self._imported[title], self._given[id] = id, title
        return self._imported[title]

    def add(self, deck: str, card: Content) -> str:
        """Gives its name."""
        self._added[deck].append(card)
        return f"{self.decks[deck].root['id'] if deck in self.decks else deck}/{card['id']}"

    def edit(self, card: Written, changes: Content) -> None:
        self._edits[card.file][card.position] = changes

    def changed_files(self) -> Iterator[tuple[Path, str]]:
        appended: dict[str, list[Content]] = defaultdict(list)
        for deck, cards in self._added.items():
            document, parts = self.decks.get(deck), _parts(cards)
            if document and _has_room(Path(document.file)):
                appended[document.file] += parts.pop(0)
            id = document.root["id"] if document else deck
            names = (f"{deck}.{n}.yaml" if n > 1 else f"{deck}.yaml" for n in range(1, 10**6))
            free = (self.path / name for name in names if not (self.path / name).exists())
            for part in parts:
                heading = {"id": id, "title": self._given.get(deck)}
                yield next(free), HEADER + deck_yaml(heading | {"cards": part})
        for file in {**self._edits, **appended}:
            source = Source(Path(file))
            for position, changes in sorted(self._edits[file].items(), reverse=True):
                rewrite(source, position, changes)
            if appended[file]:
                source.append(appended[file])
            yield Path(file), source.text()

    def _is_free(self, id: str, title: str) -> bool:
        """A deck that was imported under this title is ours, even if the import record is lost."""
        if document := self.decks.get(id):
            with Path(document.file).open(encoding="utf-8-sig") as text:
                return text.readline() == HEADER and document.root.get("title") == title
        return id not in self._taken and not (self.path / f"{id}.yaml").exists()

    def _index(self, document: Document) -> None:
        root = document.root
        if not (isinstance(root, dict) and isinstance(root.get("id"), str)):
            return
        decks = [*_names(root.get("was")), root["id"]]
        self.decks.update(dict.fromkeys(decks, document))
        for position, card in enumerate(root.get("cards") or ()):
            if isinstance(card, dict):
                written = Written(f"{root['id']}/{card.get('id')}", card, document.file, position)
                for id in (*_names(card.get("was")), str(card.get("id"))):
                    for deck in decks:
                        self.cards[id if "/" in id else f"{deck}/{id}"] = written


def is_studied(folder: Path) -> bool:
    """Whether its decks are used without `--decks`."""
    return folder.resolve().is_relative_to(user_decks().resolve())


@lru_cache(maxsize=1000)
def _title(path: tuple[str, ...]) -> str:
    names = (" ".join(cleaned(name).split()) for name in path)
    return " / ".join(filter(None, names))[:200]


def _has_room(file: Path) -> bool:
    """Cards cannot be added line by line to a list in `[ ]`."""
    text = file.read_bytes()
    return len(text) < FULL // 2 and not re.search(rb"""cards"?:\s*\[\s*[^]\s]""", text)


def _names(was: Any) -> list[str]:
    return [str(name) for name in (was if isinstance(was, list) else [was]) if name]


def _id_in(file: Path) -> str:
    found = re.search(rb"""(?m)^id: *['"]?([^\s'"]+)""", file.read_bytes())
    return found[1].decode(errors="replace") if found else ""


def _parts(cards: list[Content]) -> list[list[Content]]:
    """Halved until each fits in a file. JSON's length is a quick stand-in for YAML's."""
    if len(cards) == 1 or len(json.encode(cards)) * 5 // 4 <= FULL:
        return [cards]
    return _parts(cards[: len(cards) // 2]) + _parts(cards[len(cards) // 2 :])
