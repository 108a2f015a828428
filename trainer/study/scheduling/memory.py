"""FSRS-6, in whole days, from fsrs-rs: the library that Anki uses.

Only the forgetting curve is written out here, since the library offers it only for the cards of
its simulator. Tests hold the curve and the updates to a second implementation, py-fsrs.
"""

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, MemoryState

RECALL_AT_STABILITY = 0.9
_OUTCOMES = {1: "again", 2: "hard", 3: "good", 4: "easy"}


class MemoryModel:
    def __init__(self, parameters: tuple[float, ...] = ()) -> None:
        weights = parameters or DEFAULT_PARAMETERS
        self._library = FSRS(weights)
        self._decay = -weights[20]
        self._factor: float = RECALL_AT_STABILITY ** (1 / self._decay) - 1

    def recall(self, stability: float, days: float) -> float:
        """The probability of recall this many days after a review."""
        if days <= 0:
            return 1
        recall: float = (1 + self._factor * days / stability) ** self._decay
        return recall

    def days_until(self, stability: float, recall: float) -> float:
        """How long recall takes to fall so far."""
        return self._library.next_interval(stability, recall, 0)  # only a new card needs a rating

    def difficulty_for(self, stability: float, ease: float) -> float:
        """The difficulty at which a Good review would multiply the interval by the ease."""
        ease = min(max(ease, 1), 1000)  # the library panics if its arithmetic overflows
        return self._library.memory_state_from_sm2(ease, stability, RECALL_AT_STABILITY).difficulty

    def after(
        self, stability: float | None, difficulty: float | None, days: int, rating: int
    ) -> tuple[float, float]:
        """The stability and difficulty that a review leaves, so many days after the last."""
        before = MemoryState(stability, difficulty) if stability and difficulty else None
        outcomes = self._library.next_states(before, RECALL_AT_STABILITY, days)
        memory = getattr(outcomes, _OUTCOMES[rating]).memory
        return memory.stability, memory.difficulty
