"""SIMULATED learners, who follow the path to an exam with a plan and without one.

No person took part. The learners forget by a rule that the scheduler does not know: recall halves
every half-life, where FSRS has a power law, and each card has its own hidden ease. They also make
slips in a generator's problems, which grow rarer with each day of practice.
"""

import os
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import fmean

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study.config import Config
from trainer.study.exam.planning import set_plan
from trainer.study.log.event import Rating
from trainer.study.path.next_step import Read, Study, next_step
from trainer.study.path.reading import FINISHED, places
from trainer.study.queue.pacing import pace
from trainer.study.scheduling.plan import DEFAULT_MINUTES, Plan
from trainer.study.scheduling.progress import Progress

COLUMNS = "Simulated learners", "Schedule", "Reviews", "Most in a day", "Missed", "Against plain"
SEEDS = (1201, 1202, 1203, 1204, 1205)
PLAIN, LIMITED, PLANNED = "plain", "plain, with the usual daily limits", "with a plan"


class Trace:
    """What a simulated learner holds of one card."""

    def __init__(self, rng, generator):
        self.rng, self.day = rng, None
        self.first_half_life = self.half_life = 12 * rng.lognormvariate(0, 0.6)
        self.ease = rng.lognormvariate(0, 0.3)
        self.slip = rng.uniform(0.2, 0.6) if generator else 0

    def recall(self, day):
        return 0 if self.day is None else 0.5 ** ((day - self.day) / self.half_life)

    def chance(self, day):
        return self.recall(day) * (1 - self.slip)

    def answer(self, day):
        """A card is met straight after its lesson, and a miss is followed by the solution."""
        recall = 0.7 if self.day is None else self.recall(day)
        remembered = self.rng.random() < recall
        right = remembered and self.rng.random() >= self.slip
        if self.day is not None and remembered:
            self.half_life *= 1 + 18 * self.ease * (1 - recall) ** 0.75
        elif self.day is not None:
            self.half_life = max(self.first_half_life, 0.4 * self.half_life)
        self.slip *= 0.9 if day == self.day else 0.7
        self.day = day
        return right


def simulate(home, decks, days, seed, schedule):
    """The reviews made, the cards likely to be missed in the exam, and the busiest day's reviews.

    On the plain schedule, the learner lifts the daily limits so as to take new cards as
    fast as a plan would, and so leaves no card unseen.
    """
    os.environ["TRAINER_HOME"] = str(home)
    catalogue, now = Catalogue(decks), datetime(2027, 3, 1, 12, tzinfo=UTC)
    start, cards = now.toordinal(), [e for e in catalogue.entries() if "remedial" not in e.tags]
    traces = {e.name: Trace(Random(f"{seed} {e.name}"), e.generator) for e in cards}
    config, reviews = Config(), [0] * days
    if schedule == PLAIN:
        plan = Plan(start + days, [], DEFAULT_MINUTES, start)
        needed = pace(plan, start, len(cards), config.new_per_day)
        config = Config(new_per_day=needed, reviews_per_day=100_000)
    with Progress(catalogue, config, lambda: now) as progress:
        if schedule == PLANNED:
            set_plan(progress, start + days)
        for day in range(days):
            while isinstance(step := next_step(progress), Study | Read):
                now += timedelta(seconds=1)
                if isinstance(step, Read):
                    place = [*places(step.lesson), FINISHED][step.steps.stop]
                    progress.set_lesson_step(step.lesson.id, place)
                    continue
                form = progress.form()
                ratings = {
                    name: Rating.GOOD if traces[name].answer(day) else Rating.AGAIN
                    for name in step.today.cards
                }
                reviews[day] += progress.add(
                    progress.event("review", name, now, rating=rating, form=form)
                    for name, rating in ratings.items()
                )
            now += timedelta(days=1)
    return sum(reviews), sum(1 - trace.chance(days) for trace in traces.values()), max(reviews)


def facts(folder, count):
    folder.mkdir(parents=True)
    cards = "".join(f"  - {{id: c{n}, question: Q{n}, answer: A}}\n" for n in range(count))
    (folder / "facts.yaml").write_text(f"id: facts\ncards:\n{cards}")
    return [folder]


def run(folder):
    cases = [
        ("The course in 21 days", [], 21),
        ("2,000 cards in 60 days", facts(folder / "many", 2000), 60),
        ("A late start: 600 cards in 8 days", facts(folder / "late", 600), 8),
    ]
    for number, (name, decks, days) in enumerate(cases):
        means = {}
        for schedule in (PLAIN, LIMITED, PLANNED):
            homes = {seed: folder / f"{number} {seed} {schedule}" for seed in SEEDS}
            results = [simulate(home, decks, days, seed, schedule) for seed, home in homes.items()]
            means[schedule] = [fmean(each) for each in zip(*results, strict=True)]
            reviews, misses, most = means[schedule]
            effort, harm = reviews / means[PLAIN][0], misses / means[PLAIN][1]
            against = f"{harm:.2f}× the misses, {effort:.2f}× the reviews"
            figures = f"{reviews:,.0f} | {most:.0f} | {misses:.1f}"
            yield f"| {name} | {schedule} | {figures} | {against} |"
