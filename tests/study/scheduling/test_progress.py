from collections import Counter
from datetime import timedelta, timezone
from random import Random

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study import statistics
from trainer.study.log.event import Rating
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import SHELVES_KEPT


@pytest.fixture
def studied(learner):
    """The state of d/a after one review."""
    learner.write("d", "a", "b")
    learner.answer(learner.review())
    return learner.open().state("d/a")


def test_editing_reordering_and_moving_a_card_keep_its_progress(learner, studied):
    learner.write("d", "b")
    learner.write("d", "new", "a, question: Reworded, answer: B", file="moved")
    assert learner.open().state("d/a") == studied


def test_was_carries_progress_over_one_rename_after_another(learner, studied):
    learner.write("d", "z, was: [a]")
    progress = learner.open()
    assert progress.state("d/z") == studied
    progress.record("review", "d/z", rating=Rating.GOOD)
    (learner.decks / "d.yaml").unlink()
    learner.write("e", "y, was: [a, z]", heading="was: [d]")
    progress = learner.open()
    assert [event.card for event in progress.history("e/y")] == ["d/a", "d/z"]
    assert (progress.state("e/y").reviews, progress.removed()) == (2, [])


@pytest.mark.parametrize(("card", "name"), [("a", "d/a"), ("z, was: [a]", "d/z")])
def test_a_removed_card_is_listed_and_resumes_when_its_name_comes_back(
    learner, studied, card, name
):
    learner.write("d", "b")
    progress = learner.open()
    assert progress.removed() == [("d/a", 1, progress.today())]
    assert statistics.overview(progress).reviews == 1
    learner.write("d", "b", card)
    assert learner.open().state(name) == studied


def test_a_card_keeps_its_progress_as_a_cloze_and_reversed(learner, studied):
    learner.write("d", 'z, was: [a], type: cloze, question: "{{c1::A}} {{c2::B}}"')
    progress = learner.open()
    assert (progress.state("d/z#c1"), progress.state("d/z#c2").new) == (studied, True)
    progress.record("review", "d/z#c1", rating=Rating.GOOD)
    learner.write("d", "z, was: [a], reversed: true")
    progress = learner.open()
    assert (progress.state("d/z").reviews, progress.state("d/z#reverse").new) == (2, True)
    assert progress.removed() == []


def test_an_event_that_takes_the_place_of_another_cards_moves_the_review(learner, studied):
    progress = learner.open()
    progress.record("review", "d/b", instead_of=progress.history("d/a")[0], rating=Rating.GOOD)
    assert (progress.state("d/a").new, progress.state("d/b").reviews) == (True, 1)


def test_a_new_card_cannot_take_a_former_name_and_its_progress(learner, studied):
    learner.write("d", "a", "z, was: [a]")
    progress = learner.open()
    assert (progress.state("d/z"), statistics.overview(progress).cards) == (studied, 1)


def test_events_that_arrive_under_a_former_name_count(learner):
    learner.write("d", "z, was: [a]")
    progress = learner.open()
    event = progress.event("review", "d/a", learner.now, id="x", rating=Rating.GOOD)
    assert (progress.add([event, event]), progress.add([event])) == (1, 0)
    assert progress.state("d/z").reviews == 1


def test_other_sets_of_decks_share_the_log_and_do_not_pile_up(learner, studied, write_deck):
    progress = learner.open()
    for number in range(SHELVES_KEPT + 2):
        file = write_deck("id: d\ncards: [{id: b, question: Q, answer: A}]", f"{number}.yaml")
        with Progress(Catalogue([file]), clock=learner.opened[0].clock) as other:
            other.record("review", "d/b", rating=Rating.GOOD)
    assert progress.state("d/b").reviews == SHELVES_KEPT + 2
    assert progress.query("SELECT count(DISTINCT shelf) FROM cards") == [(SHELVES_KEPT,)]


def test_a_lesson_is_taken_up_where_it_was_left(learner):
    progress = learner.open()
    for step in ("one", "two", "one", "three"):
        progress.set_lesson_step("bayes", step)
    assert (learner.open().lesson_step("bayes"), progress.lesson_step("x")) == ("three", None)


def test_statistics_count_what_was_studied(learner):
    learner.write("d", "a, tags: [x, y]", "b, tags: [x]", "c, tags: [z]", "e")
    review = learner.review()
    progress, today = review.progress, review.progress.today()
    learner.answer(review), learner.answer(review, "wrong"), progress.record("suspend", "d/e")
    assert statistics.overview(progress) == (4, 1, 1, 1, 2, 2, 1, today + 2)
    assert statistics.forecast(progress, 4) == [1, 0, 1, 0]
    learner.wait(1)
    # FSRS-6 starts Good at a stability of 2.3065 days, and Again at 0.212.
    good, again = ((1 + 0.98035 / stability) ** -0.1542 for stability in (2.3065, 0.212))
    mastery = statistics.mastery(progress)
    learner.wait(-1)
    assert mastery == [
        ("x", 2, 2, pytest.approx((good + again) / 2, abs=1e-4)),
        ("y", 1, 1, pytest.approx(good, abs=1e-4)),
        ("z", 1, 0, 0),
    ]
    learner.wait(1)
    assert statistics.overview(progress)[5:7] == (0, 1)
    learner.wait(1)
    assert (statistics.overview(progress).streak, statistics.forecast(progress, 1)) == (0, [2])


def test_sixty_days_with_a_week_away_a_flight_and_an_edit(learner):
    ids, rng = [f"c{n}" for n in range(90)], Random(3)
    learner.write("d", *ids)
    limits, start = {"new_per_day": 3, "reviews_per_day": 12}, learner.now
    calendar, answered, promised = Counter(), Counter(), {}
    for day in range(60):
        if 20 <= day < 27:
            continue
        zone = timezone(timedelta(hours=0 if day < 35 else -8))
        learner.now = (start + timedelta(day, hours=rng.uniform(-5, 15))).replace(tzinfo=zone)
        if day == 40:
            kept = reversed(ids[2:])
            learner.write("d", *kept, "renamed, was: [c0]", "added")
            del promised["d/c1"]
            promised["d/renamed"], answered["d/renamed"] = (
                promised.pop("d/c0"),
                answered.pop("d/c0"),
            )
        review, today = learner.review(**limits), start.toordinal() + day
        owed = {name for name, due in promised.items() if due <= today}
        assert statistics.overview(review.progress).due == len(owed)
        known, asked = set(promised), set()
        while review.next():
            name = learner.answer(review, rng.choice(["right"] * 6 + ["half", "wrong"]))
            promised[name] = today + review.intervals()[review.rating]
            asked.add(name), answered.update([name]), calendar.update([today])
        assert asked & known <= owed
        assert len(asked & known) == min(len(owed), 12)
        assert len(asked - known) == min(3, 90 - len(known))
        learner.close()

    progress = learner.open(**limits)
    assert statistics.calendar(progress) == calendar
    assert statistics.overview(progress).streak == 33
    assert [each[:2] for each in progress.removed()] == [("d/c1", answered["d/c1"])]
    cached = {name: progress.state(name) for name in promised}
    assert {name: (s.due, s.reviews) for name, s in cached.items()} == {
        name: (due, answered[name]) for name, due in promised.items()
    }
    progress.store.change("DELETE FROM shelves", [()])
    assert {name: progress.state(name) for name in promised} == cached
