"""An exam date, and how it moves the due day of each card that the exam covers.

Every card gets one last review in the final stretch, early for a firm memory and late for a weak
one. A review that falls due before then is left out when the card can safely wait for that one.
"""

from msgspec import Struct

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
LEAD = 0.97
"""The last review comes as long before the exam as recall now takes to fall to this."""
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
        if memory.recall(stability, self.day - last) >= READY:
            return min(usual, self.day)
        lead = min(memory.days_until(stability, LEAD), self.stretch) * (0.75 + spread / 4)
        final = max(self.day - max(round(lead), 1), last + 1)
        can_wait = memory.recall(stability, final - last) >= SAFE
        return final if usual >= final or can_wait else usual


def latest_plan(store: Store) -> Plan | None:
    """The one set last on any machine, unless it was cleared. It may have lapsed."""
    source = "standing WHERE card = ? AND kind = 'plan' ORDER BY at DESC, id DESC LIMIT 1"
    for event in list(store.events(source, [PLAN])):
        if event.due:
            return Plan(event.due, event.filters, event.minutes or DEFAULT_MINUTES, event.day)
    return None
