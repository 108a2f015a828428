import pytest

from trainer.tui.media import media_files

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
