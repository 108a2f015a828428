"""Locks between processes. The system frees one when its process ends, even by a kill."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from trainer.errors import InputError
from trainer.system.folders import cache_folder

PATIENCE = 300.0


@contextmanager
def locked(lock_file: Path, busy: str, seconds: float = PATIENCE) -> Iterator[None]:
    """Wait this long for the lock, and then raise `InputError` with the message `busy`."""
    from filelock import FileLock, Timeout  # too slow to import at every launch

    lock = FileLock(lock_file, timeout=seconds)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(busy) from None
    try:
        yield
    finally:
        lock.release()


def lock_file_for(path: Path) -> Path:
    """Kept among the caches if it can be, so that the file's own folder stays tidy."""
    digest = blake2b(os.fsencode(os.path.normcase(path.resolve())), digest_size=12).hexdigest()
    lock_file = cache_folder() / "locks" / f"{digest}.lock"
    with suppress(OSError):
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock_file.touch()
        return lock_file
    return path.resolve().parent / f".{digest}.lock"
