"""Opening a card's pictures and sounds in the system's viewer.

Decks come from strangers, so a file opens only if it lies inside the deck's folder and both its
name and its first bytes are those of an image, a sound or a video. An SVG file can hold a
script, so it opens only as an <img> in a page of ours, where browsers run and fetch nothing.
"""

import base64
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trainer.display.markdown.render import media
from trainer.errors import InputError
from trainer.system.files import file_inside
from trainer.system.folders import cache_folder

MAX_OPENED = 4
MAX_DRAWING = 20_000_000
_PAGE = """<!doctype html><title>trainer</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">
<img width="900" src="data:image/svg+xml;base64,{}">
"""
_SIGNATURES = {
    ".svg": rb"",
    ".png .apng": rb"\x89PNG",
    ".tif .tiff": rb"II\*\x00|MM\x00\*",
    ".jpg .jpeg .jfif": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".bmp": rb"BM",
    ".webp .wav .avi": rb"RIFF",
    ".mp3 .aac": rb"ID3|\xff[\xe0-\xff]",
    ".ogg .oga .ogv .opus": rb"OggS",
    ".flac": rb"fLaC",
    ".mp4 .m4a .m4v .mov .avif .heic .3gp": rb"....ftyp",
    ".webm .mkv": rb"\x1aE\xdf\xa3",
}


def media_files(deck_file: str, texts: Iterable[str]) -> list[Path]:
    """The files that these texts link to and that are safe to open."""
    folder = Path(deck_file).parent
    found = dict.fromkeys(file_inside(folder, target) for text in texts for target in media(text))
    return [file for file in found if file and _is_media(file)][:MAX_OPENED]


def _is_media(file: Path) -> bool:
    signatures = [s for kinds, s in _SIGNATURES.items() if file.suffix.lower() in kinds.split()]
    with suppress(OSError), file.open("rb") as stream:
        return any(re.match(each, stream.read(12), re.DOTALL) for each in signatures)
    return False


def _framed(drawing: Path) -> Path:
    from trainer.exchange.media import self_contained

    if drawing.stat().st_size > MAX_DRAWING:
        raise InputError(
            f"{drawing} is over {MAX_DRAWING // 10**6} MB, which is too large to open."
        )
    page = cache_folder() / "pictures" / f"{drawing.stem}.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(_PAGE.format(base64.b64encode(self_contained(drawing)).decode()))
    return page


def open_file(file: Path) -> None:
    quiet = subprocess.DEVNULL
    try:
        if file.suffix.lower() == ".svg":
            file = _framed(file)
        if sys.platform == "win32":
            os.startfile(file)
        else:
            viewer = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen(
                [viewer, file], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
    except OSError as error:
        raise InputError(f"{file} could not be opened in a viewer: {error}.") from None
