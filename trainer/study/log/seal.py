"""A checksum of the whole store, written when its last window closes and tested at the next start.

Events have checksums of their own, but SQLite keeps none for its indexes or for the cached states,
from which every figure is read. A store that does not match its seal is therefore read in full,
and what is cached is worked out again, before anything is shown.
"""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from trainer.study.log.store import Store

ALWAYS_READ = 32 * 2**20
"""A larger store is summed again only if it has been written to, or launch would wait for it."""
_BLOCK = 2**20


class SealedStore(Store):
    def __init__(self, path: Path) -> None:
        self._sound = False
        self._sealed_as = _stamp(path)
        suspect = _at_rest(path) and not _matches_its_seal(path)
        super().__init__(path)
        if suspect:
            self._sealed_as = ""
            try:
                self.verify()
                self.forget_derived()
            except BaseException:
                self.close()
                raise
        self._sound = True

    def close(self) -> None:
        super().close()
        if self._sound and _at_rest(self.path) and (stamp := _stamp(self.path)) != self._sealed_as:
            with suppress(OSError):  # without a seal, the next start only takes longer
                _seal(self.path).write_text(f"{_checksum(self.path)} {stamp}", encoding="ascii")
        self._sound = False


def _seal(path: Path) -> Path:
    return path.with_suffix(".seal")


def _at_rest(path: Path) -> bool:
    """Whether no window has it open. Reading it while one does would release that one's locks."""
    return path.exists() and not Path(f"{path}-wal").exists()


def _matches_its_seal(path: Path) -> bool:
    try:
        checksum, _, stamp = _seal(path).read_text("ascii", errors="replace").partition(" ")
        untouched = stamp == _stamp(path) and path.stat().st_size > ALWAYS_READ
        return untouched or checksum == _checksum(path)
    except OSError:
        return False


def _stamp(path: Path) -> str:
    with suppress(OSError):
        found = path.stat()
        return f"{found.st_size} {found.st_mtime_ns}"
    return ""


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            checksum = crc32(block, checksum)
    return str(checksum)
