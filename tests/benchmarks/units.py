"""Marking a quantity typed in another unit than its key's, and what the first one costs."""

import random
import statistics
import sys
import time

from tests.benchmarks.measure import Measurement, process
from trainer import compare

COUNT = 40
UNITS = {  # the key's unit, the response's, and how many of the second make one of the first
    "1 unit": ("km", "m", 1000),
    "2 units": ("m/s^2", "cm/s^2", 100),
    "5 units": ("kg m^2/(s^2 mol K)", "g m^2/(s^2 mol K)", 1000),
}


def run(folder):
    draw = random.Random(7).randint
    for size, (unit, typed, factor) in UNITS.items():
        taken = []
        for number in range(COUNT + 1):
            key, is_right = draw(2, 999), number % 2 == 0
            response = f"{key * factor * (1 if is_right else 3)} {typed}"
            start = time.process_time()
            verdict = compare(str(key), response, unit=unit)
            taken.append(time.process_time() - start)
            assert (verdict.status == "correct") == is_right, response
        what = "`compare`, converting a quantity"
        yield Measurement(what, f"{size}, median of {COUNT}", statistics.median(taken[1:]))
    python = sys.executable, "-P", "-c"
    plain, _ = process(*python, "import trainer; trainer.compare('2', '2')")
    first = process(*python, "import trainer; trainer.compare('2', '2000 m', unit='km')")
    yield Measurement("Start and mark a first quantity", "1 unit", *first, "a plain number", plain)
