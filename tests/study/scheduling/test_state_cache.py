"""However a store came by its events, its cached figures are those of a fresh replay."""

import io
from random import Random

import pytest

from trainer.study import statistics
from trainer.study.exam.planning import clear_plan, set_plan
from trainer.study.log.logfile import merge_log, write_log
from trainer.study.queue.practice import Practice
from trainer.study.scheduling.chances import named

GENERATOR = "type: math, vars: {n: 'randint(1, 99)'}, question: Q, answer: n"


def figures(progress):
    progress.store.check()
    planned = progress.query("SELECT name, planned FROM cards WHERE shelf = :shelf ORDER BY name")
    cards = named(progress, progress.catalogue.names())
    return progress.plan(), planned, cards, statistics.calendar(progress)


def study(learner, progress, rng):
    sitting = rng.choice([learner.review(), learner.review(), Practice(progress, rng=rng)])
    for _ in range(4):
        if not sitting.next():
            break
        learner.answer(sitting, rng.choice(["right", "right", "slip"]))
        luck = rng.random()
        if luck < 0.2:
            sitting.undo()
        elif luck < 0.4:
            sitting.rate(rng.randint(1, 4))
        elif luck < 0.6:
            sitting.retry(None, "again", None)


@pytest.mark.parametrize("seed", range(2))
def test_two_machines_with_plans_second_tries_and_wrong_clocks_agree(
    learner, tmp_path, monkeypatch, seed
):
    rng = Random(seed)

    def on(machine):
        learner.close()
        monkeypatch.setenv("TRAINER_HOME", str(tmp_path / machine))
        return learner.open()

    def carry(source, target):
        log = io.BytesIO()
        write_log(on(source).store, log)
        header, *lines = log.getvalue().splitlines(keepends=True)
        rng.shuffle(lines)  # so an undo may arrive a merge before what it undoes
        store = on(target).store
        for some in (lines[::2], lines):
            merge_log(store, io.BytesIO(b"".join([header, *some])), "log")

    for _ in range(16):
        tags = (f"c{n}, tags: [{rng.choice('xy')}]" for n in range(5))
        learner.write("d", *tags, f"g, {GENERATOR}")
        error = rng.choice([0, 0, 0, 20, -400])
        learner.wait(error)
        progress = on(rng.choice("ab"))
        study(learner, progress, rng)
        if rng.random() < 0.4:
            set_plan(progress, progress.today() + rng.randrange(20), rng.choice([[], ["d/g"]]))
        elif rng.random() < 0.3 and progress.catalogue.matches("tag:x"):
            set_plan(progress, progress.today() + 9, ["tag:x"])
        elif rng.random() < 0.2:
            clear_plan(progress)
        learner.wait(rng.randint(1, 3) - error)
        if rng.random() < 0.3:
            carry(*rng.sample("ab", 2))
        cached = figures(progress := learner.open())
        progress.store.forget_derived()
        assert figures(learner.open()) == cached

    carry("a", "b"), carry("b", "a")
    assert figures(on("a")) == figures(on("b"))
    assert on("a").state("d/g").tried_day


def test_a_small_tag_keeps_its_mastery_in_a_large_collection(learner):
    learner.write("d", *(f"c{n}, tags: [t{min(n, 9)}]" for n in range(2100)))
    progress = learner.open()
    names = progress.catalogue.names()
    progress.add(progress.event("review", name, learner.now, rating=3) for name in names)
    found = {each.topic: each.mastery for each in statistics.mastery(progress)}
    assert found == {f"t{n}": 1 for n in range(10)}
