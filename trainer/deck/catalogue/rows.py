"""Cards as rows of the tables in `cache.sql`, and a file's way into those tables."""

import sqlite3
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec import json, msgpack
from msgspec.structs import replace

from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck

ROWS_AT_ONCE = 50
"""Inserting them one at a time takes half as long again."""

OnProgress = Callable[[int, int], None]
"""Is told how much of a long read is done, and of how much."""


class IndexRows(NamedTuple):
    """Each list holds a table's rows end to end. Cards are numbered from 0 in each piece."""

    deck: Deck
    """Without its cards."""
    cards: list[object]
    bodies: list[object]
    tags: list[object]
    former: list[object]
    faulty: list[object]
    outline: bytes
    """A line for each card, which changes with its name and `Placing` but not with its text."""


def index_rows(deck: Deck) -> IndexRows:
    cards: list[object] = []
    bodies: list[object] = []
    tags: list[object] = []
    former: list[object] = []
    placings, encode = [], msgpack.Encoder().encode
    for number, card in enumerate(deck.cards):
        points = sum(part.points for part in card.parts) if card.parts else card.points
        lists = _as_json(card.tags), _as_json(card.was), _as_json(card.requires)
        placing = card.name, 1 if card.vars else 0, *lists, card.lesson, points
        placings.append(placing)
        cards += number, card.line, card.family, card.type, *placing, _words(card)
        bodies += number, encode(card)
        for tag in card.tags:
            tags += number, f"tag:{tag}"
        for old in card.was:
            former += number, old
    outline = json.Encoder().encode_lines(placings)
    faulty: list[object] = [encode(card) for card in deck.faulty]
    return IndexRows(
        replace(deck, cards=[], faulty=[]), cards, bodies, tags, former, faulty, outline
    )


def _as_json(names: list[str]) -> str:
    return json.encode(names).decode() if names else "[]"


def _words(card: Card) -> str:
    texts = [card.name, *card.tags]
    for part in (card, *card.parts):
        texts.append(part.question)
        texts += part.answer if isinstance(part.answer, list) else [part.answer]
        if part.choices:
            texts += (option.text for option in part.options)
    return "\n".join(texts).casefold()


class IndexedFile:
    """A file that goes into the tables a piece at a time."""

    def __init__(self, db: sqlite3.Connection, path: str) -> None:
        self._db = db
        self._id = db.execute("INSERT INTO files (path) VALUES (?)", [path]).lastrowid
        self._pieces: list[Deck] = []
        self._outline = sha256()

    def add(self, rows: IndexRows) -> None:
        [(first,)] = self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM cards")
        self._insert("cards", f"(?1 + ?, {self._id}{', ?' * 11})", first, rows.cards)
        self._insert("bodies", "(?1 + ?, ?)", first, rows.bodies)
        self._insert("tags", "(?1 + ?, ?)", first, rows.tags)
        self._insert("former", "(?1 + ?, ?)", first, rows.former)
        self._insert("faulty", "(NULL, ?1, ?)", self._id, rows.faulty)
        self._pieces.append(rows.deck)
        self._outline.update(rows.outline)

    def finish(self) -> None:
        problems = {problem for piece in self._pieces for problem in piece.problems}
        deck = replace(self._pieces[0], problems=sorted(problems))
        values = deck.deck_id, self._outline.hexdigest(), msgpack.encode(deck), self._id
        self._db.execute("UPDATE files SET deck = ?, outline = ?, body = ? WHERE id = ?", values)

    def _insert(self, table: str, row: str, shared: object, values: list[object]) -> None:
        """In `row`, ?1 stands for what is `shared`, and each other ? takes the next value."""
        width = row.count("?") - 1
        for start in range(0, len(values), width * ROWS_AT_ONCE):
            some = values[start : start + width * ROWS_AT_ONCE]
            rows = ", ".join([row] * (len(some) // width))
            self._db.execute(f"INSERT OR IGNORE INTO {table} VALUES {rows}", [shared, *some])


def drop_files(db: sqlite3.Connection, paths: Sequence[str]) -> None:
    if not paths:
        return
    files = "SELECT id FROM files WHERE path IN (SELECT value FROM json_each(?))"
    cards = f"SELECT id FROM cards WHERE file IN ({files})"
    listed = [json.encode(paths).decode()]
    for table in ("bodies", "tags", "former", "cards"):
        db.execute(f"DELETE FROM {table} WHERE id IN ({cards})", listed)
    db.execute(f"DELETE FROM faulty WHERE file IN ({files})", listed)
    db.execute(f"DELETE FROM files WHERE id IN ({files})", listed)
