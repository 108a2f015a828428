"""What a command does before it loads Textual."""

import gc
import os
import sys

from trainer.errors import InputError


def require_terminal() -> None:
    """Refuse to go on without a terminal. With one, get ready for a quick start."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise InputError(
            "This screen needs a terminal, and the input or output is not one. "
            "`trainer --help` lists the commands that work in scripts."
        )
    # Textual holds a second repaint back for a whole frame, and a key press often needs two.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    # A thread writes each frame, and would wait 5 ms at a time for whatever work follows it.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(10**6)  # start-up makes no garbage; the app lowers this once it is ready
