"""A sitting that leaves the schedule alone. Its answers are logged only as attempts."""

from collections.abc import Sequence
from random import Random

from trainer.errors import InputError
from trainer.study.log.event import Rating
from trainer.study.queue.sitting import Left, Sitting
from trainer.study.queue.slips import mistakes
from trainer.study.scheduling.progress import Progress

SLIPS = 10
MAX_ROUND = 1000


class Practice(Sitting):
    """Shuffled rounds without end, or an `exam` of that many questions.

    Practice keeps to generators and an exam to cards that can be marked, wherever a filter has
    any. With `slips`, the cards are those behind the learner's commonest mistakes.
    """

    KIND = "attempt"

    def __init__(
        self,
        progress: Progress,
        filters: Sequence[str] = (),
        rng: Random | None = None,
        exam: int | None = None,
        slips: bool = False,
    ) -> None:
        super().__init__(progress, rng)
        self.exam = exam
        self._pool = self._slipped(filters) if slips else self._suited(filters)
        if exam:
            self._set_paper(exam)

    def left(self) -> Left:
        return Left(0, len(self._waiting()) if self.exam else 0, 0)

    def _suited(self, filters: Sequence[str]) -> list[str]:
        catalogue, pool = self.progress.catalogue, []
        query = "SELECT name FROM cards INDEXED BY cards_waiting WHERE shelf = :shelf AND suspended"
        suspended = {name for (name,) in self.progress.query(query)}
        for chosen in [[filter] for filter in filters] or [[]]:
            for only in ("typed" if self.exam else "generators", "any"):
                names = catalogue.names(chosen, only)
                if active := [name for name in names if name not in suspended]:
                    break
            pool += active or names
        return list(dict.fromkeys(pool)) if filters else pool

    def _slipped(self, filters: Sequence[str]) -> list[str]:
        names = list(dict.fromkeys(slip.card for slip in mistakes(self.progress, limit=None)))
        if filters:
            chosen = set(self.progress.catalogue.names(filters))
            names = [name for name in names if name in chosen]
        if not names:
            raise InputError("You have made no named mistakes on these cards yet.")
        return names[:SLIPS]

    def _set_paper(self, questions: int) -> None:
        """Only a generator can be asked twice, so an exam may be shorter than was asked."""
        self._add_round(questions)
        if len(self._queue) < questions:
            generators = set(self.progress.catalogue.names(only="generators"))
            self._pool = [name for name in self._pool if name in generators]
        while self._pool and len(self._queue) < questions:
            self._add_round(questions - len(self._queue))

    def _add_round(self, most: int = MAX_ROUND) -> None:
        drawn = self._rng.sample(self._pool, min(len(self._pool), most + len(self._dropped) + 1))
        names = [name for name in drawn if name not in self._dropped]
        last = self._queue[-1:] or self._waiting() or [s.turn.card.name for s in self._steps[-1:]]
        self._queue += (names[::-1] if names[:1] == last else names)[:most]

    def _refill(self) -> None:
        if not self.exam:
            self._add_round()

    def _still_wanted(self, name: str) -> bool:
        return True

    def _requeue(self, name: str, rating: Rating | None) -> None:
        if rating is None:
            self._queue.insert(0, name)
