"""Run every benchmark, or those named, and print Markdown tables."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

AREAS = "marking screens lessons typesetting progress authoring inference grading exchange"


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users run compiled bytecode
    for area in sys.argv[1:] or AREAS.split():
        print(f"\n### {area.capitalize()}\n")
        print("| What | Input | Time | Peak memory | Peer |\n|---|---|---|---|---|")
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TRAINER_HOME"] = str(Path(folder, "home"))
            for figure in import_module(f"tests.benchmarks.{area}").run(Path(folder)):
                print(figure, flush=True)
