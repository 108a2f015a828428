"""Events to a card's state, and the day on which it is due. Nothing here reads a clock."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from trainer.deck.variants.rng import seeded
from trainer.study.config import Config
from trainer.study.log.event import Event, Rating
from trainer.study.scheduling import skill
from trainer.study.scheduling.memory import Memory
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.state import FAR, State

MAX_INTERVAL = 36_500
FUZZ = 0.05


class Scheduled(NamedTuple):
    """What the schedule needs to know of a card."""

    first_name: str
    generator: bool = False
    planned: bool = False
    """Whether the exam covers it."""


class Scheduler:
    def __init__(self, config: Config) -> None:
        self.memory = Memory(config.parameters)
        self.config = config
        self.plan: Plan | None = None
        self.model = f"3 {config.parameters}"
        """States made by another model are stale. Raise the number when a rule changes."""

    def replay(self, events: Sequence[Event], card: Scheduled) -> State:
        """The state after these standing events, oldest first."""
        state = State()
        days = iter(_believable([event.day for event in events if event.kind == "review"]))
        for event in events:
            if event.kind == "review":
                self._review(state, card, event, next(days))
            elif event.kind == "attempt":
                _count(state, card, event, event.day)
            elif event.kind == "seed":
                self._seed(state, event)
            elif event.kind == "reset":
                state = State(suspended=state.suspended)
            elif event.kind in ("suspend", "resume"):
                state.suspended, state.buried_until = event.kind == "suspend", 0
            elif event.kind == "bury":
                state.buried_until = event.day + 1
        state.due = self.due(state, card)
        return state

    def due(self, state: State, card: Scheduled) -> int | None:
        """Only this depends on `retention` and the plan, so changing them needs no replay."""
        if not state.stability or not state.last_day:
            return None
        # Cards learnt together drift apart. The library's own fuzz would differ at each replay.
        spread = seeded(f"{card.first_name}\n{state.reviews}")(2001) / 1000 - 1
        interval = round(self.memory.days_until(state.stability, self.config.retention))
        usual = state.set_due or state.last_day + _fuzzed(interval, spread)
        if state.unsure:
            usual = min(usual, state.last_day + skill.UNSURE_INTERVAL)
        if self.plan and card.planned:
            return self.plan.due(state, card.generator, usual, self.memory, spread)
        return usual

    def chance(self, state: State, generator: bool, form: float, day: int) -> float | None:
        """The probability of a right first answer on a day, or None for a new card."""
        if not state.stability or not state.last_day:
            return None
        if generator:
            return skill.chance(state, form, day)
        return self.memory.recall(state.stability, day - state.last_day)

    def imagine(
        self, state: State, card: Scheduled, rating: Rating, form: float, day: int
    ) -> State:
        """The state that a review on a day would leave."""
        after = replace(state)
        self._review(after, card, Event("-", "review", "-", 0, 0, day, rating, form=form), day)
        after.due = self.due(after, card)
        return after

    def intervals(
        self, events: Sequence[Event], card: Scheduled, review: Event
    ) -> dict[Rating, int]:
        """The days that each rating of a review would wait. Again waits 0: it stays today."""
        waits = {}
        for rating in Rating:
            after = self.replay([*events, replace(review, kind="review", rating=rating)], card)
            waits[rating] = max((after.due or 0) - (after.last_day or 0), 0)
        return waits

    def _review(self, state: State, card: Scheduled, event: Event, day: int) -> None:
        """Take a review into the state, all but its `due`."""
        if state.misdated(day):  # by a seed
            state.first_day = state.last_day = day
        before = state.last_day or day
        elapsed = max(day - before, 0)  # time stands still for a clock that went back
        missed = event.rating == Rating.AGAIN
        if elapsed and state.stability:
            state.tested += 1
            state.lapses += missed
            state.predicted += self.memory.recall(state.stability, elapsed)
        state.stability, state.difficulty = self.memory.after(
            state.stability, state.difficulty, elapsed, event.rating or Rating.GOOD
        )
        state.first_day, state.last_day = state.first_day or day, before + elapsed
        state.reviews += 1
        state.set_due = day if missed else None
        _count(state, card, event, day)
        if card.generator:
            # A review that was imported, or is older than the model, has only its card to go by.
            form = skill.form(state.rights, state.wrongs) if event.form is None else event.form
            state.unsure = skill.chance(state, form, day + 1) < skill.MASTERED

    def _seed(self, state: State, event: Event) -> None:
        """Without a memory of its own, a seed moves only the due day of a card that has one."""
        state.set_due = event.due
        if state.stability and not event.stability:
            return
        state.stability = min(max(event.stability or event.interval, 0.1), MAX_INTERVAL)
        difficulty = event.difficulty or self.memory.difficulty_for(state.stability, event.ease)
        state.difficulty = min(max(difficulty, 1), 10)
        state.first_day, state.last_day = state.first_day or event.day, event.day


def _count(state: State, card: Scheduled, event: Event, day: int) -> None:
    if event.rating == Rating.AGAIN:
        state.miss_day = day
    if card.generator and (right := skill.result(event)) is not None:
        skill.count(state, right, day)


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


def _fuzzed(interval: int, spread: float) -> int:
    if interval < 3:
        return max(interval, 1)
    return min(max(round(interval + spread * max(1, interval * FUZZ)), 2), MAX_INTERVAL)


def interval_text(days: int) -> str:
    """As `soon`, `12d`, `3.5mo` or `2.1y`."""
    if days < 60:
        return f"{days}d" if days else "soon"
    return f"{round(days / 30.4, 1):g}mo" if days < 365 else f"{round(days / 365.25, 1):g}y"
