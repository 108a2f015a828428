import pytest

from trainer.marking.verdict import CheckedLine, Verdict
from trainer.study.log.event import Rating
from trainer.study.queue import slips
from trainer.study.queue.turn import draw

SUM = "%s, type: math, vars: {n: 'randint(1, 9999)'}, question: <<n>> + 1, answer: n + 1"
RIGHT = Verdict("correct", 1)


def test_a_second_try_is_logged_and_rates_nothing(learner):
    learner.write("d", SUM % "a")
    review = learner.review()
    learner.answer(review, "wrong")
    review.retry(None, "7", RIGHT)
    review.retry("first-step", "3", RIGHT)
    [event] = review.progress.history("d/a")
    assert (event.rating, review.summary().correct) == (Rating.AGAIN, 0)
    assert [(each.part, each.response) for each in event.retries] == [
        (None, "7"),
        ("first-step", "3"),
    ]
    review.undo()
    assert review.progress.history("d/a") == []


def test_a_mended_line_is_a_hint_and_its_slip_is_counted(learner):
    learner.write("d", SUM % "a")
    review = learner.review()
    mended = [CheckedLine("2x = -4", "wrong", "sign")]
    assert review.answer(draw(review.next()), "2", RIGHT, mended=mended) == Rating.HARD
    assert slips.mistakes(review.progress) == [("d/a", "sign", 1)]
    assert review.summary().mistakes == {("d/a", "sign"): 1}


@pytest.mark.parametrize(("typo", "rating"), [(True, Rating.HARD), (False, Rating.AGAIN)])
def test_a_typo_is_hard(learner, typo, rating):
    learner.write("d", "a")
    review = learner.review()
    assert review.answer(draw(review.next()), "B", Verdict("incorrect", 0, typo=typo)) == rating


def test_undo_brings_back_the_same_problems(learner):
    learner.write("d", SUM % "a", SUM % "b")
    review = learner.review()
    first = draw(review.next())
    learner.answer(review, "wrong")
    second = draw(review.next())
    review.undo()
    assert draw(review.next()) == first
    learner.answer(review, "wrong")
    assert draw(review.next()) == second
    learner.answer(review)
    assert draw(review.next()).drawn != first.drawn


def test_the_weakest_prerequisite_can_be_asked_next_though_it_is_not_due(learner):
    learner.write("d", "a", "b", "c, requires: [d/a, d/b]", "e")
    review = learner.review()
    learner.answer(review), learner.answer(review, hints=1), learner.answer(review, "wrong")
    assert review.weakest_prerequisite().name == "d/b"
    review.ask_next("d/b")
    assert learner.finish(review) == ["d/b", "d/e", "d/c"]
