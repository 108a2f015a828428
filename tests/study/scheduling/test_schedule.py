from datetime import UTC, date, datetime, timedelta, timezone
from random import Random
from zoneinfo import ZoneInfo

import fsrs
import pytest

from trainer.study import statistics
from trainer.study.log.event import Rating, study_day
from trainer.study.scheduling.schedule import interval_text

FITTED = (0.3, 1.1, 3.2, 15.7, 7.1, 0.5, 1.5, 0.005, 1.5, 0.12, 1.0, 1.9, 0.11, 0.3, 2.3, 0.23, 3.0)
FITTED += (0.5, 0.66, 0.1, 0.3)


@pytest.mark.parametrize("settings", [{}, {"retention": 0.8, "parameters": FITTED}])
def test_random_histories_agree_with_a_second_implementation(learner, settings):
    learner.write("d", *(f"c{n}" for n in range(60)))
    progress, rng = learner.open(**settings), Random(7)
    library = fsrs.Scheduler(
        settings.get("parameters", fsrs.scheduler.DEFAULT_PARAMETERS),
        settings.get("retention", 0.9),
        learning_steps=(),
        relearning_steps=(),
        enable_fuzzing=False,
    )
    events, expected, tests = [], {}, []
    for name in (f"d/c{n}" for n in range(60)):
        card, day = fsrs.Card(1), datetime(2024, 1, 1, tzinfo=UTC)
        for index in range(rng.randint(1, 15)):
            gap, rating = rng.choice([0, 0, 1, 2, 7, 40]), rng.randint(1, 4)
            day += timedelta(gap)
            if index and gap:
                tests.append((rating > 1, library.get_card_retrievability(card, day)))
            card, _ = library.review_card(card, fsrs.Rating(rating), day)
            moment = day + timedelta(hours=5 + 1.5 * index)  # the last ones fall after midnight
            events.append(progress.event("review", name, moment, rating=Rating(rating)))
        expected[name] = card, day, rating
    rng.shuffle(events)
    progress.add(events)

    for name, (card, day, rating) in expected.items():
        state, interval = progress.state(name), (card.due - day).days * (rating > 1)
        memory = pytest.approx((card.stability, card.difficulty), 1e-5)  # ours has 32 bits
        assert (state.stability, state.difficulty) == memory
        fuzz = 0 if interval < 3 else max(1, interval / 20 + 0.5)
        assert state.due - day.toordinal() == pytest.approx(interval, abs=fuzz)
    means = [sum(column) / len(tests) for column in zip(*tests, strict=True)]
    assert statistics.retention(progress) == pytest.approx((len(tests), *means))


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        (datetime(2026, 3, 29, 3, 59), date(2026, 3, 28)),  # the clocks went forward at 01:00
        (datetime(2026, 3, 29, 4, 0), date(2026, 3, 29)),
        (datetime(2026, 10, 25, 1, 30, fold=1), date(2026, 10, 24)),
        (datetime(2026, 10, 25, 4, 0), date(2026, 10, 25)),
    ],
)
def test_a_day_rolls_over_by_the_wall_clock(moment, day):
    assert study_day(moment.replace(tzinfo=ZoneInfo("Europe/London")), 4) == day.toordinal()


def test_an_evening_and_the_next_morning_are_a_day_apart(learner):
    learner.write("d", "a")
    progress = learner.open()
    learner.now = datetime(2026, 3, 2, 23, tzinfo=timezone(timedelta(hours=-8)))
    progress.record("review", "d/a", rating=Rating.GOOD)
    learner.wait(hours=8)
    progress.record("review", "d/a", rating=Rating.GOOD)
    state = progress.state("d/a")
    assert (state.tested, state.last_day) == (1, date(2026, 3, 3).toordinal())
    assert progress.history("d/a")[1].moment.isoformat() == "2026-03-03T07:00:00-08:00"


def test_a_clock_that_goes_back_keeps_the_order_and_counts_no_time(learner):
    learner.write("d", "a", "b")
    progress = learner.open()
    for name in ("d/a", "d/b"):
        progress.record("review", name, rating=Rating.AGAIN)
    progress.record("review", "d/a", rating=Rating.GOOD)
    learner.wait(-2)
    progress.record("review", "d/b", rating=Rating.GOOD)
    assert [event.rating for event in progress.history("d/b")] == [1, 3]
    assert progress.state("d/b") == progress.state("d/a")


@pytest.mark.parametrize("error", [4000, -9000, 30, -30])
@pytest.mark.parametrize("earlier", [1, 3])
def test_reviews_under_a_wrong_clock_count_as_if_no_time_had_passed(learner, error, earlier):
    learner.write("d", "a", "b")
    progress = learner.open(new_per_day=0)
    for _ in range(earlier):
        learner.wait(2)
        for name in ("d/a", "d/b"):
            progress.record("review", name, rating=Rating.GOOD)
    for rating in (1, 1, 1, 1, 3):
        progress.record("review", "d/b", rating=rating)
        learner.wait(error), progress.record("review", "d/a", rating=rating), learner.wait(-error)
    learner.wait(error), progress.record("bury", "d/a"), learner.wait(5 - error)
    progress.record("review", "d/b", rating=Rating.GOOD)

    review = learner.review(new_per_day=0)
    assert statistics.overview(progress).due == statistics.forecast(progress, 1)[0] == 1
    assert learner.finish(review) == ["d/a"]
    wrong, right = progress.state("d/a"), progress.state("d/b")
    assert (wrong.stability, wrong.last_day) == (right.stability, right.last_day)
    assert progress.history("d/a")[-1].moment.date() == learner.now.date()


def test_a_card_first_seen_under_a_wrong_clock_comes_back(learner):
    learner.write("d", "a")
    learner.wait(4000), learner.finish(learner.review()), learner.wait(-4000)
    review = learner.review()
    learner.answer(review)
    wait = review.intervals()[Rating.GOOD]
    assert review.progress.state("d/a").due - review.progress.today() == wait == 2


def test_each_rating_waits_the_interval_it_showed(learner):
    learner.write("d", "a")
    for _ in range(5):
        review = learner.review()
        learner.answer(review)
        shown, progress = review.intervals(), review.progress
        assert list(shown.values()) == sorted(shown.values())
        for rating in (Rating.AGAIN, Rating.EASY, Rating.HARD, Rating.GOOD):
            review.rate(rating)
            assert progress.state("d/a").due == progress.today() + shown[rating]
        learner.wait(shown[Rating.GOOD])


def test_a_change_of_retention_reschedules(learner):
    learner.write("d", "a")
    progress = learner.open()
    progress.record("review", "d/a", rating=Rating.EASY)
    usual = progress.state("d/a").due
    assert learner.open(retention=0.97).state("d/a").due < usual
    assert progress.state("d/a").due == usual


def test_a_seed_sets_the_due_day_and_grows_by_its_ease(learner):
    learner.write("d", "a")
    progress = learner.open()
    then, today = learner.now - timedelta(20), progress.today()
    progress.add([progress.event("seed", "d/a", then, interval=20, ease=2.9, due=today)])
    assert statistics.overview(progress)[:3] == (1, 0, 1)
    progress.record("review", "d/a", rating=Rating.GOOD)
    assert progress.state("d/a").stability == pytest.approx(20 * 2.9)
    progress.record("seed", "d/a", due=today + 3)
    assert (progress.state("d/a").due, round(progress.state("d/a").stability)) == (today + 3, 58)
    progress.record("reset", "d/a")
    assert progress.state("d/a").new


def test_intervals_are_written_briefly():
    assert list(map(interval_text, (0, 45, 76, 365, 800))) == ["soon", "45d", "2.5mo", "1y", "2.2y"]
