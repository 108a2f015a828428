import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
import zstandard

from trainer.exchange.anki import archive
from trainer.exchange.update.scratch import scratch_in
from trainer.study.log.store import Store


@pytest.fixture
def members(anki):
    anki.col.media.write_data("a.png", b"picture")
    anki.log(anki.add("<img src=a.png>", "b").cards()[0], 3)
    with zipfile.ZipFile(anki.export(legacy=True)) as package:
        return {name: package.read(name) for name in package.namelist()}


def pack(members):
    with zipfile.ZipFile("bad.apkg", "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return "bad.apkg"


def altered(members, script):
    Path("altered").write_bytes(members["collection.anki21"])
    db = sqlite3.connect("altered")
    db.executescript(script)
    db.close()
    return {"collection.anki21": Path("altered").read_bytes()}


ENDLESS = """DROP TABLE revlog; ALTER TABLE notes RENAME TO old; CREATE VIEW notes AS
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT old.* FROM n, old"""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _: {"../evil": b""}, "leads outside"),
        (lambda _: {"media": json.dumps({"0": "..\\a.png"})}, "leads outside"),
        (lambda _: {"media": json.dumps({"0": "/a.png"})}, "leads outside"),
        (lambda _: {"media": "[1"}, "damaged"),
        (lambda _: {"collection.anki21": b"text"}, "not a database"),
        (lambda _: {"collection.anki21b": b"not zstd"}, "damaged"),
        (lambda m: {"collection.anki21": m["collection.anki21"][:9000]}, "damaged"),
        (lambda m: altered(m, ENDLESS), "no table of notes"),
        (lambda m: altered(m, "UPDATE cards SET ord = 'x'"), "damaged"),
        (lambda m: altered(m, "UPDATE col SET models = '[]'"), "damaged"),
        (lambda _: {"0": bytes(3 * 10**6)}, "too large"),
        (
            lambda _: {
                "collection.anki21b": zstandard.compress(b"SQLite format 3" + bytes(3 * 10**6)),
                "media": zstandard.compress(b""),
            },
            "too large",
        ),
    ],
)
def test_a_bad_package_is_refused_and_changes_nothing(
    members, imported, home, tmp_path, monkeypatch, change, cause
):
    monkeypatch.setattr(archive, "ALLOWANCE", 2 * 10**6)
    Path("good.md").write_text("a::b")
    assert cause in imported("good.md", pack(members | change(members)), status=1)
    assert not imported.folder.exists()
    assert [*home.iterdir(), *tmp_path.glob(".*")] == []


def test_random_damage_is_refused_or_survived(members, run):
    from click.testing import CliRunner

    from trainer.cli import main

    chance, outcomes = random.Random(8), set()
    for _ in range(20):
        database = bytearray(members["collection.anki21"])
        used = [at for at, byte in enumerate(database) if byte]
        for at in chance.sample(used, 3):
            database[at] = chance.randrange(256)
        arguments = ["import", pack(members | {"collection.anki21": database}), "-o", "out"]
        outcomes.add(CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code)
    run("check", "out")
    assert outcomes == {0, 1}


def test_a_packed_file_cannot_pass_for_a_deck(members, imported):
    renamed = altered(members, "UPDATE notes SET flds = replace(flds, 'a.png', 'a.yaml')")
    said = imported(pack(members | renamed | {"media": json.dumps({"0": "a.yaml"})}))
    assert "not a picture" in said
    assert not (imported.folder / "media").exists()


def test_an_interruption_while_saving_changes_nothing(members, imported, monkeypatch):
    imported.text("a::b")
    before, add = imported.snapshot(), Store.append_rows

    def interrupted(self, events):
        add(self, events)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Store, "append_rows", interrupted)
        imported(pack(members), status=1)
    assert imported.snapshot() == before
    assert json.loads(imported.run("stats", "--json"))["reviews"] == 0
    assert "1 new" in imported(pack(members))


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process with no warning")
def test_a_terminated_import_clears_its_drafts_away(tmp_path):
    (tmp_path / "big.csv").write_text("".join(f"<b>q{n}</b>,a\n" for n in range(200_000)))
    command = [sys.executable, "-m", "trainer", "import", "big.csv", "-o", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "out/.importing").exists():
            time.sleep(0.01)
        time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
    assert [file.name for file in tmp_path.iterdir()] == ["big.csv"]


KILLED = """
import os, pathlib, sys
from trainer.cli import main
left, replace = int(sys.argv.pop(1)), pathlib.Path.replace
def dying(self, target):
    global left
    left -= "out" in pathlib.Path(target).parts
    return replace(self, target) if left >= 0 else os._exit(9)
pathlib.Path.replace = dying
main()
"""


@pytest.mark.parametrize("files_written", range(4))
def test_importing_again_finishes_a_killed_import(anki, imported, files_written):
    anki.col.media.write_data("a.png", b"picture")
    anki.log(anki.add("<img src=a.png>", "b", deck="One").cards()[0], 3, 3)
    anki.col.sched.suspend_cards(anki.add("c", "d", deck="Two").card_ids())
    arguments = [str(files_written), "import", anki.export(), "-o", "out"]
    assert subprocess.run([sys.executable, "-c", KILLED, *arguments]).returncode == 9
    imported(anki.export())
    names = sorted(file.name for file in imported.snapshot())
    assert names == [".imported.json", "a.png", "media", "one.yaml", "two.yaml"]
    assert [imported.stats[key] for key in ("cards", "reviews", "suspended")] == [2, 2, 1]


def test_two_imports_do_not_write_one_folder_at_once(imported):
    Path("a.md").write_text("a::b")
    with scratch_in(imported.folder):
        assert "Another import" in imported("a.md", status=1)


def test_files_that_cannot_be_imported_are_named(imported, tmp_path):
    Path("a.pdf").write_text("")
    Path("a.csv").write_bytes("é,e".encode("cp1252"))
    Path("a.md").write_text("Only prose.")
    assert "no such file" in imported("gone.md", status=1)
    assert ".apkg" in imported("a.pdf", status=1)
    assert "no card was found" in imported("a.md", status=1)
    imported("a.csv")
    assert imported.pairs == [("é", "e")]
