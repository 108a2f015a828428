"""Run every benchmark, or those named, and print Markdown tables."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

AREAS = "marking working screens lessons typesetting progress authoring inference grading exchange"
AREAS += " simulated_learners"
TIMINGS = "What", "Input", "Time", "Peak memory", "Peer"


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users run compiled bytecode
    for area in sys.argv[1:] or AREAS.split():
        print(f"\n### {area.capitalize().replace('_', ' ')}\n")
        benchmark = import_module(f"tests.benchmarks.{area}")
        columns = getattr(benchmark, "COLUMNS", TIMINGS)
        print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TRAINER_HOME"] = str(Path(folder, "home"))
            for figure in benchmark.run(Path(folder)):
                print(figure, flush=True)
