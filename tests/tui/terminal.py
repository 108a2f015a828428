"""A command running in a real pseudo-terminal, for tests and benchmarks."""

import os
import re
import select
import subprocess
import time

import pytest

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")


class Terminal:
    def __init__(self, *command, env=None):
        self.fd, inner = os.openpty()
        termios.tcsetwinsize(inner, (24, 80))
        self.output = b""
        """All that has been written since the last `send`."""
        self.since = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=inner,
            stdout=inner,
            stderr=inner,
            start_new_session=True,
            env=os.environ
            | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
            | (env or {}),
        )
        os.close(inner)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def send(self, keys):
        self.output, self.since = b"", time.perf_counter()
        os.write(self.fd, keys.encode())

    def read(self, seconds):
        """Take in any output that comes within this time. False once the command has ended."""
        if select.select([self.fd], [], [], seconds)[0]:
            try:
                chunk = os.read(self.fd, 1 << 16)
            except OSError:
                return False
            self.output += chunk
            return bool(chunk)
        return True

    def wait_for(self, text, patience=30, times=1):
        """The seconds from the last `send`, or from the start, until this text is written."""
        while ESCAPES.sub(b"", self.output).count(text.encode()) < times:
            alive = self.read(1) and time.perf_counter() - self.since < patience
            assert alive, f"no {text!r} in {ESCAPES.sub(b'', self.output)[-3000:].decode()}"
        return time.perf_counter() - self.since

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end and self.read(max(0, end - time.perf_counter())):
            pass

    def exit_status(self):
        while self.process.poll() is None and self.read(0.1):
            assert time.perf_counter() - self.since < 60
        return self.process.wait(60)
