"""Pictures and sounds on their way to the `media` folder beside the decks.

They wait in a scratch folder until `commit`. No file is overwritten, and only the kinds listed here
are saved, so nothing that a stranger packed can pass for a deck or a program.
"""

import base64
import filecmp
import hashlib
import mimetypes
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from trainer.system.files import file_inside

_KINDS = {
    "picture": "apng avif bmp gif heic ico jfif jpeg jpg png svg tif tiff webp",
    "sound": "3gp aac aiff flac m4a mp3 oga ogg opus spx wav wma",
    "video": "avi flv m4v mkv mov mp4 mpeg mpg ogv ogx webm",
}
_KIND_OF = {f".{suffix}": kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}
_AWKWARD = re.compile(r"""[\x00-\x1f\x7f-\x9f<>:"|?*\\%#$&`{}]|^[.\s]+""")


def kind_of(name: str) -> str | None:
    return _KIND_OF.get(PurePosixPath(name).suffix.lower())


def self_contained(drawing: Path) -> bytes:
    """An SVG file with its layers inside it, since a page lets no SVG picture load another file."""

    def inlined(found: re.Match[bytes]) -> bytes:
        file = file_inside(drawing.parent, unquote(found[0]))
        if not (file and kind_of(file.name)):
            return found[0]
        start = f"data:{mimetypes.guess_type(file)[0]};base64,"
        return start.encode() + base64.b64encode(file.read_bytes())

    return re.sub(
        rb'(?<=<image href=")(?:[\w./~-]|%(?!00)){1,250}(?=")', inlined, drawing.read_bytes()
    )


class Media:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.scratch = scratch
        self._waiting: dict[str, tuple[str, Path]] = {}  # by lower case, as some disks compare

    def save(self, name: str, chunks: Iterable[bytes]) -> str:
        """The path from the decks' folder at which these bytes will be."""
        hashed = hashlib.blake2b(digest_size=6)
        with tempfile.NamedTemporaryFile(dir=self.scratch, delete=False) as out:
            for chunk in chunks:
                out.write(chunk)
                hashed.update(chunk)
        draft, given = Path(out.name), PurePosixPath(name)
        name = _AWKWARD.sub("_", given.stem[:50]) + given.suffix
        path = f"media/{name}"
        path, rival = self._waiting.get(path.lower(), (path, self.folder / path))
        if rival.exists() and not filecmp.cmp(rival, draft, shallow=False):
            path = f"media/{hashed.hexdigest()}/{name}"
        if not (self.folder / path).exists():
            draft.chmod(0o644)
            self._waiting.setdefault(path.lower(), (path, draft))
        return path

    def size(self, path: str) -> tuple[float, float]:
        """A saved picture's width and height, or a usual shape if it does not say."""
        import imagesize  # type: ignore[import-untyped]  # It is slow to load, and seldom needed.

        _, file = self._waiting.get(path.lower(), (path, self.folder / path))
        width, height = imagesize.get(file)
        return (width, height) if width > 0 and height > 0 else (4, 3)

    def __len__(self) -> int:
        return len(self._waiting)

    def commit(self) -> None:
        for path, draft in self._waiting.values():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            draft.replace(self.folder / path)
