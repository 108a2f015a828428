"""Where an import keeps its drafts, inside the folder that it writes. One import has it at a time.

The next import clears away whatever a killed one left.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from trainer.errors import InputError


@contextmanager
def scratch_in(output: Path) -> Iterator[Path]:
    """If nothing else is put in `output`, it is left as it was, or not made."""
    scratch = output.absolute() / ".importing"
    made = [folder for folder in scratch.parents if not folder.exists()]
    if not (nearest := scratch.parents[len(made)]).is_dir():
        raise InputError(f"{nearest} is a file. Give -o the folder to write decks in.")
    scratch.mkdir(parents=True, exist_ok=True)
    (scratch / "lock").touch()
    with closing(sqlite3.connect(scratch / "lock", timeout=0)) as lock:  # dies with its process
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(f"Another import is writing to {output}. Let it finish.") from None
        try:
            yield scratch
        finally:
            lock.close()
            shutil.rmtree(scratch, ignore_errors=True)
            with suppress(OSError):
                for folder in made:
                    folder.rmdir()
