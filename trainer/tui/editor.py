"""Opening a deck file at a line in the user's editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from trainer.errors import InputError

_AT_LINE = {
    **dict.fromkeys(("code", "codium", "cursor"), ("--wait", "--goto", "{file}:{line}")),
    **dict.fromkeys(("subl", "zed"), ("--wait", "{file}:{line}")),
    "hx": ("{file}:{line}",),
    "notepad": ("{file}",),
    "notepad++": ("-multiInst", "-n{line}", "{file}"),
}
_USUAL = ("+{line}", "{file}")


def editor_command(file: str, line: int, windows: bool = os.name == "nt") -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    setting = setting or ("notepad" if windows else "vi")
    try:
        # A path may hold spaces. On Windows its backslashes are no escapes.
        words = [setting] if shutil.which(setting) else shlex.split(setting, posix=not windows)
    except ValueError as error:
        raise InputError(f"$EDITOR cannot be read: {error}.") from None
    if windows:  # where `code` is code.cmd, which a new process is not searched for
        words = [word.strip("\"'") for word in words]
        words[0] = shutil.which(words[0]) or words[0]
    arguments = _AT_LINE.get(Path(words[0]).stem.lower(), _USUAL)
    return words + [each.format(file=Path(file).absolute(), line=line) for each in arguments]


def edit(app: App[Any], file: str, line: int) -> None:
    """Hand the terminal to the editor until it ends."""
    command, failure = editor_command(file, line), None
    try:
        with app.suspend():
            try:
                subprocess.run(command, check=False)
            except OSError as error:  # raised through `suspend`, it would never resume
                failure = error
    except SuspendNotSupported:
        raise InputError(f"No editor can open here. The card is at {file}:{line}.") from None
    if failure:
        raise InputError(f"'{command[0]}' cannot be run: {failure.strerror}. Set $EDITOR.")
