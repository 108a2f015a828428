"""The rows of an Anki collection, schema 11 or 18, checked for type.

The database is a stranger's: only plain tables are read, so no view or function of its own runs.
"""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from trainer.exchange.anki import protobuf
from trainer.exchange.anki.archive import MB, damaged
from trainer.system.files import database_uri

T = TypeVar("T")
MAX_VALUE = 100 * MB


class Template(Struct):
    name: str
    qfmt: str
    afmt: str


class Field(Struct):
    name: str


class NoteType(Struct):
    name: str
    flds: list[Field]
    tmpls: list[Template]
    type: int = 0
    css: str = ""
    preamble: str = msgspec.field(default="", name="latexPre")

    @property
    def cloze(self) -> bool:
        return self.type == 1


class AnkiNote(Struct, array_like=True, gc=False):
    id: int
    guid: str | int
    mid: int
    tags: str
    flds: str


class AnkiCard(Struct, array_like=True, gc=False):
    id: int
    nid: int
    did: int
    ord: int
    mod: float
    type: int
    queue: int
    due: float
    ivl: float
    factor: float
    odue: float
    odid: int
    data: Any

    @property
    def is_new(self) -> bool:
        return self.type == 0

    @property
    def position(self) -> float:
        """In the queue of new cards. Those that have been studied come before it."""
        return self.due if self.is_new else 0

    @property
    def home(self) -> int:
        """A filtered deck only borrows its cards."""
        return self.odid or self.did


class LogRow(Struct, array_like=True, gc=False):
    """A row of the review log. Its id is its time."""

    id: int
    cid: int
    ease: int
    ivl: float
    factor: float
    type: int


class Collection(Struct):
    created: float
    types: dict[int, NoteType]
    decks: dict[int, tuple[str, ...]]
    notes: list[AnkiNote]
    cards: list[AnkiCard]
    log: dict[int, list[LogRow]]
    """By card, oldest first."""


def read_collection(database: Path, package: Path) -> Collection:
    try:
        with closing(sqlite3.connect(database_uri(database, "immutable=1"), uri=True)) as db:
            db.text_factory = partial(str, errors="replace")
            db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE)
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA cell_size_check = ON")
            return _Tables(db, database.stat().st_size).collection()
    except (sqlite3.Error, msgspec.ValidationError, ValueError, RecursionError) as error:
        raise damaged(package, error) from None


class _Tables:
    def __init__(self, db: sqlite3.Connection, size: int) -> None:
        self.db = db
        self.most_rows = size // 8  # pages that point at each other could yield rows without end
        listed = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
        self.names = {name for (name,) in listed}

    def collection(self) -> Collection:
        [(created, models, decks)] = self._rows("col", tuple[float, str, str], "crt, models, decks")
        if "notetypes" in self.names:
            types = self._note_types()
            rows = self._rows("decks", tuple[int, str], "id, name")
            names = {id: tuple(name.split("\x1f")) for id, name in rows}
        else:
            types = msgspec.convert(json.loads(models), dict[int, NoteType], strict=False)
            named = msgspec.convert(json.loads(decks), dict[int, Field], strict=False)
            names = {id: tuple(deck.name.split("::")) for id, deck in named.items()}
        notes, cards = self._rows("notes", AnkiNote), self._rows("cards", AnkiCard)
        notes.sort(key=attrgetter("id"))
        cards.sort(key=attrgetter("ord", "id"))
        log = self._rows("revlog", LogRow, order="cid, id") if "revlog" in self.names else []
        by_card = {id: list(rows) for id, rows in groupby(log, attrgetter("cid"))}
        return Collection(created, types, names, notes, cards, by_card)

    def _note_types(self) -> dict[int, NoteType]:
        fields, templates = defaultdict(list), defaultdict(list)
        for id, _, name in self._rows("fields", tuple[int, int, str], "ntid, ord, name", "ord"):
            fields[id].append(Field(name))
        rows = self._rows(
            "templates", tuple[int, int, str, bytes], "ntid, ord, name, config", "ord"
        )
        for id, _, name, config in rows:
            templates[id].append(Template(name, protobuf.text(config, 1), protobuf.text(config, 2)))
        return {
            id: NoteType(
                name,
                fields[id],
                templates[id],
                protobuf.number(config, 1),
                protobuf.text(config, 3),
                protobuf.text(config, 5),
            )
            for id, name, config in self._rows(
                "notetypes", tuple[int, str, bytes], "id, name, config"
            )
        }

    def _rows(self, table: str, row: type[T], columns: str = "", order: str = "") -> list[T]:
        if table not in self.names:
            raise ValueError(f"it has no table of {table}")
        if any(column[-1] for column in self.db.execute(f"PRAGMA table_xinfo({table})")):
            raise ValueError(f"its table of {table} has a computed column")
        wanted: Any = row
        query = f"SELECT {columns or ', '.join(wanted.__struct_fields__)} FROM {table} NOT INDEXED"
        query += f" LIMIT {self.most_rows}"
        if order:
            query = f"SELECT * FROM ({query}) ORDER BY {order}"
        return msgspec.convert(self.db.execute(query).fetchall(), list[wanted], strict=False)
