"""Importing again what 0.1.0 imported wrongly. It wrote the folder `out` and the log in `0.1.0`."""

import shutil
from pathlib import Path

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.markdown.render import plain
from trainer.study.scheduling.progress import Progress


@pytest.fixture
def earlier(imported, run, tmp_path):
    shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path, dirs_exist_ok=True)
    run("log", "merge", "log.jsonl")
    return {card.name: card for card in imported.cards}


def test_cards_are_mended_in_place_and_edits_stay(earlier, imported):
    imported.edit("answer: Ely", "answer: Ely, by far")
    said = imported("source.apkg", "notes.md")
    cards = {card.name: card for card in imported.cards}
    kept = {(plain(cards[name].question), plain(cards[name].answer)) for name in earlier}
    assert kept >= {
        ("What is a prime number?", "• 7"),
        ("Both equations", "x = 1\n-y = 2"),
        ("Which town is warmer?\ntown │ C\nAyr │ 9\nEly │ 12", "Ely, by far"),
        ("Capital of Peru", "Lima"),
    }
    assert sorted(cards[name].question for name in cards.keys() - earlier.keys()) == [
        "We have $2 + {{c2::3}} = 5$, which is {{c1::odd}}.",
        "What does the liver store?",
    ]
    assert [q for q, state in imported.states().items() if state.suspended] == ["background-color"]
    assert "earlier version" in said


def test_histories_come_to_the_memory_that_their_sources_give(earlier, imported):
    assert "9 reviews, 0 new.\nTaken out of the reviews: 1 preview." in imported(
        "source.apkg", "notes.md"
    )
    stabilities = {question: state.stability for question, state in imported.states().items()}
    from_anki = {"preview": 242.48, "no steps": 500, "old reset": 2.3065, "Capital of Peru": 150.4}
    assert {name: stabilities[name] for name in from_anki} == pytest.approx(from_anki, rel=1e-3)
    assert imported.stats["reviews"] == 9


def test_a_review_made_since_counts_on_top_of_the_mended_history(earlier, imported):
    [name] = [name for name, card in earlier.items() if card.question == "no steps"]
    with Progress(Catalogue([imported.folder])) as progress:
        progress.record("review", name, rating=3)
    for _ in range(2):
        imported("source.apkg")
        state = imported.states()["no steps"]
        assert (state.reviews, state.stability > 500, imported.stats["reviews"]) == (2, True, 10)
