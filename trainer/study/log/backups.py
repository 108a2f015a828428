"""Daily copies of the log.

The first answer of a day starts a backup in the background, and closing tops it up. A backup is
the one before it plus the store's sound new events, so damage to the store never reaches one.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from datetime import date
from pathlib import Path
from threading import Thread

from trainer.errors import InputError
from trainer.study.log.database import SUFFIXES, WAIT_SECONDS, DamagedStoreError, UnwritableError
from trainer.study.log.store import Snapshot, Store, store_path
from trainer.system.files import replacing
from trainer.system.folders import data_folder
from trainer.system.locks import locked

BACKUPS_KEPT = 7


def backup_folder() -> Path:
    return data_folder() / "backups"


def backups() -> list[Path]:
    """Newest first. They are numbered, since a date may come from a clock that was wrong."""
    return sorted(backup_folder().glob(f"{'[0-9]' * 6}-????-??-??.sqlite"), reverse=True)


def backups_locked() -> AbstractContextManager[None]:
    """Two windows must not make the same backup."""
    busy = f"Another window is writing to {backup_folder()}. Let it finish."
    return locked(data_folder() / "backups.lock", busy, WAIT_SECONDS)


def open_store() -> Store:
    """A lost store must not be quietly replaced, or its backups would be rotated away."""
    path = store_path()
    if (not path.exists() or path.stat().st_size < 512) and backups():
        fault = f"is missing or empty. To start afresh, delete {backup_folder()}"
        raise DamagedStoreError(path, fault)
    try:
        return Store(path)
    except UnwritableError as refusal:
        return Snapshot(path, refusal)


def top_up(path: Path, store: Store) -> bool:
    """Add what a backup lacks, unless it is damaged. Raises if it holds more than the store."""
    try:
        with closing(Store(path)) as backup:
            shared, id_at = backup.last_seq(), "SELECT id FROM events WHERE seq = ?"
            if backup.rows(id_at, [shared]) != store.rows(id_at, [shared]):  # a replaced store
                shared = 0
            backup.append(store.events("events WHERE seq > ? ORDER BY seq", [shared]))
            held = backup.last_seq()
    except DamagedStoreError as error:
        if error.path == path:
            return False
        raise
    if held > store.last_seq():
        raise DamagedStoreError(store.path, "lacks answers that its backup holds")
    return True


class DailyBackup:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._day: date | None = None
        self._copying: Thread | None = None
        self._damage: DamagedStoreError | None = None

    def start(self, today: date) -> None:
        if today == self._day or (self._copying and self._copying.is_alive()):
            return
        self._day = today
        if not self._todays():
            self._copying = Thread(target=self._in_the_background)
            self._copying.start()

    def finish(self) -> None:
        """Add the rest of the sitting, and report any fault, the background's included."""
        if self._day is None:
            return
        if self._copying:
            self._copying.join()
        try:
            self._back_up(self._store)
        except DamagedStoreError:
            raise
        except (InputError, OSError) as error:
            raise InputError(f"Your progress is saved, but backing it up failed. {error}") from None
        finally:
            self._day = None
        if self._damage:
            raise self._damage

    def _in_the_background(self) -> None:
        try:
            with closing(Store(self._store.path)) as store:
                self._back_up(store)
        except DamagedStoreError as error:
            self._damage = error
        except (InputError, OSError):
            pass  # `finish` tries again, and reports

    def _back_up(self, store: Store) -> None:
        with backups_locked():
            todays = self._todays()
            if not (todays and top_up(todays, store)):
                self._add_backup(store)

    def _todays(self) -> Path | None:
        found = backups()
        return found[0] if found and found[0].stem.endswith(str(self._day)) else None

    def _add_backup(self, store: Store) -> None:
        for draft in backup_folder().glob(".draft-*"):  # left by a process that was killed
            draft.unlink()
        earlier = backups()
        number = int(earlier[0].name[:6]) + 1 if earlier else 1
        target = backup_folder() / f"{number:06}-{self._day}.sqlite"
        with replacing(target) as draft:
            if not any(copied(backup, draft) for backup in earlier):
                store.copy_to(draft)
        sound = top_up(target, store)
        store.check()
        if sound:
            for old in backups()[BACKUPS_KEPT:]:
                for suffix in SUFFIXES:
                    Path(f"{old}{suffix}").unlink(missing_ok=True)


def copied(backup: Path, draft: Path, test: Callable[[Store], None] = Store.check) -> bool:
    """Whether the backup passes a test of soundness. If it does not, no draft is left."""
    with suppress(DamagedStoreError), closing(Store(backup)) as source:
        test(source)  # copying tests the checksums, but a page of zeros passes those
        if source.last_seq():
            source.copy_to(draft)
            return True
    draft.unlink(missing_ok=True)
    return False
