import os
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import apsw
import pytest
from fsrs_rs_python import DEFAULT_PARAMETERS

from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.config import Config
from trainer.study.log import store
from trainer.study.log.backups import backups
from trainer.study.log.event import Rating
from trainer.study.log.restore import restore
from trainer.study.log.store import store_path
from trainer.study.scheduling.progress import Progress

RELEASED = Path(__file__).parents[2] / "released/0.1.0/progress.sqlite"

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def forked(job):
    """Run a job in a child process. It exits 0 if the job ends well."""
    if child := os.fork():
        return child
    status = 1
    try:
        job()
        status = 0
    finally:
        os._exit(status)


def record(progress, count=1):
    for _ in range(count):
        event = progress.record("review", "d/a", rating=Rating.GOOD)
    return event


def reviews(learner):
    return statistics.overview(learner.open()).reviews


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture(autouse=True)
def deck(learner):
    learner.write("d", "a", "b")


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_every_acknowledged_review_survives_200_kills(learner):
    names = [f"d/c{n}" for n in range(200)]
    learner.write("d", *(name[2:] for name in names))
    learner.answer(learner.review())  # so that no child has anything to import
    learner.close()
    rng, acknowledged = Random(11), set()
    for name in names:
        reading, writing = os.pipe()

        def study(name=name, writing=writing):
            progress = learner.open()
            while True:
                event = progress.record("review", name, rating=Rating.GOOD)
                os.write(writing, f"{event.id}\n".encode())

        child = forked(study)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            if rng.random() < 0.7:  # the others die while they open or recover the store
                acknowledged.add(pipe.readline().strip())
            time.sleep(rng.uniform(0, 0.004))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            acknowledged.update(pipe.read().split())
    progress = learner.open()
    saved = {event.id for event in progress.store.events("standing")}
    assert len(acknowledged) > 100
    assert acknowledged <= saved
    assert progress.store.rows("PRAGMA integrity_check") == [("ok",)]
    assert sum(progress.state(name).reviews for name in names) == len(saved) == reviews(learner)


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_several_processes_create_and_use_the_store_at_once(learner):
    def study():
        with learner.open() as progress:
            for _ in range(10):
                record(progress), statistics.overview(progress)

    children = [forked(study) for _ in range(4)]
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * 4
    assert reviews(learner) == learner.open().state("d/a").reviews == 40


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_windows_that_start_the_days_backup_together_leave_one_whole_backup(learner):
    def study():
        with learner.open() as progress:
            record(progress)

    for _ in range(6):
        learner.wait(1)
        children = [forked(study) for _ in range(3)]
        assert [os.waitpid(child, 0)[1] for child in children] == [0] * 3
    assert len(backups()) == 6
    store_path().unlink()
    assert f"Restored 18 reviews from {backups()[0]}" in restore()


def test_a_long_replay_holds_up_no_other_window_and_misses_none_of_its_answers(learner):
    window = learner.open()
    record(window)

    def meanwhile(names):
        yield from names
        record(window)

    refitted = Config(parameters=(0.3, *DEFAULT_PARAMETERS[1:]))
    replayed = Progress(window.catalogue, refitted, window.clock, meanwhile)
    learner.opened.append(replayed)
    assert replayed.state("d/a").reviews == 2


def test_a_full_disk_is_named_and_the_answer_can_be_given_again(learner):
    review = learner.review()
    with files_limited_to(1), pytest.raises(InputError, match="the disk is full"):
        learner.answer(review)
    assert (review.rating, reviews(learner)) == (None, 0)
    assert (learner.answer(review), reviews(learner)) == ("d/a", 1)


def test_a_read_only_store_follows_the_decks_and_says_why_it_takes_no_answer(learner, monkeypatch):
    record(learner.open())  # left open, so the review is still in the write-ahead file
    learner.write("d", "z, was: [a]")
    monkeypatch.setattr(os, "access", lambda path, mode: path != store_path())  # root may write
    progress = learner.open()
    with pytest.raises(InputError, match="read-only"):
        record(progress)
    assert progress.state("d/z").reviews == reviews(learner) == 1


@pytest.fixture
def migrations(tmp_path, monkeypatch):
    folder = shutil.copytree(store.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(store, "MIGRATIONS", folder)
    return folder


def test_a_store_from_the_first_schema_is_migrated(learner):
    with closing(sqlite3.connect(store_path())) as db:
        db.executescript(min(store.MIGRATIONS.glob("*.sql")).read_text())
        db.executescript("""PRAGMA user_version = 1; INSERT INTO events VALUES
            (1, 'x', 'review', 'd/a', 1772452800000, 0, 739677, 3, NULL, '{"seed":7}', 0,
            3859011638)""")
    progress = learner.open()
    assert (progress.state("d/a").due, progress.history("d/a")[0].seed) == (739679, 7)


def test_a_migration_that_fails_changes_nothing(learner, migrations):
    record(learner.open())
    learner.close()
    (migrations / "900_bad.sql").write_text("DROP TABLE days;\nSELECT nonsense;\n")
    with pytest.raises(apsw.SQLError):
        learner.open()
    (migrations / "900_bad.sql").unlink()
    assert reviews(learner) == 1


def test_a_newer_store_is_refused_untouched(learner, migrations):
    (migrations / "900_later.sql").write_text("CREATE TABLE later (x);\n")
    record(learner.open())
    learner.close()
    (migrations / "900_later.sql").unlink()
    before = store_path().read_bytes()
    for use in (learner.open, restore):
        with pytest.raises(InputError, match="newer trainer"):
            use()
    assert store_path().read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows moves no open file")
def test_a_window_left_open_does_not_write_to_a_store_that_was_replaced(learner):
    progress = learner.open()
    store_path().rename(store_path().with_name("elsewhere"))
    with pytest.raises(InputError, match="moved or restored"):
        record(progress)


def released_store():
    """Put a store that 0.1.0 wrote in place, and give its events' ids."""
    for suffix in ("-wal", "-shm"):
        Path(f"{store_path()}{suffix}").unlink(missing_ok=True)
    shutil.copyfile(RELEASED, store_path())
    with closing(sqlite3.connect(store_path())) as db:
        return db.execute("SELECT id FROM events ORDER BY seq").fetchall()


def upgraded_ids():
    with closing(store.Store(store_path())) as upgraded:
        assert upgraded.rows("PRAGMA checksum_verification") == [("1",)]
        upgraded.verify()
        return upgraded.rows("SELECT id FROM events ORDER BY seq")


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_two_windows_that_upgrade_a_store_at_once_lose_nothing_when_killed():
    rng = Random(5)
    for _ in range(25):
        ids = released_store()
        children = [forked(lambda: store.Store(store_path()).close()) for _ in range(2)]
        for child in children:
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] in (0, signal.SIGKILL)
        assert upgraded_ids() == ids


def test_a_disk_too_full_for_the_upgrade_loses_nothing():
    ids = released_store()
    with files_limited_to(store_path().stat().st_size), pytest.raises(InputError, match="is full"):
        upgraded_ids()
    assert upgraded_ids() == ids


def test_a_store_that_another_program_has_vacuumed_opens(learner):
    record(learner.open(), 3)
    learner.close()
    with closing(sqlite3.connect(store_path())) as db:
        db.execute("VACUUM")
    assert reviews(learner) == len(upgraded_ids()) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_the_store_may_be_in_a_folder_whose_name_is_not_utf_8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9 100% ?#") / "progress.sqlite"
    store.Store(path).close()
    assert path.stat().st_size


def test_a_released_store_with_a_damaged_version_is_not_taken_for_a_newer_one():
    ids = released_store()
    damaged = bytearray(store_path().read_bytes())
    damaged[62] ^= 1  # within the header's user version
    store_path().write_bytes(damaged)
    restore()
    assert upgraded_ids() == ids
