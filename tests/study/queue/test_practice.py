from itertools import pairwise
from random import Random

import pytest

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.queue import slips
from trainer.study.queue.practice import Practice

SUM = "%s, type: math, vars: {n: 'randint(1, 99)'}, question: <<n>> + 1, answer: n + 1"
FLASH = "flash, question: Q, answer: A"


def test_practice_deals_generators_without_end_and_leaves_the_schedule_alone(learner):
    learner.write("d", SUM % "a", SUM % "b", SUM % "c", "fixed")
    progress = learner.open()
    before = statistics.overview(progress)
    practice = Practice(progress, rng=Random(1))
    asked = [learner.answer(practice, how) for how in ["right", "wrong"] * 15]
    assert sorted(asked) == sorted(["d/a", "d/b", "d/c"] * 10)
    assert all(one != other for one, other in pairwise(asked))
    assert (statistics.overview(progress), practice.intervals()) == (before, {})
    assert progress.state("d/a").new


def test_a_filter_without_generators_is_practised_as_it_is(learner):
    learner.write("d", SUM % "a", FLASH)
    practice = Practice(learner.open(), ["d/flash"])
    assert [learner.answer(practice) for _ in range(2)] == ["d/flash"] * 2
    practice.skip()
    assert practice.next() is None


def test_an_exam_asks_its_number_of_questions_and_scores_them(learner):
    learner.write("d", SUM % "a", "fixed, points: 2", FLASH)
    exam = Practice(learner.open(), exam=4)
    assert exam.left().due == 4
    asked = []
    while turn := exam.next():
        asked.append(learner.answer(exam, "half" if turn.card.id == "fixed" else "slip"))
    assert sorted(asked) == ["d/a", "d/a", "d/a", "d/fixed"]
    summary = exam.summary()
    assert (summary.points, summary.possible, summary.mistakes) == (1, 5, {("d/a", "slip"): 3})


def test_an_exam_never_repeats_a_fixed_card(learner):
    learner.write("d", "a", "b")
    assert sorted(learner.finish(Practice(learner.open(), exam=9))) == ["d/a", "d/b"]


def test_slips_choose_the_cards_behind_named_mistakes_through_a_rename(learner):
    learner.write("d", "a", "b", "c")
    with pytest.raises(InputError, match="no named mistakes"):
        Practice(learner.open(), slips=True)
    review = learner.review()
    for how in ("wrong", "slip", "slip"):
        learner.answer(review, how)
    review.undo()
    learner.write("d", "a", "z, was: [b]", "c")
    progress = learner.open()
    assert slips.mistakes(progress) == [("d/z", "slip", 1)]
    practice = Practice(progress, slips=True)
    assert {learner.answer(practice) for _ in range(4)} == {"d/z"}
