"""The SQLite file that holds the log.

A transaction is on the disk when it ends, and one that fails changes nothing. Any number of
processes may have the store open. Faults of the disk or the file leave here as `InputError`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import apsw

from trainer.errors import InputError
from trainer.study.log.database import (
    READ_ONLY,
    DamagedStoreError,
    UnwritableError,
    configure,
    connect,
    explained,
)
from trainer.study.log.event import Event
from trainer.study.log.row import COLUMNS, Brief, Row, event_of, row_of
from trainer.system.folders import data_folder

MIGRATIONS = Path(__file__).with_name("migrations")
_SCHEMA = "SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
# One query reads both, since another window may be migrating the store.
_VERSION_AND_SCHEMA = f"SELECT user_version FROM pragma_user_version UNION ALL {_SCHEMA}"
_RECOUNT = "SELECT day, count(*) FROM standing WHERE kind = 'review' GROUP BY day"
# New reviews that stand count for their day. Older ones stop counting when first superseded.
_COUNT_SINCE = """INSERT INTO days
    SELECT day, count(*) FROM standing WHERE seq > :seq AND kind = 'review' GROUP BY day
    UNION ALL SELECT day, -1 FROM events AS old
    WHERE id IN (SELECT supersedes FROM events NOT INDEXED WHERE seq > :seq AND supersedes NOTNULL)
        AND kind = 'review' AND +seq <= :seq
        AND (SELECT min(seq) FROM events WHERE supersedes = old.id) > :seq
    ON CONFLICT (day) DO UPDATE SET reviews = reviews + excluded.reviews"""

Values = Sequence[Any] | Mapping[str, Any]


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
            raise UnwritableError(path, READ_ONLY)
        with explained(path):
            self._db = connect(path)
            try:
                self._inode = path.stat().st_ino
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Within another transaction, this is part of it."""
        if self._db.in_transaction:
            yield
            return
        with explained(self.path):
            self._db.pragma("cache_size", -32000)  # a process that only reads is quicker without
            self._db.execute("BEGIN IMMEDIATE")
            try:
                if not self.path.exists() or self.path.stat().st_ino != self._inode:
                    raise InputError(f"{self.path} was moved or restored. Start trainer again.")
                self._version()
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def rows(self, query: str, values: Values = ()) -> list[Any]:
        with explained(self.path):
            return self._db.execute(query, values).fetchall()

    def change(self, statement: str, rows: Iterable[Values]) -> None:
        with self.transaction():
            self._db.executemany(statement, rows)

    def append(self, events: Iterable[Event]) -> int:
        """Add those whose ids are new, and count them."""
        return self.append_rows(map(row_of, events))

    def append_rows(self, rows: Iterator[Row]) -> int:
        insert = f"INSERT OR IGNORE INTO events ({COLUMNS}) VALUES "
        with self.transaction():
            before = self.last_seq()
            while batch := list(islice(rows, 100)):  # quicker than a statement for each row
                blanks = ", ".join([f"({'?, ' * COLUMNS.count(',')}?)"] * len(batch))
                self._db.execute(insert + blanks, list(chain(*batch)))
            self._db.execute(_COUNT_SINCE, {"seq": before})
            return self.last_seq() - before

    def events(self, source: str, values: Values = ()) -> Iterator[Event]:
        """`source` is what follows FROM: `events` or `standing`, with any conditions."""
        with explained(self.path):
            yield from map(event_of, self._db.execute(f"SELECT {COLUMNS} FROM {source}", values))

    def briefs(self, names: Sequence[str], without: str | None = None) -> list[Brief]:
        """The standing events under these names, oldest first, but for the one with that id."""
        query = f"""SELECT kind, day, rating, detail FROM standing
            WHERE id IS NOT ? AND card IN ({", ".join("?" * len(names))}) ORDER BY at, id"""
        return self.rows(query, [without, *names])

    def ids_starting(self, prefix: str) -> set[str]:
        query = "SELECT id FROM events WHERE id BETWEEN ?1 AND ?1 || char(1114111)"
        return {id for (id,) in self.rows(query, [prefix])}

    def last_seq(self) -> int:
        return int(self.rows("SELECT max(rowid) FROM events")[0][0] or 0)

    def copy_to(self, path: Path) -> None:
        with explained(self.path), closing(connect(path)) as copy:
            # Pages are summed only once the file has a header, which setting a version writes.
            copy.pragma("journal_mode", "OFF")
            copy.pragma("user_version", 0)
            with copy.backup("main", self._db, "main") as backup:
                backup.step()

    def check(self) -> None:
        """Read every page, and raise if one is damaged."""
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise DamagedStoreError(self.path)

    def verify(self) -> None:
        """Raise unless the schema, every index and every event are sound. This is slow."""
        try:
            [(version,), *schema] = self.rows(_VERSION_AND_SCHEMA)
            structure = self.rows("PRAGMA integrity_check(1)")
        except apsw.SQLError:  # the header names no format that SQLite has
            raise DamagedStoreError(self.path) from None
        if version > len(self._migrations):
            raise DamagedStoreError(self.path, "is damaged, unless a newer trainer wrote it")
        with closing(apsw.Connection(":memory:")) as model:
            for migration in self._migrations[:version]:
                model.execute(migration.read_text(encoding="utf-8"))
            expected = set(model.execute(_SCHEMA))
        # The file is known to be writable, so only a damaged header can say that it is not.
        unwritable = self._db.readonly("main")
        if version < 1 or set(schema) != expected or structure != [("ok",)] or unwritable:
            raise DamagedStoreError(self.path)
        for _ in self.events("events"):
            pass

    def mend(self) -> None:
        """If the log proves sound, work out all else again and sum each page afresh. Else raise."""
        with explained(self.path):
            self._db.pragma("checksum_verification", "OFF")
            self.verify()
            self._migrate()
            self.forget_derived()
            self.rows("PRAGMA temp_store = FILE; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
            # A connection learns whether the file has checksums when it reads the header.
            self._db.close()
            self._db = connect(self.path)
            configure(self._db)

    def forget_derived(self) -> None:
        """Count the days again, and drop the cached states so that the next use replays the log."""
        with self.transaction():
            self._db.execute("DELETE FROM cards; DELETE FROM shelves; DELETE FROM days")
            self._db.execute(f"INSERT INTO days {_RECOUNT}")

    def _prepare(self) -> None:
        """Mend a store that an older release or another program wrote, since neither sums pages.

        Even a program that only reads may write, by moving our last changes from the write-ahead
        file into the store. Those include the log's last page or the shelves', so both are read.
        """
        with suppress(DamagedStoreError), explained(self.path):
            is_new = self.rows(_VERSION_AND_SCHEMA) == [(0,)]
            if is_new or self._db.pragma("checksum_verification") == "1":
                self._migrate()
                self.last_seq()
                # A long list of decks has pages of its own, and zeros pass their checksums.
                if not self.rows("SELECT 1 FROM shelves WHERE NOT json_valid(decks)"):
                    return
        self.mend()

    def _migrate(self) -> None:
        configure(self._db)
        if self._version() < len(self._migrations):
            with self.transaction():
                for migration in self._migrations[self._version() :]:
                    self.rows(migration.read_text(encoding="utf-8"))
                self._db.pragma("user_version", len(self._migrations))

    def _version(self) -> int:
        [(version,)] = self.rows("PRAGMA user_version")
        if version > len(self._migrations):
            raise InputError(
                f"{self.path} was written by a newer trainer, and has been left as it is. "
                "Upgrade trainer to use it."
            )
        return int(version)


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
