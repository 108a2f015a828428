"""What reviewing and practising share: turns, answers, ratings, undo and the summary.

Every answer is in the log before its method returns. A method that raises has changed nothing,
and may be called again.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.study.log.event import EventKind, Rating
from trainer.study.queue.prerequisites import weakest_prerequisite
from trainer.study.queue.showing import Showing, Summary, logged_answer, marked, summarise
from trainer.study.queue.turn import Turn
from trainer.study.scheduling.progress import Progress

MAX_SECONDS = 600  # any longer, and the learner had walked away
SELF_SCORES = {Rating.AGAIN: 0, Rating.HARD: 0.5, Rating.GOOD: 1, Rating.EASY: 1}


class Left(NamedTuple):
    new: int
    due: int
    again: int


class Sitting:
    KIND: EventKind
    """What a finished turn is logged as."""
    GAP: int | None = None
    """How many other cards come before a missed one returns. None if it does not return."""
    label = ""
    """What kind of sitting it is, in a word or two, unless it is a plain review."""

    def __init__(self, progress: Progress, rng: Random | None) -> None:
        self.progress = progress
        self._rng = rng or Random()
        self._queue: list[str] = []
        self._dropped: set[str] = set()
        self._done: list[Showing] = []
        """What can be undone, oldest first."""
        self._shown: Showing | None = None
        self._ahead: Turn | None = None
        self._promised: defaultdict[str, list[Turn]] = defaultdict(list)
        """Turns that are asked whether or not they are due, and with the numbers they have."""

    def left(self) -> Left:
        """What is still to be answered, including the card on show."""
        return Left(0, len(self._waiting()), 0)

    def _refill(self) -> None:
        """Add to a queue that has run out. By default, a sitting ends with its cards."""

    def _still_wanted(self, name: str) -> bool:
        return True

    def _requeue(self, name: str, rating: Rating | None) -> None:
        """Place a card that has been rated, or, for None, one that is to come next."""
        if self.GAP is not None and name in self._queue:
            self._queue.remove(name)
        if rating is None:
            self._queue.insert(0, name)
        elif rating == Rating.AGAIN and self.GAP is not None:
            self._queue.insert(self.GAP, name)

    def next(self) -> Turn | None:
        """The turn to show: the same one until it has been rated or put aside."""
        if self._shown and not self._shown.rating:
            return self._shown.turn
        self._shown = None
        turn, self._ahead = self.upcoming(), None
        if turn:
            if promised := self._promised[self._queue.pop(0)]:
                promised.pop()
            self._shown = Showing(turn, self.progress.clock())
        return turn

    def upcoming(self) -> Turn | None:
        """What `next` will give, as things stand, so that it can be drawn ahead."""
        if not self._prune():
            self._refill()
            if not self._prune():
                return None
        turn = self._fresh_turn(self._queue[0])
        if promised := self._promised[turn.card.name]:
            turn = replace(turn, seed=promised[-1].seed, recent=promised[-1].recent)
        elif self._ahead and replace(self._ahead, seed=turn.seed) == turn:
            turn = self._ahead
        if turn != self._ahead:
            self._ahead = turn
        return self._ahead

    @property
    def rating(self) -> Rating | None:
        """The current turn's, once every part has one."""
        return self._shown.rating if self._shown else None

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def became_leech(self) -> bool:
        """Whether this turn was one more lapse of a card that has had too many."""
        if not self._shown:
            return False
        state = self.progress.state(self._shown.turn.card.name)
        return self.progress.is_leech(state) and state.lapses > self._shown.turn.state.lapses

    def intervals(self) -> dict[Rating, int]:
        """The days until the current card returns, for each rating."""
        if not self._shown or self.KIND != "review":
            return {}
        return self.progress.intervals(self._shown.turn.card.name, self._shown.event)

    def answer(
        self,
        face: Face,
        response: str,
        verdict: Verdict | None,
        hints: int = 0,
        mended: Sequence[CheckedLine] = (),
    ) -> Rating | None:
        """Log the first attempt at the next part. Without a verdict, `rate` must follow.

        `mended` holds the wrong lines that the learner put right. Each counts as a hint.
        """
        shown = self._current()
        prompt = face.prompts[len(shown.parts)]
        part = marked(prompt, logged_answer(prompt.part, response, verdict, hints, mended), verdict)
        return self._save(replace(shown, face=face, parts=[*shown.parts, part]))

    def retry(
        self,
        part: str | None,
        response: str,
        verdict: Verdict | None,
        hints: int = 0,
        mended: Sequence[CheckedLine] = (),
    ) -> None:
        """Log a second try, or a step of the scaffold. It changes no rating."""
        shown = self._current()
        answer = logged_answer(part, response, verdict, hints, mended)
        self._save(replace(shown, retries=[*shown.retries, answer]), shown.rating)

    def weakest_prerequisite(self) -> Card | None:
        """Of the cards that the current one requires, the one least likely to be known."""
        name = weakest_prerequisite(self.progress, self._current().turn.card)
        return self.progress.catalogue.card(name) if name else None

    def ask_next(self, name: str) -> None:
        """Make a card the next turn, whether or not it is due."""
        self._dropped.discard(name)
        self._put_back(self._fresh_turn(name))

    def rate(self, rating: Rating) -> Rating | None:
        """Rate the flash part just shown, or override what was proposed."""
        shown, rating = self._current(), Rating(rating)
        *earlier, last = shown.parts
        if last.answer.status is None:
            last = replace(last, score=SELF_SCORES[rating])
        shown = replace(shown, parts=[*earlier, replace(last, rating=rating)])
        if rating == shown.rating:
            return rating
        return self._save(shown, override=rating if shown.rating else None)

    def suspend(self) -> None:
        self._put_aside("suspend")

    def bury(self) -> None:
        self._put_aside("bury")

    def skip(self) -> None:
        """Leave the current card out of this sitting, without logging anything."""
        shown = self._current()
        if self._done and self._done[-1] is shown and not shown.rating:
            self._done.pop()
        self._dropped.add(shown.turn.card.name)
        self._shown = None

    def undo(self) -> str | None:
        """Take back the last turn, suspension or burial, and say which. Its problem comes next."""
        if not self._done:
            return None
        last, name = self._done[-1], self._done[-1].turn.card.name
        if last.event:
            self.progress.record("undo", name, instead_of=last.event)
        if self._shown and self._shown is not last:
            self._put_back(self._shown.turn)
        self._done.pop()
        self._shown = None
        self._dropped.discard(name)
        if not (self._done and self._done[-1].turn is last.turn):  # else its answer still stands
            self._put_back(last.turn)
        kind = last.event.kind if last.event else ""
        what = {"suspend": "the suspension", "bury": "the burial"}.get(kind, "your answer")
        return f"Undid {what}."

    def conclusion(self) -> str:
        """What finishing it has settled, if anything."""
        return ""

    def summary(self) -> Summary:
        return summarise([shown for shown in self._done if shown.rating])

    def _waiting(self) -> list[str]:
        return [name for name in self._unrated() + self._queue if name not in self._dropped]

    def _unrated(self) -> list[str]:
        """The card that is being answered, if there is one."""
        return [self._shown.turn.card.name] if self._shown and not self._shown.rating else []

    def _current(self) -> Showing:
        assert self._shown, "no card is on show"
        return self._shown

    def _fresh_turn(self, name: str) -> Turn:
        card = self.progress.catalogue.card(name)
        recent = self.progress.recent_draws(card.name) if card.generator else []
        return Turn(card, self._rng.randrange(10**9), recent, self.progress.state(card.name))

    def _put_back(self, turn: Turn) -> None:
        self._promised[turn.card.name].append(turn)
        self._requeue(turn.card.name, None)

    def _prune(self) -> bool:
        """Drop leading cards that were deleted or answered elsewhere, and say if any remain."""
        while self._queue:
            name = self._queue[0]
            wanted = self._promised[name] or self._still_wanted(name)
            listed = self.progress.catalogue.owners([name]) == {name: name}
            if wanted and listed and name not in self._dropped:
                return True
            del self._queue[0]
        return False

    def _save(self, shown: Showing, override: Rating | None = None) -> Rating | None:
        """The weakest part rates the card. Until then its answers are logged as an attempt."""
        assert shown.face
        name, event = shown.turn.card.name, shown.event
        ratings = [part.rating for part in shown.parts if part.rating]
        rating = override or (min(ratings) if len(ratings) == len(shown.face.prompts) else None)
        if ratings or shown.retries or any(part.answer.response for part in shown.parts):
            seconds = (self.progress.clock() - shown.began).total_seconds()
            form = self.progress.form() if shown.turn.card.generator else None
            event = self.progress.record(
                self.KIND if rating else "attempt",
                name,
                instead_of=event,
                rating=rating,
                seed=shown.face.seed,
                drawn=shown.face.drawn,
                answers=[part.answer for part in shown.parts],
                retries=shown.retries,
                form=event.form if event else form,
                seconds=round(min(max(seconds, 0), MAX_SECONDS), 1),
            )
        if self._done and self._done[-1] is self._shown:
            self._done.pop()
        self._shown = replace(shown, rating=rating, event=event)
        self._done.append(self._shown)
        if rating and rating != shown.rating:
            self._requeue(name, rating)
        return rating

    def _put_aside(self, kind: EventKind) -> None:
        shown = self._current()
        event = self.progress.record(kind, shown.turn.card.name)
        self.skip()
        self._done.append(Showing(shown.turn, shown.began, event=event))
