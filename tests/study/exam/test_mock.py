from collections import Counter
from random import Random

from trainer.study.exam.mock import choose_cards
from trainer.study.exam.planning import set_plan

SUM = "%s, type: math, vars: {n: 'randint(1, 99)'}, question: <<n>> + 1, answer: n + 1"


def chosen(progress, count, seed=1):
    return [card.name for card in choose_cards(progress, [], count, Random(seed))]


def test_a_paper_is_mostly_problems_and_has_no_card_that_a_person_must_mark(learner):
    facts = (f"f{n}" for n in range(30))
    learner.write("d", *(SUM % f"p{n}" for n in range(9)), *facts, "x, question: Q, answer: A")
    names = chosen(learner.open(), 10)
    assert Counter(name[2] for name in set(names)) == {"p": 8, "f": 2}


def test_a_card_is_as_likely_as_its_points(learner):
    learner.write("d", SUM % "light", SUM % "heavy" + ", points: 3")
    progress = learner.open()
    counts = Counter(chosen(progress, 1, seed)[0] for seed in range(400))
    assert 270 < counts["d/heavy"] < 330


def test_only_a_generator_is_asked_twice_and_siblings_never_meet(learner):
    learner.write("d", "a", "b, reversed: true")
    assert len(chosen(learner.open(), 9)) == 2
    learner.write("d", "a", SUM % "p")
    assert Counter(chosen(learner.open(), 9)) == {"d/a": 1, "d/p": 8}


def test_a_paper_keeps_to_the_planned_exam(learner):
    learner.write("d", "a")
    learner.write("e", "a")
    progress = learner.open()
    set_plan(progress, progress.today() + 9, ["e"])
    assert chosen(progress, 5) == ["e/a"]
