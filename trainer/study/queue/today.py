"""Which cards today holds, and in what order.

Missed cards come first, then due cards from the most at risk, then new cards in teaching order.
One sibling of a family is studied in a day, since it gives the others away. The cards of an exam
come before the rest, and have limits of their own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice, zip_longest
from typing import Any, NamedTuple

from trainer.study.queue import pacing
from trainer.study.queue.prerequisites import Prerequisites
from trainer.study.scheduling.conditions import IN_PLAY, MISSED, STUDIED_TODAY, UNSEEN, due_test
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import json_list

_FIRST_PAGE = 4
_MOST_PASSED_OVER = 300
"""Once this many of a deck's new cards are found waiting, only what they wait for is looked at."""


class Candidate(NamedTuple):
    name: str
    family: str | None
    requires: str = "[]"
    lesson: str = ""


class Today(NamedTuple):
    again: list[str]
    due: list[str]
    new: list[str]
    untaught: list[Candidate]
    """New cards that wait only for their lesson, if there is room for any."""

    @property
    def cards(self) -> list[str]:
        return [*self.again, *self.due, *self.new]


class Selection:
    """The cards that some filters choose. Whole decks are never listed, so size costs nothing."""

    def __init__(self, progress: Progress, filters: Sequence[str]) -> None:
        self._progress = progress
        orders = {deck.id: deck.order for deck in progress.catalogue.decks() if deck.cards}
        self._decks = [name for name in filters if name in orders] if filters else list(orders)
        self._named = {
            filter: progress.catalogue.names([filter]) for filter in filters if filter not in orders
        }
        self._everything = not filters
        # Neighbouring decks of equal `order` make one stage, in which they take turns.
        runs = groupby(filters or orders, key=lambda filter: orders.get(filter, filter))
        self._stages = [list(run) for _, run in runs]

    def today(
        self,
        without: Iterable[str] = (),
        extra: int = 0,
        any_order: bool = False,
        taught: Callable[[str], bool] = lambda lesson: True,
    ) -> Today:
        """Within today's limits, each raised by `extra`.

        With `any_order`, siblings may share a day and no card waits for those that it requires.
        """
        progress, prerequisites = self._progress, self.prerequisites()
        config, plan = progress.config, progress.plan()
        studied = progress.query(
            f"SELECT family, first_day >= :today, planned FROM cards WHERE {STUDIED_TODAY}"
        )
        families = {family for family, _, _ in studied if family}
        taken = set(without)
        found = Today([name for name, _ in self._chosen(MISSED) if name not in taken], [], [], [])
        taken.update(found.again)

        def take(cards: Iterable[Candidate], room: int, siblings: bool) -> Iterator[str]:
            unused = (card for card in cards if card.name not in taken)
            apart = (card for card in unused if siblings or card.family not in families)
            for card in islice(apart, room):
                taken.add(card.name)
                if card.family:
                    families.add(card.family)
                prerequisites.expect(card.name)
                yield card.name

        def ready(card: Candidate) -> bool:
            if not any_order and prerequisites.unmet(card.name, card.requires):
                return False
            if not taught(card.lesson):
                found.untaught.append(card)
                return False
            return True

        def fill(room: pacing.Room, planned: bool, siblings: bool) -> None:
            due, new = max(room.due, 0) + extra, max(room.new, 0) + extra
            found.due.extend(take(self._by_risk(due, planned), due, siblings))
            found.new.extend(take(self._new(planned, ready, prerequisites), new, siblings))

        if plan:
            were_new = [was_new for _, was_new, planned in studied if planned]
            room = pacing.room(progress, plan, len(were_new), sum(were_new))
            fill(room, planned=True, siblings=any_order or progress.today() >= plan.last_new_day)
        if not plan or plan.filters:
            introduced = sum(was_new for _, was_new, _ in studied)
            room = pacing.Room(
                due=config.reviews_per_day - (len(studied) - introduced) - len(found.due),
                new=config.new_per_day - introduced - len(found.new),
            )
            fill(room, planned=False, siblings=any_order)
        return found

    def prerequisites(self) -> Prerequisites:
        """Only chosen cards are waited for, so that any deck can be studied by itself."""
        return Prerequisites(self._progress, self._decks, chain(*self._named.values()))

    def waiting(self, without: Sequence[str]) -> int:
        """How many are new or due, whatever the limits."""
        others = "name NOT IN (SELECT value FROM json_each(:without))"
        tests = (f"{test} AND {others}" for test in (UNSEEN, due_test(self._progress)))
        counts = (self._chosen(test, "count(*)", without=json_list(without)) for test in tests)
        return sum(count for rows in counts for (count,) in rows)

    def _by_risk(self, expected: int, planned: bool) -> Iterator[Candidate]:
        """Recall falls as the days since a review grow against the card's stability."""
        columns = "name, family, (last_day - :today) / stability AS safety, position"
        due = f"{due_test(self._progress)} AND planned = {planned:d}"
        limit, read = expected + expected // 4, 0
        while limit:  # a sort that keeps few rows is quicker, so start with few
            rows = self._chosen(due, columns, f"ORDER BY safety, position, name LIMIT {limit}")
            yield from (Candidate(*row[:2]) for row in rows[read:])
            if len(rows) < limit:
                return
            limit, read = 8 * limit, limit

    def _new(
        self, planned: bool, ready: Callable[[Candidate], bool], prerequisites: Prerequisites
    ) -> Iterator[Candidate]:
        """The new cards that are ready, stage by stage."""

        def ready_in(filter: str) -> Iterator[Candidate]:
            passed_over = 0
            for card in self._new_in(filter, planned):
                if ready(card):
                    yield card
                elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                    awaited = self._new_in(filter, planned, json_list(prerequisites.awaited))
                    yield from (each for each in awaited if ready(each))
                    return

        for stage in self._stages:
            yield from filter(None, chain.from_iterable(zip_longest(*map(ready_in, stage))))

    def _new_in(self, filter: str, planned: bool, families: str = "") -> Iterator[Candidate]:
        """A remedial card is new only to a learner who asks for it. `families` is a JSON list."""
        columns = ", ".join(Candidate._fields)
        test = f"{IN_PLAY} AND due IS NULL AND planned = {planned:d}"
        if families:
            test += " AND coalesce(family, name) IN (SELECT value FROM json_each(:families))"
        if filter in self._named:
            query = f"""SELECT {columns} FROM json_each(:names) CROSS JOIN cards ON name = value
                WHERE {test}"""
            rows = self._progress.query(
                query, names=json_list(self._named[filter]), families=families
            )
            yield from map(Candidate._make, rows)
            return
        query = f"""SELECT {columns}, position FROM cards INDEXED BY cards_waiting
            WHERE {test} AND deck = :deck AND NOT (remedial AND {self._everything:d})
            AND position > :after ORDER BY position LIMIT :page"""
        after, page = 0, _FIRST_PAGE  # where many decks take turns, each gives few cards
        read = partial(self._progress.query, query, deck=filter, families=families)
        while rows := read(after=after, page=page):
            yield from (Candidate(*row[:-1]) for row in rows)
            after, page = rows[-1][-1], 2 * page

    def _chosen(
        self, test: str, columns: str = "name, family", order: str = "", **values: str
    ) -> list[Any]:
        """Rows of the chosen cards that pass a test: whole decks', then those chosen by name."""
        decks = "(SELECT value FROM json_each(:decks))"
        return self._progress.query(
            f"""SELECT {columns} FROM cards INDEXED BY cards_waiting
                WHERE {IN_PLAY} AND {test} AND deck IN {decks}
                UNION ALL SELECT {columns} FROM cards
                WHERE {IN_PLAY} AND {test} AND deck NOT IN {decks}
                AND name IN (SELECT value FROM json_each(:names)) {order}""",
            decks=json_list(self._decks),
            names=json_list(chain.from_iterable(self._named.values())),
            **values,
        )
