"""Refusing to write over anything that a command reads, or to write keys where students look."""

import os
from collections.abc import Iterable
from pathlib import Path

from trainer.classroom.assignment import AssignmentFolder
from trainer.errors import InputError


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Whatever path or link leads to it, and whether or not it exists yet."""
    kept = {_identity(path): path for path in inputs}
    for output in outputs:
        if (source := kept.get(_identity(output))) and not output.is_char_device():
            same = "this is" if source == output else f"this is {source}, which is"
            raise InputError(f"{output}: {same} an input, so it was kept. Write somewhere else.")


def refuse_if_handed_out(outputs: Iterable[Path], students: Path | None = None) -> None:
    """In any assignment's folder for students, or in this one by whatever link leads there."""
    for output in outputs:
        is_inside = students and output.resolve().is_relative_to(students.resolve())
        if is_inside or _is_among_sheets(output):
            raise InputError(f"{output}: this would hold keys, and that folder is for handing out.")


def _is_among_sheets(path: Path) -> bool:
    """As it is spelt, or where its links lead."""
    spellings = Path(os.path.normpath(path.absolute())), path.resolve()
    return any(
        folder.name.casefold() == "students" and AssignmentFolder(folder.parent).record.exists()
        for spelling in spellings
        for folder in (spelling, *spelling.parents)
    )


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
