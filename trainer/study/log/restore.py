"""Rebuilding a damaged store from its backups and from all that can still be read of it."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import apsw

from trainer.study.log.backups import backups, backups_locked, copied, open_store, top_up
from trainer.study.log.database import SUFFIXES, DamagedStoreError, connect
from trainer.study.log.event import Event
from trainer.study.log.row import COLUMNS, DamagedRowError, event_of
from trainer.study.log.store import Store, store_path
from trainer.system.files import replacing

_MAX_MISSES = 20_000
"""After this many rows in a row that cannot be read, the rest of the file is given up."""


def restore() -> str:
    """The damaged file is kept. Returns a report."""
    with backups_locked():
        # If the log is whole, only what is worked out from it can be wrong.
        with suppress(DamagedStoreError), closing(open_store()) as store:
            store.append([])  # a read-only store says so
            store.mend()
            for newest in backups()[:1]:
                top_up(newest, store)
            return "Your log is sound, so there is nothing to restore. Its counts are made anew."
        return _rebuilt(store_path())


def _rebuilt(path: Path) -> str:
    kept = path.with_name(f"damaged-{time.strftime('%Y-%m-%d-%H%M%S')}.sqlite")
    # A restore that was killed may have moved the store aside already.
    remains = [path] if path.exists() else sorted(path.parent.glob("damaged-*.sqlite"))[-1:]
    with replacing(path) as draft:
        every = backups()
        sound = next((each for each in every if copied(each, draft, Store.verify)), None)
        unsound = every[: every.index(sound)] if sound else every
        with closing(Store(draft)) as store:
            salvaged = sum(store.append(_salvage(file)) for file in unsound[::-1] + remains)
            store.forget_derived()
            [(reviews,)] = store.rows("SELECT total(reviews) FROM days")
        for suffix in SUFFIXES:
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{kept}{suffix}")
    for backup in unsound:  # or later backups would grow from it
        backup.replace(backup.with_suffix(".damaged"))
    source = f"from {sound}" if sound else "with no sound backup to draw on"
    report = f"Restored {reviews:,.0f} reviews {source}. Events found elsewhere: {salvaged:,}."
    return f"{report} The damaged store is kept as {kept}." if kept.exists() else report


def _salvage(path: Path) -> Iterator[Event]:
    """Read row by row. After a damaged row, skip further ahead at each failure."""
    query = f"SELECT seq, {COLUMNS} FROM events WHERE seq >= ? ORDER BY seq LIMIT 1"
    with closing(connect(path, mode="ro")) as damaged:
        damaged.pragma("checksum_verification", "OFF")  # a bad page still has good rows
        damaged.pragma("writable_schema", "ON")  # tolerates a file that was cut short
        seq = misses = 0
        while misses < _MAX_MISSES:
            try:
                row = damaged.execute(query, [seq]).fetchone()
            except (apsw.Error, UnicodeDecodeError):
                seq, misses = seq + 1 + misses // 1000, misses + 1
                continue
            if not row:
                return
            misses = 0 if row[0] == seq else misses + 1  # its number may be damaged
            seq += 1
            with suppress(DamagedRowError):
                yield event_of(row[1:])
