from datetime import timedelta
from random import Random

import pytest

from trainer.marking.verdict import Verdict
from trainer.study import statistics
from trainer.study.log.event import Rating
from trainer.study.queue.turn import draw

RIGHT = Verdict("correct", 1)
SUM = "sum, type: math, vars: {n: 'randint(1, %d)'}, question: <<n>> + 1, answer: n + 1"
PARTS = """p, question: Both, parts: [{id: x, type: text, question: X, answer: A},
    {id: y, type: flash, question: Y, answer: B, points: 3}]"""


def reviews(sitting):
    return statistics.overview(sitting.progress).reviews


@pytest.mark.parametrize(
    ("how", "hints", "rating"),
    [("right", 0, 3), ("right", 1, 2), ("half", 0, 2), ("wrong", 0, 1), ("slip", 2, 1)],
)
def test_the_verdict_proposes_the_rating_and_is_saved_at_once(learner, how, hints, rating):
    learner.write("d", "a")
    review = learner.review()
    learner.answer(review, how, hints)
    [event] = learner.open().history("d/a")
    assert (review.rating, event.rating, event.answers[0].response) == (rating, rating, how)


def test_an_override_counts_once_and_takes_the_card_out_of_the_sitting(learner):
    learner.write("d", "a")
    review = learner.review()
    learner.answer(review, "wrong")
    assert review.left() == (0, 0, 1)
    review.rate(Rating.EASY)
    assert (reviews(review), review.next()) == (1, None)
    assert [event.rating for event in review.progress.history("d/a")] == [Rating.EASY]


def test_each_part_is_saved_and_the_weakest_rates_the_card(learner):
    learner.write("d", PARTS)
    review = learner.review()
    turn = review.next()
    face = draw(turn)
    assert review.answer(face, "A", RIGHT) is None
    assert review.answer(face, "my try", None) is None
    [attempt] = learner.open().history("d/p")
    assert [answer.response for answer in attempt.answers] == ["A", "my try"]
    assert (reviews(review), review.next()) == (0, turn)
    assert review.rate(Rating.HARD) == Rating.HARD
    assert [event.kind for event in review.progress.history("d/p")] == ["review"]
    assert review.summary()[4:6] == (2.5, 4)


def test_a_flash_card_takes_any_rating(learner):
    learner.write("d", "f, question: Q, answer: A")
    review = learner.review()
    review.answer(draw(review.next()), "", None)
    assert review.progress.history("d/f") == []
    assert (review.rate(Rating.EASY), reviews(review)) == (Rating.EASY, 1)


def test_a_missed_card_returns_after_four_others_or_when_nothing_is_left(learner):
    learner.write("d", *"abcdef")
    review = learner.review()
    asked = [learner.answer(review, how) for how in ["wrong", *["right"] * 5, "wrong", "right"]]
    assert ("".join(name[-1] for name in asked), review.next()) == ("abcdeaff", None)
    assert review.summary()[:4] == (6, 8, 6, 0)
    assert review.summary().missed == ["d/a", "d/f"]


def test_a_missed_card_is_still_waiting_after_a_restart_whatever_the_limits(learner):
    learner.write("d", "a", "b")
    learner.answer(learner.review(new_per_day=1), "wrong")
    assert learner.finish(learner.review(new_per_day=1, reviews_per_day=0)) == ["d/a"]


@pytest.mark.parametrize(("variants", "apart"), [(30, 20), (3, 2)])
def test_a_generator_does_not_repeat_its_recent_numbers(learner, variants, apart):
    learner.write("d", SUM % variants)
    review = learner.review()
    for _ in range(30):
        learner.answer(review, "wrong")
    drawn = [event.drawn["n"] for event in review.progress.history("d/sum")]
    assert all(n not in drawn[index + 1 : index + 1 + apart] for index, n in enumerate(drawn))


def test_the_card_drawn_ahead_is_the_one_that_comes(learner):
    learner.write("d", "a", SUM % 50)
    review = learner.review()
    review.next()
    ahead = review.upcoming()
    learner.answer(review)
    assert review.next() is ahead


def test_undo_walks_back_through_any_mixture_of_actions(learner):
    learner.write("d", *"abcdefgh")
    for seed in range(6):
        review, rng, trail = learner.review(), Random(seed), []

        def snapshot(review=review):
            states = [review.progress.state(f"d/{id}") for id in "abcdefgh"]
            return review.next().card.name, states, reviews(review), sum(review.left())

        while review.next() and len(trail) < 10:
            trail.append(snapshot())
            action = rng.choice(["right", "wrong", "wrong", "suspend", "bury"])
            if action in ("suspend", "bury"):
                getattr(review, action)()
            else:
                learner.answer(review, action)
                review.rate(rng.choice([review.rating, *Rating]))
        while trail:
            assert review.undo()
            assert snapshot() == trail.pop()
        assert (review.can_undo, review.undo()) == (False, None)


def test_undoing_a_suspension_leaves_the_answer_before_it(learner):
    learner.write("d", "a", "b")
    review = learner.review()
    learner.answer(review)
    review.suspend()
    assert review.undo() == "Undid the suspension."
    assert (reviews(review), review.next().card.name) == (1, "d/b")


def test_a_buried_card_waits_a_day_and_a_suspended_one_until_it_is_resumed(learner):
    learner.write("d", "a", "b")
    review = learner.review()
    review.next(), review.bury(), review.next(), review.suspend()
    assert learner.review().next() is None
    learner.wait(1)
    assert learner.finish(learner.review()) == ["d/a"]
    review.progress.record("resume", "d/b")
    assert learner.finish(learner.review()) == ["d/b"]


def test_siblings_come_on_different_days_unless_more_is_asked_for(learner):
    gaps = "g, type: cloze, question: '{{c1::a}} {{c2::b}} {{c3::c}}'"
    learner.write("d", gaps, "r, reversed: true")
    assert learner.finish(learner.review()) == ["d/g#c1", "d/r"]
    assert learner.review().next() is None
    learner.wait(1)
    review = learner.review()
    assert (learner.finish(review), review.held_back()) == (["d/g#c2", "d/r#reverse"], 1)
    review.more()
    assert learner.finish(review) == ["d/g#c3"]


def test_new_cards_follow_teaching_order_and_equal_decks_take_turns(learner):
    learner.write("late", "a", heading="order: 2")
    learner.write("x", "a", "b", "c", heading="order: 1")
    learner.write("y", "a", heading="order: 1")
    assert learner.review("late", "x").next().card.name == "late/a"
    assert learner.review("x/c", "y").next().card.name == "x/c"
    assert learner.finish(learner.review()) == ["x/a", "y/a", "x/b", "x/c", "late/a"]


def test_daily_limits_hold_across_sittings(learner):
    learner.write("d", *(f"c{n}" for n in range(70)))
    limits = {"new_per_day": 55, "reviews_per_day": 4}
    learner.answer(learner.review(**limits))
    assert len(learner.finish(learner.review(**limits))) == 54
    learner.wait(9)
    learner.answer(learner.review(**limits))
    review = learner.review(**limits)
    assert (review.left(), review.held_back()) == ((15, 3, 0), 51)
    assert len(learner.finish(review)) == 18
    review.more(5)
    assert len(learner.finish(review)) == 5


@pytest.mark.parametrize("filters", [(), ("tag:t",), ("d/c", "d")])
def test_a_backlog_starts_with_what_is_most_at_risk(learner, filters):
    learner.write("d", *"abc", heading="tags: [t]")
    progress = learner.open()
    for id, interval, ago in [("a", 100, 150), ("b", 2, 10), ("c", 10, 30)]:
        then, due = learner.now - timedelta(ago), progress.today() - ago + interval
        progress.add([progress.event("seed", f"d/{id}", then, interval=interval, due=due)])
    assert learner.finish(learner.review(*filters, reviews_per_day=2)) == ["d/b", "d/c"]


def test_a_card_forgotten_on_many_days_is_a_leech(learner):
    learner.write("d", "a")
    flagged = []
    for _ in range(3):
        review = learner.review(leech_lapses=2)
        for _ in range(2):
            learner.answer(review, "wrong")
            flagged.append(review.became_leech)
        learner.wait(1)
    assert flagged == [False, False, False, False, True, False]
    assert statistics.leeches(review.progress) == ["d/a"]


def test_two_windows_do_not_ask_the_same_card(learner):
    learner.write("d", *"abcd")
    windows = [learner.review(), learner.review()]
    assert [learner.answer(windows[n % 2]) for n in range(4)] == ["d/a", "d/b", "d/c", "d/d"]


def test_a_sitting_follows_an_edit_that_another_window_has_seen(learner):
    learner.write("d", *"abc")
    review = learner.review()
    face = draw(review.next())
    learner.write("d", "z, was: [a]", "y, was: [c]")
    other = learner.open()
    review.answer(face, "A", RIGHT)
    assert (learner.finish(review), other.state("d/z").reviews) == (["d/y"], 1)


def test_a_skipped_card_stays_out_and_is_not_logged(learner):
    learner.write("d", "a", "b")
    review = learner.review()
    review.next(), review.skip()
    assert (learner.finish(review), review.progress.history("d/a")) == (["d/b"], [])


def test_a_skipped_card_is_not_offered_as_more_to_study(learner):
    learner.write("d", "a")
    review = learner.review()
    review.next(), review.skip()
    assert (review.next(), review.held_back()) == (None, 0)


def test_a_missed_card_is_new_again_once_its_answers_are_undone(learner):
    learner.write("d", "a")
    review = learner.review()
    learner.answer(review, "wrong"), learner.answer(review, "wrong"), review.next()
    assert review.left() == (0, 0, 1)
    review.undo(), review.undo()
    assert review.left() == (1, 0, 0)
