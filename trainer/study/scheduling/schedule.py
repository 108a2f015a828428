"""Events to a card's state, by FSRS-6 on study days. Nothing here reads a clock or a file."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from trainer.deck.variants.rng import seeded
from trainer.study.config import Config
from trainer.study.log.event import Event, Rating

if TYPE_CHECKING:
    import fsrs

MAX_INTERVAL = 36_500
FUZZ = 0.05
FAR = 60
"""A review dated more days ahead than this shows that a clock was wrong, then or now."""

_ORIGIN = datetime(2000, 1, 1, tzinfo=UTC)  # only the days between reviews matter


class State(Struct, frozen=True):
    stability: float | None = None
    """The days until recall falls to 90%."""
    difficulty: float | None = None
    due: int | None = None
    first_day: int | None = None
    last_day: int | None = None
    reviews: int = 0
    tested: int = 0
    """Reviews on a later day than the one before, which are those that test memory."""
    lapses: int = 0
    """Tests that were rated Again."""
    predicted: float = 0
    """How many tests the model expected to pass."""
    suspended: bool = False
    buried_until: int = 0

    @property
    def new(self) -> bool:
        return self.due is None

    @property
    def missed(self) -> bool:
        """Whether it waits to be answered again on the day of its last review."""
        return self.due is not None and self.last_day is not None and self.due <= self.last_day

    def buried(self, today: int) -> bool:
        """A burial ends tomorrow, or a day later after a flight west. Any other is void."""
        return self.buried_until - today in (1, 2)

    def misdated(self, today: int) -> bool:
        """Whether its last review is dated far in the future, which makes the card due."""
        return self.last_day is not None and self.last_day > today + FAR


class Scheduler:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._remember = lru_cache(maxsize=20_000)(
            self._next_memory
        )  # Many cards share their first few reviews.
        self.settings = f"1 {config.retention} {config.parameters}"
        """States made under other settings are stale. Raise the number when a rule changes."""

    def replay(self, events: Sequence[Event], first_name: str) -> State:
        """The state after these standing events, oldest first."""
        state, interval = State(), 0
        days = iter(_believable([event.day for event in events if event.kind == "review"]))
        for event in events:
            if event.kind == "review" and event.rating:
                state, interval = self._reviewed(state, event.rating, next(days))
            elif event.kind == "seed":
                state, interval = self._seeded(state, event), 0
            elif event.kind == "reset":
                state, interval = State(suspended=state.suspended), 0
            elif event.kind in ("suspend", "resume"):
                state = replace(state, suspended=event.kind == "suspend", buried_until=0)
            elif event.kind == "bury":
                state = replace(state, buried_until=event.day + 1)
        if state.last_day and interval:
            return replace(state, due=state.last_day + _fuzzed(interval, first_name, state.reviews))
        return state

    def intervals(self, events: Sequence[Event], first_name: str, today: int) -> dict[Rating, int]:
        """The days that each rating would wait. Again waits 0: the card stays in the sitting."""
        waits = {}
        for rating in Rating:
            review = Event("next", "review", first_name, 0, 0, today, rating)
            after = self.replay([*events, review], first_name)
            waits[rating] = max((after.due or 0) - (after.last_day or 0), 0)
        return waits

    def _reviewed(self, state: State, rating: Rating, day: int) -> tuple[State, int]:
        if state.misdated(day):  # by a seed
            state = replace(state, first_day=day, last_day=day)
        last_day = max(day, state.last_day or day)  # time stands still for a clock that went back
        elapsed = last_day - (state.last_day or day)
        stability, difficulty, interval, recall = self._remember(
            state.stability, state.difficulty, elapsed, rating
        )
        tested, missed = elapsed > 0, rating == Rating.AGAIN
        after = State(
            stability,
            difficulty,
            day if missed else last_day + interval,
            state.first_day or day,
            last_day,
            state.reviews + 1,
            state.tested + tested,
            state.lapses + (tested and missed),
            state.predicted + tested * recall,
            state.suspended,
            state.buried_until,
        )
        return after, 0 if missed else interval

    def _next_memory(
        self, stability: float | None, difficulty: float | None, elapsed: int, rating: Rating
    ) -> tuple[float | None, float | None, int, float]:
        import fsrs

        stage = fsrs.State.Review if stability else fsrs.State.Learning
        before = fsrs.Card(0, stage, None, stability, difficulty, _ORIGIN, _ORIGIN)
        now = _ORIGIN + timedelta(elapsed)
        recall = self._model.get_card_retrievability(before, now)
        after, _ = self._model.review_card(before, fsrs.Rating(rating), now)
        return after.stability, after.difficulty, (after.due - now).days, recall

    def _seeded(self, state: State, event: Event) -> State:
        """Without a memory of its own, a seed moves only the due day of a card that has one."""
        if not state.new and not event.stability:
            return replace(state, due=event.due)
        stability = min(max(event.stability or event.interval, 0.1), MAX_INTERVAL)
        difficulty = event.difficulty or self._difficulty_for(stability, event.ease)
        return replace(
            state,
            stability=stability,
            difficulty=min(max(difficulty, 1), 10),
            due=event.due or event.day + max(round(stability), 1),
            first_day=state.first_day or event.day,
            last_day=event.day,
        )

    def _difficulty_for(self, stability: float, ease: float) -> float:
        """The difficulty at which a Good review would multiply the interval by the ease."""
        w = self._model.parameters
        growth = math.exp(w[8]) * stability ** -w[9] * math.expm1(0.1 * w[10])
        return float(11 - (ease - 1) / growth)

    @cached_property
    def _model(self) -> "fsrs.Scheduler":
        from fsrs.scheduler import DEFAULT_PARAMETERS, Scheduler

        return Scheduler(
            self._config.parameters or DEFAULT_PARAMETERS,
            self._config.retention,
            learning_steps=(),
            relearning_steps=(),
            maximum_interval=MAX_INTERVAL,
            enable_fuzzing=False,
        )


def _believable(days: list[int]) -> list[int]:
    """The days of a card's reviews. Where they leap back, some came from a wrong clock.

    The longest rising run that ends with the last is believed. Any other review counts as made on
    the day of the believed one before it, so that no time passes for it.
    """
    if all(before <= after + FAR for before, after in pairwise(days)):
        return days
    ends: list[list[int]] = []  # for each length of run, the days that end one, as they came
    for day in days:
        length = bisect_left(ends, day, key=lambda each: each[-1])
        if length == len(ends):
            ends.append([])
        ends[length].append(day)
    believed = {day}
    for candidates in reversed(ends[:length]):
        day = next(earlier for earlier in candidates if earlier < day)
        believed.add(day)
    return [day := each if each in believed else day for each in days]


def _fuzzed(interval: int, first_name: str, reviews: int) -> int:
    """Cards learnt together drift apart. The library's own fuzz would differ at each replay."""
    if interval < 3:
        return interval
    share = seeded(f"{first_name}\n{reviews}")(2001) / 1000 - 1
    return min(max(round(interval + share * max(1, interval * FUZZ)), 2), MAX_INTERVAL)


def interval_text(days: int) -> str:
    """As `soon`, `12d`, `3.5mo` or `2.1y`."""
    if days < 60:
        return f"{days}d" if days else "soon"
    return f"{round(days / 30.4, 1):g}mo" if days < 365 else f"{round(days / 365.25, 1):g}y"
