import sqlite3
from contextlib import closing, suppress
from random import Random

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.log.store import Store, store_path
from trainer.study.queue import slips
from trainer.study.scheduling.chances import named

NAMES = [f"d/c{n}" for n in range(6)]


def figures(learner):
    try:
        progress = learner.open()
        found = [statistics.overview(progress), statistics.calendar(progress)]
        found += statistics.retention(progress), statistics.forecast(progress)
        return [*found, slips.mistakes(progress), named(progress, NAMES)]
    finally:
        learner.close()


def test_no_flipped_bit_gives_a_wrong_figure(learner):
    learner.write("d", *(name[2:] for name in NAMES))
    for _ in range(3):
        review = learner.review()
        while review.next() and learner.answer(review, "slip") != "d/c2":
            learner.answer(review)
        learner.wait(3)
    learner.close()
    expected, sound, rng = figures(learner), store_path().read_bytes(), Random(9)
    seal = store_path().with_suffix(".seal")
    sealed = seal.read_bytes()
    for place in rng.sample([at for at, byte in enumerate(sound) if byte], 60):
        damaged = bytearray(sound)
        damaged[place] ^= 1 << rng.randrange(8)
        store_path().write_bytes(damaged)
        seal.write_bytes(sealed)
        with suppress(InputError):
            assert figures(learner) == expected


def test_cached_figures_that_were_changed_are_worked_out_again(learner):
    learner.write("d", "c0", "c1")
    learner.answer(learner.review())
    learner.close()
    expected = figures(learner)
    with closing(sqlite3.connect(store_path())) as db:
        db.executescript("UPDATE days SET reviews = 9; UPDATE cards SET due = due + 64")
    assert figures(learner) == expected


def test_a_sealed_store_is_not_read_in_full(learner, monkeypatch):
    learner.write("d", "a")
    learner.answer(learner.review())
    learner.close()
    monkeypatch.delattr(Store, "verify")
    assert learner.open().state("d/a").reviews == 1
