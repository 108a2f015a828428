import pytest

from trainer.authoring.check.check_decks import check
from trainer.deck.yaml.writing import deck_yaml

GIVEN_AWAY = [
    ("circle", "circle"),
    ("What is the capital of Peru? Lima", "Lima"),
    ("Capital of Peru\n\n**Lima**", "lima"),
    ("Capital of Peru?\nAnswer: Lima.", "Lima"),
    ("The capital of Peru is Lima. What is its capital?", "Lima"),
    ("circle\n\nWhere is it? ![](a.svg)", "circle\n\nWhere is it? ![](a.svg)"),
    ("It is {{c1::Lima::Lima}}.", ""),
    ("It is {{c1::Lima}}.\nIt is Lima.", ""),
]
FAIR = [
    ("Lima or Quito?", "Lima"),
    ("The plural of sheep", "sheep"),
    ("What is 1 × 7?", "7"),
    ("Which barks?\ncat\ndog", "dog"),
    ("Which barks?\n\n- cat\n- dog", "dog"),
    ("Which holds?\nA) It rises.\nB) It falls.", "B) It falls."),
    ("Which is warmer?\n\n| Ayr | 9 |\n| - | - |\n| Ely | 12 |", "Ely"),
    ("Which is right?\nHe goes.\nHe go", "He goes."),
    ("Put in order:\nb\na", "a\nb"),
    ("One ball is green. The other is blue. Which colour has the second?", "blue"),
    ("a", "A"),
    ("![](masked.svg)", "![](revealed.svg)"),
    ("{{c1::The}} cat and The dog", ""),
]


@pytest.mark.parametrize(("question", "answer"), GIVEN_AWAY + FAIR)
def test_check_warns_of_a_question_that_gives_away_its_answer(write_deck, question, answer):
    card = {
        "id": "c",
        "type": "flash" if answer else "cloze",
        "question": question,
        "answer": answer,
    }
    problems = check([write_deck(deck_yaml({"id": "d", "cards": [card]}))]).problems
    found = [(each.line, each.warning) for each in problems if "gives away" in each.message]
    assert found == ([(5, True)] if (question, answer) in GIVEN_AWAY else [])


@pytest.mark.parametrize(
    ("pairs", "warned"),
    [
        ([("el perro", "the dog"), ("gato", "cat"), ("Hotel", "hotel")], 0),
        ([("Say:\nperro", "dog"), ("Say:\ngato", "cat"), ("Say:\nel hotel", "el hotel")], 0),
        ([("perro", "dog"), ("gato", "cat"), ("casa\nhouse", "house")], 1),
        ([("perro", "dog"), ("gato", "cat"), ("Capital? Lima", "Lima")], 1),
        ([("perro", "dog"), ("gato", "cat"), *((word, word) for word in ("sol", "mar", "pan"))], 3),
    ],
)
def test_a_cognate_is_fair_among_words_that_are_none(write_deck, pairs, warned):
    cards = [{"id": f"c{n}", "question": q, "answer": a} for n, (q, a) in enumerate(pairs)]
    problems = check([write_deck(deck_yaml({"id": "d", "cards": cards}))]).problems
    assert sum("gives away" in each.message for each in problems) == warned
