"""Where an import keeps its drafts, inside the folder that it writes. One import has it at a time.

The next import clears away whatever a killed one left.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from trainer.errors import InputError
from trainer.system.locks import locked


@contextmanager
def scratch_in(output: Path) -> Iterator[Path]:
    """If nothing else is put in `output`, it is left as it was, or not made."""
    scratch = output.absolute() / ".importing"
    made = [folder for folder in scratch.parents if not folder.exists()]
    if not (nearest := scratch.parents[len(made)]).is_dir():
        raise InputError(f"{nearest} is a file. Give -o the folder to write decks in.")
    scratch.mkdir(parents=True, exist_ok=True)
    busy = f"Another import is writing to {output}. Let it finish."
    with ExitStack() as lock:
        lock.enter_context(locked(scratch / "lock", busy, seconds=0))
        try:
            yield scratch
        finally:
            lock.close()  # Windows cannot delete a file that is locked
            shutil.rmtree(scratch, ignore_errors=True)
            with suppress(OSError):
                for folder in made:
                    folder.rmdir()
