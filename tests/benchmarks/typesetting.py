"""Setting Markdown and LaTeX, beside Rich's own Markdown, which sets no maths."""

import io
import itertools
import statistics
import sys

from rich.console import Console
from rich.markdown import Markdown

from tests.benchmarks.measure import Measurement, process, timings
from trainer.display.markdown.problems import latex_problems
from trainer.display.markdown.render import Prose, inline

SOLUTION = r"""
The **posterior** is proportional to $\theta^{#}(1-\theta)^4$, so its slope vanishes where

$$\frac{d}{d\theta}\left[#\log\theta + 4\log(1-\theta)\right]
  = \frac{#}{\theta} - \frac{4}{1-\theta}$$

- The estimate is $\hat\theta_{\text{MAP}} = \frac{#}{# + 4}$.
- Compare it with $\bar x = \frac{1}{#}\sum_{i=1}^{#} x_i$.
"""
FIRST_QUESTION = r"""
import rich.console, rich.text
from trainer.display.markdown.render import Prose
rich.console.Console().print(Prose(r"Find $\hat\theta_{\text{MAP}}$."))
"""
NO_MATHS = "import rich.console, rich.text; rich.console.Console().print('Find it.')"

_numbers = itertools.count(2)


def fresh(template, copies=1):
    """The text with numbers that it has not had before, so that no cache helps."""
    return "".join(template.replace("#", str(next(_numbers))) for _ in range(copies))


def median(call, repeat):
    return statistics.median(timings(call, repeat))


def run(folder):
    console = Console(width=80, file=io.StringIO())
    for copies, repeat in ((1, 50), (10, 9), (100, 3)):
        ours, theirs = (
            median(lambda n=copies, kind=kind: console.print(kind(fresh(SOLUTION, n))), repeat)
            for kind in (Prose, Markdown)
        )
        size = f"{5 * copies} formulas"
        yield Measurement(
            "Set a worked solution", size, ours, peer="Rich Markdown", peer_seconds=theirs
        )
    label = r"prior $\mathrm{Beta}(#, 2)$"
    yield Measurement(
        "Set a label on one line", "1 formula", median(lambda: inline(fresh(label)), 200)
    )
    yield Measurement(
        "Check a worked solution's LaTeX",
        "5 formulas",
        median(lambda: latex_problems(fresh(SOLUTION)), 50),
    )
    (ours, memory), (bare, _) = (
        process(sys.executable, "-c", code, repeat=7) for code in (FIRST_QUESTION, NO_MATHS)
    )
    yield Measurement(
        "Start and set a first question", "1 formula", ours, memory, "Rich alone", bare
    )
