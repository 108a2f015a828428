"""A mock exam, and `sit` on an instructor's sheet, in a real pseudo-terminal."""

import statistics

from tests.benchmarks.measure import COMMAND, Measurement, process
from tests.tui.terminal import Terminal
from trainer.classroom.assignment import AssignmentFolder, page_name
from trainer.deck.yaml.writing import deck_yaml

QUESTIONS = (4, 25, 150)
ANSWERED = 12
HAND_IN = "\x13"
"""Ctrl+S."""


def _deck(folder, count):
    cards = [
        {
            "id": f"card-{n}",
            "type": "math",
            "vars": {"a": f"randint(1, {50 + n})", "b": "randint(2, 90)"},
            "question": r"What share is $<<a>>$ of $<<a>> + <<b>>$?",
            "answer": "a / (a + b)",
        }
        for n in range(count)
    ]
    file = folder / f"shares-{count}.yaml"
    file.write_text(deck_yaml({"id": "shares", "cards": cards}), encoding="utf-8")
    return file


def _press(terminal, key, text):
    terminal.rest(0.1)
    terminal.send(key)
    return terminal.wait_for(text)


def _answer(terminal, name, count, done):
    """Answer the first few questions, and hand the paper in."""
    terminal.rest(1)  # the learner reads the first question
    keys, moves = [], []
    for number in range(1, min(count, ANSWERED + 1)):
        keys.append(_press(terminal, "7", f"{number} of {count} answered"))
        moves.append(_press(terminal, "\t", f"Question {number + 1}"))
    size = f"{count} questions"
    yield Measurement(f"{name}, a key typed and saved, median", size, statistics.median(keys))
    yield Measurement(f"{name}, Tab to the next question, median", size, statistics.median(moves))
    _press(terminal, HAND_IN, "Hand in now?")
    yield Measurement(f"{name}, Y to its answer", size, _press(terminal, "y", "Handing in"))
    yield Measurement(f"{name}, handing in", size, terminal.wait_for(done))


def _mock_exam(deck, count):
    size = f"{count} questions"
    with Terminal(COMMAND, "practice", "--exam", count, "--decks", deck) as terminal:
        yield Measurement("Mock exam, launch to the paper's cover", size, terminal.wait_for(size))
        yield Measurement("Mock exam, Enter to begin", size, _press(terminal, "\r", "Question 1"))
        yield from _answer(terminal, "Mock exam", count, "results")


def _sit(folder, deck, count):
    roster, quiz = folder / "roster.csv", folder / f"quiz-{count}"
    roster.write_text("student\ns1\n")
    process(COMMAND, "assign", "shares", "--decks", deck, "--roster", roster, "-o", quiz, repeat=1)
    sheet = AssignmentFolder(quiz).students / page_name("s1")
    with Terminal(COMMAND, "sit", sheet) as terminal:
        seconds = terminal.wait_for("Question 1")
        yield Measurement("`sit`, launch to the first question", f"{count} questions", seconds)
        yield from _answer(terminal, "`sit`", count, "Saved.")


def run(folder):
    for count in QUESTIONS:
        deck = _deck(folder, count)
        yield from _mock_exam(deck, count)
        yield from _sit(folder, deck, count)
