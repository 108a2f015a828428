"""Run every benchmark, or those named, and print Markdown tables."""

import os
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

AREAS = "marking working units screens papers lessons typesetting progress authoring inference"
AREAS += " grading exchange simulated_learners"
TIMINGS = "What", "Input", "Time", "Peak memory", "Peer"


def print_table(area):
    print(f"\n### {area.capitalize().replace('_', ' ')}\n")
    benchmark = import_module(f"tests.benchmarks.{area}")
    columns = getattr(benchmark, "COLUMNS", TIMINGS)
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRAINER_HOME"] = str(Path(folder, "home"))
        for figure in benchmark.run(Path(folder)):
            print(figure, flush=True)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users run compiled bytecode
    failed = []
    for area in sys.argv[1:] or AREAS.split():
        start = time.perf_counter()
        try:
            print_table(area)
        except Exception:  # one area's fault should not cost the figures of the rest
            traceback.print_exc()
            failed.append(area)
        print(f"{area} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
