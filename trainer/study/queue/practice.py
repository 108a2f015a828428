"""A sitting that leaves the schedule alone. Its answers are logged only as attempts."""

import sys
from collections.abc import Sequence
from random import Random

from trainer.errors import InputError
from trainer.study.queue.sitting import Left, Sitting
from trainer.study.queue.slips import missed_cards
from trainer.study.scheduling import skill
from trainer.study.scheduling.chances import named
from trainer.study.scheduling.progress import Progress

SLIPS = 10
LEAST_WEIGHT = 0.1
ROUND = 50
"""How many cards are drawn from a larger pool at a time."""


def suited(progress: Progress, filters: Sequence[str], only: str) -> list[str]:
    """Each filter's "generators" or "typed" cards, or all of its cards if it has none such."""
    catalogue, pool = progress.catalogue, []
    query = """SELECT name FROM cards INDEXED BY cards_waiting WHERE shelf = :shelf
        AND (suspended OR :unasked AND remedial AND due IS NULL)"""
    set_aside = {name for (name,) in progress.query(query, unasked=not filters)}
    each_alone = [[filter] for filter in filters]
    for chosen in each_alone or [[]]:
        for kind in (only, "any"):
            names = catalogue.names(chosen, kind)
            if active := [name for name in names if name not in set_aside]:
                break
        pool += active or names
    return list(dict.fromkeys(pool)) if filters else pool


def weakest_missed(progress: Progress, filters: Sequence[str]) -> list[str]:
    names = missed_cards(progress)
    if filters:
        chosen = set(progress.catalogue.names(filters))
        names = [name for name in names if name in chosen]
    if not names:
        raise InputError("You have not missed any of these cards yet.")
    return names[:SLIPS]


class Practice(Sitting):
    """Rounds without end, of generators wherever a filter has any.

    A card comes up about as often as the learner would miss it.
    With `slips`, the cards are the weakest of those that the learner has missed.
    """

    KIND = "attempt"
    label = "practice"

    def __init__(
        self,
        progress: Progress,
        filters: Sequence[str] = (),
        rng: Random | None = None,
        slips: bool = False,
    ) -> None:
        super().__init__(progress, rng)
        self._pool = (
            weakest_missed(progress, filters) if slips else suited(progress, filters, "generators")
        )

    def left(self) -> Left:
        return Left(0, 0, 0)

    def _refill(self) -> None:
        drawn = self._rng.sample(self._pool, min(len(self._pool), ROUND + len(self._dropped)))
        last = self._waiting() or [shown.turn.card.name for shown in self._done[-1:]]
        names = [name for name in drawn if name not in self._dropped]
        form, today = self.progress.form(), self.progress.today()
        # A generator that has only ever been practised has a record too.
        chances = {
            card.name: skill.chance(card.state, form, today) if card.generator else card.chance or 0
            for card in named(self.progress, names, ahead=1)
        }
        worst = max(1 - min(chances.values(), default=0), LEAST_WEIGHT)
        others = [name for name in chances if name not in last] or list(chances)
        weights = {name: max(1 - chances[name], LEAST_WEIGHT) / worst for name in others}
        chosen = [name for name in others if self._rng.random() < weights[name]]
        self._queue += chosen or others[:1]


class Drill(Sitting):
    """Some cards, with fresh numbers, until each has been answered correctly."""

    KIND = "attempt"
    GAP = sys.maxsize  # after all the others
    label = "drilling the misses"

    def __init__(self, progress: Progress, cards: Sequence[str], rng: Random | None = None) -> None:
        super().__init__(progress, rng)
        self._queue += dict.fromkeys(cards)
