"""What reviewing and practising share: turns, answers, ratings, undo and the summary.

Every answer is in the log before its method returns. A method that raises has changed nothing,
and may be called again.
"""

from abc import ABC, abstractmethod
from collections import Counter
from datetime import datetime
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from trainer.deck.variants.face import Face
from trainer.marking.verdict import Verdict
from trainer.study.log.event import Answer, Event, EventKind, Rating
from trainer.study.queue.turn import Turn
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.schedule import State

MAX_RESPONSE = 10_000
MAX_SECONDS = 600  # any longer, and the learner had walked away
SELF_SCORES = {Rating.AGAIN: 0, Rating.HARD: 0.5, Rating.GOOD: 1, Rating.EASY: 1}


class Left(NamedTuple):
    new: int
    due: int
    again: int


class Summary(NamedTuple):
    cards: int
    answers: int
    """A card that came back counts each time."""
    correct: int
    seconds: float
    points: float
    possible: float
    mistakes: Counter[tuple[str, str]]
    """By card and mistake."""
    missed: list[str]


class _Marked(Struct, frozen=True):
    answer: Answer
    points: float
    rating: Rating | None
    """None while a flash part waits for the learner's own."""
    score: float


class _Showing(Struct, frozen=True):
    """What one undo takes back: a turn's answers, or the putting aside of its card."""

    turn: Turn
    began: datetime
    face: Face | None = None
    parts: list[_Marked] = []
    rating: Rating | None = None
    event: Event | None = None


def proposed_rating(verdict: Verdict, hints: int = 0) -> Rating:
    if verdict.status == "correct":
        return Rating.HARD if hints else Rating.GOOD
    return Rating.HARD if verdict.status == "partial" else Rating.AGAIN


class Sitting(ABC):
    KIND: EventKind
    """What a finished turn is logged as."""

    def __init__(self, progress: Progress, rng: Random | None) -> None:
        self.progress = progress
        self._rng = rng or Random()
        self._queue: list[str] = []
        self._dropped: set[str] = set()
        self._steps: list[_Showing] = []
        self._step: _Showing | None = None
        self._ahead: Turn | None = None

    @abstractmethod
    def left(self) -> Left:
        """What is still to be answered, including the card on show."""

    @abstractmethod
    def _refill(self) -> None:
        """Add to a queue that has run out."""

    @abstractmethod
    def _still_wanted(self, state: State) -> bool: ...

    @abstractmethod
    def _requeue(self, name: str, rating: Rating | None) -> None:
        """Place a card that has been rated, or, for None, whose turn has been undone."""

    def next(self) -> Turn | None:
        """The turn to show: the same one until it has been rated or put aside."""
        if self._step and not self._step.rating:
            return self._step.turn
        self._step = None
        turn, self._ahead = self.upcoming(), None
        if turn:
            del self._queue[0]
            self._step = _Showing(turn, self.progress.clock())
        return turn

    def upcoming(self) -> Turn | None:
        """What `next` will give, as things stand, so that it can be drawn ahead."""
        if not self._prune():
            self._refill()
            if not self._prune():
                return None
        card = self.progress.catalogue.card(self._queue[0])
        recent = self.progress.recent_draws(card.name) if card.generator else []
        turn = Turn(card, 0, recent, self.progress.state(card.name))
        if not self._ahead or replace(self._ahead, seed=0) != turn:
            self._ahead = replace(turn, seed=self._rng.randrange(10**9))
        return self._ahead

    @property
    def rating(self) -> Rating | None:
        """The current turn's, once every part has one."""
        return self._step.rating if self._step else None

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    @property
    def became_leech(self) -> bool:
        """Whether this turn was one more lapse of a card that has had too many."""
        if not self._step:
            return False
        state = self.progress.state(self._step.turn.card.name)
        return self.progress.is_leech(state) and state.lapses > self._step.turn.state.lapses

    def intervals(self) -> dict[Rating, int]:
        """The days until the current card returns, for each rating."""
        if not self._step or self.KIND != "review":
            return {}
        return self.progress.intervals(self._step.turn.card.name, self._step.event)

    def answer(
        self, face: Face, response: str, verdict: Verdict | None, hints: int = 0
    ) -> Rating | None:
        """Log the response to the next part. Without a verdict, `rate` must follow."""
        step = self._current()
        prompt = face.prompts[len(step.parts)]
        response = response[:MAX_RESPONSE].encode(errors="replace").decode()
        answer = Answer(prompt.part, response, hints=hints)
        if verdict:
            answer = replace(answer, status=verdict.status, mistake=verdict.mistake)
        rating = proposed_rating(verdict, hints) if verdict else None
        part = _Marked(answer, prompt.points, rating, (verdict and verdict.score) or 0)
        return self._save(replace(step, face=face, parts=[*step.parts, part]))

    def rate(self, rating: Rating) -> Rating | None:
        """Rate the flash part just shown, or override what was proposed."""
        step, rating = self._current(), Rating(rating)
        *earlier, last = step.parts
        if last.answer.status is None:
            last = replace(last, score=SELF_SCORES[rating])
        step = replace(step, parts=[*earlier, replace(last, rating=rating)])
        return rating if rating == step.rating else self._save(step, step.rating and rating)

    def suspend(self) -> None:
        self._put_aside("suspend")

    def bury(self) -> None:
        self._put_aside("bury")

    def skip(self) -> None:
        """Leave the current card out of this sitting, without logging anything."""
        step = self._current()
        if self._steps and self._steps[-1] is step and not step.rating:
            self._steps.pop()
        self._dropped.add(step.turn.card.name)
        self._step = None

    def undo(self) -> str | None:
        """Take back the last turn, suspension or burial, and say which. Its card comes next."""
        if not self._steps:
            return None
        last, name = self._steps[-1], self._steps[-1].turn.card.name
        if last.event:
            self.progress.record("undo", name, instead_of=last.event)
        if self._step and self._step is not last:
            self._requeue(self._step.turn.card.name, None)
        self._steps.pop()
        self._step = None
        self._dropped.discard(name)
        if not (self._steps and self._steps[-1].turn is last.turn):  # else its answer still stands
            self._requeue(name, None)
        kind = last.event.kind if last.event else ""
        what = {"suspend": "suspending", "bury": "burying"}.get(kind, "your answer to")
        return f"Undid {what} {name}."

    def summary(self) -> Summary:
        done = [step for step in self._steps if step.rating]
        parts = [(step.turn.card.name, part) for step in done for part in step.parts]
        missed = [step.turn.card.name for step in done if step.rating == Rating.AGAIN]
        return Summary(
            cards=len({step.turn.card.name for step in done}),
            answers=len(done),
            correct=len(done) - len(missed),
            seconds=sum(step.event.seconds for step in done if step.event),
            points=sum(part.score * part.points for _, part in parts),
            possible=sum(part.points for _, part in parts),
            mistakes=Counter((name, m) for name, part in parts if (m := part.answer.mistake)),
            missed=list(dict.fromkeys(missed)),
        )

    def _waiting(self) -> list[str]:
        showing = [self._step.turn.card.name] if self._step and not self._step.rating else []
        return [name for name in showing + self._queue if name not in self._dropped]

    def _current(self) -> _Showing:
        assert self._step, "no card is on show"
        return self._step

    def _prune(self) -> bool:
        """Drop leading cards that were deleted or answered elsewhere, and say if any remain."""
        while self._queue:
            name = self._queue[0]
            wanted = name not in self._dropped and self._still_wanted(self.progress.state(name))
            if wanted and self.progress.catalogue.owners([name]) == {name: name}:
                return True
            del self._queue[0]
        return False

    def _save(self, step: _Showing, override: Rating | None = None) -> Rating | None:
        """The weakest part rates the card. Until then its answers are logged as an attempt."""
        assert step.face
        name, event = step.turn.card.name, step.event
        ratings = [part.rating for part in step.parts if part.rating]
        rating = override or (min(ratings) if len(ratings) == len(step.face.prompts) else None)
        if rating or any(part.answer.response or part.rating for part in step.parts):
            seconds = (self.progress.clock() - step.began).total_seconds()
            event = self.progress.record(
                self.KIND if rating else "attempt",
                name,
                instead_of=event,
                rating=rating,
                seed=step.face.seed,
                drawn=step.face.drawn,
                answers=[part.answer for part in step.parts],
                seconds=round(min(max(seconds, 0), MAX_SECONDS), 1),
            )
        if self._steps and self._steps[-1] is self._step:
            self._steps.pop()
        self._step = replace(step, rating=rating, event=event)
        self._steps.append(self._step)
        if rating:
            self._requeue(name, rating)
        return rating

    def _put_aside(self, kind: EventKind) -> None:
        step = self._current()
        event = self.progress.record(kind, step.turn.card.name)
        self.skip()
        self._steps.append(_Showing(step.turn, step.began, event=event))
