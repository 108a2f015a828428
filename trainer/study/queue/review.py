"""A sitting that works through today's cards and schedules them."""

from collections.abc import Sequence
from random import Random

from trainer.study.queue.pacing import by_worth
from trainer.study.queue.sitting import Left, Sitting
from trainer.study.queue.today import Selection
from trainer.study.scheduling.conditions import MISSED
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import json_list


class Review(Sitting):
    KIND = "review"
    GAP = 4

    def __init__(
        self,
        progress: Progress,
        filters: Sequence[str] = (),
        rng: Random | None = None,
        cards: Sequence[str] | None = None,
    ) -> None:
        """Given `cards`, it asks just those, whether or not they are due."""
        super().__init__(progress, rng)
        self._selection = Selection(progress, filters)
        self._given = None if cards is None else set(cards)
        self._pressing_on = False
        self._queue += cards or ()
        self._refill()

    def left(self) -> Left:
        query = f"""SELECT count(*) - count(due), total({MISSED})
            FROM json_each(:names) CROSS JOIN cards ON shelf = :shelf AND name = value"""
        waiting = self._waiting()
        [(new, again)] = self.progress.query(query, names=json_list(waiting))
        return Left(new, len(waiting) - new - int(again), int(again))

    def held_back(self) -> int:
        """The new and due cards that a daily limit or a sibling keeps for another day."""
        return self._selection.waiting(without=[*self._waiting(), *self._dropped])

    def more(self, count: int = 10) -> None:
        """Go past the limits, and when nothing else is left, on to the cards that wait."""
        for any_order in (False, True):
            if not self._waiting():
                self._pressing_on = any_order
                self._queue = self._selection.today(self._dropped, count, any_order).cards[:count]

    def _refill(self) -> None:
        # The card on show has yet to count against the limits.
        if not self._waiting() and self._given is None:
            today = self._selection.today(self._dropped)
            self._queue += [*today.again, *by_worth(self.progress, today.due), *today.new]

    def _still_wanted(self, name: str) -> bool:
        state, today = self.progress.state(name), self.progress.today()
        if state.suspended or state.buried(today):
            return False
        if state.due is None:
            prerequisites = self._selection.prerequisites()
            return self._pressing_on or not prerequisites.hold_back(name, self._unrated())
        early = name in (self._given or ()) and state.last_day != today
        missed = state.due <= (state.last_day or 0)
        return early or missed or state.misdated(today) or state.due <= today
