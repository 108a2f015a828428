"""FSRS-6, in whole days. The library says how a review changes a memory.

The forgetting curve and its inverse are written out here, since the library offers the one only
for a whole card at a moment and the other not at all. Tests hold both to the library's figures.
"""

import math
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache

_ORIGIN = datetime(2000, 1, 1, tzinfo=UTC)  # only the days between reviews matter

MemoryUpdate = Callable[[float | None, float | None, int, int], tuple[float | None, float | None]]


class Memory:
    """The library is loaded on first use, since counting cards does not need it."""

    def __init__(self, parameters: tuple[float, ...] = ()) -> None:
        self._parameters = parameters

    def recall(self, stability: float, days: float) -> float:
        """The probability of recall this many days after a review."""
        return float((1 + self._factor * max(days, 0) / stability) ** self._decay)

    def days_until(self, stability: float, recall: float) -> float:
        """How long recall takes to fall so far."""
        return float(stability / self._factor * (recall ** (1 / self._decay) - 1))

    def difficulty_for(self, stability: float, ease: float) -> float:
        """The difficulty at which a Good review would multiply the interval by the ease."""
        w = self._weights
        growth = math.exp(w[8]) * stability ** -w[9] * math.expm1(0.1 * w[10])
        return float(11 - (ease - 1) / growth)

    @cached_property
    def after(self) -> MemoryUpdate:
        """From stability, difficulty, the days gone by and a rating to the next two of them."""
        import fsrs

        library = fsrs.Scheduler(
            self._weights, learning_steps=(), relearning_steps=(), enable_fuzzing=False
        )
        ratings = {rating.value: rating for rating in fsrs.Rating}
        learning, reviewing = fsrs.State.Learning, fsrs.State.Review

        @lru_cache(maxsize=20_000)  # many cards share their first few reviews
        def step(
            stability: float | None, difficulty: float | None, days: int, rating: int
        ) -> tuple[float | None, float | None]:
            stage = reviewing if stability else learning
            before = fsrs.Card(0, stage, None, stability, difficulty, _ORIGIN, _ORIGIN)
            card, _ = library.review_card(before, ratings[rating], _ORIGIN + timedelta(days))
            return card.stability, card.difficulty

        return step

    @cached_property
    def _weights(self) -> tuple[float, ...]:
        from fsrs.scheduler import DEFAULT_PARAMETERS

        return self._parameters or DEFAULT_PARAMETERS

    @cached_property
    def _decay(self) -> float:
        return -self._weights[20]

    @cached_property
    def _factor(self) -> float:
        return float(0.9 ** (1 / self._decay) - 1)
