"""Cards with their `chance`: the one figure behind mastery, practice and a plan."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from trainer.study.scheduling.conditions import IN_EVERY_DECK
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state import State
from trainer.study.scheduling.state_cache import STATE, json_list

SAMPLE = 2000
LEAST_OF_A_TOPIC = 30
_GOLDEN_RATIO = 1.618034


class CardChance(NamedTuple):
    name: str
    generator: bool
    points: float
    state: State
    chance: float | None
    """The probability of a right first answer, or None for a new card."""


def selected(
    progress: Progress, selection: str, ahead: int = 0, **values: object
) -> list[CardChance]:
    """The cards whose names a query selects, with their chance some days `ahead` of today."""
    chance, form, day = progress.scheduler.chance, progress.form(), progress.today() + ahead
    query = f"""SELECT name, generator, points, {STATE}
        FROM cards WHERE shelf = :shelf AND name IN ({selection})"""
    found = []
    for name, generator, points, *fields in progress.query(query, **values):
        state = State(*fields)
        likely = chance(state, generator, form, day)
        found.append(CardChance(name, generator, points, state, likely))
    return found


def named(progress: Progress, names: Iterable[str], ahead: int = 0) -> list[CardChance]:
    """In the order given. Looking a day `ahead` tells apart the cards that were seen today."""
    order = {name: place for place, name in enumerate(names)}
    found = selected(progress, "SELECT value FROM json_each(:names)", ahead, names=json_list(order))
    return sorted(found, key=lambda card: order[card.name])


def names_by_deck(progress: Progress, test: str) -> dict[str, list[str]]:
    """The unsuspended cards that pass a test. One string is read far faster than many rows."""
    query = f"SELECT deck, group_concat(name, ' ') FROM {IN_EVERY_DECK} AND {test} GROUP BY deck"
    return {deck: names.split(" ") for deck, names in progress.query(query)}


def sample(
    progress: Progress, topics: Mapping[str, list[str]], most: int = SAMPLE
) -> dict[str, list[CardChance]]:
    """For each topic, all of the cards named, or an even sample if that would be over `most`."""
    total, chosen = sum(map(len, topics.values())), {}
    for topic, names in topics.items():
        count = min(max(len(names) * most // max(total, 1), LEAST_OF_A_TOPIC), len(names))
        # A fixed place in each stretch could fall in step with a pattern in the deck.
        places = (stretch + stretch * _GOLDEN_RATIO % 1 for stretch in range(count))
        chosen[topic] = [names[int(place * len(names) / count)] for place in places]
    cards = {card.name: card for card in named(progress, chain(*chosen.values()))}
    return {topic: [cards[name] for name in names] for topic, names in chosen.items()}
