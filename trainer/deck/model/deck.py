"""A deck file: its heading, its cards and its lessons."""

from typing import Annotated

from msgspec import Struct

from trainer.deck.model.card import Card, WrittenCard
from trainer.deck.model.lesson import Lesson, WrittenLesson
from trainer.deck.model.written import Strict, about
from trainer.deck.problem import Problem


class DeckHeading(Strict, frozen=True, kw_only=True):
    """What a deck says of itself."""

    id: Annotated[str, about("The first half of every card's name. Files may share one.")]
    title: str = ""
    description: str = ""
    order: Annotated[int, about("New cards come from lower numbers first.")] = 0
    tags: Annotated[list[str], about("Added to every card.")] = []
    was: Annotated[list[str], about("Former ids of the deck, oldest first.")] = []
    lesson: Annotated[str, about("The lesson that teaches these cards.")] = ""
    requires: Annotated[list[str], about("Filters for the cards that come before these.")] = []


class WrittenDeck(DeckHeading, frozen=True, kw_only=True):
    """A deck of cards for trainer."""

    cards: list[WrittenCard] = []
    lessons: list[WrittenLesson] = []


class Deck(Struct, frozen=True):
    """The sound contents of one file, and what is wrong with the rest."""

    file: str
    heading: DeckHeading | None
    """None when the file cannot be used at all."""
    cards: list[Card] = []
    lessons: list[Lesson] = []
    problems: list[Problem] = []
    faulty: list[Card] = []
    """Set aside, but whole enough for `check` to look for more faults in."""

    @property
    def deck_id(self) -> str:
        return self.heading.id if self.heading else ""
