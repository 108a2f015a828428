"""Which cards today holds, and in what order.

Missed cards come first, then due cards from the most at risk, then new cards in teaching order.
One sibling of a family is studied in a day, since it gives the others away.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest
from typing import Any

from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.schedule import FAR
from trainer.study.scheduling.state_cache import listed

# After a flight west, the day that has just been studied can be tomorrow.
STUDIED_TODAY = "shelf = :shelf AND last_day BETWEEN :today AND :today + 1"
IN_PLAY = "shelf = :shelf AND suspended = 0 AND buried_until - :today NOT IN (1, 2)"
MISSED = "due BETWEEN :today - 1 AND :today AND last_day >= :today"
MISDATED = f"last_day > :today + {FAR}"
_PAGE = 50

_Row = tuple[str, str | None]
"""A card's name and family."""


def due_test(progress: Progress, within: int = 0) -> str:
    """The SQL for being due. Misdated cards are rare, and allowing for them slows every query."""
    misdated = progress.query(f"SELECT 1 FROM cards WHERE shelf = :shelf AND {MISDATED} LIMIT 1")
    due = f"due <= :today + {within}"
    return f"({due} OR {MISDATED})" if misdated else due


class Selection:
    """The cards that some filters choose. Whole decks are never listed, so size costs nothing."""

    def __init__(self, progress: Progress, filters: Sequence[str]) -> None:
        self._progress = progress
        orders = {deck.id: deck.order for deck in progress.catalogue.decks() if deck.cards}
        self._decks = [name for name in filters if name in orders] if filters else list(orders)
        self._named = {
            filter: progress.catalogue.names([filter]) for filter in filters if filter not in orders
        }
        runs = groupby(filters or orders, key=lambda filter: orders.get(filter, filter))
        self._stages = [list(run) for _, run in runs]

    def plan(
        self, without: Iterable[str] = (), extra: int = 0, siblings: bool = False
    ) -> list[str]:
        """Within today's limits, each raised by `extra`. `siblings` lets them share a day."""
        config, taken = self._progress.config, set(without)
        studied = self._progress.query(
            f"SELECT family, first_day >= :today FROM cards WHERE {STUDIED_TODAY}"
        )
        families = {family for family, _ in studied}
        introduced = sum(first for _, first in studied)

        def take(rows: Iterable[_Row]) -> Iterator[str]:
            for name, family in rows:
                if name not in taken and (siblings or not family or family not in families):
                    taken.add(name)
                    families.add(family)
                    yield name

        missed = self._chosen(MISSED)
        again = [name for name, _ in missed if name not in taken]
        taken.update(again)
        due_room = max(config.reviews_per_day + introduced - len(studied), 0) + extra
        new_room = max(config.new_per_day - introduced, 0) + extra
        due = list(islice(take(self._by_risk(due_room)), due_room))
        return [*again, *due, *islice(take(self._new()), new_room)]

    def waiting(self, without: Sequence[str]) -> int:
        """How many are new or due, whatever the limits."""
        others = "name NOT IN (SELECT value FROM json_each(:without))"
        tests = (f"{test} AND {others}" for test in ("due IS NULL", due_test(self._progress)))
        counts = (self._chosen(test, "count(*)", without=listed(without)) for test in tests)
        return sum(count for rows in counts for (count,) in rows)

    def _by_risk(self, expected: int) -> Iterator[_Row]:
        """Recall falls as the days since a review grow against the card's stability."""
        columns = "name, family, (last_day - :today) / stability AS safety, position"
        due, limit, read = due_test(self._progress), 2 * expected, 0
        while read < limit:  # a sort that keeps few rows is quicker, so start with few
            rows = self._chosen(due, columns, f"ORDER BY 3, 4, 1 LIMIT {limit}")
            yield from (row[:2] for row in rows[read:])
            read, limit = len(rows), 8 * limit if len(rows) == limit else 0

    def _new(self) -> Iterator[_Row]:
        for stage in self._stages:
            rounds = zip_longest(*map(self._new_in, stage))
            yield from filter(None, chain.from_iterable(rounds))

    def _new_in(self, filter: str) -> Iterator[_Row]:
        if filter in self._named:
            yield from self._progress.query(
                f"""SELECT name, family FROM json_each(:names) CROSS JOIN cards ON name = value
                    WHERE {IN_PLAY} AND due IS NULL""",
                names=listed(self._named[filter]),
            )
            return
        query = f"""SELECT name, family, position FROM cards WHERE {IN_PLAY} AND deck = :deck
            AND due IS NULL AND position > :after ORDER BY position LIMIT {_PAGE}"""
        after = 0
        while rows := self._progress.query(query, deck=filter, after=after):
            yield from (row[:2] for row in rows)
            after = rows[-1][2]

    def _chosen(
        self, test: str, columns: str = "name, family", order: str = "", **values: str
    ) -> list[Any]:
        decks = "(SELECT value FROM json_each(:decks))"
        return self._progress.query(
            f"""SELECT {columns} FROM cards INDEXED BY cards_waiting
                WHERE {IN_PLAY} AND {test} AND deck IN {decks}
                UNION ALL SELECT {columns} FROM cards
                WHERE {IN_PLAY} AND {test} AND deck NOT IN {decks}
                AND name IN (SELECT value FROM json_each(:names)) {order}""",
            decks=listed(self._decks),
            names=listed(chain.from_iterable(self._named.values())),
            **values,
        )
