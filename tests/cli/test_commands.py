import json
import re
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from trainer.cli import COMMANDS

ROOT = Path(__file__).parents[2]


def test_the_version_is_the_distributions(trainer):
    assert trainer("--version").stdout == f"trainer {version('exact-trainer')}\n"


@pytest.mark.parametrize("name", [name for section in COMMANDS.values() for name in section])
def test_every_command_has_help(trainer, name):
    assert trainer(name, "--help").stdout.startswith(f"Usage: trainer {name}")


def test_wrong_usage_exits_2_and_bad_input_exits_1(trainer):
    assert trainer("lsit").returncode == 2
    unknown = trainer("list", "con")
    assert (unknown.returncode, unknown.stdout) == (1, "")
    assert "Did you mean 'coin'?" in unknown.stderr


def test_list_gives_a_line_to_each_sibling(trainer, write_deck):
    deck = write_deck("""
        id: d
        cards:
          - {id: a, question: Q, answer: A, reversed: true, tags: [t]}
          - {id: b, type: cloze, vars: {n: 1}, question: '{{c1::<<n>>}}'}
    """)
    lines = trainer("list", "--json", "--decks", deck).stdout.splitlines()
    cards = [json.loads(line) for line in lines]
    assert {(card.pop("due"), card.pop("chance")) for card in cards} == {(None, None)}
    assert cards == [
        {"card": "d/a", "type": "flash", "generator": False, "tags": ["t"]},
        {"card": "d/a#reverse", "type": "flash", "generator": False, "tags": ["t"]},
        {"card": "d/b#c1", "type": "cloze", "generator": True, "tags": []},
    ]


def test_a_faulty_deck_does_not_stop_the_others(trainer, write_deck, home):
    write_deck("id: broken\ncards: [", home / "decks/broken.yaml")
    listed = trainer("list")
    assert re.search(r"broken\.yaml:\d+: ", listed.stderr)
    assert "coin/map" in listed.stdout


@pytest.mark.parametrize("command", [["list"], ["stats"], ["preview", "日本/a"]])
def test_output_is_utf_8_whatever_the_locale(trainer, write_deck, command):
    deck = write_deck("id: 日本\ncards: [{id: a, type: math, question: θ, answer: 1}]")
    assert "日本" in trainer(*command, "--decks", deck, env={"PYTHONIOENCODING": "ascii"}).stdout


@pytest.mark.parametrize("command", ["--help", "stats", "list"])
def test_light_commands_load_nothing_heavy(trainer, command):
    trainer("list")  # fills the cache
    imported = trainer(command, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imported
    assert not re.search(r"\| +(sympy|textual|numpy|yaml|mpmath)\b", imported)


def test_the_shell_completes_commands_and_cards(trainer):
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        return trainer(env={"_TRAINER_COMPLETE": "bash_complete", **words}).stdout.split()

    assert completions("trainer rev") == ["plain,review"]
    assert "plain,coin/map" in completions("trainer review coin/ma")


def test_a_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")

    def run(*arguments):
        command = [sys.executable, "-m", "trainer", *arguments]
        return subprocess.check_output(command, cwd=tmp_path / "site", text=True)

    assert (tmp_path / "site/trainer/bundled/coin.yaml").is_file()
    worked = ["--set=n=10", "--set=k=7", "--set=a=3", "--set=b=2"]
    assert json.loads(run("preview", "coin/map", "--json", *worked))["answer"] == "9/13"
    assert json.loads(run("stats", "--json"))["cards"] >= 80
