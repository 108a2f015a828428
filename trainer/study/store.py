"""The SQLite file that holds the log.

A transaction is on the disk when it ends, and one that fails changes nothing. Any number of
processes may have the store open. Faults of the disk or the file leave here as `InputError`.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from trainer.errors import InputError
from trainer.folders import data_folder
from trainer.study.event import Detail, Event, Rating

MIGRATIONS = Path(__file__).with_name("migrations")
WAIT_SECONDS = 60
COLUMNS = "id, kind, card, at, offset, day, rating, supersedes, detail"

Values = Sequence[Any] | Mapping[str, Any]

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Check it",
    sqlite3.SQLITE_READONLY: "it is read-only. Make it and its folder writable",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Make it and its folder writable",
    sqlite3.SQLITE_PERM: "permission is denied. Make it and its folder writable",
    sqlite3.SQLITE_BUSY: "another program has locked it. Let that finish",
}
_RATINGS = {rating.value: rating for rating in Rating}
_decode = msgspec.json.Decoder(Detail).decode
_details = attrgetter(*Detail.__struct_fields__)
_NO_DETAILS = _details(Detail())


class DamagedStoreError(InputError):
    def __init__(self, path: Path, fault: str = "is damaged") -> None:
        super().__init__(f"{path}: your progress {fault}. Run `trainer log restore` to recover it.")
        self.path = path


def store_path() -> Path:
    return data_folder() / "progress.sqlite"


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._migrations = sorted(MIGRATIONS.glob("*.sql"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{path.parent}: cannot keep progress here: {error.strerror}."
            ) from None
        with self._explained():
            self._db = sqlite3.connect(
                path, WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Within another transaction, this is part of it."""
        if self._db.in_transaction:
            yield
            return
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                if not self.path.exists() or self.path.stat().st_ino != self._inode:
                    raise InputError(f"{self.path} was moved or restored. Start trainer again.")
                self._version()
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def rows(self, query: str, values: Values = ()) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def stream(self, query: str, values: Values = ()) -> Iterator[Any]:
        with self._explained():
            yield from self._db.execute(query, values)

    def change(self, statement: str, rows: Iterable[Values]) -> int:
        with self.transaction():
            return self._db.executemany(statement, rows).rowcount

    def append(self, events: Iterable[Event]) -> int:
        """Add those whose ids are new, and count them."""
        insert = f"INSERT OR IGNORE INTO events ({COLUMNS}, slipped) VALUES "
        rows, added = map(_row_of, events), 0
        with self.transaction():
            while batch := list(islice(rows, 100)):  # triggers make each statement dear
                blanks = ", ".join([f"({'?, ' * 9}?)"] * len(batch))
                added += self._db.execute(insert + blanks, list(chain(*batch))).rowcount
        return added

    def events(self, source: str, values: Values = ()) -> Iterator[Event]:
        """`source` is what follows FROM: `events` or `standing`, with any conditions."""
        with self._explained():
            yield from map(event_of, self._db.execute(f"SELECT {COLUMNS} FROM {source}", values))

    def ids_starting(self, prefix: str) -> set[str]:
        query = "SELECT id FROM events WHERE id BETWEEN ?1 AND ?1 || char(1114111)"
        return {id for (id,) in self.rows(query, [prefix])}

    def last_seq(self) -> int:
        return int(self.rows("SELECT max(seq) FROM events")[0][0] or 0)

    def verify(self) -> None:
        """Read everything, and raise if any of the log is damaged."""
        if self.rows("PRAGMA integrity_check(1)") != [("ok",)] or not self._schema_is_whole():
            raise DamagedStoreError(self.path)
        for _ in self.events("events"):  # SQLite does not check what rows hold
            pass

    def _schema_is_whole(self) -> bool:
        query = "SELECT CAST(sql AS BLOB) FROM sqlite_master"
        with closing(sqlite3.connect(":memory:")) as model:
            for migration in self._migrations[: self._version()]:
                model.executescript(migration.read_text(encoding="utf-8"))
            return set(model.execute(query)) <= set(self._db.execute(query))

    def _prepare(self) -> None:
        version = self._version()  # before anything that might write
        self._inode = self.path.stat().st_ino
        with self._explained():
            self._share()
            self._db.executescript("""
                PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
                PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000;
                PRAGMA journal_size_limit = 8000000;
            """)
        if version < len(self._migrations):
            with self.transaction():
                for migration in self._migrations[self._version() :]:
                    for statement in _statements(migration.read_text(encoding="utf-8")):
                        self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _share(self) -> None:
        """SQLite does not wait its turn for this step when two processes create the store."""
        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self) -> int:
        [(version,)] = self.rows("PRAGMA user_version")
        if version > len(self._migrations):
            raise InputError(
                f"{self.path} was written by a newer trainer, and has been left as it is. "
                "Upgrade trainer to use it."
            )
        return int(version)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise DamagedStoreError(self.path) from None
        except sqlite3.DatabaseError as error:
            damaged = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            if damaged or str(error).startswith(("Could not decode", "unsupported file format")):
                raise DamagedStoreError(self.path) from None
            if cause := _CAUSES.get(_code(error)):
                raise InputError(
                    f"Cannot write to {self.path}: {cause} and try again. "
                    "What was saved before is safe."
                ) from None
            if _code(error) == sqlite3.SQLITE_ERROR and not self._schema_is_whole():
                raise DamagedStoreError(self.path) from None
            raise


def event_of(row: Sequence[Any]) -> Event:
    """From the values of `COLUMNS`."""
    id, kind, card, at, offset, day, rating, supersedes, detail = row
    try:
        more = {} if detail == "{}" else asdict(_decode(detail))
        return Event(id, kind, card, at, offset, day, _RATINGS.get(rating), supersedes, **more)
    except (TypeError, ValueError) as error:
        raise msgspec.DecodeError(error) from None


def _row_of(event: Event) -> tuple[object, ...]:
    detail = "{}"
    if (details := _details(event)) != _NO_DETAILS:
        named = dict(zip(Detail.__struct_fields__, details, strict=True))
        detail = msgspec.json.encode(Detail(**named)).decode()
    return (
        event.id,
        event.kind,
        event.card,
        event.at,
        event.offset,
        event.day,
        event.rating and int(event.rating),
        event.supersedes,
        detail,
        int(any(answer.mistake for answer in event.answers)) if event.answers else 0,
    )


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so give up the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
