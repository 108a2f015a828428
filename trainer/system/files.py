"""Files, safely: a write is whole or not at all, and a stranger's link stays in its folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath

_DRAFT = re.compile(r"\.draft-(\d{1,9})-.+")


@contextmanager
def replacing(path: Path, sync: bool = True) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` if the block ends well.

    `sync` waits for the disk, so that a power cut loses nothing. That is most of the time that a
    small file takes, so files that come in thousands, and can be made again, go without.
    """
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(target.parent)
    draft = target.with_name(f".draft-{os.getpid()}-{target.name[-100:]}")
    try:
        yield draft
        if sync:
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def _clear_abandoned_drafts(folder: Path) -> None:
    """A process that was killed leaves its drafts. Each folder is searched once."""
    with suppress(OSError):
        for draft in folder.glob(".draft-*"):
            import psutil

            found = _DRAFT.fullmatch(draft.name)
            if found and not psutil.pid_exists(int(found[1])):
                draft.unlink()


def private_folder(folder: Path) -> None:
    """Make the folder if need be, and close it to everyone but its owner."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    with suppress(OSError):  # it may be a colleague's, or on a disk without permissions
        folder.chmod(0o700)


def write_text(path: Path, text: str, sync: bool = True) -> None:
    with replacing(path, sync) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def file_inside(folder: Path, target: str) -> Path | None:
    """The file that a link names, unless there is none or it lies outside the folder."""
    try:
        file = (folder / target).resolve()
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, ValueError, RuntimeError):  # a name too long, with a NUL, or a loop of links
        return None


def database_uri(path: PurePath, options: str) -> str:
    """For `sqlite3.connect`, which takes a network path only with its server inside the path."""
    server_and_path = path.as_uri().removeprefix("file://")
    start = "file://" if server_and_path.startswith("/") else "file:////"
    return f"{start}{server_and_path}?{options}"
