"""Keeping a catalogue's index between runs.

A cache file is replaced whole and never changed, so nothing locks it and a reader keeps a steady
view. Whatever is wrong with one, the answer is to build the index again in memory.
"""

import functools
import os
import sqlite3
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.index import Contents, FileStamp, build_index
from trainer.deck.catalogue.rows import OnProgress
from trainer.system.files import database_uri, replacing
from trainer.system.folders import cache_folder

DAMAGE = (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError)
CACHES_KEPT = 12
CLOCK_TICK_NS = 2 * 10**9  # the coarsest that file systems use
MAX_DIGESTED_BYTES = 2**28


def roots_key(paths: Sequence[Path]) -> str:
    """Names a set of decks. Spelling counts, since problems quote a file as it was given."""
    roots = [(str(path), os.path.realpath(path)) for path in paths]
    return sha256(ascii(roots).encode()).hexdigest()[:16]


def open_index(
    paths: Sequence[Path], reuse: bool = True, report: OnProgress | None = None
) -> tuple[sqlite3.Connection, Contents]:
    """The index of these decks as they are now. Only files that have changed are parsed."""
    cache = cache_folder() / f"catalogue-{roots_key(paths)}.sqlite"
    started = time.time_ns()
    if reuse:
        with suppress(OSError, *DAMAGE):
            if found := _reused(cache, deck_files(paths), started, report):
                return found
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    contents = build_index(db, _program(), list(map(_file_stamp, deck_files(paths))), [], report)
    return _saved(db, cache, started), contents


def _reused(
    cache: Path, files: list[Path], started: int, report: OnProgress | None
) -> tuple[sqlite3.Connection, Contents] | None:
    """The time of a cache file says when the decks were last compared with it."""
    checked = cache.stat().st_mtime_ns
    with ExitStack() as stack:
        old = stack.enter_context(closing(_read_only(cache)))
        [body] = old.execute("SELECT (SELECT body FROM contents)").fetchone()
        contents = msgspec.msgpack.decode(body or b"", type=Contents)
        if contents.program != _program():
            return None
        known = {source.file: source for source in contents.sources}
        sources = [_file_stamp(file, known.get(str(file)), checked) for file in files]
        if sources == contents.sources:
            with suppress(OSError):
                os.utime(cache, ns=(started, started))
            stack.pop_all()
            return old, contents
        db = sqlite3.connect(":memory:", check_same_thread=False)
        old.backup(db)
    try:
        contents = build_index(db, _program(), sources, contents.sources, report)
    except DAMAGE:
        db.close()
        raise
    return _saved(db, cache, started), contents


def _read_only(cache: Path) -> sqlite3.Connection:
    uri = database_uri(cache.absolute(), "mode=ro&immutable=1")
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


@functools.cache
def _program() -> str:
    """Changes with the code that parses decks. A process that outlives an upgrade keeps its own."""
    package = Path(__file__).parents[2]
    stamps = sorted([*_stamps_under(package / "deck"), *_stamps_under(package / "maths")])
    return sha256(" ".join(stamps).encode()).hexdigest()


def _stamps_under(folder: Path) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield _stamp(entry.stat())
        elif entry.name != "__pycache__":
            yield from _stamps_under(Path(entry))


def _stamp(found: os.stat_result) -> str:
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"


def _file_stamp(file: Path, known: FileStamp | None = None, checked: int = 0) -> FileStamp:
    """An unchanged stamp is trusted only if the file was already old when last `checked`."""
    file = Path(os.fsencode(file).decode(errors="replace"))  # SQLite holds only UTF-8
    try:
        found = file.stat()
        if not stat.S_ISREG(found.st_mode) or found.st_size > MAX_DIGESTED_BYTES:
            return FileStamp(str(file), "", b"%d" % found.st_size)  # The loader will refuse it.
        stamp = _stamp(found)
        changed = max(found.st_ctime_ns, found.st_mtime_ns)  # on Windows the first is its creation
        if known and known.stamp == stamp and changed + CLOCK_TICK_NS < checked:
            return known
        return FileStamp(str(file), stamp, sha256(file.read_bytes()).digest())
    except OSError as error:
        return FileStamp(str(file), "", str(error.errno).encode())


def _saved(db: sqlite3.Connection, cache: Path, checked: int) -> sqlite3.Connection:
    """The index on disk, which frees its memory; or the one given, if it cannot be saved."""
    with suppress(OSError, sqlite3.Error):
        with replacing(cache) as draft:
            with closing(sqlite3.connect(draft)) as copy:
                copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                db.backup(copy)
            os.utime(draft, ns=(checked, checked))
            saved = _read_only(draft) if os.name == "posix" else db  # Windows moves no open file
        if saved is not db:
            db.close()
            db = saved
        by_last_use = sorted(cache.parent.glob("*catalogue-*"), key=os.path.getmtime)
        for unused in by_last_use[:-CACHES_KEPT]:
            unused.unlink()
    return db
