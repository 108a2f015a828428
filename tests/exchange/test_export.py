import csv
import re
from pathlib import Path

import pytest
from anki.collection import ImportAnkiPackageRequest
from bs4 import BeautifulSoup

DECK = r"""
id: d
title: Maths / Sums
cards:
  - id: flash
    question: What is $a<b$, for $5? ![plot](pictures/a%20b.png) ![](pictures/s.mp3)
    answer: <b>text</b> and $$x_1 * y_1$$
    tags: [two words]
  - {id: text, type: text, question: '=1+1', answer: '@two', reversed: true}
  - id: cloze
    type: cloze
    question: So ${{c1::\frac{1}{\sqrt{x}}}}$ and {{c2::a {{c3::b}}::hint}}
  - {id: choice, type: choice, question: Pick, choices: [right, wrong], answer: right}
  - id: sum
    type: math
    vars: {a: 'randint(1, 99)'}
    question: Double <<a>>.
    answer: 2 a
  - id: coin
    vars: {a: 'randint(1, 2)'}
    question: Take <<a>>.
    parts:
      - {id: one, type: math, question: 'Plus 10?', answer: a + 10}
      - {id: two, type: cloze, question: 'It is {{c1::small}}.'}
"""


@pytest.fixture
def deck(write_deck):
    write_deck("picture", "pictures/a b.png")
    write_deck("sound", "pictures/s.mp3")
    return write_deck(DECK)


def take_in(anki):
    anki.col.import_anki_package(
        ImportAnkiPackageRequest(package_path=str(Path("d.apkg").resolve()))
    )
    return [anki.col.get_card(id) for id in sorted(anki.col.find_cards(""))]


def test_anki_opens_an_export_and_updates_it_in_place(deck, anki, run):
    run("export", "d", "--decks", deck, "--count", 3, "-o", "d.apkg")
    cards = take_in(anki)
    assert len(cards) == 1 + 2 + 3 + 1 + 3 + 2
    flash, text, reverse, c1, _, c3, choice, *sums, parts, _ = cards
    assert {anki.col.decks.name(card.did) for card in cards} == {"Maths::Sums"}
    assert r"What is \(a&lt;b\), for $5?" in flash.question()
    assert r"&lt;b&gt;text&lt;/b&gt; and \[x_1 * y_1\]" in flash.answer()
    assert flash.note().tags == ["two-words"]
    check = anki.col.media.check()
    assert (list(check.missing), list(check.unused), anki.col.media.have("a b.png")) == (
        [],
        [],
        True,
    )
    assert "[[type:Back]]" in text.question() and "@two" in reverse.question()
    assert "sqrt" not in c1.question() and r"\(\frac{1}{\sqrt{x} } \)" in c3.question()
    assert "wrong" in choice.question() and choice.note()["Back"].endswith("right")
    for card in sums:
        assert (
            card.note()["Back"] == rf"\({2 * int(re.findall(r'[0-9]+', card.note()['Front'])[0])}\)"
        )
    assert "small" not in parts.question() and "small" in parts.answer()

    deck.write_text(
        deck.read_text().replace("id: text,", "id: new, was: [text],").replace("@two", "2")
    )
    run("export", "--decks", deck, "--count", 4, "-o", "d.apkg")
    again = take_in(anki)
    assert (len(again), anki.col.get_note(text.nid)["Back"]) == (len(cards) + 1, "2")


def test_a_table_runs_no_formula_and_imports_back_unchanged(deck, run, imported):
    run("export", "--decks", deck, "-o", "d.csv")
    with Path("d.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[1]["front"], rows[1]["back"]) == ("'=1+1", "'@two")
    imported("d.csv")
    run("export", "--decks", "out", "-o", "again.csv")
    with Path("again.csv").open(encoding="utf-8-sig", newline="") as file:
        again = list(csv.DictReader(file))
    assert [list(row.values())[:4] for row in again[1:]] == [
        list(row.values())[:4] for row in rows[1:]
    ]
    assert imported.pairs[0][1] == "<b>text</b> and $$x_1 * y_1$$"


def test_an_exported_package_imports_back(deck, run, imported):
    run("export", "d/flash", "d/text", "d/cloze", "--decks", deck, "-o", "d.apkg")
    imported("d.apkg")
    assert [(card.type, card.sibling) for card in imported.cards] == [
        *[("flash", ""), ("text", ""), ("text", "reverse")],
        *[("cloze", "c1"), ("cloze", "c2"), ("cloze", "c3")],
    ]


def test_a_deck_cannot_pack_a_file_from_elsewhere(write_deck, run):
    write_deck("private", "secret.png")
    deck = write_deck(
        "id: d\ncards: [{id: a, question: '![](../secret.png)', answer: b}]", "in/d.yaml"
    )
    assert "no such picture" in run("export", "--decks", deck, "-o", "d.apkg")
    assert b"private" not in Path("d.apkg").read_bytes()


def test_a_failed_export_leaves_the_old_file(write_deck, run):
    Path("d.csv").write_text("old")
    deck = write_deck(
        "id: d\ncards: [{id: a, type: math, vars: {a: '0'}, question: q, answer: 1/a}]"
    )
    assert "deck.yaml:2" in run("export", "--decks", deck, "-o", "d.csv", status=1)
    assert ".apkg" in run("export", "-o", "d.pdf", status=2)
    assert Path("d.csv").read_text() == "old"


def test_text_that_looks_like_ankis_syntax_stays_text(write_deck, anki, run, imported):
    deck = write_deck(r"""
        id: d
        cards:
          - {id: a, type: cloze, question: 'Use {{c1::`std::vector`}}, {{c2::a\::b::x}}'}
          - {id: b, question: '`{{c1::x}}` `[sound:a.mp3]`', answer: '`[latex]x[/latex] [$]y[/$]`'}
          - {id: c, question: '2 - 9', answer: '- 7'}
    """)
    run("export", "d", "--decks", deck, "-o", "d.apkg")
    shown = [
        [
            BeautifulSoup(side, "html.parser").get_text().strip()
            for side in (card.question(), card.answer())
        ]
        for card in take_in(anki)
    ]
    assert shown[:2] == [
        ["Use [...], a::b", "Use std::vector, a::b"],
        ["Use std::vector, [x]", "Use std::vector, a::b"],
    ]
    assert shown[2][1] == "{{c1::x}} [sound:a.mp3][latex]x[/latex] [$]y[/$]"
    assert shown[3][1] == "2 - 9- 7"
    assert "Nothing was left out" in imported("d.apkg")
    assert [card.type for card in imported.cards] == ["cloze", "cloze", "flash", "flash"]
