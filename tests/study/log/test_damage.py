import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.log.backups import backups
from trainer.study.log.database import DamagedStoreError
from trainer.study.log.event import Answer
from trainer.study.log.restore import restore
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
    for place in rng.sample([at for at, byte in enumerate(sound) if byte], 60):
        damaged = bytearray(sound)
        damaged[place] ^= 1 << rng.randrange(8)
        store_path().write_bytes(damaged)
        with suppress(InputError):
            assert figures(learner) == expected


def test_cached_figures_that_were_changed_are_worked_out_again(learner):
    learner.write("d", "c0", "c1")
    learner.answer(learner.review())
    learner.close()
    expected = figures(learner)
    with closing(sqlite3.connect(store_path())) as db:
        db.executescript("UPDATE days SET reviews = 9; UPDATE cards SET due = due + 64")
    with pytest.raises(DamagedStoreError):
        figures(learner)
    assert "Your log is sound" in restore()
    assert figures(learner) == expected


def test_a_bit_that_decays_while_a_window_is_open_gives_no_wrong_figure(learner):
    learner.write("d", "c0", "c1")
    learner.answer(learner.review(), "slip")
    learner.close()
    progress, sound = learner.open(), store_path().read_bytes()
    [(page,)] = progress.store.rows("SELECT rootpage FROM sqlite_master WHERE name = 'days'")
    damaged = bytearray(sound)
    damaged[page * 4096 - 9] ^= 4  # the day's count is the last thing before the page's checksum
    store_path().write_bytes(damaged)
    with pytest.raises(DamagedStoreError):
        statistics.calendar(progress)


def test_a_store_that_another_program_tidied_up_after_a_crash_opens(learner, tmp_path):
    """That program copies the write-ahead file's pages into the store, and sums none of them."""
    learner.write("d", "c0", "c1")
    learner.answer(learner.review())
    learner.close()
    learner.open().add([learner.opened[0].event("review", "d/c1", learner.now, rating=1)])
    for suffix in ("", "-wal"):
        shutil.copy(f"{store_path()}{suffix}", tmp_path / f"crashed{suffix}")
    expected = figures(learner)
    with closing(sqlite3.connect(tmp_path / "crashed")) as db:
        assert db.execute("SELECT count(*) FROM events").fetchall() == [(2,)]
    (tmp_path / "crashed").replace(store_path())
    assert figures(learner) == expected
    learner.open().store.check()


def test_a_backup_too_large_for_the_page_cache_has_sound_checksums(learner, monkeypatch):
    progress = learner.open()
    progress.add(progress.event("bury", f"d/{n:0>2000}", learner.now) for n in range(1500))
    progress.record("bury", "d/a")
    learner.close()
    monkeypatch.delattr(Store, "mend")
    with closing(Store(backups()[0])) as backup:
        backup.check()
        assert backup.last_seq() == 1501


def test_a_sound_store_is_not_read_in_full(learner, monkeypatch):
    learner.write("d", "a")
    learner.answer(learner.review())
    learner.close()
    monkeypatch.delattr(Store, "verify")
    assert learner.open().state("d/a").reviews == 1


def test_a_page_of_zeros_within_a_long_list_of_decks_is_mended(learner):
    for number in range(60):
        learner.write(f"{number:0>50}", "a")
    learner.answer(learner.review())
    learner.close()
    expected, damaged = figures(learner), bytearray(store_path().read_bytes())
    page = damaged.rindex(b'59":"') // 4096 * 4096
    damaged[page : page + 4096] = bytes(4096)
    store_path().write_bytes(damaged)
    assert figures(learner) == expected


def test_a_page_of_zeros_within_a_long_answer_is_reported_as_damage(learner):
    learner.write("d", "a, type: math, vars: {n: 'randint(1, 9)'}, question: <<n>>, answer: n")
    learner.open().record("review", "d/a", rating=3, answers=[Answer(response="x" * 9000)])
    learner.close()
    damaged = bytearray(store_path().read_bytes())
    page = damaged.rindex(b"x" * 2000) // 4096 * 4096
    damaged[page : page + 4096] = bytes(4096)
    store_path().write_bytes(damaged)
    with pytest.raises(DamagedStoreError):
        learner.open().intervals("d/a")
    with pytest.raises(DamagedStoreError):
        learner.open(parameters=(0.5,) * 20 + (0.2,))
