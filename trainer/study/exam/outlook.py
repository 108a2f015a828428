"""What a plan holds in store, found by playing its days forward on a sample of its cards.

The imagined learner studies every day, and is right as often as `chance` says.
"""

from collections import defaultdict, deque
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from trainer.study.log.event import Rating
from trainer.study.queue import pacing
from trainer.study.scheduling import skill
from trainer.study.scheduling.chances import names_by_deck, sample
from trainer.study.scheduling.conditions import UNSEEN
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.schedule import Scheduled
from trainer.study.scheduling.state import State

RUNS = 500
"""About how many cards are played forward. A smaller plan's cards are played several times."""
FIRST_SIGHT = 0.7
"""The chance that a new fixed card is answered correctly."""
SLACK = 0.05
"""A plan fits if it leaves no more than this share of its cards overdue on the day."""


class Topic(NamedTuple):
    id: str
    title: str
    cards: int
    now: float
    """The expected share of the points, were the exam today."""
    expected: float


class Outlook(NamedTuple):
    plan: Plan
    cards: int
    unseen: int
    new_a_day: int
    minutes: list[float]
    """For each day from today to the eve of the exam."""
    now: float
    expected: float
    topics: list[Topic]
    unreached: int
    """The cards that there is no time to start."""
    fits: bool
    minutes_needed: list[float]
    """For each day, to do everything."""


class _Run(Struct):
    """One imagined future of a card, which stands for `weight` cards."""

    deck: str
    card: Scheduled
    points: float
    weight: float
    state: State


def outlook(progress: Progress, plan: Plan) -> Outlook:
    covered = names_by_deck(progress, f"planned AND (due IS NOT NULL OR {UNSEEN})")
    decks = [deck for deck in progress.catalogue.decks() if deck.id in covered]
    cards, unseen = sum(map(len, covered.values())), pacing.unseen(progress)
    runs = _runs(progress, {deck.id: covered[deck.id] for deck in decks})
    future = _Future(progress, plan, runs)
    now = future.scores(progress.today())
    minutes = needed = future.play(plan.minutes)
    expected = future.scores(plan.day)
    unreached = round(sum(run.weight for run in future.runs if run.state.new))
    overdue = sum(run.weight for run in future.runs if (run.state.due or plan.day) < plan.day)
    fits = not unreached and (not minutes or overdue <= SLACK * cards)
    if not fits:
        needed = _Future(progress, plan, runs).play(10**9)
    topics = [
        Topic(deck.id, deck.title, len(covered[deck.id]), now[deck.id], expected[deck.id])
        for deck in decks
    ]
    pace = min(pacing.pace(plan, progress.today(), unseen, progress.config.new_per_day), unseen)
    return Outlook(
        plan, cards, unseen, pace, minutes, now[""], expected[""], topics, unreached, fits, needed
    )


def _runs(progress: Progress, decks: dict[str, list[str]]) -> list[_Run]:
    """About `RUNS` of them, in the order of the decks."""
    samples, runs = sample(progress, decks, RUNS), []
    copies = max(RUNS // max(sum(map(len, samples.values())), 1), 1)
    for deck, cards in samples.items():
        weight = len(decks[deck]) / len(cards) / copies
        for card in cards:
            scheduled = Scheduled([card.name], card.generator, planned=True)
            runs += [_Run(deck, scheduled, card.points, weight, card.state)] * copies
    return runs


class _Future:
    def __init__(self, progress: Progress, plan: Plan, runs: list[_Run]) -> None:
        self._plan, self._today = plan, progress.today()
        self._scheduler, self._form = progress.scheduler, progress.form()
        self._seconds = pacing.seconds_a_card(progress)
        self._mean_seconds = pacing.mean_seconds(progress, plan.filters)
        self._usual_pace = progress.config.new_per_day
        self._rng = Random(0)
        self.runs = [replace(run) for run in runs]

    def scores(self, day: int) -> defaultdict[str, float]:
        """The expected share of each deck's points, and under "" that of them all."""
        earned: defaultdict[str, float] = defaultdict(float)
        possible: defaultdict[str, float] = defaultdict(float)
        for run in self.runs:
            for topic in (run.deck, ""):
                earned[topic] += run.weight * run.points * (self._chance(run, day) or 0)
                possible[topic] += run.weight * run.points
        return defaultdict(float, {each: earned[each] / (possible[each] or 1) for each in earned})

    def play(self, most_minutes: float) -> list[float]:
        """Study each day up to the exam, and give the minutes that each took."""
        unseen = deque(run for run in self.runs if run.state.new)
        minutes = []
        form_from_elsewhere = self._form - self._own_form()
        # A run may stand for more cards than a day holds, so what is left of a day is carried on.
        due_room = new_room = 0.0
        for day in range(self._today, self._plan.day):
            due = [run for run in self.runs if run.state.due and run.state.due <= day]
            due.sort(key=lambda run: self._chance(run, day) or 0)
            left = sum(run.weight for run in unseen)
            room = pacing.share_out(
                most_minutes * 60 / self._mean_seconds,
                sum(run.weight for run in due),
                min(pacing.pace(self._plan, day, left, self._usual_pace), left + 1),
            )
            due_room, new_room = min(due_room, 0) + room.due, min(new_room, 0) + room.new
            seconds = 0.0
            for run in due:
                if due_room > 0:
                    due_room -= run.weight
                    seconds += self._study(run, day)
            while unseen and new_room > 0:
                new_room -= unseen[0].weight
                seconds += self._study(unseen.popleft(), day)
            minutes.append(min(seconds / 60, most_minutes))
            self._form = form_from_elsewhere + self._own_form()
        return minutes

    def _own_form(self) -> float:
        rights = sum(run.weight * run.state.rights for run in self.runs)
        return skill.form(rights, sum(run.weight * run.state.wrongs for run in self.runs))

    def _study(self, run: _Run, day: int) -> float:
        """Gives the seconds taken. A card that is missed is then answered correctly."""
        likely, was_new = self._chance(run, day), run.state.new
        if likely is None:
            likely = skill.chance(run.state, self._form, day) if run.card.generator else FIRST_SIGHT
        ratings = [Rating.GOOD] if self._rng.random() < likely else [Rating.AGAIN, Rating.GOOD]
        for rating in ratings:
            run.state = self._scheduler.imagine(run.state, run.card, rating, self._form, day)
        answers = pacing.NEW_COST if was_new else len(ratings)
        return answers * run.weight * self._seconds[bool(run.card.generator)]

    def _chance(self, run: _Run, day: int) -> float | None:
        return self._scheduler.chance(run.state, run.card.generator, self._form, day)
