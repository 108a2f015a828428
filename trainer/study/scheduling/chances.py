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


class Known(NamedTuple):
    name: str
    deck: str
    tags: str
    """A JSON list."""
    generator: bool
    points: float
    state: State
    chance: float | None
    """The probability of a right first answer, or None for a new card."""


def known(progress: Progress, selection: str, ahead: int = 0, **values: object) -> list[Known]:
    """The cards whose names a query selects, with their chance some days `ahead` of today."""
    chance, form, day = progress.scheduler.chance, progress.form(), progress.today() + ahead
    query = f"""SELECT name, deck, tags, generator, points, {STATE}
        FROM cards WHERE shelf = :shelf AND name IN ({selection})"""
    found = []
    for name, deck, tags, generator, points, *fields in progress.query(query, **values):
        state = State(*fields)
        likely = chance(state, generator, form, day)
        found.append(Known(name, deck, tags, generator, points, state, likely))
    return found


def named(progress: Progress, names: Iterable[str], ahead: int = 0) -> list[Known]:
    """In the order given. Looking a day `ahead` tells apart the cards that were seen today."""
    order = {name: place for place, name in enumerate(names)}
    found = known(progress, "SELECT value FROM json_each(:names)", ahead, names=listed(order))
    return sorted(found, key=lambda card: order[card.name])


def sample(
    progress: Progress, sizes: Mapping[str, int], test: str = "due IS NOT NULL", most: int = SAMPLE
) -> list[Known]:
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
    return known(progress, selection, strides=json.encode(strides).decode())


def sample_of_tags(progress: Progress, tags: list[str]) -> dict[str, list[Known]]:
    """Some started cards of each tag, for tags so small that `sample` finds too few."""
    if not tags:
        return {}
    rows = progress.query(
        f"""SELECT tag, name FROM (
            SELECT value AS tag, name,
                row_number() OVER (PARTITION BY value ORDER BY {_SCATTERED}) AS place
            FROM cards, json_each(tags) WHERE shelf = :shelf AND NOT suspended
                AND due IS NOT NULL AND value IN (SELECT value FROM json_each(:tags))
        ) WHERE place <= {LEAST_OF_A_TOPIC}""",
        tags=listed(tags),
    )
    cards = {card.name: card for card in named(progress, (name for _, name in rows))}
    found: dict[str, list[Known]] = {tag: [] for tag in tags}
    for tag, name in rows:
        found[tag].append(cards[name])
    return found
