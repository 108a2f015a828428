"""Grading as a whole process, beside math-verify on the same answers."""

import csv
import logging
import random
import time
from fractions import Fraction

from tests.benchmarks.measure import COMMAND, Figure, process
from trainer.deck.catalogue import Catalogue
from trainer.deck.generator import Generator

CARDS = ("coin/map", "gaussian/map", "diagnosis/positive")
PEER_SAMPLE = 1000


def answers(count):
    """Each to its own variant: right as a fraction or a decimal, a named slip, wrong, or blank."""
    catalogue, chance = Catalogue(), random.Random(0)
    generators = [Generator(catalogue.card(name)) for name in CARDS]
    for n in range(count):
        variant = generators[n % len(CARDS)].draw(n)
        key = Fraction(variant.key(variant.card))
        slip = variant.evaluate(chance.choice(variant.card.mistakes).answer)
        typed = [key, f"{float(key):.3g}", slip, f"{chance.random():.2f}", ""]
        [response] = chance.choices(typed, [35, 30, 20, 12, 3])
        yield f"s{n // len(CARDS)}", variant.card.name, n, str(response), str(key)


def write(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(
            [("student", "card", "seed", "response"), *(r[:4] for r in rows)]
        )
    return path


def peer_seconds(rows):
    """For one answer. It is handed the key, and its start-up is not counted."""
    from math_verify import parse, verify

    logging.disable(logging.WARNING)
    verify(parse("$1/7$"), parse("$0.5$"))
    start = time.perf_counter()
    for *_, response, key in rows:
        verify(parse(f"${key}$"), parse(f"${response}$"))
    return (time.perf_counter() - start) / len(rows)


def run(folder):
    rows = list(answers(100_000))
    each = peer_seconds(rows[:PEER_SAMPLE])
    million = [(f"{student}-{n}", *rest) for n in range(10) for student, *rest in rows]
    for sample, format in ((rows[:90], "csv"), (rows, "jsonl"), (rows, "csv"), (million, "csv")):
        file, out = write(folder / "answers.csv", sample), folder / f"marks.{format}"
        took = process(COMMAND, "grade", file, "-o", out, repeat=3 if len(sample) < 1000 else 1)
        peer = ("math-verify", each * len(sample)) if len(sample) > 1000 else ()
        yield Figure(f"`grade` to {format}", f"{len(sample):,} answers", *took, *peer)
    for size in (30, 300):
        roster, quiz = folder / "roster.csv", folder / f"quiz-{size}"
        roster.write_text("student\n" + "".join(f"s{n}\n" for n in range(size)))
        took = process(COMMAND, "assign", *CARDS, "--roster", roster, "-o", quiz, repeat=1)
        yield Figure("`assign`", f"{size} students, 3 cards", *took)
        file = write(folder / "answers.csv", rows[: size * len(CARDS)])
        took = process(COMMAND, "grade", file, "--assignment", quiz, "--reports", quiz / "reports")
        yield Figure("`grade --reports`", f"{size} students, 3 cards", *took)
