import io
import json
import os
import subprocess
import sys
import threading
from contextlib import nullcontext
from random import Random

import pytest

from trainer.cli import log as log_command
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.log.event import Rating
from trainer.study.log.logfile import merge_log, write_log
from trainer.study.log.restore import restore
from trainer.study.log.store import Store, store_path

HEADER = '{"format":"trainer-log","version":1}\n'
REVIEW = {"id": "x", "kind": "review", "card": "d/a", "at": 1772452800000, "offset": 0}
REVIEW |= {"day": 739677, "rating": 3}


@pytest.fixture
def studied(learner):
    """Two standing reviews, after an override and an undo."""
    learner.write("d", "a", "b", "c")
    review = learner.review()
    learner.answer(review, "wrong"), review.rate(Rating.GOOD)
    learner.answer(review, "slip"), learner.answer(review), review.undo()
    learner.close()


def exported(progress):
    out = io.BytesIO()
    write_log(progress.store, out)
    return out.getvalue()


def merge(progress, log):
    return merge_log(progress.store, io.BytesIO(log), "log")


def test_stats_count_standing_reviews_without_loading_anything_heavy(trainer, learner, studied):
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    result = trainer("stats", "--json", "--decks", learner.decks, env=timed)
    stats = json.loads(result.stdout)
    assert [stats[key] for key in ("cards", "new", "due", "reviews")] == [3, 1, 2, 2]
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert imported & {"click", "sympy", "textual", "numpy", "yaml", "rich"} == {"click"}
    assert "slip in d/b (1)" in trainer("stats", "--decks", learner.decks).stdout


def test_an_exported_log_merges_once(trainer, learner, studied, tmp_path):
    other = {"TRAINER_HOME": str(tmp_path / "other")}
    merging = "log", "merge", "--decks", learner.decks
    assert trainer("log", "export", "-o", "log.jsonl").returncode == 0
    log = (tmp_path / "log.jsonl").read_text()
    assert "Merged 5 events" in trainer(*merging, "log.jsonl", env=other).stderr
    assert "Nothing new" in trainer(*merging, "-", stdin=log, env=other).stderr
    assert trainer("log", "export", env=other).stdout == log
    assert trainer("log", "export", "-o", store_path()).returncode == 1


def test_two_machines_agree_whatever_order_events_arrive_in(
    learner, studied, tmp_path, monkeypatch
):
    laptop = learner.open()
    monkeypatch.setenv("TRAINER_HOME", str(tmp_path / "other"))
    learner.wait(3)
    review = learner.review()
    learner.finish(review)
    desktop = review.progress
    header, *lines = exported(laptop).splitlines(keepends=True)
    for line in Random(2).sample(lines, len(lines)):
        merge(desktop, header + line)
    merge(laptop, exported(desktop))
    one, other = (
        (statistics.calendar(each), [each.state(f"d/{id}") for id in "abc"])
        for each in (laptop, desktop)
    )
    assert one == other
    assert list(one[0].values()) == [2, 3]


def test_logs_that_were_resaved_or_joined_merge_alike(learner):
    log = f"\ufeff{HEADER}\n{json.dumps(REVIEW)}\n".replace("\n", "\r\n").encode()
    assert merge(learner.open(), log + log) == 1


@pytest.mark.parametrize(
    "line",
    [
        '{"id": "y", "ki',
        "[" * 100_000,
        *(
            json.dumps(REVIEW | fault)
            for fault in (
                {"rating": 5},
                {"rating": None},
                {"kind": "seed"},
                {"at": 10**30},
                {"day": -1},
                {"supersedes": "x"},
            )
        ),
    ],
    ids=lambda line: line[-30:],
)
def test_one_bad_line_is_named_and_nothing_is_merged(learner, line):
    progress = learner.open()
    with pytest.raises(InputError, match="log:3: not an event"):
        merge(progress, f"{HEADER}{json.dumps(REVIEW)}\n{line}".encode())
    assert progress.store.last_seq() == 0


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (b"", "not a log"),
        (HEADER.encode("utf-16"), "UTF-8"),
        (HEADER.replace("1", "2").encode(), "newer trainer"),
    ],
)
def test_a_file_that_is_not_a_known_log_is_refused(learner, log, message):
    with pytest.raises(InputError, match=message):
        merge(learner.open(), log)


def test_the_history_of_a_removed_card_is_listed(trainer, learner, studied):
    learner.write("d", "a")
    removed = json.loads(trainer("log", "removed", "--json", "--decks", learner.decks).stdout)
    assert (removed["card"], removed["reviews"], removed["last"]) == ("d/b", 1, "2026-03-02")
    assert removed["events"][0]["answers"][0]["mistake"] == "slip"


def test_a_restore_is_offered_on_a_terminal_and_named_elsewhere(trainer, learner, studied):
    store_path().write_bytes(b"junk" * 999)
    arguments = ["stats", "--json", "--decks", learner.decks]
    result = trainer(*arguments)
    assert (result.returncode, "trainer log restore" in result.stderr) == (1, True)
    keyboard, terminal = pytest.importorskip("pty", exc_type=ImportError).openpty()
    os.write(keyboard, b"y\n")
    command = [sys.executable, "-m", "trainer", *arguments]
    output = subprocess.check_output(command, stdin=terminal, stderr=terminal, timeout=60)
    os.close(keyboard), os.close(terminal)
    assert json.loads(output)["reviews"] == 2


def test_a_slow_start_has_a_bar_before_and_during_the_replay(learner, studied, monkeypatch):
    shown, has_appeared = [], threading.Event()

    def report(*stage):
        shown.append(stage)
        has_appeared.set()

    def slow_store():
        assert has_appeared.wait(10)
        for timer in threading.enumerate():
            if isinstance(timer, threading.Timer):
                timer.join()
        return Store(store_path())

    restore()  # so that the log is replayed
    monkeypatch.setattr(log_command, "SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr(log_command, "stages", lambda: nullcontext(report))
    monkeypatch.setattr("trainer.study.scheduling.progress.open_store", slow_store)
    log_command.open_progress(Catalogue([learner.decks])).close()
    assert shown == [("Opening your progress", 0, 0), *[("Scheduling", n, 3) for n in (1, 2, 3)]]
