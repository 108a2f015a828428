"""Cards with their `chance`: the one figure behind mastery, practice and a plan."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

from msgspec import json

from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state import State
from trainer.study.scheduling.state_cache import STATE, listed

SAMPLE = 2000
LEAST_OF_A_TOPIC = 30
# Multiplying by the golden ratio spreads the positions evenly, whatever pattern a deck has.
_SCATTERED = "(position * 40503 & 65535)"


class CardChance(NamedTuple):
    name: str
    deck: str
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
    query = f"""SELECT name, deck, generator, points, {STATE}
        FROM cards WHERE shelf = :shelf AND name IN ({selection})"""
    found = []
    for name, deck, generator, points, *fields in progress.query(query, **values):
        state = State(*fields)
        likely = chance(state, generator, form, day)
        found.append(CardChance(name, deck, generator, points, state, likely))
    return found


def named(progress: Progress, names: Iterable[str], ahead: int = 0) -> list[CardChance]:
    """In the order given. Looking a day `ahead` tells apart the cards that were seen today."""
    order = {name: place for place, name in enumerate(names)}
    found = selected(progress, "SELECT value FROM json_each(:names)", ahead, names=listed(order))
    return sorted(found, key=lambda card: order[card.name])


def sample(
    progress: Progress, sizes: Mapping[str, int], test: str = "due IS NOT NULL", most: int = SAMPLE
) -> list[CardChance]:
    """The unsuspended cards that pass a test: all of them, or an even sample of about `most`.

    `sizes` says how many of each deck's cards pass it.
    """
    stride = ceil(sum(sizes.values()) / most)
    strides = {
        deck: max(min(stride, size // LEAST_OF_A_TOPIC), 1) for deck, size in sizes.items() if size
    }
    selection = f"""SELECT name
        FROM (SELECT key AS chosen, 65536 / value AS share FROM json_each(:strides))
        CROSS JOIN cards INDEXED BY cards_waiting WHERE shelf = :shelf AND deck = chosen
        AND suspended = 0 AND {test} AND {_SCATTERED} < share"""
    return selected(progress, selection, strides=json.encode(strides).decode())
