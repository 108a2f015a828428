"""Opening a SQLite file whose pages have checksums, and wording what can go wrong with it.

SQLite's own checksum extension sums each page as it is written and tests it as it is read. Damage
is thus met before anything is worked out from it, at a cost that does not grow with the file.
Python's `sqlite3` cannot load that extension on every platform, which is why this uses APSW.
Never open these files with `sqlite3` as well: two copies of SQLite in one process break each
other's locks.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import apsw
import msgspec

from trainer.errors import InputError
from trainer.study.log.row import DamagedRowError
from trainer.system.files import database_uri

WAIT_SECONDS = 60
READ_ONLY = "it is read-only. Make it and its folder writable"
SUFFIXES = "", "-wal", "-shm"
"""Those of the files that make up one database."""
_CHECKSUM_BYTES = 8
_DAMAGE = (
    apsw.CorruptError,
    apsw.NotADBError,
    apsw.ConstraintError,
    DamagedRowError,
    msgspec.DecodeError,
    UnicodeDecodeError,
)
_CAUSES = {
    apsw.FullError: "the disk is full. Free some space",
    apsw.IOError: "the disk is full or failing. Check it",
    apsw.ReadOnlyError: READ_ONLY,
    apsw.CantOpenError: "it cannot be opened. Make it and its folder writable",
    apsw.PermissionsError: "permission is denied. Make it and its folder writable",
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


def connect(path: Path, mode: str = "rwc") -> apsw.Connection:
    """A new file has checksums from the start. An older one gains them when it is vacuumed."""
    _load_extension()
    uri = database_uri(path.absolute(), f"mode={mode}")  # a plain path would have to be UTF-8
    flags = apsw.SQLITE_OPEN_URI | apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
    db = apsw.Connection(uri, flags, vfs="cksmvfs")
    db.set_busy_timeout(WAIT_SECONDS * 1000)
    db.reserve_bytes("main", _CHECKSUM_BYTES)
    return db


def configure(db: apsw.Connection) -> None:
    """Let readers and a writer work at once, and have each commit reach the disk."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            db.pragma("journal_mode", "WAL")
            break
        except apsw.BusyError:  # for this one step, SQLite does not wait its turn
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    db.execute("""PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
        PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8000000""").fetchall()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault of the disk or of the file into an `InputError`."""
    try:
        yield
    except _DAMAGE:
        raise DamagedStoreError(path) from None
    except apsw.BusyError:
        mend = "Let that finish and try again."
        raise InputError(f"Another program has locked {path}. {mend}") from None
    except tuple(_CAUSES) as error:
        if getattr(error, "extendedresult", 0) == apsw.SQLITE_IOERR_DATA:  # a checksum is wrong
            raise DamagedStoreError(path) from None
        raise UnwritableError(path, _CAUSES[type(error)]) from None


@cache
def _load_extension() -> None:
    with closing(apsw.Connection(":memory:")) as db:
        db.enable_load_extension(True)
        try:  # asking APSW where the extension is would add 4 ms to each launch
            db.load_extension(str(Path(apsw.__file__).parent / "sqlite_extra_binaries/cksumvfs"))
        except apsw.ExtensionLoadingError:
            from apsw import sqlite_extra

            sqlite_extra.load(db, "cksumvfs")
