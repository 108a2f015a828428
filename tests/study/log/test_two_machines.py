"""Sixty days of everything at once, against a plain account kept beside the library."""

import io
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone
from random import Random

import fsrs
import pytest

from trainer.study import statistics
from trainer.study.log.logfile import merge_log, write_log

SHAPES = ["", ", reversed: true", ', type: cloze, question: "{{c1::A}} {{c2::B}}"', ", typo: 1"]


def write_deck(learner, rng, renames, deck):
    """Cards come in any order and shape. Some are missing or faulty, and others renamed."""
    cards = []
    for number in rng.sample(range(12), 10):
        renames[number] += rng.random() < 0.2
        *was, id = (f"c{number}-{each}" for each in range(renames[number] + 1))
        cards.append(f"{id}, was: [{', '.join(was)}]{rng.choice(SHAPES)}")
    for file, some in (("one", cards[:4]), ("two", cards[4:])):
        learner.write(deck, *some, heading="was: [d]" * (deck != "d"), file=file)


def lasting(name):
    family, _, sibling = name.partition("/")[2].partition("#")
    return family.partition("-")[0], sibling.replace("c1", "")


def memory(history):
    library = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(1)
    for day, rating in history:
        card, _ = library.review_card(card, fsrs.Rating(rating), day)
    return card.stability, card.difficulty, len(history)


@pytest.mark.parametrize("seed", range(2))
def test_both_machines_end_with_the_librarys_schedule(learner, tmp_path, monkeypatch, seed):
    rng, renames, histories = Random(seed), defaultdict(int), defaultdict(list)

    def on(machine):
        monkeypatch.setenv("TRAINER_HOME", str(tmp_path / machine))

    def carry(source, target):
        log = io.BytesIO()
        on(source), write_log(learner.open().store, log), log.seek(0)
        on(target), merge_log(learner.open().store, log, "log")
        learner.close()

    for number in [*range(20), *range(27, 60)]:
        day = datetime(2026, 3, 2, tzinfo=UTC) + timedelta(number)
        zone = timezone(timedelta(hours=9 if number > 35 else 0))
        learner.now = (day + timedelta(hours=rng.uniform(8, 20))).replace(tzinfo=zone)
        if number % 4 == 0:
            write_deck(learner, rng, renames, "d" if number < 30 else "e")
        on(rng.choice("ab"))
        windows = [learner.review(new_per_day=3), learner.review(new_per_day=3)]
        while (window := rng.choice(windows)).next():
            name = learner.answer(window, rng.choice(["right", "right", "half", "wrong"]))
            if rng.random() < 0.1:
                window.undo()
            else:
                histories[lasting(name)].append((day, window.rating))
        learner.close()
        if rng.random() < 0.2:
            carry(*rng.sample("ab", 2))

    carry("a", "b"), carry("b", "a")
    schedules = []
    for machine in "ab":
        on(machine)
        progress = learner.open()
        states = {name: progress.state(name) for name in progress.catalogue.names()}
        assert statistics.overview(progress).reviews == sum(map(len, histories.values()))
        for name, state in states.items():
            expected = memory(histories[lasting(name)])
            assert (state.stability, state.difficulty, state.reviews) == pytest.approx(
                expected, 1e-5
            )
        schedules.append(states)
        learner.close()
    assert schedules[0] == schedules[1]
    assert len(schedules[0]) > 5
