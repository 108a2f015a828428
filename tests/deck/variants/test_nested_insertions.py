import pytest

from trainer.authoring.check.check_decks import check
from trainer.deck.problem import DeckError

CARD = r"""
vars:
  a: -3
  words: '"double <<a>>"'
  square: '"<<a>>^2"'
  both: '[words, "and <<a + 1>>"]'
  shift: '"x << 2 or \<<a>>"'
  loop: '"again <<loop>>"'
question: q
answer: r
"""


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("What is <<words>>?", "What is double -3?"),
        ("$<<square>>$", r"$\left(-3\right)^2$"),
        ("<<both>>", "double -3, and -2"),
        ('<<if(a < 0, "minus <<-a>>", "plus")>>', "minus 3"),
        ("<<shift>>", "x << 2 or <<a>>"),
    ],
)
def test_an_inserted_text_has_its_own_insertions_filled(generator_of, text, filled):
    assert generator_of(CARD).draw(0).fill(text) == filled


def test_a_text_that_inserts_itself_is_an_error(generator_of):
    with pytest.raises(DeckError, match="inserts itself"):
        generator_of(CARD).draw(0).fill("<<loop>>")


def test_check_reads_the_names_in_a_quoted_text(write_deck):
    deck = """
    id: d
    cards:
      - id: c
        vars:
          a: randint(1, 20)
          words: choice("twice <<a>>", "<<NAME>> doubled")
        question: What is <<words>>?
        answer: Even
    """
    assert check([write_deck(deck.replace("NAME", "a"))]).problems == []
    problem = check([write_deck(deck.replace("NAME", "aa"))]).problems[0]
    assert (problem.line, "unknown name 'aa'" in problem.message) == (6, True)
