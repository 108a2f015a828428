import json
from datetime import date, timedelta
from random import Random

import pytest

from tests.benchmarks import simulated_learners
from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.exam.outlook import outlook
from trainer.study.exam.planning import clear_plan, exam_day, set_plan
from trainer.study.log.event import Rating
from trainer.study.path.next_step import Polish, next_step
from trainer.study.queue.review import Review
from trainer.study.scheduling.chances import named

MONDAY = date(2026, 3, 2).toordinal()


@pytest.mark.parametrize(
    "text",
    ["2026-03-23", "23 March", "mar 23rd, 2026", "23/3/2026", "3/23", "+21", "the 23rd of March"],
)
def test_a_date_may_be_written_in_many_ways(text):
    assert exam_day(text, MONDAY) == exam_day("in 3 weeks", MONDAY) == MONDAY + 21


def test_a_date_without_a_year_is_the_next_and_a_doubtful_one_is_refused():
    assert exam_day("1 Jan", MONDAY) == date(2027, 1, 1).toordinal()
    with pytest.raises(InputError, match="could be 2026-04-05 or 2026-05-04"):
        exam_day("4/5/2026", MONDAY)
    for text in ("coin", "2026-02-30", "", "9" * 500):
        with pytest.raises(InputError, match="not a date"):
            exam_day(text, MONDAY)


def test_nothing_in_the_plan_is_due_past_the_date_until_it_lapses_or_is_cleared(learner):
    learner.write("d", "a")
    learner.write("other", "a")
    progress = learner.open()
    for _ in range(3):
        for name in ("d/a", "other/a"):
            progress.record("review", name, rating=Rating.EASY)
        learner.wait(10)
    usual, other, exam = progress.state("d/a").due, progress.state("other/a"), progress.today() + 11
    set_plan(progress, exam, ["d"])
    assert progress.state("d/a").due <= exam < usual
    assert max(progress.intervals("d/a").values()) <= 11
    assert progress.state("other/a") == other
    clear_plan(progress)
    assert (progress.plan(), progress.state("d/a").due) == (None, usual)
    set_plan(progress, exam, ["d"])
    learner.wait(12)
    assert (progress.plan(), progress.state("d/a").due) == (None, usual)


def test_a_card_that_gains_the_planned_tag_joins_the_plan(learner):
    learner.write("d", "a", "b, tags: [x]")
    progress = learner.open()
    progress.record("review", "d/a", rating=Rating.EASY)
    set_plan(progress, progress.today() + 4, ["tag:x"])
    learner.write("d", "a, tags: [x]", "b, tags: [x]")
    assert learner.open().state("d/a").due == progress.today() + 3


def test_new_cards_are_paced_past_the_daily_limit_and_come_before_other_decks(learner):
    learner.write("a-first", *"xyz")
    learner.write("d", *(f"c{n}" for n in range(60)), heading="order: 1")
    progress = learner.open(new_per_day=3)
    set_plan(progress, progress.today() + 8, ["d"])
    introduced = []
    for _ in range(8):
        today = next_step(progress).today
        for name in today.cards:
            progress.record("review", name, rating=Rating.GOOD)
        introduced.append(len([name for name in today.new if name.startswith("d/")]))
        learner.wait(1)
    assert introduced == [10] * 6 + [0, 0]
    assert all(card.chance > 0.95 for card in named(progress, [f"d/c{n}" for n in range(60)]))
    assert Review(progress, ["d"]).left().due == 15  # a warm-up, on the day itself


def test_the_last_days_go_where_they_add_most(learner):
    learner.write("d", "firm", "weak", "valuable, points: 20")
    progress = learner.open()
    set_plan(progress, progress.today() + 12)
    learner.wait(9)
    for name, rating in (("d/firm", 4), ("d/weak", 3), ("d/valuable", 3)):
        progress.record("review", name, rating=Rating(rating))
    learner.wait(1)
    assert next_step(progress) == Polish(["d/valuable", "d/weak", "d/firm"])


def test_the_outlook_says_when_a_plan_cannot_fit(learner):
    learner.write("d", *(f"c{n}" for n in range(300)))
    progress = learner.open()
    set_plan(progress, progress.today() + 5, minutes=10)
    tight = outlook(progress, progress.plan())
    assert not tight.fits
    assert max(tight.minutes) <= 10 < min(tight.minutes_needed)
    assert tight.expected < 1 - tight.unreached / 300 < 0.5
    assert len(next_step(progress).today.new) == 20  # ten minutes, at half a minute each
    set_plan(progress, progress.today() + 5, minutes=120)
    roomy = outlook(progress, progress.plan())
    assert (roomy.fits, roomy.now, roomy.expected > 0.9) == (True, 0, True)


def test_the_command_sets_shows_and_clears_a_plan_which_survives_a_merge(
    learner, trainer, tmp_path
):
    learner.write("d", "a", "b", heading="title: Capitals")
    decks, day = ("--decks", learner.decks), str(date.today() + timedelta(20))
    assert "No exam is planned" in trainer("plan", *decks).stdout
    report = trainer("plan", day, "d", *decks).stdout
    assert all(words in report for words in ("Exam on", "a day", "Expected score", "Capitals"))
    assert "has passed" in trainer("plan", "2001-01-01", *decks).stderr
    log, elsewhere = tmp_path / "log.jsonl", {"TRAINER_HOME": str(tmp_path / "other")}
    trainer("log", "export", "-o", log)
    trainer("log", "merge", log, *decks, env=elsewhere)
    plan = json.loads(trainer("plan", "--json", *decks, env=elsewhere).stdout)
    assert (plan["date"], plan["filters"], plan["cards"]) == (day, ["d"], 2)
    trainer("plan", "--clear", *decks)
    assert learner.open().plan() is None
    assert statistics.overview(learner.open()).reviews == 0


def test_a_simulated_learner_misses_fewer_cards_with_a_plan(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAINER_HOME", str(tmp_path))  # so that it is put back afterwards
    decks = simulated_learners.facts(tmp_path / "decks", 100)
    plain, planned = (
        simulated_learners.simulate(tmp_path / schedule, decks, 40, 7, schedule)
        for schedule in (simulated_learners.PLAIN, simulated_learners.PLANNED)
    )
    assert planned[0] <= plain[0]
    assert planned[1] <= plain[1] / 2


def test_changing_the_minutes_keeps_the_final_stretch_and_a_new_date_does_not(learner):
    learner.write("d", "a")
    progress = learner.open()
    exam = progress.today() + 40
    set_plan(progress, exam)
    learner.wait(34)
    set_plan(progress, exam, minutes=30)
    assert (progress.plan().minutes, progress.plan().stretch) == (30, 10)
    set_plan(progress, exam + 2)
    assert progress.plan().stretch == 2


def test_a_planned_generator_comes_back_evenly_and_last_on_the_eve(learner):
    learner.write("d", "g, type: math, vars: {n: 'randint(1, 99)'}, question: Q, answer: n")
    progress = learner.open()
    start, days = progress.today(), []
    set_plan(progress, start + 13)
    while progress.today() < start + 13:
        days.append(progress.today() - start)
        progress.record("review", "d/g", rating=Rating.GOOD, form=-2)
        learner.wait(progress.state("d/g").due - progress.today())
    assert days == [0, 3, 6, 9, 12]


@pytest.mark.parametrize("days", [6, 14, 45])
def test_a_better_rating_never_brings_a_planned_card_back_sooner(learner, days):
    generator = "g, type: math, vars: {n: 'randint(1, 99)'}, question: Q, answer: n"
    learner.write("d", "a", "b", generator)
    progress, rng = learner.open(), Random(days)
    set_plan(progress, progress.today() + days)
    for _ in range(days):
        for name in ("d/a", "d/b", "d/g"):
            if (progress.state(name).due or 0) <= progress.today():
                waits = list(progress.intervals(name).values())
                assert waits == sorted(waits)
                progress.record("review", name, rating=Rating(rng.randint(1, 4)))
        learner.wait(1)


def test_a_plan_that_was_set_under_a_clock_years_ahead_is_not_in_force(learner):
    learner.write("d", "a")
    learner.wait(4000)
    progress = learner.open()
    set_plan(progress, progress.today() + 10)
    learner.wait(-4000)
    assert progress.plan() is None
    set_plan(progress, progress.today() + 10)
    assert progress.plan().day == progress.today() + 10
