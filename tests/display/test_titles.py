import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.titles import mistake_words, question_line

FILLER = "and then a great many words that say nothing much at all"
DECK = f"""
id: d
cards:
  - id: long
    type: math
    vars: {{k: 'randint(1, 5)'}}
    question: A coin shows <<k>> heads in <<2 k>> flips, {FILLER}. Find $\\theta$.
    answer: k
  - id: story
    type: math
    vars: {{k: 'randint(1, 2)', fruit: '["pears", "figs"][k]'}}
    question: You have <<k>> <<fruit>>, {FILLER}. How many? Give a whole number.
    answer: k
  - {{id: z, type: cloze, question: 'It starts {FILLER}, and ends {{{{c1::here}}}}.'}}
"""


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("d/long", "A coin shows k heads in □ flips, … Find θ."),
        ("d/story", "You have k pears, and then a … How many?"),
        ("d/z#c1", "… nothing much at all, and ends […]."),
    ],
)
def test_a_long_question_keeps_what_is_asked(write_deck, name, line):
    assert question_line(Catalogue([write_deck(DECK)]).card(name), 44).plain == line


def test_a_mistake_is_given_in_words():
    assert mistake_words("ignored-prior") == "ignored prior"
    assert mistake_words("lost-root") == "a solution was lost"
