from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.queue import slips
from trainer.study.queue.practice import Drill, Practice

SUM = "%s, type: math, vars: {n: 'randint(1, 99)'}, question: <<n>> + 1, answer: n + 1"
FLASH = "flash, question: Q, answer: A"


def test_practice_deals_generators_without_end_and_leaves_the_schedule_alone(learner):
    learner.write("d", SUM % "a", SUM % "b", SUM % "c", "fixed")
    progress = learner.open()
    before = statistics.overview(progress)
    practice = Practice(progress, rng=Random(1))
    asked = [learner.answer(practice, how) for how in ["right", "wrong"] * 15]
    assert set(asked) == {"d/a", "d/b", "d/c"}
    assert all(one != other for one, other in pairwise(asked))
    assert (statistics.overview(progress), practice.intervals()) == (before, {})
    assert progress.state("d/a").new


def test_a_filter_without_generators_is_practised_as_it_is(learner):
    learner.write("d", SUM % "a", FLASH)
    practice = Practice(learner.open(), ["d/flash"])
    assert [learner.answer(practice) for _ in range(2)] == ["d/flash"] * 2
    practice.skip()
    assert practice.next() is None


def test_practice_asks_a_weak_generator_more_often_than_a_strong_one(learner):
    learner.write("d", SUM % "weak", *(SUM % id for id in "abcefg"))
    practice, asked = Practice(learner.open(), rng=Random(1)), Counter()
    for _ in range(120):
        name = practice.next().card.name
        asked[learner.answer(practice, "wrong" if name == "d/weak" else "right")] += 1
    assert asked["d/weak"] > 1.5 * asked["d/a"] > 0


def test_slips_choose_every_missed_card_named_or_not_through_a_rename(learner):
    learner.write("d", "a", "b", "c", "e")
    with pytest.raises(InputError, match="not missed"):
        Practice(learner.open(), slips=True)
    review = learner.review()
    for how in ("wrong", "slip", "right", "slip"):
        learner.answer(review, how)
    review.undo()
    learner.write("d", "a", "z, was: [b]", "c", "e")
    progress = learner.open()
    assert slips.mistakes(progress) == [("d/z", "slip", 1)]
    practice = Practice(progress, slips=True)
    assert {learner.answer(practice) for _ in range(6)} == {"d/a", "d/z"}


def test_a_drill_ends_when_each_card_has_been_right(learner):
    learner.write("d", SUM % "a", "b")
    drill = Drill(learner.open(), ["d/a", "d/b"])
    assert [learner.answer(drill, "wrong"), *learner.finish(drill)] == ["d/a", "d/b", "d/a"]
    assert drill.progress.state("d/a").new
