import json
from datetime import UTC, date, datetime
from math import exp, log

import fsrs
import pytest

from trainer.study.log.event import Rating
from trainer.study.queue.practice import Practice
from trainer.study.scheduling.chances import named, names_by_deck, sample
from trainer.study.scheduling.memory import MemoryModel

SUM = "%s, type: math, vars: {n: 'randint(1, 9999)'}, question: <<n>> + 1, answer: n + 1"


def chance(progress, name):
    return named(progress, [name])[0].chance


def study_when_due(learner, results):
    """The days that d/a waited after each of these first answers."""
    waits = []
    for how in results:
        review = learner.review()
        learner.answer(review, how)
        learner.finish(review)
        waits.append(review.progress.state("d/a").due - review.progress.today())
        learner.wait(waits[-1])
    return waits


def test_a_generators_chance_is_the_logistic_model_in_the_manual(learner):
    learner.write("d", SUM % "a", SUM % "b", "fact")
    progress = learner.open()
    assert chance(progress, "d/a") is None
    for a, b in [(3, 1), (1, 1), (3, 1)]:
        for name, rating in (("d/a", a), ("d/b", b), ("d/fact", 3)):
            progress.record("review", name, rating=Rating(rating))
        learner.wait(4)
    odds = -0.019 + 0.749 * log(3) - 0.507 * log(2) + 0.228 - 0.061 * log(5) + 0.469 * log(4 / 6)
    assert chance(progress, "d/a") == pytest.approx(1 / (1 + exp(-odds)), abs=1e-4)


def test_every_miss_lowers_the_chance_in_practice_too_and_a_hint_is_a_miss(learner):
    learner.write("d", SUM % "a")
    review = learner.review()
    learner.answer(review)
    progress, due = review.progress, review.progress.state("d/a").due
    practice, chances = Practice(progress), [chance(progress, "d/a")]
    for how, hints in (("wrong", 0), ("slip", 0), ("right", 1)):
        learner.answer(practice, how, hints)
        chances.append(chance(progress, "d/a"))
    assert chances[0] > chances[1] > chances[2] > chances[3]
    assert progress.state("d/a").due == due


def test_a_generator_waits_a_few_days_until_it_is_mastered(learner):
    learner.write("d", SUM % "a")
    waits = study_when_due(learner, ["wrong"] * 2 + ["right"] * 9)
    assert max(waits[:6]) <= 3
    assert waits[-1] > 10


def test_a_generator_waits_the_interval_that_it_showed(learner):
    learner.write("d", SUM % "a")
    for hints in (0, 1, 0, 0, 1, 0):
        review = learner.review()
        learner.answer(review, hints=hints)
        shown, progress = review.intervals(), review.progress
        for rating in (Rating.EASY, Rating.HARD, Rating.GOOD):
            review.rate(rating)
            assert progress.state("d/a").due == progress.today() + shown[rating]
        learner.wait(shown[Rating.GOOD])


def test_a_fixed_card_has_the_librarys_recall_and_list_gives_it(learner, trainer):
    learner.write("d", "a", "b")
    learner.now = datetime.now(UTC).astimezone()
    learner.wait(-9)
    review = learner.review()
    learner.answer(review)
    then, library = datetime(2020, 1, 1, tzinfo=UTC), fsrs.Scheduler()
    card, _ = library.review_card(fsrs.Card(1), fsrs.Rating.Good, then)
    recall = library.get_card_retrievability(card, then.replace(day=10))
    lines = trainer("list", "--json", "--decks", learner.decks).stdout.splitlines()
    assert [(line["due"], line["chance"]) for line in map(json.loads, lines)] == [
        (str(date.fromordinal(review.progress.today() + 2)), pytest.approx(recall)),
        (None, None),
    ]
    assert MemoryModel().days_until(card.stability, recall) == pytest.approx(9)


def test_a_large_deck_is_sampled_evenly(learner):
    learner.write("d", *(f"c{n}" for n in range(600)))
    progress = learner.open()
    chosen = sample(progress, names_by_deck(progress, "due IS NULL"), most=100)["d"]
    numbers = [int(card.name[3:]) for card in chosen]
    assert len(numbers) == pytest.approx(100, abs=3)
    assert sum(n % 2 for n in numbers) == pytest.approx(50, abs=8)
    assert sum(n < 300 for n in numbers) == pytest.approx(50, abs=3)
