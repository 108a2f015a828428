"""An exam date, and how it moves the due day of each card that the exam covers.

A fixed card gets one last review in the final stretch, early in it if the card was last seen long
ago. A review that falls due before then is left out if the card can safely wait.
Skill grows with each day of practice and fades little, so a generator comes back at even intervals
that end on the eve of the exam.
"""

from itertools import takewhile
from math import ceil

from msgspec import Struct

from trainer.study.log.store import Store
from trainer.study.scheduling.memory import MemoryModel
from trainer.study.scheduling.skill import UNSURE_INTERVAL
from trainer.study.scheduling.state import State

PLAN = "plan:"
"""The `card` of a plan's event."""
DEFAULT_MINUTES = 120
MOST_MINUTES = 24 * 60
FURTHEST = 3 * 366
"""No exam is set more days ahead, so a plan that seems to be shows a wrong clock."""
LONGEST_STRETCH = 10
READY = 0.98
"""A card with this recall on the day needs no further review."""
STILL_READY = 0.96
"""The same, for a card that has had a review in the final stretch."""
SAFE = 0.75
"""A card may wait for its last review while its recall stays above this."""
LEAD_SHARE = 0.2
"""The share of the days from a card's review to the exam that are left after its last one."""
LEAST_LEAD = 2
"""It comes at least this many days before, so that the eve is free to mend a miss."""
PRACTICE_DAYS = 28
"""For this long before the exam, even a mastered generator is practised."""
MASTERED_INTERVAL = 4


class Plan(Struct, frozen=True):
    day: int
    """The day of the exam."""
    filters: list[str]
    minutes: int
    """The most that the learner can give in a day."""
    made: int
    """The day on which this date was set."""

    @property
    def stretch(self) -> int:
        """How many days before the exam are kept for last reviews: a quarter of them all."""
        return min((self.day - self.made + 2) // 4, LONGEST_STRETCH)

    @property
    def last_new_day(self) -> int:
        return self.day - self.stretch - 1

    def due(
        self, state: State, generator: bool, usual: int, memory: MemoryModel, spread: float
    ) -> int:
        """In place of the `usual` day. `spread`, from -1 to 1, parts cards that are alike."""
        assert state.stability and state.last_day
        stability, last = state.stability, state.last_day
        if last >= self.day or usual <= last:
            return usual
        if generator and self.day - last <= PRACTICE_DAYS and not state.set_due:
            return self._next_practice(last, state.unsure)
        if state.unsure:
            return min(usual, self.day)
        enough = STILL_READY if last > self.last_new_day else READY
        if memory.recall(stability, self.day - last) >= enough:
            return min(usual, self.day)
        # This leaves stability out, or Easy would bring a card back sooner than Good.
        typical = min((self.day - last) * LEAD_SHARE, self.stretch)
        lead = min(max(round(typical * (0.8 + spread / 2)), LEAST_LEAD), self.stretch)
        halfway = ceil((last + self.day) / 2)  # any sooner after a review, it would add little
        final = max(self.day - max(lead, 1), halfway)
        can_wait = memory.recall(stability, final - last) >= SAFE
        return final if usual >= final or can_wait else usual

    def _next_practice(self, last: int, unsure: bool) -> int:
        """The days up to the eve are shared evenly among as many whole intervals as fit."""
        interval, left = UNSURE_INTERVAL if unsure else MASTERED_INTERVAL, self.day - 1 - last
        if left < (1 if unsure else UNSURE_INTERVAL):
            return self.day
        return last + round(left / max(left // interval, 1))


def latest_plan(store: Store) -> Plan | None:
    """The one set last on any machine, unless it was cleared. It may have lapsed.

    Changing only its minutes or its cards leaves the final stretch where it was.
    """
    source = "standing WHERE card = ? AND kind = 'plan' ORDER BY at DESC, id DESC"
    events = list(store.events(source, [PLAN]))
    if not events or not (day := events[0].due):
        return None
    made = min(event.day for event in takewhile(lambda event: event.due == day, events))
    return Plan(day, events[0].filters, events[0].minutes or DEFAULT_MINUTES, made)
