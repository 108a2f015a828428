"""The SQLite file that holds the log.

A transaction is on the disk when it ends, and one that fails changes nothing. Any number of
processes may have the store open. Faults of the disk or the file leave here as `InputError`.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from trainer.errors import InputError
from trainer.study.log.event import Event
from trainer.study.log.row import COLUMNS, DamagedRowError, Row, event_of, row_of
from trainer.system.folders import data_folder

MIGRATIONS = Path(__file__).with_name("migrations")
WAIT_SECONDS = 60
_RECOUNT = "SELECT day, count(*) FROM standing WHERE kind = 'review' GROUP BY day"
# New reviews that stand count for their day. Older ones stop counting when first superseded.
_COUNT_SINCE = """INSERT INTO days
    SELECT day, count(*) FROM standing WHERE seq > :seq AND kind = 'review' GROUP BY day
    UNION ALL SELECT day, -1 FROM events AS old
    WHERE id IN (SELECT supersedes FROM events NOT INDEXED WHERE seq > :seq)
        AND kind = 'review' AND +seq <= :seq
        AND (SELECT min(seq) FROM events WHERE supersedes = old.id) > :seq
    ON CONFLICT (day) DO UPDATE SET reviews = reviews + excluded.reviews"""

Values = Sequence[Any] | Mapping[str, Any]

_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Check it",
    sqlite3.SQLITE_READONLY: "it is read-only. Make it and its folder writable",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Make it and its folder writable",
    sqlite3.SQLITE_PERM: "permission is denied. Make it and its folder writable",
}


class UnwritableError(InputError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"Cannot write to {path}: {cause} and try again. What was saved before is safe."
        )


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
            raise UnwritableError(path, f"{error.strerror}. Mend its folder") from None
        if path.exists() and not os.access(path, os.W_OK):  # SQLite would say so only later
            raise UnwritableError(path, _CAUSES[sqlite3.SQLITE_READONLY])
        with self._explained():
            self._db = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    @property
    def in_transaction(self) -> bool:
        return self._db.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Within another transaction, this is part of it."""
        if self.in_transaction:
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
        return self.append_rows(map(row_of, events))

    def append_rows(self, rows: Iterator[Row]) -> int:
        insert = f"INSERT OR IGNORE INTO events ({COLUMNS}) VALUES "
        added = 0
        with self.transaction():
            self._db.execute("PRAGMA cache_size = -32000")  # only reading is quicker without
            before = self.last_seq()
            while batch := list(islice(rows, 100)):  # twice as quick as a statement for each row
                blanks = ", ".join([f"({'?, ' * COLUMNS.count(',')}?)"] * len(batch))
                added += self._db.execute(insert + blanks, list(chain(*batch))).rowcount
            self._db.execute(_COUNT_SINCE, {"seq": before})
        return added

    def events(self, source: str, values: Values = ()) -> Iterator[Event]:
        """`source` is what follows FROM: `events` or `standing`, with any conditions."""
        with self._explained():
            yield from map(event_of, self._db.execute(f"SELECT {COLUMNS} FROM {source}", values))

    def decoded(self, column: str) -> Any:
        """The value of a column that holds JSON."""
        with self._explained():
            return msgspec.json.decode(column)

    def ids_starting(self, prefix: str) -> set[str]:
        query = "SELECT id FROM events WHERE id BETWEEN ?1 AND ?1 || char(1114111)"
        return {id for (id,) in self.rows(query, [prefix])}

    def last_seq(self) -> int:
        return int(self.rows("SELECT max(rowid) FROM events")[0][0] or 0)

    def copy_to(self, path: Path) -> None:
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            self._db.backup(copy)

    def check(self) -> None:
        """Raise if the file's structure, its counts of reviews or its due days are damaged."""
        miscounted = f"""SELECT day FROM (SELECT * FROM days WHERE reviews UNION ALL {_RECOUNT})
            GROUP BY day, reviews HAVING count(*) != 2"""
        found = self.rows("PRAGMA quick_check(1)")
        found += self.rows("PRAGMA integrity_check(cards)")  # sets each due day against its index
        if set(found) != {("ok",)} or not self._schema_is_whole() or self.rows(miscounted):
            raise DamagedStoreError(self.path)

    def verify(self) -> None:
        """Read every index and event, and raise if any of the log is damaged. This is slow."""
        if self.rows("PRAGMA integrity_check(1)") != [("ok",)] or not self._schema_is_whole():
            raise DamagedStoreError(self.path)
        for _ in self.events("events"):
            pass

    def forget_derived(self) -> None:
        """Count the days again, and drop the cached states so that the next use replays the log."""
        with self.transaction():
            for table in ("cards", "shelves", "days"):
                self.change(f"DELETE FROM {table}", [()])
            self.change(f"INSERT INTO days {_RECOUNT}", [()])

    def _schema_is_whole(self) -> bool:
        query = "SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
        with closing(sqlite3.connect(":memory:")) as model:
            for migration in self._migrations[: self._version()]:
                model.executescript(migration.read_text(encoding="utf-8"))
            expected = set(model.execute(query))
        try:
            return set(self._db.execute(query)) == expected
        except sqlite3.OperationalError as error:
            if _code(error) == sqlite3.SQLITE_ERROR:  # the header names no format that SQLite has
                return False
            raise

    def _prepare(self) -> None:
        version = self._version()  # before anything that might write
        self._inode = self.path.stat().st_ino
        with self._explained():
            self._share()
            self._db.executescript("""
                PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
                PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8000000;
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
        except (DamagedRowError, msgspec.DecodeError, UnicodeDecodeError):
            raise DamagedStoreError(self.path) from None
        except sqlite3.DatabaseError as error:
            # Only text that is not UTF-8 makes Python raise this by itself, and so with no code.
            garbled = isinstance(error, sqlite3.OperationalError) and not _code(error)
            if garbled or _code(error) in _DAMAGE:
                raise DamagedStoreError(self.path) from None
            if cause := _CAUSES.get(_code(error)):
                raise UnwritableError(self.path, cause) from None
            if _code(error) == sqlite3.SQLITE_BUSY:
                mend = "Let that finish and try again."
                raise InputError(f"Another program has locked {self.path}. {mend}") from None
            if _code(error) == sqlite3.SQLITE_ERROR and not self._schema_is_whole():
                raise DamagedStoreError(self.path) from None
            raise


class Snapshot(Store):
    """A scratch copy of a store that cannot be written to. It can be read, and takes no events."""

    def __init__(self, path: Path, refusal: UnwritableError) -> None:
        from shutil import copyfile
        from tempfile import TemporaryDirectory

        self._refusal = refusal
        try:
            self._scratch = TemporaryDirectory()
            for file in filter(Path.exists, (path, Path(f"{path}-wal"))):
                copyfile(file, Path(self._scratch.name, file.name))
            super().__init__(Path(self._scratch.name, path.name))
        except (OSError, UnwritableError, DamagedStoreError):
            raise refusal from None

    def close(self) -> None:
        super().close()
        self._scratch.cleanup()

    def append_rows(self, rows: Iterator[Row]) -> int:
        raise self._refusal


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
