"""A few of a deck's hardest cards. Whoever gets them all right passes over the rest."""

from collections.abc import Sequence
from random import Random

from msgspec import json
from msgspec.structs import replace

from trainer.deck.model.card import family_of
from trainer.errors import InputError
from trainer.study.log.event import Event, Rating
from trainer.study.path.reading import FINISHED, LessonProgress, places
from trainer.study.queue.showing import Showing
from trainer.study.queue.sitting import Left, Sitting
from trainer.study.scheduling.conditions import IN_PLAY
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.skill import UNSURE_INTERVAL, result

FEWEST, MOST = 4, 12
CARDS_A_QUESTION = 25
STABILITY = 7
DIFFICULTY = 4
CHECKS_A_DAY = 20
"""The cards that were passed over come up for review at no more than this rate."""


class TestingOut(Sitting):
    """Its answers are ordinary reviews. It ends at the first that is wrong or needed a hint."""

    KIND = "review"
    label = "testing out"
    __test__ = False  # pytest would take it for a class of tests

    def __init__(self, progress: Progress, deck: str, rng: Random | None = None) -> None:
        super().__init__(progress, rng)
        self._deck = deck
        self._credited: list[Event] = []
        if not (new := self._new()):
            raise InputError("You have met every card of this deck already.")
        count = min(max(len(new) // CARDS_A_QUESTION, FEWEST), MOST)
        self._asked = self._hardest([name for name, _ in new], count)
        self._queue += self._asked

    def left(self) -> Left:
        return Left(0 if self._failed() else len(self._waiting()), 0, 0)

    def undo(self) -> str | None:
        undone = super().undo()
        self._settle()
        return undone

    def conclusion(self) -> str:
        if self._passed():
            return "You have tested out. The other cards will come up as reviews, with no lesson."
        return "Not this time. The lesson will take you through it."

    def _save(self, shown: Showing, override: Rating | None = None) -> Rating | None:
        rating = super()._save(shown, override)
        self._settle()
        return rating

    def _settle(self) -> None:
        """Give the credit with the last right answer, and take it back if that answer goes."""
        progress = self.progress
        if self._passed():
            self._credited = self._credited or self._credit()
        elif self._credited:
            progress.add(
                progress.event("undo", event.card, progress.clock(), supersedes=event.id)
                for event in self._credited
            )
            self._credited = []

    def _results(self) -> list[bool | None]:
        events = (shown.event for shown in self._done if shown.rating and shown.event)
        return [result(event.rating, event.answers) for event in events]

    def _failed(self) -> bool:
        return not all(self._results())

    def _passed(self) -> bool:
        return len(self._results()) >= len(self._asked) and not self._failed()

    def _prune(self) -> bool:
        """After a miss, only a card that the learner has asked for is left."""
        asked_for = bool(self._queue and self._promised[self._queue[0]])
        return (asked_for or not self._failed()) and super()._prune()

    def _new(self) -> list[tuple[str, bool]]:
        query = f"""SELECT name, generator FROM cards
            WHERE {IN_PLAY} AND deck = :deck AND due IS NULL ORDER BY position"""
        return self.progress.query(query, deck=self._deck)

    def _hardest(self, names: Sequence[str], count: int) -> list[str]:
        """Problems before facts, then those with most behind them, then the last in the deck."""
        typed = set(self.progress.catalogue.names([self._deck], "typed"))
        depth: dict[str, int] = {}
        hardness = {}
        for position, card in enumerate(self.progress.catalogue.placings(self._deck)):
            before = json.decode(card.requires)
            depth[card.name] = max((depth.get(each, 0) + 1 for each in before), default=0)
            kind = card.name in typed, card.generator
            hardness[card.name] = *kind, depth[card.name], card.points, position
        families = {family_of(name): name for name in names}
        return sorted(families.values(), key=hardness.__getitem__)[-count:]

    def _credit(self) -> list[Event]:
        """Dated yesterday, so that they use up none of today's new cards."""
        progress, new = self.progress, self._new()
        today, now = progress.today(), progress.clock()
        days = max(STABILITY, len(new) // CHECKS_A_DAY)
        events = []
        for index, (name, generator) in enumerate(new):
            due = today + 1 + index % (UNSURE_INTERVAL if generator else days)
            seed = progress.event(
                "seed", name, now, stability=STABILITY, difficulty=DIFFICULTY, due=due
            )
            events.append(replace(seed, day=today - 1))
        reading = LessonProgress(progress)
        needs = (reading.needed(card.lesson) for card in progress.catalogue.placings(self._deck))
        places_reached = {}
        for lesson, end in sorted(filter(None, needs), key=lambda need: need[1]):
            if reading.read(lesson) < end:
                places_reached[lesson.id] = [*places(lesson), FINISHED][end]
        for id, place in places_reached.items():
            events.append(progress.event("lesson", f"lesson:{id}", now, step=place))
        progress.add(events)
        return events
