"""Copies of the store, and recovering from them.

The first answer of a day starts a copy in the background, and closing tops the newest copy up,
so a backup lacks only what was logged since trainer last closed in good order.
"""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Lock, Thread

import msgspec

from trainer.errors import InputError
from trainer.files import replacing
from trainer.folders import data_folder
from trainer.study.event import Event
from trainer.study.store import COLUMNS, DamagedStoreError, Store, event_of, store_path

BACKUPS_KEPT = 7
_SALVAGE_MISSES = 20_000
_ONE_COPY_AT_A_TIME = Lock()  # a draft is named after its process


def backup_folder() -> Path:
    return data_folder() / "backups"


def backups() -> list[Path]:
    """Newest first."""
    return sorted(backup_folder().glob("progress-????-??-??.sqlite"), reverse=True)


def open_store() -> Store:
    """A lost store must not be quietly replaced, or its backups would be rotated away."""
    path = store_path()
    if (not path.exists() or path.stat().st_size < 512) and backups():
        fault = f"is missing or empty. To start afresh, delete {backup_folder()}"
        raise DamagedStoreError(path, fault)
    return Store(path)


class DailyBackup:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._day: date | None = None
        self._copying: Thread | None = None
        self._failure: InputError | OSError | None = None

    def start(self, today: date) -> None:
        if today == self._day or (self._copying and self._copying.is_alive()):
            return
        self._day = today
        target = backup_folder() / f"progress-{today}.sqlite"
        if all(backup < target for backup in backups()):
            self._copying = Thread(target=self._copy, args=[target])
            self._copying.start()

    def finish(self) -> None:
        if self._day is None:
            return
        if self._copying:
            self._copying.join()
        self._day = None
        self._top_up()
        failure, self._failure = self._failure, None
        if isinstance(failure, DamagedStoreError):
            raise failure
        if failure:
            raise InputError(f"Your progress is saved, but backing it up failed. {failure}")

    def _copy(self, target: Path) -> None:
        """VACUUM reads every row, so a damaged store never displaces a sound backup."""
        try:
            for draft in backup_folder().glob(".draft-*"):  # left by a process that was killed
                with suppress(FileNotFoundError):
                    if draft.stat().st_mtime < time.time() - 3600:
                        draft.unlink()
            with (
                _ONE_COPY_AT_A_TIME,
                closing(Store(self._store.path)) as store,
                replacing(target) as draft,
            ):
                draft.unlink(missing_ok=True)
                store.rows("VACUUM INTO ?", [str(draft)])
            for old in backups()[BACKUPS_KEPT:]:
                old.unlink(missing_ok=True)
        except (InputError, OSError) as error:
            self._failure = error

    def _top_up(self) -> None:
        for newest in backups()[:1]:
            try:
                with _ONE_COPY_AT_A_TIME, closing(Store(newest)) as copy:
                    missing = "events WHERE seq > ? ORDER BY seq"
                    copy.append(self._store.events(missing, [copy.last_seq()]))
            except DamagedStoreError as error:
                if error.path != newest:
                    raise
                newest.unlink()
                self._copy(newest)
            except InputError as error:
                self._failure = error


def restore() -> str:
    """Rebuild a damaged store from the newest sound backup and all that can still be read of it.

    The damaged file is kept. Returns a report.
    """
    path = store_path()
    with suppress(DamagedStoreError), closing(open_store()) as store:
        store.verify()
        _forget_derived(store)
        return "Your log is sound, so there is nothing to restore."
    kept = path.with_name(f"damaged-{time.strftime('%Y-%m-%d-%H%M%S')}.sqlite")
    with replacing(path) as draft:
        backup = next((each for each in backups() if _copied(each, draft)), None)
        with closing(Store(draft)) as store:
            salvaged = store.append(_salvage(path))
            [(reviews,)] = store.rows("SELECT total(reviews) FROM days")
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    source = f"from {backup}" if backup else "with no backup to draw on"
    report = f"Restored {reviews:,.0f} reviews {source}."
    if kept.exists():
        report += f" Events saved from the damaged file: {salvaged:,}. It is kept as {kept}."
    return report


def _forget_derived(store: Store) -> None:
    """Damage to these tables cannot be told by reading them, and the log makes them again."""
    recount = "INSERT INTO days SELECT day, count(*) FROM standing WHERE kind = 'review' GROUP BY 1"
    with store.transaction():
        for statement in ("DELETE FROM cards", "DELETE FROM shelves", "DELETE FROM days", recount):
            store.change(statement, [()])


def _copied(backup: Path, draft: Path) -> bool:
    """Whether the backup is sound. If it is not, no draft is left."""
    shutil.copyfile(backup, draft)
    with suppress(DamagedStoreError), closing(Store(draft)) as store:
        store.verify()
        if store.last_seq():
            return True
    draft.unlink()
    return False


def _salvage(path: Path) -> Iterator[Event]:
    """Read a row at a time, and cross what cannot be read in lengthening strides."""
    query = f"SELECT seq, {COLUMNS} FROM events WHERE seq >= ? ORDER BY seq LIMIT 1"
    if not path.exists():
        return
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")  # tolerates a file that was cut short
        seq = misses = 0
        while misses < _SALVAGE_MISSES:
            try:
                row = damaged.execute(query, [seq]).fetchone()
            except (sqlite3.DatabaseError, UnicodeDecodeError):
                seq, misses = seq + 1 + misses // 1000, misses + 1
                continue
            if not row:
                return
            seq, misses = max(seq, row[0]) + 1, 0
            with suppress(msgspec.DecodeError):
                yield msgspec.json.decode(msgspec.json.encode(event_of(row[1:])), type=Event)
