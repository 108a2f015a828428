import base64
import os
import re
import time

import pytest

from trainer.tui.media import media_files, open_file

PNG = b"\x89PNG\r\n\x1a\n0000"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "deck"
    (folder / "media").mkdir(parents=True)
    (folder / "media" / "a cat.png").write_bytes(PNG)
    (folder / "script.png").write_text("#!/bin/sh\n")
    (folder / "image.sh").write_bytes(PNG)
    (tmp_path / "outside.png").write_bytes(PNG)
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    return folder


def test_a_picture_in_the_decks_folder_opens(folder):
    found = media_files(str(folder / "d.yaml"), ["![cat](media/a%20cat.png)"] * 2)
    assert found == [folder / "media" / "a cat.png"]


@pytest.mark.parametrize(
    "target",
    [
        "script.png",
        "image.sh",
        "../outside.png",
        "link.png",
        "gone.png",
        "a%00.png",
        "https://example.org/a.png",
    ],
)
def test_nothing_else_does(folder, target):
    assert media_files(str(folder / "d.yaml"), [f"![x]({target})"]) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows chooses the viewer itself")
def test_a_drawing_reaches_the_viewer_only_as_an_image_in_a_page(folder, tmp_path, monkeypatch):
    drawing, opened = b'<svg onload="alert(1)"/>', tmp_path / "opened"
    (folder / "map.svg").write_bytes(drawing)
    for name in ("open", "xdg-open"):
        (tmp_path / name).write_text(f'#!/bin/sh\ncp "$1" {opened}.new; mv {opened}.new {opened}')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    open_file(*media_files(str(folder / "d.yaml"), ["![map](map.svg)"]))
    for _ in range(1000):
        time.sleep(0 if opened.exists() else 0.01)
    page = opened.read_text()
    assert "alert" not in page
    assert base64.b64decode(re.search(r'<img [^>]*base64,(.*)">', page)[1]) == drawing
