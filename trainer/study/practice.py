"""A sitting that leaves the schedule alone. Its answers are logged only as attempts."""

from collections.abc import Callable, Sequence
from random import Random

from trainer.deck.catalogue import Entry
from trainer.errors import InputError
from trainer.study.event import Rating
from trainer.study.progress import Progress
from trainer.study.schedule import State
from trainer.study.sitting import Left, Sitting
from trainer.study.statistics import mistakes

SLIPS = 10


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

    def _suited(self, filters: Sequence[str]) -> list[Entry]:
        query = "SELECT name FROM cards WHERE shelf = :shelf AND suspended"
        suspended = {name for (name,) in self.progress.query(query)}
        preferences: list[Callable[[Entry], bool]] = [
            lambda entry: entry.name not in suspended,
            lambda entry: entry.type != "flash" if self.exam else entry.generator,
        ]
        pool: dict[str, Entry] = {}
        decks = [d.id for d in self.progress.catalogue.decks() if d.generators and not self.exam]
        for chosen in [[filter] for filter in filters] or [decks]:
            entries = self.progress.catalogue.entries(chosen)
            for preferred in preferences:
                entries = [entry for entry in entries if preferred(entry)] or entries
            pool |= {entry.name: entry for entry in entries}
        return list(pool.values())

    def _slipped(self, filters: Sequence[str]) -> list[Entry]:
        names = list(dict.fromkeys(slip.card for slip in mistakes(self.progress, limit=None)))
        if filters:
            chosen = {entry.name for entry in self.progress.catalogue.entries(filters)}
            names = [name for name in names if name in chosen]
        if not names:
            raise InputError("You have made no named mistakes on these cards yet.")
        return [e for e in self.progress.catalogue.entries(names[:SLIPS]) if e.name in names]

    def _set_paper(self, questions: int) -> None:
        """Only a generator can be asked twice, so the paper may fall short."""
        while self._pool and len(self._queue) < questions:
            self._add_round()
            self._pool = [entry for entry in self._pool if entry.generator]
        del self._queue[questions:]

    def _add_round(self) -> None:
        names = [entry.name for entry in self._pool if entry.name not in self._dropped]
        self._rng.shuffle(names)
        last = self._queue[-1:] or self._waiting() or [s.turn.card.name for s in self._steps[-1:]]
        self._queue += reversed(names) if names[:1] == last else names

    def _refill(self) -> None:
        if not self.exam:
            self._add_round()

    def _still_wanted(self, state: State) -> bool:
        return True

    def _requeue(self, name: str, rating: Rating | None) -> None:
        if rating is None:
            self._queue.insert(0, name)
