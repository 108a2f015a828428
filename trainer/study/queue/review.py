"""A sitting that works through today's cards and schedules them."""

from collections.abc import Sequence
from random import Random

from trainer.study.log.event import Rating
from trainer.study.queue.sitting import Left, Sitting
from trainer.study.queue.today import MISSED, Selection
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import listed

GAP = 4
"""How many other cards come before a missed one returns."""


class Review(Sitting):
    KIND = "review"

    def __init__(
        self, progress: Progress, filters: Sequence[str] = (), rng: Random | None = None
    ) -> None:
        super().__init__(progress, rng)
        self._selection = Selection(progress, filters)
        self._refill()

    def left(self) -> Left:
        query = f"""SELECT count(*) - count(due), total({MISSED})
            FROM json_each(:names) CROSS JOIN cards ON shelf = :shelf AND name = value"""
        waiting = self._waiting()
        [(new, again)] = self.progress.query(query, names=listed(waiting))
        return Left(new, len(waiting) - new - int(again), int(again))

    def held_back(self) -> int:
        """The new and due cards that a daily limit or a sibling keeps for another day."""
        return self._selection.waiting(without=[*self._waiting(), *self._dropped])

    def more(self, count: int = 10) -> None:
        """Go past the limits, and when nothing else is left, on to siblings."""
        for siblings in (False, True):
            if not self._queue:
                self._refill(count, siblings)
                del self._queue[count:]

    def _refill(self, extra: int = 0, siblings: bool = False) -> None:
        if self._waiting():  # the card on show has yet to count against the limits
            return
        self._queue += self._selection.plan(self._dropped, extra, siblings)

    def _still_wanted(self, name: str) -> bool:
        state, today = self.progress.state(name), self.progress.today()
        in_play = not state.suspended and not state.buried(today)
        return in_play and (state.missed or state.misdated(today) or (state.due or today) <= today)

    def _requeue(self, name: str, rating: Rating | None) -> None:
        if name in self._queue:
            self._queue.remove(name)
        if rating in (None, Rating.AGAIN):
            self._queue.insert(GAP if rating else 0, name)
