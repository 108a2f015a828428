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
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.index import UNSPELLABLE, Contents, Report, Source, build_index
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
    paths: Sequence[Path], reuse: bool = True, report: Report | None = None
) -> tuple[sqlite3.Connection, Contents]:
    """The index of these decks as they are now. Only files that have changed are parsed."""
    cache = cache_folder() / f"catalogue-{roots_key(paths)}.sqlite"
    files, program, started = deck_files(paths), _program(), time.time_ns()
    db = sqlite3.connect(":memory:", check_same_thread=False)
    if reuse:
        with suppress(OSError, *DAMAGE):
            checked = cache.stat().st_mtime_ns
            old = _read_only(cache)
            [body] = old.execute("SELECT (SELECT body FROM contents)").fetchone()
            contents = msgspec.msgpack.decode(body or b"", type=Contents)
            if contents.program == program:
                known = {source.file: source for source in contents.sources}
                sources = [_source(file, known.get(str(file)), checked) for file in files]
                if sources == contents.sources:
                    with suppress(OSError):
                        os.utime(cache, ns=(started, started))
                    db.close()
                    return old, contents
                with closing(old):
                    old.backup(db)
                contents = build_index(db, program, sources, contents.sources, report)
                return _saved(db, cache, started), contents
            old.close()
        db.close()
        return open_index(paths, reuse=False, report=report)
    db.executescript(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    contents = build_index(db, program, [_source(file) for file in files], [], report)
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


def _source(file: Path, known: Source | None = None, checked: int = 0) -> Source:
    """An unchanged stamp is trusted only if the file was already old when last `checked`."""
    if (name := os.fsencode(file).decode(errors="replace")) != str(file):
        return Source(name, "", UNSPELLABLE)
    try:
        found = file.stat()
        if not stat.S_ISREG(found.st_mode) or found.st_size > MAX_DIGESTED_BYTES:
            return Source(str(file), "", os.urandom(16))  # a pipe can be read only once
        stamp = _stamp(found)
        changed = max(found.st_ctime_ns, found.st_mtime_ns)  # on Windows the first is its creation
        if known and known.stamp == stamp and changed + CLOCK_TICK_NS < checked:
            return known
        return Source(str(file), stamp, sha256(file.read_bytes()).digest())
    except OSError as error:
        return Source(str(file), "", str(error.errno).encode())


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
