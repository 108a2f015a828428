"""The rows of an Anki collection, schema 11 or 18, checked for type.

The database is a stranger's: only plain tables are read, so no view or function of its own runs.
"""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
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

    @property
    def home_due(self) -> float:
        return self.odue if self.odid and self.odue else self.due


class LogRow(Struct, array_like=True, gc=False):
    """A row of the review log. Its id is its time."""

    id: int
    ease: int
    ivl: float
    factor: float
    type: int


_decode_log = msgspec.json.Decoder(list[LogRow], strict=False).decode


class Collection(Struct):
    created: float
    types: dict[int, NoteType]
    decks: dict[int, tuple[str, ...]]
    notes: list[AnkiNote]
    cards: list[AnkiCard]
    logs: dict[int, str]
    """Each card's rows as JSON, which takes a fifth of the memory that they would."""
    package: Path

    def take_log(self, card: int) -> list[LogRow]:
        """Oldest first. The collection forgets it."""
        try:
            return sorted(_decode_log(self.logs.pop(card, "[]")), key=attrgetter("id"))
        except msgspec.DecodeError as error:
            raise damaged(self.package, error) from None


def read_collection(database: Path, package: Path) -> Collection:
    try:
        with closing(sqlite3.connect(database_uri(database, "immutable=1"), uri=True)) as db:
            db.text_factory = partial(str, errors="replace")
            db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE)
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA cell_size_check = ON")
            return _Tables(db, database.stat().st_size).collection(package)
    except (sqlite3.Error, msgspec.ValidationError, ValueError, RecursionError) as error:
        raise damaged(package, error) from None


class _Tables:
    def __init__(self, db: sqlite3.Connection, size: int) -> None:
        self.db = db
        self.most_rows = size // 8  # pages that point at each other could yield rows without end
        listed = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
        self.names = {name for (name,) in listed}

    def collection(self, package: Path) -> Collection:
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
        logs = {}
        if "revlog" in self.names:
            columns = ", ".join(LogRow.__struct_fields__)
            log = self._query("revlog", f"cid, {columns}")
            grouped = f"SELECT cid, json_group_array(json_array({columns})) FROM ({log}) GROUP BY 1"
            logs = dict(self.db.execute(grouped))
        return Collection(created, types, names, notes, cards, logs, package)

    def _note_types(self) -> dict[int, NoteType]:
        fields, templates, types = defaultdict(list), defaultdict(list), {}
        for id, _, name in sorted(self._rows("fields", tuple[int, int, str], "ntid, ord, name")):
            fields[id].append(Field(name))
        rows = self._rows("templates", tuple[int, int, str, bytes], "ntid, ord, name, config")
        for id, _, name, config in sorted(rows):
            templates[id].append(Template(name, protobuf.text(config, 1), protobuf.text(config, 2)))
        for id, name, config in self._rows("notetypes", tuple[int, str, bytes], "id, name, config"):
            kind = protobuf.number(config, 1)
            css, preamble = protobuf.text(config, 3), protobuf.text(config, 5)
            types[id] = NoteType(name, fields[id], templates[id], kind, css, preamble)
        return types

    def _rows(self, table: str, row: type[T], columns: str = "") -> list[T]:
        wanted: Any = row
        query = self._query(table, columns or ", ".join(wanted.__struct_fields__))
        return msgspec.convert(self.db.execute(query).fetchall(), list[wanted], strict=False)

    def _query(self, table: str, columns: str) -> str:
        if table not in self.names:
            raise ValueError(f"it has no table of {table}")
        if any(column[-1] for column in self.db.execute(f"PRAGMA table_xinfo({table})")):
            raise ValueError(f"its table of {table} has a computed column")
        return f"SELECT {columns} FROM {table} NOT INDEXED LIMIT {self.most_rows}"
