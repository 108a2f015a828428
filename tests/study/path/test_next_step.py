from datetime import timedelta
from random import Random

import pytest

from trainer.deck.catalogue.catalogue import Catalogue
from trainer.study import statistics
from trainer.study.log.event import Rating
from trainer.study.path.next_step import Read, Rest, Study, next_step
from trainer.study.path.reading import FINISHED, LessonProgress, places
from trainer.study.path.testing_out import TestingOut
from trainer.study.queue.review import Review
from trainer.study.scheduling.progress import Progress

LESSON = """
lessons:
  - id: l
    title: Lesson
    steps: [{id: one, title: One}, {id: two, title: Two}, {id: three, title: Three},
            {id: end, title: End}]
"""
SUM = "%s, type: math, vars: {n: 'randint(1, 9999)'}, question: <<n>> + 1, answer: n + 1"


def take(progress, step, rating=Rating.GOOD):
    """Do a step, and say what it was."""
    if isinstance(step, Read):
        progress.set_lesson_step(step.lesson.id, [*places(step.lesson), FINISHED][step.steps.stop])
        return step.steps
    for name in step.today.cards:
        progress.record("review", name, rating=rating)
    return step.today.cards


def walk(progress):
    taken = []
    while not isinstance(step := next_step(progress), Rest):
        taken.append(take(progress, step))
    return taken


def test_the_path_is_what_is_due_then_a_piece_of_a_lesson_then_its_cards(learner):
    cards = "c, lesson: l/three", "a, lesson: l/two", "b, lesson: l/two"
    learner.write("d", *cards, heading=LESSON)
    progress = learner.open(new_per_day=2)
    assert walk(progress) == [range(2), ["d/a", "d/b"]]
    progress.set_lesson_step("l", "one")
    learner.wait(2)
    assert walk(progress) == [["d/a", "d/b"], range(2, 4), ["d/c"]]


def test_review_goes_straight_to_a_card_whatever_its_lesson(learner):
    learner.write("d", "a, lesson: l/two", heading=LESSON)
    assert learner.review().next().card.name == "d/a"


def test_a_new_card_waits_until_what_it_requires_has_been_right(learner):
    learner.write("d", "late, requires: [d/base]", "base", "next, requires: [d/base]", "free")
    review = learner.review()
    assert learner.answer(review, "wrong") == "d/base"
    assert learner.finish(review) == ["d/free", "d/base", "d/late", "d/next"]


@pytest.mark.parametrize("filters", [(), ("tag:all",)])
def test_hundreds_of_cards_may_wait_for_the_last_of_their_deck(learner, filters):
    waiting = [f"w{n}, requires: [d/middle]" for n in range(400)]
    learner.write("d", *waiting, "middle, requires: [d/base]", "base", heading="tags: [all]")
    assert learner.finish(learner.review(*filters))[:3] == ["d/base", "d/middle", "d/w0"]


def test_a_deck_waits_for_another_unless_it_is_asked_for_alone(learner):
    learner.write("advanced", "a", heading="requires: [basic]")
    learner.write("basic", "a", "b", heading="order: 1")
    assert learner.review("advanced").next().card.name == "advanced/a"
    assert learner.finish(learner.review()) == ["basic/a", "basic/b", "advanced/a"]


def test_circles_unknown_names_and_suspended_cards_hold_nothing_back(learner):
    circle = "a, requires: [d/b]", "b, requires: [d/a]", "c, requires: [d/b]"
    learner.write("d", *circle, "e, requires: [nothing, d/off]", "off")
    learner.open().record("suspend", "d/off")
    assert sorted(learner.finish(learner.review())) == ["d/a", "d/b", "d/c", "d/e"]


def test_one_blank_of_a_cloze_is_enough(learner):
    learner.write("d", 'a, type: cloze, question: "{{c1::A}} {{c2::B}}"', "b, requires: [d/a]")
    assert learner.finish(learner.review()) == ["d/a#c1", "d/b"]


def test_a_remedial_card_is_met_only_after_a_miss_or_by_name(learner):
    learner.write("d", "a, requires: [tools/t]")
    learner.write("tools", "t", "u", heading="tags: [remedial]")
    review = learner.review()
    assert (learner.answer(review, "wrong"), sum(review.left())) == ("d/a", 1)
    review.ask_next(review.weakest_prerequisite().name)
    assert learner.finish(review) == ["tools/t", "d/a"]
    assert learner.finish(learner.review("tools")) == ["tools/u"]


def test_the_whole_course_comes_after_its_lessons_and_its_prerequisites(learner):
    with Progress(Catalogue(), clock=lambda: learner.now) as progress:
        cards = {card.name: card for card in progress.catalogue.cards()}
        met = {card.family for card in cards.values() if "remedial" in card.tags}
        for _ in range(12):
            while not isinstance(step := next_step(progress), Rest):
                for name in step.today.new if isinstance(step, Study) else ():
                    before = progress.catalogue.cards(cards[name].requires or [name])
                    met.add(cards[name].family)
                    assert {card.family for card in before} <= met
                    assert LessonProgress(progress).taught(cards[name].lesson)
                take(progress, step, Rating.EASY)
            learner.wait(1)
    assert met == {card.family for card in cards.values()}


def test_after_a_week_away_the_backlog_is_shared_out_and_new_cards_wait(learner):
    learner.write("d", *(f"c{n}" for n in range(80)))
    progress = learner.open()
    progress.add(
        progress.event("review", f"d/c{n}", learner.now - timedelta(n // 10), rating=Rating.GOOD)
        for n in range(70)
    )
    learner.wait(9)
    step = next_step(progress)
    assert step.catching_up == (9, True, 70, 30, 30, 3)
    days = []
    for _ in range(3):
        days.append([len(cards) for cards in walk(progress)])
        learner.wait(1)
    assert days == [[30], [30], [10, 10]]


@pytest.fixture
def topic(learner):
    facts = [f"f{n}, lesson: l/one" for n in range(6)]
    problems = [SUM % f"p{n}" + ", lesson: l/three" for n in range(5)]
    learner.write("d", problems[0] + ", requires: [d/f0]", *problems[1:], *facts, heading=LESSON)
    learner.write("e", "after, requires: [d]", heading="order: 1")
    return TestingOut(learner.open(), "d", Random(1))


def test_the_hardest_problems_test_a_learner_out_of_a_deck(learner, topic):
    progress = topic.progress
    assert len([name for name in learner.finish(topic) if name.startswith("d/p")]) == 4
    assert "tested out" in topic.conclusion()
    assert next_step(progress).today.cards == ["e/after"]
    assert sum(statistics.forecast(progress, 8)[1:]) == 11
    topic.undo()
    assert statistics.overview(progress).new == 9
    assert not LessonProgress(progress).taught("l/one")


def test_the_credit_comes_with_the_last_answer_and_goes_if_that_is_overridden(learner, topic):
    for _ in range(4):
        learner.answer(topic)
    assert statistics.overview(learner.open()).new == 1
    topic.rate(Rating.AGAIN)
    assert statistics.overview(learner.open()).new == 8


@pytest.mark.parametrize(("how", "hints"), [("wrong", 0), ("right", 1)])
def test_a_miss_or_a_hint_ends_the_test_and_credits_nothing(learner, topic, how, hints):
    learner.answer(topic), learner.answer(topic, how, hints)
    assert (topic.next(), statistics.overview(topic.progress).new) == (None, 10)
    assert "Not this time" in topic.conclusion()


def test_given_cards_are_asked_though_they_are_not_due(learner):
    learner.write("d", "a", "b")
    learner.finish(learner.review())
    learner.wait(1)
    assert learner.finish(Review(learner.open(), cards=["d/b"])) == ["d/b"]
