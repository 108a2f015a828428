import os
import sqlite3
from pathlib import PureWindowsPath

import pytest

from trainer.system.files import database_uri, replacing, write_text


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half of the n")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("marks.csv", "old")]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_link_and_its_permissions_survive_a_write(tmp_path):
    target, link = tmp_path / "real", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_the_drafts_of_a_killed_process_are_cleared_and_those_of_a_live_one_stay(tmp_path):
    live = tmp_path / f".draft-{os.getppid()}-other.csv"
    live.touch()
    (tmp_path / ".draft-999999999-marks.jsonl").touch()
    write_text(tmp_path / "marks.csv", "new")
    assert sorted(tmp_path.iterdir()) == [live, tmp_path / "marks.csv"]


def test_a_database_uri_keeps_a_network_path_and_odd_characters(tmp_path):
    share = PureWindowsPath(r"\\server\share\a b.sqlite")
    assert database_uri(share, "mode=ro") == "file:////server/share/a%20b.sqlite?mode=ro"
    file = tmp_path / "50% #1.sqlite"
    sqlite3.connect(database_uri(file, "mode=rwc"), uri=True).close()
    assert file.exists()
