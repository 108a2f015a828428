"""An exam date, and how it moves the due day of each card that the exam covers.

Every card gets one last review in the final stretch, spread over more of it for a firm memory
than for a weak one. A review that falls due before then is left out if the card can safely wait.
"""

from math import ceil

from msgspec import Struct

from trainer.study.log.event import Rating
from trainer.study.log.store import Store
from trainer.study.scheduling.memory import Memory
from trainer.study.scheduling.state import State

PLAN = "plan:"
"""The `card` of a plan's event."""
DEFAULT_MINUTES = 120
MOST_MINUTES = 24 * 60
LONGEST_STRETCH = 10
READY = 0.98
"""A card with this recall on the day needs no further review."""
STILL_READY = 0.96
"""The same, for a card that has had a review in the final stretch."""
SAFE = 0.75
"""A card may wait for its last review while its recall stays above this."""


class Plan(Struct, frozen=True):
    day: int
    """The day of the exam."""
    filters: list[str]
    minutes: int
    """The most that the learner can give in a day."""
    made: int
    """The day on which it was set."""

    @property
    def stretch(self) -> int:
        """How many days before the exam are kept for last reviews: a quarter of them all."""
        return min((self.day - self.made + 2) // 4, LONGEST_STRETCH)

    @property
    def last_new_day(self) -> int:
        return self.day - self.stretch - 1

    def due(self, state: State, usual: int, memory: Memory, spread: float) -> int:
        """In place of the `usual` day. `spread`, from -1 to 1, parts cards that are alike."""
        assert state.stability and state.last_day
        stability, last = state.stability, state.last_day
        if last >= self.day or usual <= last:
            return usual
        if state.unsure:
            return max(min(usual, self.day - 1), last + 1)
        enough = STILL_READY if last > self.last_new_day else READY
        if memory.recall(stability, self.day - last) >= enough:
            return min(usual, self.day)
        # The last review comes about as early as still leaves the card ready on the day.
        firmer, _ = memory.after(stability, state.difficulty, self.day - last, Rating.GOOD)
        lasts = min(memory.days_until(firmer or stability, READY), self.stretch)
        lead = min(round(lasts * (0.8 + spread / 2)), self.stretch)
        halfway = ceil((last + self.day) / 2)  # any sooner after a review, it would add little
        final = max(self.day - max(lead, 1), halfway)
        can_wait = memory.recall(stability, final - last) >= SAFE
        return final if usual >= final or can_wait else usual


def latest_plan(store: Store) -> Plan | None:
    """The one set last on any machine, unless it was cleared. It may have lapsed."""
    source = "standing WHERE card = ? AND kind = 'plan' ORDER BY at DESC, id DESC LIMIT 1"
    for event in list(store.events(source, [PLAN])):
        if event.due:
            return Plan(event.due, event.filters, event.minutes or DEFAULT_MINUTES, event.day)
    return None
