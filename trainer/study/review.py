"""A sitting that works through today's cards and schedules them."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from trainer.study.event import Rating
from trainer.study.progress import Progress
from trainer.study.queue import Selection
from trainer.study.schedule import State
from trainer.study.sitting import Left, Sitting

GAP = 4
"""How many other cards come before a missed one returns."""


class Review(Sitting):
    KIND = "review"

    def __init__(
        self, progress: Progress, filters: Sequence[str] = (), rng: Random | None = None
    ) -> None:
        super().__init__(progress, rng)
        self._selection = Selection(progress, filters)
        self._planned_as: dict[str, str] = {}
        self._refill()

    def left(self) -> Left:
        missed = {step.turn.card.name for step in self._steps if step.rating == Rating.AGAIN}
        counts = Counter("again" if n in missed else self._planned_as[n] for n in self._waiting())
        return Left(*(counts[field] for field in Left._fields))

    def held_back(self) -> int:
        """The new and due cards that a daily limit or a sibling keeps for another day."""
        return max(self._selection.waiting() - len(self._waiting()), 0)

    def more(self, count: int = 10) -> None:
        """Go past the limits, and when nothing else is left, on to siblings."""
        for siblings in (False, True):
            if not self._queue:
                self._refill(count, siblings)
                del self._queue[count:]

    def _refill(self, extra: int = 0, siblings: bool = False) -> None:
        if self._waiting():  # the card on show has yet to count against the limits
            return
        for field, names in self._selection.plan(self._dropped, extra, siblings)._asdict().items():
            self._planned_as |= dict.fromkeys(names, field)
            self._queue += names

    def _still_wanted(self, state: State) -> bool:
        today = self.progress.today()
        in_play = not state.suspended and state.buried_until <= today
        return in_play and (state.missed or (state.due or today) <= today)

    def _requeue(self, name: str, rating: Rating | None) -> None:
        if name in self._queue:
            self._queue.remove(name)
        if rating in (None, Rating.AGAIN):
            self._queue.insert(GAP if rating else 0, name)
