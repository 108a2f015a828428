"""What a released version stored still opens, whole.

Each folder beside this file was written by the release that names it, and is never edited. An
import's record holds the full path of its source, which stands there as `FOLDER`.
"""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def released(tmp_path):
    shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path, dirs_exist_ok=True)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def events(file):
    return records(file.read_text(encoding="utf-8"))[1:]


def test_a_store_keeps_every_event(trainer, home, tmp_path):
    shutil.copy(tmp_path / "progress.sqlite", home)
    assert trainer("log", "export", "-o", "again.jsonl").returncode == 0
    assert events(tmp_path / "again.jsonl") == events(tmp_path / "log.jsonl")
    statistics = json.loads(trainer("stats", "--json", "--decks", "deck.yaml").stdout)
    assert (statistics["cards"], statistics["new"], statistics["suspended"]) == (4, 0, 1)


def test_an_exported_log_merges_whole(trainer, tmp_path):
    assert trainer("log", "merge", "log.jsonl").returncode == 0
    trainer("log", "export", "-o", "again.jsonl")
    assert events(tmp_path / "again.jsonl") == events(tmp_path / "log.jsonl")


def test_an_assignment_is_graded_with_its_decisions(trainer, tmp_path):
    trainer("grade", "answers.csv", "--assignment", "quiz", "-o", "marks.jsonl")
    marks = records((tmp_path / "marks.jsonl").read_text(encoding="utf-8"))
    assert [mark["score"] for mark in marks] == [1, 1, 1, 0.5, 1, 1, 1, 0]
    assert marks[3]["feedback"] == "Say what that does to the peak."


def test_an_import_record_still_recognises_its_notes(trainer, tmp_path):
    record = tmp_path / "imported/.imported.json"
    record.write_text(record.read_text().replace("FOLDER", tmp_path.as_posix()))
    notes = tmp_path / "notes.md"
    notes.write_text(notes.read_text().replace("Santiago", "Santiago de Chile"))
    report = trainer("import", "notes.md", "-o", "imported")
    assert "1 updated, 1 unchanged" in report.stdout + report.stderr


def test_seeds_draw_the_same_values(trainer):
    shown = trainer("preview", "old/share", "--decks", "deck.yaml", "--json", "--count", 3)
    assert [each["answer"] for each in records(shown.stdout)] == ["7/32", "7/18", "5/24"]
