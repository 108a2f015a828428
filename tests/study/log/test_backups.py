import os
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.log import backups
from trainer.study.log.database import DamagedStoreError
from trainer.study.log.event import Answer
from trainer.study.log.restore import restore
from trainer.study.log.store import store_path


@pytest.fixture(autouse=True)
def deck(learner):
    learner.write("d", "a", "b")


def record(progress, count=1):
    for _ in range(count):
        progress.record("review", "d/a", rating=3)


def reviews(learner):
    return statistics.overview(learner.open()).reviews


def study_for(learner, days, card="d/a"):
    for _ in range(days):
        learner.wait(1)
        learner.open().record("review", card, rating=3)
        learner.close()


def alter(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def test_backups_are_daily_and_rotate(learner):
    for _ in range(9):
        record(learner.open(), 2)
        learner.close()
        learner.wait(1)
    assert [file.name for file in sorted(backups.backup_folder().iterdir())] == [
        f"{day - 1:06}-2026-03-{day:02}.sqlite" for day in range(4, 11)
    ]


@pytest.mark.parametrize("damage", [b"", b"not a database" * 999, None])
def test_a_destroyed_store_is_restored_up_to_its_last_closing(learner, damage):
    for _ in range(2):
        record(learner.open(), 3)
        learner.close()
    store_path().unlink() if damage is None else store_path().write_bytes(damage)
    with pytest.raises(DamagedStoreError, match="trainer log restore"):
        learner.open()
    assert "Restored 6 reviews" in restore()
    assert reviews(learner) == 6
    assert "nothing to restore" in restore()


def test_a_store_that_lost_a_table_is_restored(learner):
    record(learner.open(), 2)
    learner.close()
    with closing(sqlite3.connect(store_path())) as db:
        db.execute("DROP TABLE days")
    with pytest.raises(DamagedStoreError):
        reviews(learner)
    learner.close()
    restore()
    assert reviews(learner) == 2


def test_a_damaged_backup_is_passed_over(learner):
    for _ in range(2):
        record(learner.open())
        learner.close()
        learner.wait(1)
    for file in (store_path(), backups.backups()[0]):
        file.write_bytes(b"junk" * 999)
    assert "000001-2026-03-02" in restore()
    assert reviews(learner) == 1


@pytest.mark.parametrize("cut_short", [False, True])
def test_what_can_still_be_read_is_salvaged_and_the_damaged_file_kept(learner, home, cut_short):
    progress = learner.open()
    progress.add(
        progress.event(
            "review", "d/a", learner.now, rating=3, answers=[Answer(response=f"<{n}>" * 80)]
        )
        for n in range(300)
    )
    learner.close()
    sound = store_path().read_bytes()
    page = sound.rindex(b"<150>" * 80) // 4096 * 4096
    damaged = sound[:page] + (b"" if cut_short else b"\xff" * 4096 + sound[page + 4096 :])
    store_path().write_bytes(damaged)
    restore()
    kept = {event.answers[0].response[:5] for event in learner.open().history("d/a")}
    readable = [n for n in range(100, 300) if f"<{n}>".encode() * 80 in damaged]
    assert len(readable) > 40
    assert {f"<{n}>" for n in readable} <= kept
    assert [file.read_bytes() for file in home.glob("damaged-*.sqlite")] == [damaged]


def test_a_failed_backup_is_reported_and_loses_nothing(learner):
    backups.backup_folder().write_text("in the way")
    record(learner.open())
    with pytest.raises(InputError, match="saved, but backing it up failed"):
        learner.close()
    assert reviews(learner) == 1


def test_a_backup_made_under_a_wrong_clock_stops_no_later_one(learner):
    learner.wait(4000), study_for(learner, 1), learner.wait(-4001), study_for(learner, 2)
    assert [file.stem for file in backups.backups()[:2]] == [
        "000003-2026-03-04",
        "000002-2026-03-03",
    ]


def test_damage_that_lies_unseen_for_weeks_reaches_no_backup(learner):
    study_for(learner, 1)
    learner.open().store.change("UPDATE events SET rating = 1", [()])  # its page is summed anew
    study_for(learner, 9, "d/b")
    with pytest.raises(DamagedStoreError):
        learner.open().history("d/a")
    learner.close()
    restore()
    assert [event.rating for event in learner.open().history("d/a")] == [3]
    assert reviews(learner) == 10


@pytest.mark.skipif(os.name != "posix", reason="Windows deletes no open file")
def test_a_store_deleted_during_a_sitting_is_restored_with_that_sitting(learner):
    study_for(learner, 1)
    record(learner.open(), 2)
    store_path().unlink()
    learner.close()
    assert "Restored 3 reviews" in restore()


def test_a_restore_that_was_killed_is_finished_by_the_next(learner):
    study_for(learner, 1)
    progress = learner.open()
    progress.add([progress.event("review", "d/a", learner.now, rating=3)])  # makes no backup
    learner.close()
    store_path().rename(store_path().with_name("damaged-2026-03-02-120000.sqlite"))
    assert "Restored 2 reviews" in restore()


def test_a_wrong_count_is_noticed_and_mended(learner):
    study_for(learner, 2)
    alter(store_path(), "UPDATE days SET reviews = 0")
    with pytest.raises(DamagedStoreError):
        reviews(learner)
    learner.close()
    restore()
    study_for(learner, 1)
    assert reviews(learner) == 3


def test_an_old_copy_put_in_the_stores_place_loses_nothing(learner):
    study_for(learner, 1)
    old = store_path().read_bytes()
    study_for(learner, 2)
    store_path().write_bytes(old)
    for _ in range(9):
        with pytest.raises(DamagedStoreError, match="lacks answers"):
            study_for(learner, 1)
    restore()
    study_for(learner, 1)
    assert reviews(learner) == 13


def test_a_store_and_a_backup_damaged_in_different_places_make_a_whole(learner):
    record(learner.open(), 3)
    learner.close()
    alter(backups.backups()[0], "UPDATE events SET day = day + 1 WHERE seq = 1")
    alter(store_path(), "UPDATE events SET rating = 2 WHERE seq = 2")
    restore()
    assert [event.rating for event in learner.open().history("d/a")] == [3, 3, 3]


def test_after_any_flipped_bit_a_restore_gives_the_whole_log(learner):
    study_for(learner, 3)
    expected = learner.open().history("d/a"), learner.open().state("d/a"), 3
    learner.close()
    sound, rng = store_path().read_bytes(), Random(4)
    header = [18, 19, 20, 47, 60, 63]  # the versions of the format and of the schema
    for place in header + rng.sample([at for at, byte in enumerate(sound) if byte], 40):
        damaged = bytearray(sound)
        damaged[place] ^= 1 << rng.randrange(8)
        store_path().write_bytes(damaged)
        with suppress(DamagedStoreError):
            reviews(learner)
        learner.close()
        restore()
        progress = learner.open()
        assert (progress.history("d/a"), progress.state("d/a"), reviews(learner)) == expected
        learner.close()


def zero_page_with(file, text):
    """Zeros are what a failing disk often leaves, and their checksum is right."""
    held = bytearray(file.read_bytes())
    page = held.rindex(text) // 4096 * 4096
    held[page : page + 4096] = bytes(4096)
    file.write_bytes(held)


@pytest.mark.parametrize("later_days", [0, 1])
def test_a_backup_with_a_page_of_zeros_is_neither_restored_nor_built_on(learner, later_days):
    for day in range(2):
        learner.wait(1)
        progress = learner.open()
        for count in range(20):
            answer = Answer(response=f"<{day} {count}>" * 80)
            progress.record("review", "d/a", rating=3, answers=[answer])
        learner.close()
    zero_page_with(backups.backups()[0], b"<0 1>" * 80)
    study_for(learner, later_days)
    store_path().unlink()
    restore()
    assert len(learner.open().history("d/a")) == 40 + later_days
