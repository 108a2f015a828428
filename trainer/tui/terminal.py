"""What a command checks before it loads Textual."""

import sys

from trainer.errors import InputError


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise InputError(
            "This screen needs a terminal, and the input or output is not one. "
            "`trainer --help` lists the commands that work in scripts."
        )
