"""What every benchmark uses: timing a call or a whole process, and one way to report.

A benchmark module has `run(folder)`, which makes its own inputs in that empty folder and yields
`Measurement`s. `python -m tests.benchmarks [AREA…]` runs them.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("trainer"))

# Linux counts a parent's memory in its child's peak, so a small parent starts each process.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as out:
    print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=out)
"""


@dataclass(frozen=True)
class Measurement:
    what: str
    size: str
    seconds: float
    megabytes: float | None = None
    peer: str = ""
    peer_seconds: float | None = None

    def __str__(self):
        memory = f"{self.megabytes:.0f} MB" if self.megabytes else ""
        beside = ""
        if self.peer_seconds:
            ratio = self.seconds / self.peer_seconds
            words = f"{ratio:.2f}× as long as" if ratio > 0.5 else f"{1 / ratio:.1f}× as fast as"
            beside = f"{words} {self.peer} ({duration(self.peer_seconds)})"
        return f"| {self.what} | {self.size} | {duration(self.seconds)} | {memory} | {beside} |"


def duration(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def timings(call, repeat=5):
    """The seconds that each of several calls takes."""
    taken = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        taken.append(time.perf_counter() - start)
    return taken


def percentile(taken, share):
    return sorted(taken)[min(len(taken) - 1, int(share * len(taken)))]


def process(*command, repeat=3, env=None):
    """Median seconds and the peak megabytes of the largest process, for a command that succeeds."""
    runs = []
    for _ in range(repeat):
        with tempfile.NamedTemporaryFile("r") as report:
            result = subprocess.run(
                [sys.executable, "-S", "-c", LAUNCHER, report.name, *map(str, command)],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | (env or {}),
            )
            seconds, peak, status = report.read().split()
        if status != "0":
            raise RuntimeError(f"{command} failed: {result.stderr.decode()[-2000:]}")
        runs.append((float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)))
    return statistics.median(seconds for seconds, _ in runs), max(peak for _, peak in runs)
