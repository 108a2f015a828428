"""Launch and key presses in a real pseudo-terminal, beside an empty Textual app."""

import os
import re
import shutil
import statistics
import sys
from pathlib import Path

from tests.benchmarks.authoring import plain_deck
from tests.benchmarks.measure import COMMAND, Measurement, percentile, process
from tests.benchmarks.progress import SIZES, build_collection
from tests.tui.terminal import Terminal
from trainer.system.folders import cache_folder

LAUNCHES = 5
CARDS = 60
SOLUTION = "\x07"
"""Ctrl+G."""
DOWN = "\x1b[B"
CLEAR = "\x15"
"""Ctrl+U."""
WORKING = """
id: working
cards:
  - {id: line, type: math, subject: x, question: 'Solve 3(x + 4) = 5x - 2 in steps.', answer: '7'}
"""
LINES = (3, 10, 39)
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Ready")

Empty().run()
"""
SCREENS = [
    ("s", "Statistics", "Statistics", "Coming due"),
    ("b", "Card browser", "Search", "six times seven"),
    ("b\x12", "Removed cards", "Removed cards", "still in a deck"),
    ("p\r", "Practice", "Choosing", "six times seven"),
    ("\r", "Review", "six times seven", "six times seven"),
]
"""The keys from home, the screen's name, what answers the last key, and what fills the screen."""


def _megabytes(pid):
    """The peak memory of a process and its children together, where Linux tells it."""
    if sys.platform != "linux":
        return None
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return peak + sum(_megabytes(child) for task in tasks for child in task.read_text().split())


def _launch(what, size, arguments, text):
    """Runs alternate with the empty app's, so that both meet the same load."""
    ours, empty = [], []
    for _ in range(LAUNCHES):
        with Terminal(sys.executable, "-c", EMPTY_APP) as terminal:
            empty.append(terminal.wait_for("Ready"))
        with Terminal(COMMAND, *arguments) as terminal:
            ours.append(terminal.wait_for(text))
    seconds, peer = statistics.median(ours), statistics.median(empty)
    return Measurement(what, size, seconds, peer="an empty Textual app", peer_seconds=peer)


def _cold_launch(size, arguments, text, what="First launch, with no cache"):
    """With no cache, every deck is read."""
    shutil.rmtree(cache_folder(), ignore_errors=True)
    with Terminal(COMMAND, *arguments) as terminal:
        seconds = terminal.wait_for(text, patience=120)
        return Measurement(what, size, seconds, _megabytes(terminal.process.pid))


def _sitting(size, arguments, question, response, verdict, cards):
    verdicts, moves = [], []
    with Terminal(COMMAND, *arguments) as terminal:
        terminal.wait_for(question)
        terminal.rest(2)  # the learner reads the first question
        for _ in range(cards):
            terminal.send(response)
            terminal.rest(0.2)
            terminal.send("\r")
            verdicts.append(terminal.wait_for(verdict))
            terminal.rest(0.1)
            if verdict != "Correct":
                terminal.send(SOLUTION)
                terminal.wait_for("Solution")
                terminal.rest(0.1)
            terminal.send("\r")
            moves.append(terminal.wait_for("Your answer"))
        memory = _megabytes(terminal.process.pid)
    for what, taken in (("the verdict", verdicts), ("the next card", moves)):
        yield Measurement(f"Enter to {what}, median", size, statistics.median(taken))
        yield Measurement(f"Enter to {what}, p95", size, percentile(taken, 0.95), memory)


def _working(folder, count):
    """Each line is new to the worker, and is timed from Enter until the next line has opened."""
    deck = folder / "working.yaml"
    deck.write_text(WORKING)
    taken = []
    with Terminal(COMMAND, "practice", "--decks", deck) as terminal:
        terminal.wait_for("in steps")
        terminal.rest(2)
        while len(taken) < CARDS:
            for _ in range(count):
                n = len(taken) + 2
                terminal.send(f"{n}(x + 4) = {n + 2}x + {4 * n - 14}")
                terminal.rest(0.2)
                terminal.send("\r")
                taken.append(terminal.wait_for("The next line"))
            terminal.send("7\r\r")
            terminal.wait_for("Your answer")
    size = f"working of {count} lines"
    yield Measurement("Enter to a line's tick, median", size, statistics.median(taken))
    yield Measurement("Enter to a line's tick, p95", size, percentile(taken, 0.95))


def _screens(size, decks):
    with Terminal(COMMAND, "--decks", decks) as terminal:
        terminal.wait_for("All decks")
        for key, name, answer, content in SCREENS:
            for each in key:
                terminal.rest(0.5)
                terminal.send(each)
            yield Measurement(f"{name}, the key's answer", size, terminal.wait_for(answer))
            yield Measurement(f"{name}, from the home screen", size, terminal.wait_for(content))
            for _ in range(1 + key.endswith("\x12")):
                terminal.rest(0.3)
                terminal.send("\x1b")
            terminal.wait_for("All decks")


def _browser(size, decks):
    searches, moves = [], []
    with Terminal(COMMAND, "--decks", decks, env={"COLUMNS": "120"}) as terminal:
        terminal.wait_for("All decks")
        terminal.send("b")
        terminal.wait_for("Answer")
        for number in range(1, LAUNCHES + 1):
            terminal.rest(0.3)
            terminal.send(DOWN)
            moves.append(terminal.wait_for(f"Question {number} ", times=2))  # listed, and previewed
        for number in range(LAUNCHES):
            terminal.rest(0.3)
            terminal.send(f"{CLEAR}c99{number} seven")
            searches.append(terminal.wait_for(f"Question 99{number}"))
    yield Measurement("Card browser, Down to the next preview", size, statistics.median(moves))
    yield Measurement("Card browser, typing to the cards found", size, statistics.median(searches))


def _plan(size, decks):
    plan = "plan", "in 60 days", "--decks", decks
    yield Measurement("`trainer plan DATE`", size, *process(COMMAND, *plan, repeat=1))
    yield Measurement("`trainer plan`", size, *process(COMMAND, "plan", *plan[2:], repeat=1))
    yield _launch("Launch to the home screen, with a plan", size, plan[2:], "exam on")
    with Terminal(COMMAND, *plan[2:]) as terminal:
        terminal.wait_for("exam on")
        terminal.rest(0.5)
        terminal.send("e")
        yield Measurement("Exam plan, the key's answer", size, terminal.wait_for("Exam plan"))
        yield Measurement("Exam plan, from the home screen", size, terminal.wait_for("Exam on"))
    process(COMMAND, "plan", "--clear", *plan[2:], repeat=1)


def run(folder):
    size, card = "bundled course", ["coin/map"]
    yield _cold_launch(size, [], "All decks")
    yield _launch("Launch to a generator's question", size, ["review", *card], "flips")
    yield from _sitting(size, ["practice", *card], "flips", "1/1000", "Not quite", CARDS)
    for count in LINES:
        yield from _working(folder, count)
    for cards, reviews in SIZES:
        size = f"{cards:,} cards, {reviews:,} reviews"
        os.environ["TRAINER_HOME"] = str(folder / str(cards) / "home")
        decks = build_collection(folder / str(cards), cards, reviews)
        review = ["review", "--decks", decks]
        yield _cold_launch(size, review, "six times seven")
        yield _launch("Launch to the first question", size, review, "six times seven")
        yield _launch("Launch to the home screen", size, ["--decks", decks], "All decks")
        yield from _screens(size, decks)
        yield from _browser(size, decks)
        yield from _plan(size, decks)
        yield from _sitting(size, review, "six times seven", "42", "Correct", CARDS)
        one_file, launches = ["--decks", plain_deck(folder, cards)], []
        what = "First launch, on one file and no store, median of 3"
        for home in "abc":
            os.environ["TRAINER_HOME"] = str(folder / str(cards) / home)
            launches.append(_cold_launch(f"{cards:,} cards", one_file, "All decks", what))
        yield sorted(launches, key=lambda launch: launch.seconds)[1]
