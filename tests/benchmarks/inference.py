"""Drawing a variant that needs a t quantile, and marking a response that SciPy works out."""

import statistics
import time

from scipy import stats

from tests.benchmarks.measure import Measurement
from trainer.deck.catalogue.load import load_deck
from trainer.deck.variants.face import face
from trainer.deck.variants.generator import Generator
from trainer.marking.mark import mark

COUNT = 40

# No two variants share a level, so each quantile is worked out afresh.
DECK = """
id: d
cards:
  - id: limit
    type: math
    vars:
      xs: draw(N(50, 36), %d, 1)
      level: randstep(0.9, 0.999, 0.00001)
    question: Find the upper limit at <<level>> for the mean of <<xs>>.
    answer: mean(xs) + quantile(StudentT(len(xs) - 1), level) * sample_sd(xs) / sqrt(len(xs))
"""


def upper_limit(values):
    xs = [float(x) for x in values["xs"]]
    return stats.t.ppf(float(values["level"]), len(xs) - 1, statistics.mean(xs), stats.sem(xs))


def run(folder):
    for size in (10, 100, 1000):
        file = folder / f"{size}.yaml"
        file.write_text(DECK % size, encoding="utf-8")
        generator = Generator(load_deck(file).cards[0])
        marked, shown = [], []
        for seed in range(COUNT):
            is_right = seed % 2 == 0
            response = f"{upper_limit(generator.draw(seed).values) + (0 if is_right else 1):.3f}"
            start = time.process_time()
            variant = generator.draw(seed)
            verdict = mark(variant, response)
            marked.append(time.process_time() - start)
            face(variant)
            shown.append(time.process_time() - start)
            assert (verdict.status == "correct") == is_right
        what, sample = "A variant with a t quantile, drawn", f"{size} values, median of {COUNT}"
        yield Measurement(f"{what} and marked", sample, statistics.median(marked))
        yield Measurement(f"{what}, marked and shown", sample, statistics.median(shown))
