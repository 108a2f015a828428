from pathlib import Path

import pytest

from trainer.authoring.check.check_decks import check
from trainer.deck.variants.draw_figure import figure
from trainer.deck.variants.generator import Generator
from trainer.marking.mark import mark

CARD = """
type: math
vars: {n: 'randint(5, 50)', double: 2 n}
question: Double <<n>> and add 1.
answer: 2 n + 1
scaffold:
  - {id: double, question: Double it., answer: double}
  - {id: add, question: Add 1., answer: double + 1}
"""


def test_a_scaffold_has_its_cards_numbers_and_follows_through(generator_of):
    whole = generator_of(CARD)
    variant = Generator(whole.card.in_steps()).draw(7)
    assert variant.drawn() == whole.draw(7).drawn()
    assert mark(variant, "4", "add", {"double": "3"}).status == "correct"


def test_check_tries_the_steps(generator_of):
    card = generator_of(CARD.replace("double + 1", "1/(n - 9)")).card
    [problem] = check([Path(card.file)]).problems
    assert (problem.line, "of step 2" in problem.message) == (10, True)


@pytest.mark.parametrize("response", ["c", "add"])
def test_a_picture_may_mark_the_response_to_the_card_or_to_a_step(generator_of, response):
    picture = f"picture: {{to: 200, markers: [{{at: n}}], response: {response}}}"
    card = generator_of(CARD + picture).card
    assert figure(Generator(card.in_steps()).draw(1)).response == response
    assert check([Path(card.file)]).problems == []
