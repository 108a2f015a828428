import json
import re
import sys
from pathlib import Path

import pytest

from tests.tui.terminal import Terminal

COMMAND = Path(sys.executable).with_name("trainer")
DECK = """
id: d
cards:
  - {id: sum, type: math, vars: {n: 'randint(3, 3)'}, question: 'Halve <<n>>.', answer: n/2}
  - {id: peru, type: text, question: Capital of Peru, answer: Lima}
"""


def test_an_answer_typed_before_the_first_frame_survives_a_kill_at_its_verdict(trainer, write_deck):
    deck = write_deck(DECK)
    with Terminal(COMMAND, "review", "--decks", deck) as terminal:
        terminal.send("1.5\r")
        terminal.wait_for("Correct")
    assert json.loads(trainer("stats", "--json", "--decks", deck).stdout)["reviews"] == 1


def test_ctrl_c_quits_cleanly_and_no_colour_is_honoured(write_deck):
    with Terminal(COMMAND, "--decks", write_deck(DECK), env={"NO_COLOR": "1"}) as terminal:
        terminal.send("\r1.5\r")
        terminal.wait_for("Correct")
        assert not re.search(rb"\x1b\[[\d;]*\b(3[0-8]|4[0-8]|9[0-7])\b[\d;]*m", terminal.output)
        terminal.send("\x03")
        assert terminal.exit_status() == 0
        assert b"Traceback" not in terminal.output


def test_the_screens_own_process_never_loads_sympy(write_deck):
    deck = write_deck(
        "id: d\ncards:\n  - {id: x, type: math, symbols: {x: real}, question: Square, answer: x^2}"
    )
    script = (
        "import sys; from trainer.cli import main\n"
        "main(sys.argv[1:], standalone_mode=False); print('loaded:', 'sympy' in sys.modules)"
    )
    with Terminal(sys.executable, "-c", script, "review", "--decks", deck) as terminal:
        terminal.send("x x\r")
        terminal.wait_for("Correct")
        terminal.send("\x11")
        terminal.wait_for("loaded: False")


@pytest.mark.parametrize("command", [[], ["review"], ["practice"]])
def test_without_a_terminal_there_is_a_message(trainer, write_deck, command):
    result = trainer(*command, "--decks", write_deck(DECK))
    assert result.returncode == 1
    assert "needs a terminal" in result.stderr


def test_an_input_method_may_commit_a_whole_sentence(write_deck):
    words = "こんにちは世界、お元気ですか"
    deck = write_deck(f"id: d\ncards:\n  - {{id: x, type: text, question: Greet, answer: {words}}}")
    with Terminal(COMMAND, "review", "--decks", deck) as terminal:
        terminal.wait_for("Greet")
        *_, flags = re.findall(rb"\x1b\[[>=](\d+)u", terminal.output)  # of the kitty protocol
        if int(flags) & 0b1000:  # it asks for every key as a code
            words = f"\x1b[0;;{':'.join(str(ord(letter)) for letter in words)}u"
        terminal.send(f"{words}\r")
        terminal.wait_for("Correct")
