"""The time to check a line of working, on generated derivations that no cache has seen."""

import random
import statistics
import time
from fractions import Fraction
from functools import partial

from tests.benchmarks.measure import Measurement, timings
from trainer import check_working, compare
from trainer.marking.reading.lines import MAX_LINES

COUNT = 30


def linear(draw, sign=1):
    a, b, x = draw(2, 99), draw(2, 99), draw(2, 99)
    total = a * (x + b)
    return [
        f"{a}(x + {b}) = {total}",
        f"{a}x + {a * b} = {total}",
        f"{a}x = {total - sign * a * b}",
    ]


def quadratic(draw):
    p, q = draw(2, 60), draw(2, 60)
    return [f"x^2 + {p}x = {q}x + {p * q}", f"(x + {p})(x - {q}) = 0", f"x = -{p} or x = {q}"]


def mode(draw):
    heads, tails = draw(2, 40), draw(2, 40)
    return [
        f"posterior ∝ {draw(2, 999)} θ^{heads} (1-θ)^{tails}",
        f"∝ θ^{heads} (1-θ)^{tails}",
        f"{heads} ln θ + {tails} ln(1-θ)",
        f"{heads}/θ - {tails}/(1-θ) = 0",
        f"{heads}(1-θ) = {tails}θ",
        f"θ = {Fraction(heads, heads + tails)}",
    ]


DERIVATIONS = {
    "linear equations": (linear, 0),
    "linear equations with a slip": (partial(linear, sign=-1), 1),
    "quadratics": (quadratic, 0),
    "the mode of a posterior": (mode, 0),
}


HOSTILE = [
    lambda n: f"(x - {n})^9 = {n}x^4 + 1",
    lambda n: f"sin({n}x) + cos(x)^3 = 1/{n}",
    lambda n: f"sin({n}x y) e^(a x/{n}) ln(b + z^{n})/(c + x)",
    lambda n: f"a x^3 + {n}b x^2 y + c = sqrt(y + {n}) + d",
    lambda n: f"(x - {n})^5/2x = {n}x + sin x^2",
]
"""Each gives lines that are hard to decide, and that do not follow from each other."""


def seconds_for_hostile(line, count):
    start = time.process_time()
    check_working("\n".join(line(n) for n in range(count, 2 * count)))
    return time.process_time() - start


def seconds_a_line(lines, wrong):
    start = time.process_time()
    steps = check_working("\n".join(lines))
    taken = time.process_time() - start
    assert [step.status for step in steps].count("follows") == len(lines) - 1 - wrong, lines
    return taken / len(lines)


def run(folder):
    draw, every = random.Random(5).randint, []
    for what, (derivation, wrong) in DERIVATIONS.items():
        # The first is not counted, because it pays for imports.
        _, *taken = (seconds_a_line(derivation(draw), wrong) for _ in range(COUNT + 1))
        every += taken
        yield Measurement(f"A line, {what}", f"median of {COUNT}", statistics.median(taken))
    yield Measurement("A line, every kind", f"median of {len(every)}", statistics.median(every))
    yield Measurement("A line, every kind", f"slowest of {len(every)}", max(every))
    for count in (3, 10, MAX_LINES):
        x = draw(2, 999)
        lines = [f"{n}x + {n} = {n * x + n}" for n in range(count, 0, -1)]
        yield Measurement("A whole response", f"{count} lines", count * seconds_a_line(lines, 0))
        slowest = max(seconds_for_hostile(line, count) for line in HOSTILE)
        yield Measurement("Hostile working", f"{count} lines", slowest)
    refusing = partial(compare, "1", "x = 1\n" * (MAX_LINES + 1))
    yield Measurement("Refusing", f"{MAX_LINES + 1} lines", max(timings(refusing)))
