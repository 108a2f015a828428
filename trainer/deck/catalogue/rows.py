"""Cards as rows of the tables in `cache.sql`, and a file's way into those tables."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from msgspec import json, msgpack
from msgspec.structs import replace

from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck
from trainer.deck.problem import Problem

ROWS_AT_ONCE = 50
"""Inserting them one at a time takes half as long again."""


class IndexRows(NamedTuple):
    """Each list holds a table's rows end to end. Cards are numbered from 0 in each piece."""

    cards: list[object]
    bodies: list[object]
    tags: list[object]
    former: list[object]
    size: int
    generators: int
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
    generators = sum(1 for card in deck.cards if card.vars)
    outline = json.Encoder().encode_lines(placings)
    return IndexRows(cards, bodies, tags, former, len(deck.cards), generators, outline)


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

    def __init__(self, db: sqlite3.Connection, deck: Deck) -> None:
        self._db, self._deck, self._problems = db, deck, set(deck.problems)
        self._size, self._generators, self._outline = 0, 0, sha256()
        insert = "INSERT INTO files VALUES (NULL, ?, ?, NULL, 0, 0, '', '')"
        self._id = db.execute(insert, (deck.file, deck.heading and deck.heading.id)).lastrowid

    def add(self, rows: IndexRows, problems: Iterable[Problem]) -> None:
        [(first,)] = self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM cards")
        self._insert("cards", f"(?1 + ?, {self._id}{', ?' * 11})", first, rows.cards)
        self._insert("bodies", "(?1 + ?, ?)", first, rows.bodies)
        self._insert("tags", "(?1 + ?, ?)", first, rows.tags)
        self._insert("former", "(?1 + ?, ?)", first, rows.former)
        self._size += rows.size
        self._generators += rows.generators
        self._outline.update(rows.outline)
        self._problems.update(problems)

    def finish(self) -> None:
        body = msgpack.encode(replace(self._deck, problems=sorted(self._problems)))
        figures = self._size, self._generators, self._outline.hexdigest()
        update = "UPDATE files SET size = ?, generators = ?, outline = ?, body = ? WHERE id = ?"
        self._db.execute(update, (*figures, body, self._id))

    def _insert(self, table: str, row: str, first_id: int, values: list[object]) -> None:
        width = row.count("?") - 1  # ?1 is the first id, which every row shares
        for start in range(0, len(values), width * ROWS_AT_ONCE):
            some = values[start : start + width * ROWS_AT_ONCE]
            rows = ", ".join([row] * (len(some) // width))
            self._db.execute(f"INSERT OR IGNORE INTO {table} VALUES {rows}", [first_id, *some])
