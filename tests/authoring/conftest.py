from textwrap import dedent, indent

import pytest

from trainer.authoring.check.check_decks import problems_of
from trainer.deck.catalogue.load import load_deck


@pytest.fixture
def problems(write_deck):
    """What `check` says of one card, whose keys start on line 4, as `line: message`."""

    def find(card):
        deck = load_deck(
            write_deck("id: d\ncards:\n  - id: c\n" + indent(dedent(card).strip(), "    "))
        )
        assert deck.problems == []
        return [str(each).partition(".yaml:")[2] for each in sorted(set(problems_of(deck.cards)))]

    return find
