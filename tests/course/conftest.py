import pytest

from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.load import load_deck
from trainer.deck.variants.generator import Generator
from trainer.system.folders import bundled_decks


@pytest.fixture(scope="session")
def course():
    """The generator of every bundled card, by name."""
    decks = [load_deck(file) for file in deck_files([bundled_decks()])]
    assert [problem for deck in decks for problem in deck.problems] == []
    return {card.name: Generator(card) for deck in decks for card in deck.cards}
