"""Events to a card's state, and the day on which it is due. Nothing here reads a clock."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from trainer.deck.variants.rng import seeded
from trainer.study.config import Config
from trainer.study.log.event import Detail, Rating
from trainer.study.log.row import Brief, detail_of
from trainer.study.scheduling import skill
from trainer.study.scheduling.memory import MemoryModel
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.state import FAR, State

MAX_INTERVAL = 36_500
FUZZ = 0.05


class Scheduled(NamedTuple):
    """What the schedule needs to know of a card."""

    names: list[str]
    """All that its events may be logged under, from the first that it had."""
    generator: bool = False
    planned: bool = False
    """Whether the exam covers it."""


class Scheduler:
    def __init__(self, config: Config) -> None:
        self.memory = MemoryModel(config.parameters)
        self.config = config
        self.plan: Plan | None = None
        self.model = f"4 {config.parameters}"
        """States made by another model are stale. Raise the number when a rule changes."""

    def replay(self, events: Sequence[Brief], card: Scheduled) -> State:
        """The state after these standing events, oldest first."""
        state = State()
        review_days = iter(_believable([day for kind, day, _, _ in events if kind == "review"]))
        for kind, day, rating, detail in events:
            if kind == "review" and rating:
                day = next(review_days)
                self._review(state, rating, day)
                if card.generator:
                    _review_skill(state, rating, detail_of(detail), day)
            elif kind == "attempt":
                if rating == Rating.AGAIN:
                    state.miss_day = day
                if card.generator:
                    skill.count(state, skill.result(rating, detail_of(detail).answers), day)
            elif kind == "seed":
                self._seed(state, detail_of(detail), day)
            elif kind == "reset":
                state = State(suspended=state.suspended)
            elif kind in ("suspend", "resume"):
                state.suspended, state.buried_until = kind == "suspend", 0
            elif kind == "bury":
                state.buried_until = day + 1
        state.due = self.due(state, card)
        return state

    def due(self, state: State, card: Scheduled) -> int | None:
        """Only this depends on `retention` and the plan, so changing them needs no replay."""
        if not state.stability or not state.last_day:
            return None
        # Cards learnt together drift apart. The library's own fuzz would differ at each replay.
        spread = seeded(f"{card.names[0]}\n{state.reviews}")(2001) / 1000 - 1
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
        self._review(after, rating, day)
        if card.generator:
            _review_skill(after, rating, Detail(form=form), day)
        after.due = self.due(after, card)
        return after

    def _review(self, state: State, rating: int, day: int) -> None:
        """Take a review into the state's memory and counts."""
        before = state.last_day or day
        if before > day + FAR:  # a seed was misdated
            before = state.first_day = day
        # Time stands still for a clock that went back.
        elapsed = day - before if day > before else 0
        missed = rating == Rating.AGAIN
        if elapsed and state.stability:
            state.tested += 1
            state.lapses += missed
            state.predicted += self.memory.recall(state.stability, elapsed)
        state.stability, state.difficulty = self.memory.after(
            state.stability, state.difficulty, elapsed, rating
        )
        state.first_day, state.last_day = state.first_day or day, before + elapsed
        state.reviews += 1
        state.set_due = None
        if missed:
            state.set_due = state.miss_day = day

    def _seed(self, state: State, seed: Detail, day: int) -> None:
        """Without a memory of its own, a seed moves only the due day of a card that has one."""
        state.set_due = seed.due
        if state.stability and not seed.stability:
            return
        state.stability = min(max(seed.stability or seed.interval, 0.1), MAX_INTERVAL)
        difficulty = seed.difficulty or self.memory.difficulty_for(state.stability, seed.ease)
        state.difficulty = min(max(difficulty, 1), 10)
        state.first_day, state.last_day = state.first_day or day, day


def _review_skill(state: State, rating: int, review: Detail, day: int) -> None:
    """Take a generator's review into its record of skill."""
    skill.count(state, skill.result(rating, review.answers), day)
    # A review that was imported, or is older than the model, has only its card to go by.
    form = skill.form(state.rights, state.wrongs) if review.form is None else review.form
    state.unsure = skill.chance(state, form, day + 1) < skill.MASTERED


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
    kept = []
    for each in days:
        if each in believed:
            day = each
        kept.append(day)
    return kept


def _fuzzed(interval: int, spread: float) -> int:
    if interval < 3:
        return max(interval, 1)
    return min(max(round(interval + spread * max(1, interval * FUZZ)), 2), MAX_INTERVAL)


def interval_text(days: int) -> str:
    """As `soon`, `12d`, `3.5mo` or `2.1y`."""
    if days < 60:
        return f"{days}d" if days else "soon"
    return f"{round(days / 30.4, 1):g}mo" if days < 365 else f"{round(days / 365.25, 1):g}y"
