"""What the log holds. Events never change: an override or an undo supersedes an earlier one.

A day is a study day, written as a date's ordinal.
"""

from datetime import date, datetime, timedelta, timezone
from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

EventKind = Literal[
    "review", "attempt", "undo", "suspend", "resume", "bury", "seed", "reset", "lesson", "plan"
]
Name = Annotated[str, Meta(min_length=1)]

DAYS = range(date(1900, 1, 1).toordinal(), date(9000, 1, 1).toordinal())
_MILLISECONDS = range(-(10**12), 2 * 10**14)


class Rating(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4


class Answer(Struct, frozen=True, omit_defaults=True):
    """A response to one part, and its verdict. A flash part has no status."""

    part: str | None = None
    response: str = ""
    status: str | None = None
    mistake: str | None = None
    hints: int = 0
    slips: list[str] = []
    """The named slips in its working, whether or not they were mended."""

    @property
    def named(self) -> list[str]:
        """Its mistake and its slips, each once."""
        return list(dict.fromkeys([self.mistake, *self.slips] if self.mistake else self.slips))


class Detail(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The fields that only some events have, which the store keeps together as JSON."""

    seed: int | None = None
    drawn: dict[str, str] = {}
    answers: list[Answer] = []
    retries: list[Answer] = []
    """Second tries and the steps of a scaffold, none of which rates the card."""
    seconds: float = 0
    interval: float = 0
    ease: float = 2.5
    stability: Annotated[float, Meta(ge=0)] = 0
    """With `difficulty`, the memory that a seed gives its card in place of any that it had."""
    difficulty: Annotated[float, Meta(ge=0)] = 0
    due: int | None = None
    step: str = ""
    form: Annotated[float, Meta(ge=-50, le=50)] | None = None
    """The learner's log odds on all generators, as they stood before this review of one."""
    filters: list[str] = []
    minutes: Annotated[int, Meta(ge=0, le=24 * 60)] = 0
    advanced: Annotated[int, Meta(ge=0)] = 0
    """What was added to the clock's time to make `at` follow the card's previous event."""


class Event(Detail, frozen=True):
    id: Name
    kind: EventKind
    card: Name
    at: int
    """Milliseconds since 1970, UTC. It orders a card's events."""
    offset: int
    """Minutes east of UTC."""
    day: int
    rating: Rating | None = None
    supersedes: str | None = None

    def __post_init__(self) -> None:
        if self.at not in _MILLISECONDS or self.day not in DAYS or abs(self.offset) >= 24 * 60:
            raise ValueError("The time, offset or day is out of range")
        if self.advanced and self.at - self.advanced not in _MILLISECONDS:
            raise ValueError("The advance is out of range")
        if self.kind == "review" and self.rating not in (1, 2, 3, 4):
            raise ValueError("A review needs a rating from 1 to 4")
        if self.kind == "seed" and (self.due or (self.stability and self.day)) not in DAYS:
            raise ValueError("A seed needs a due day or a stability")
        if self.kind == "plan" and (self.due or self.day) not in DAYS:
            raise ValueError("The day of the exam is out of range")
        if self.supersedes == self.id:
            raise ValueError("An event cannot supersede itself")

    @property
    def moment(self) -> datetime:
        """As the learner's clock showed it."""
        zone = timezone(timedelta(minutes=self.offset))
        return datetime.fromtimestamp((self.at - self.advanced) / 1000, zone)


def local_now() -> datetime:
    return datetime.now().astimezone()


def study_day(moment: datetime, rollover_hour: int) -> int:
    """The day a moment counts towards; the small hours belong to the evening before."""
    return moment.toordinal() - (moment.hour < rollover_hour)
