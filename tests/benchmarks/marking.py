"""`compare` on generated answers of each kind, beside math-verify where it is installed."""

import math
import random
import statistics
import time
from functools import partial

from tests.benchmarks.measure import Measurement, timings
from trainer import compare

COUNT = 40

# Each is in LaTeX, which math-verify reads best. Every second response is made wrong by `e`.
KINDS = {
    "fractions": (r"\frac{%(a)d}{%(b)d}", r"\frac{%(a)d+%(a)d+%(e)d}{2\cdot %(b)d}"),
    "surds": (r"%(a)d\sqrt{%(b)d}", r"\sqrt{%(a)d^{2}\cdot %(b)d+%(e)d}"),
    "polynomials": ("(x+%(a)d)(x-%(b)d)", r"x^{2}+%(a)dx-%(b)dx-%(a)d\cdot %(b)d+%(e)d"),
    "partial fractions": (
        r"\frac{2x+%(a)d+%(b)d}{(x+%(a)d)(x+%(b)d)}",
        r"\frac{1}{x+%(a)d}+\frac{1+%(e)d}{x+%(b)d}",
    ),
    "trigonometry": (r"%(b)d\sin(2\cdot %(a)dx)", r"2\cdot %(b)d\sin(%(a)dx)\cos(%(a)dx)+%(e)d"),
    "logarithms": (r"\ln(%(a)dx^{%(b)d})", r"\ln(%(a)d)+%(b)d\ln(x)+%(e)d"),
    "roots": (r"%(a)d|x|\sqrt{%(b)d}", r"\sqrt{%(a)d^{2}\cdot %(b)dx^{2}+%(e)d}"),
    "quadratic inequalities": (
        r"x^{2}<%(a)d^{2}",
        r"-%(a)d<x<%(a)d+%(e)d",
    ),
    "sums of surds": (r"\sqrt{4\cdot %(b)d}+%(a)d\sqrt{%(b)d}", r"(%(a)d+2+%(e)d)\sqrt{%(b)d}"),
    "inequalities with surds": ("x^{2}<%(b)d", r"-\sqrt{%(b)d}<x<\sqrt{%(b)d+%(e)d}"),
    "inequalities with bars": ("|x-%(a)d|<%(b)d", "%(a)d-%(b)d<x<%(a)d+%(b)d+%(e)d"),
    "equations": ("y=%(a)dx+%(b)d", "y-%(b)d=%(a)dx+%(e)d"),
    "inequalities": ("%(a)dx<%(b)d", r"x<\frac{%(b)d+%(e)d}{%(a)d}"),
    "sets": (r"\{%(a)d,-%(b)d\}", r"\{-%(b)d,%(a)d+%(e)d\}"),
}


def peer():
    try:
        from math_verify import parse, verify
    except ImportError:
        return None
    return lambda key, response: verify(parse(f"${key}$"), parse(f"${response}$"))


def each_once(marker, pairs):
    """The first pair is not counted, because it pays for imports."""
    taken = []
    for key, response in pairs:
        start = time.process_time()
        marker(key, response)
        taken.append(time.process_time() - start)
    return taken[1:]


def run(folder):
    draw, theirs = random.Random(3).randint, peer()
    all_ours, all_theirs = [], []
    for kind, texts in KINDS.items():
        numbers = [{"a": draw(2, 60), "b": draw(2, 60), "e": n % 2} for n in range(COUNT + 1)]
        pairs = [[text % each for text in texts] for each in numbers]
        ours, peers = each_once(compare, pairs), each_once(theirs, pairs) if theirs else [0]
        for pair, each in zip(pairs, numbers, strict=True):
            verdict = compare(*pair)
            assert (verdict.status == "correct", verdict.proved) == (not each["e"], True), pair
        all_ours, all_theirs = all_ours + ours, all_theirs + peers
        yield beside(f"`compare`, {kind}", f"median of {COUNT}", statistics.median, ours, peers)
    count = len(all_ours)
    yield beside(
        "`compare`, every kind", f"median of {count}", statistics.median, all_ours, all_theirs
    )
    yield beside("`compare`, every kind", f"total of {count}", sum, all_ours, all_theirs)
    for terms in (20, 200):
        total = [f"{n}x^{n % 7}" for n in range(terms)]
        marking = partial(compare, "+".join(total), "+".join(reversed(total)))
        yield Measurement("`compare`, a long sum", f"{terms} terms", min(timings(marking)))
    for degree in (4, 16, 64):
        expanded = "+".join(f"{math.comb(degree, n)}x^{n}" for n in range(degree + 1))
        marking = partial(compare, f"(x+1)^{degree}", expanded)
        yield Measurement(
            "`compare`, proving an expansion", f"degree {degree}", min(timings(marking))
        )
    yield Measurement(
        "`compare`, refusing", "9^9^9^9", max(timings(partial(compare, "1", "9^9^9^9")))
    )


def beside(what, size, summary, ours, theirs):
    return Measurement(what, size, summary(ours), peer="math-verify", peer_seconds=summary(theirs))
