"""Every card is taught, and nothing is asked before what it rests on."""

from collections import Counter
from graphlib import TopologicalSorter

import pytest

from trainer.deck.catalogue.catalogue import Catalogue


@pytest.fixture
def steps():
    """Each step's place in the course, as LESSON/STEP to a number."""
    names = [name for lesson in Catalogue().lessons() for name in lesson.names[1:]]
    return {name: place for place, name in enumerate(names)}


@pytest.fixture(scope="module")
def cards(course):
    return {each.card.family: each.card for each in course.values()}


def test_every_card_names_a_step_and_no_step_has_more_than_six(course, steps):
    taught = Counter(each.card.lesson for each in course.values())
    assert taught.keys() - steps.keys() == set()
    assert {step: count for step, count in taught.items() if count > 6} == {}


def test_a_card_rests_only_on_cards_that_are_taught_no_later(cards, steps):
    for name, card in cards.items():
        for earlier in (cards[required] for required in card.requires):
            if "remedial" not in earlier.tags and card.deck != "self-test":
                assert steps[earlier.lesson] <= steps[card.lesson], (name, earlier.name)


def test_a_lesson_rests_only_on_earlier_lessons(cards, steps):
    for lesson in Catalogue().lessons():
        for required in lesson.requires:
            assert steps[cards[required].lesson] < steps[lesson.names[1]], (lesson.id, required)


def test_every_card_can_be_reached(cards):
    graph = {name: card.requires for name, card in cards.items()}
    assert set(TopologicalSorter(graph).static_order()) == cards.keys()


def test_every_tool_is_needed_by_some_card(cards):
    tools = {name for name, card in cards.items() if "remedial" in card.tags}
    assert tools and tools <= {name for card in cards.values() for name in card.requires}
