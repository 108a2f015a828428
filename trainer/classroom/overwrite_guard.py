"""Refusing to write over anything that a command reads."""

import os
from collections.abc import Iterable
from pathlib import Path

from trainer.errors import InputError


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Whatever path or link leads to it, and whether or not it exists yet."""
    kept = {_identity(path): path for path in inputs}
    for output in outputs:
        if (source := kept.get(_identity(output))) and not output.is_char_device():
            same = "this is" if source == output else f"this is {source}, which is"
            raise InputError(f"{output}: {same} an input, so it was kept. Write somewhere else.")


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
