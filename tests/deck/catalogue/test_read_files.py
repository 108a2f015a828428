"""A file that is read in pieces must give just what it gives when it is read whole."""

import random

import pytest

from trainer.authoring.check.check_decks import check
from trainer.deck.catalogue import read_files
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.catalogue.load import load_deck
from trainer.deck.yaml import pieces

CARDS = [
    "- {id: cN, question: Q, answer: A, tags: [t], reversed: true}",
    "- id: cN\n  question: |+\n    One\n    - two\n\n  answer: A",
    "-\n  id: cN\n  type: cloze\n  question: '{{c1::a}} {{c2::b}}'\n  was: [oldN]",
    "# A comment\n\n- id: cN\n  question: |\n    Fine\n    $\\nosuch$\n  answer: A",
    "- id: cN\n  type: math\n  question: Q\n  answer: 1 +",
    "- id: cN\n  question: Q\n  question: Again\n  anser: A",
    '- id: cN\n  question: "\\theta"\n  answer: cut # here',
    "- id: same\n  question: Q\n  answer: A",
    "- just text",
]
UNCUTTABLE = [
    "- id: cN\n  question: 'One\n- two'\n  answer: A",
    "- id: cN\n  question: &q Q\n  answer: A\n- {id: dN, question: *q, answer: A}",
    "- id: cN\n  question: 'never closed",
    "- id: cN\n  question: One\u2028    two\n  answer: A",
    "- id: cN\n\tquestion: Q",
]
HEADS = ["id: d\ntags: [all]\n", "id: d\n", "title: No id\n", "id: d\ncards:\n", "# Nothing\n"]
TAILS = ["", "", "was: [e]\n", "lessons:\n- id: l\n  steps: []\n", "cards: []\n", "---\nid: e\n"]


def random_deck(rng):
    margin = rng.choice(["", "  ", "    "])
    entries = rng.choices(CARDS, k=8) + rng.sample(UNCUTTABLE, rng.random() < 0.3)
    rng.shuffle(entries)
    lines = "\n".join(entry.replace("N", str(n)) for n, entry in enumerate(entries)).split("\n")
    cards = "".join(f"{margin}{line}\n" for line in lines)
    return f"{rng.choice(HEADS)}cards:  # all\n{cards}{rng.choice(TAILS)}"


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setattr(pieces, "RUN_LENGTH", 60)


def test_pieces_give_the_cards_problems_and_lines_of_the_whole_file(tmp_path, monkeypatch):
    rng, were_cut = random.Random(1), 0
    for number in range(120):
        file = tmp_path / f"{number}.yaml"
        file.write_text(random_deck(rng), encoding="utf-8")
        whole = load_deck(file)
        with monkeypatch.context() as patch:
            patch.setattr(pieces, "RUN_LENGTH", rng.choice([1, 60, 200]))
            pieces._cut_unchanged.cache_clear()
            were_cut += len(pieces.cut(str(file))) > 1
            catalogue = Catalogue([file])
        [deck] = catalogue.files()
        cards = [card for batch in catalogue.written_in(str(file)) for card in batch]
        assert (deck.heading, deck.problems) == (whole.heading, whole.problems)
        assert cards[: len(whole.cards)] == whole.cards
        assert sorted(map(repr, cards[len(whole.cards) :])) == sorted(map(repr, whole.faulty))
    assert were_cut > 40


def numbered(count, last=""):
    cards = "".join(f"  - id: c{n}\n    question: Q{n}\n    answer: A\n" for n in range(count))
    return f"id: d\ncards:\n{cards}{last}"


def test_check_names_lines_deep_in_a_long_file(write_deck, short_runs):
    last = "  - id: c1\n    question: |\n      Fine\n      $\\nosuch$\n    answer: A\n"
    report = check([write_deck(numbered(20, last))])
    assert (report.cards, [each.line for each in report.problems]) == (21, [63, 66])
    assert "also on line 6" in report.problems[0].message


def test_a_late_syntax_error_takes_the_earlier_pieces_out_again(write_deck, short_runs):
    file = write_deck(numbered(20, "  - id: 'open\n"))
    catalogue = Catalogue([file])
    assert (catalogue.names(), [each.line for each in catalogue.problems()]) == ([], [63])
    assert check([file]) == (1, 0, catalogue.problems())


def test_a_long_read_uses_workers_and_reports_its_progress(write_deck, monkeypatch):
    file, reports = write_deck(numbered(30)), []
    short = Catalogue([file], lambda *figures: reports.append(figures))
    assert not reports
    monkeypatch.setattr(pieces, "RUN_LENGTH", 200)
    monkeypatch.setattr(read_files, "LONG_READ", 0)
    file.write_text(numbered(30).replace("Q1", "Another Q1"))
    long = Catalogue([file], lambda *figures: reports.append(figures))
    assert list(long.cards()) == load_deck(file).cards
    assert long.outline == short.outline
    assert len(reports) > 3
    assert reports[-1][0] >= reports[-1][1] == file.stat().st_size
