"""What the log says of one card."""

from msgspec import Struct

FAR = 2
"""A review dated more days ahead than this shows that a clock was wrong, then or now.

No journey between time zones takes the date back any further.
"""


class State(Struct):
    """Replay builds one in place. Everything else only reads it."""

    # The fields above `due` are all that `Scheduler.due` may read.
    stability: float | None = None
    """The days until recall falls to 90%."""
    last_day: int | None = None
    reviews: int = 0
    set_due: int | None = None
    """The due day that a miss or a seed has set, in place of one worked out from stability."""
    unsure: bool = False
    """Whether a generator's last review left its chance below `skill.MASTERED`."""
    due: int | None = None
    difficulty: float | None = None
    first_day: int | None = None
    tested: int = 0
    """Reviews on a later day than the one before, which are those that test memory."""
    lapses: int = 0
    """Tests that were rated Again."""
    predicted: float = 0
    """How many tests the model expected to pass."""
    suspended: bool = False
    buried_until: int = 0
    miss_day: int | None = None
    """The day of the last miss, in review or in practice."""
    # A generator's record of first attempts, practice included, which `skill` keeps:
    rights: float = 0
    wrongs: float = 0
    latest: float = 0
    """The last day's result, from 0 for wrong to 1 for right."""
    tried_day: int | None = None

    @property
    def new(self) -> bool:
        return self.due is None

    def buried(self, today: int) -> bool:
        """A burial ends tomorrow, or a day later after a flight west. Any other is void."""
        return self.buried_until - today in (1, 2)

    def misdated(self, today: int) -> bool:
        """Whether its last review is dated in the future, which makes the card due."""
        return self.last_day is not None and self.last_day > today + FAR
