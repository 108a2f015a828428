import gc
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")

COMMAND = Path(sys.executable).with_name("trainer")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has its own empty TRAINER_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TRAINER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def collector():
    """A command run in this process may slow the collector, which is what closes catalogues."""
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)


@pytest.fixture
def trainer(tmp_path):
    """Run the installed command in the test's folder. It must never end in a traceback."""

    def run(*arguments, stdin="", env=None):
        result = subprocess.run(
            [COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=120,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture
def write_deck(tmp_path):
    def write(text, name="deck.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def generator_of(write_deck):
    """The generator of one card, given as the YAML of its keys, in the deck `d` with the id `c`."""
    from trainer.deck.catalogue.load import load_deck
    from trainer.deck.variants.generator import Generator

    def load(card, index=0):
        body = dedent(card).strip().replace("\n", "\n    ")
        deck = load_deck(write_deck(f"id: d\ncards:\n  - id: c\n    {body}\n"))
        assert deck.problems == []
        return Generator(deck.cards[index])

    return load
