"""Sliders and steps in a real pseudo-terminal, and drawing and showing the course's variants."""

import io
import statistics
from functools import partial

from rich.console import Console

from tests.benchmarks.measure import COMMAND, Measurement, percentile, timings
from tests.tui.terminal import Terminal
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.face import face
from trainer.deck.variants.generator import Generator
from trainer.display.markdown.render import Prose
from trainer.display.plots.plot import Plot
from trainer.study.scheduling.progress import Progress

RIGHT, LEFT, SHIFT_TAB = "\x1b[C", "\x1b[D", "\x1b[Z"
SLIDER = "›"
"""Sliders are painted last, so this is written when the picture above them has been."""
SLIDES = [
    ("coin", "summary", RIGHT * 100, "three curves"),
    ("coin", "more-data", (LEFT * 10 + RIGHT * 10) * 5, "four curves"),
    ("positive-test", "base-rate", (RIGHT * 10 + LEFT * 10) * 5, "base rate"),
]
SEEDS = 20


def _spread(what, size, taken):
    yield Measurement(f"{what}, median", size, statistics.median(taken))
    yield Measurement(f"{what}, p95", size, percentile(taken, 0.95))


def _at(lesson, step, columns=120, lines=40):
    with Progress(Catalogue()) as progress:
        progress.set_lesson_step(lesson, step)
    return Terminal(COMMAND, "learn", lesson, env={"COLUMNS": str(columns), "LINES": str(lines)})


def _press(terminal, key, text):
    terminal.rest(0.03)
    terminal.send(key)
    return terminal.wait_for(text)


def _slide(lesson, step, keys, name):
    with _at(lesson, step) as terminal:
        terminal.wait_for(SLIDER)
        terminal.rest(2)  # the learner reads the step
        taken = [_press(terminal, keys[i : i + 3], SLIDER) for i in range(0, len(keys), 3)]
    return _spread("Slider key to redrawn picture", f"{name}, 120×40", taken)


def _turn():
    with _at("coin", "constants") as terminal:
        yield Measurement("Launch to a lesson's picture", "coin", terminal.wait_for(SLIDER))
        terminal.rest(2)
        keys = [("\r", "Logs make"), ("\r", "Four rules"), ("\r", "Climb")]
        keys += [(SHIFT_TAB, "Four rules"), (SHIFT_TAB, "Logs make"), (SHIFT_TAB, "Constants")]
        taken = [_press(terminal, *each) for each in keys * 10]
    yield from _spread("Enter to the next step", "coin, 120×40", taken)


def _show(console, card, seeds):
    """The question, the solution and the picture, with numbers not seen before."""
    variant = Generator(card).draw(next(seeds))
    shown = face(variant)
    texts = [text for p in shown.prompts for text in (p.question, p.answer, p.solution)]
    for text in (shown.introduction, *texts, shown.solution):
        console.render_lines(Prose(text))
    if drawing := figure(variant):
        console.render_lines(Plot(drawing, 18))


def _variants():
    console = Console(file=io.StringIO(), width=96, force_terminal=True)
    cards = [card for card in Catalogue().cards([]) if card.generator]
    medians = {
        card.name: statistics.median(
            timings(partial(_show, console, card, iter(range(SEEDS))), SEEDS)
        )
        for card in cards
    }
    what, slowest = "Drawing and showing a variant", max(medians, key=medians.get)
    yield Measurement(
        what, f"median of {len(cards)} generators", statistics.median(medians.values())
    )
    yield Measurement(what, f"the slowest, {slowest}", medians[slowest])


def run(folder):
    for slide in SLIDES:
        yield from _slide(*slide)
    yield from _turn()
    yield from _variants()
