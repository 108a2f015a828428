"""The ZIP file of an Anki package, in any of its three layouts.

It is a stranger's, so no name in it is used as a path, and nothing is unpacked beyond a limit.
"""

import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from unicodedata import normalize

import msgspec
import zstandard

from trainer.errors import InputError
from trainer.exchange.anki import protobuf

MB = 10**6
MAX_FILE = 1000 * MB
MAX_MEDIA_LIST = 50 * MB
ALLOWANCE = 300 * MB
MAX_RATIO = 30
"""A package may unpack to the allowance plus this many times its size."""

_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
"""The first that a package holds is real, and the others are decoys."""
_ESCAPING = re.compile(r"^[/\\]|^[a-zA-Z]:[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, zstandard.ZstdError, msgspec.ValidationError),
    *(EOFError, KeyError, OSError, RuntimeError, ValueError),
)


def damaged(file: Path, cause: object) -> InputError:
    return InputError(
        f"{file}: this package is damaged ({str(cause)[:100]}). Export or download it again."
    )


class Archive:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._allowed = self._left = ALLOWANCE + MAX_RATIO * file.stat().st_size
        try:
            self._zip = zipfile.ZipFile(file)
            self._members = set(self._zip.namelist())
            self._compressed = _COLLECTIONS[0] in self._members
            media = self._media_list()
        except PermissionError:
            raise
        except _DAMAGE as error:
            raise damaged(file, error) from None
        for name in (*self._members, *media):
            if _ESCAPING.search(name):
                raise InputError(
                    f"{file}: unsafe package: the path '{name[:100]}' leads outside its folder."
                )
        if sum(member.file_size for member in self._zip.infolist()) > self._allowed:
            raise self._too_large(self._allowed)
        self._media = {
            normalize("NFC", name): member
            for name, member in media.items()
            if member in self._members
        }

    def close(self) -> None:
        self._zip.close()

    def unpack_collection(self, target: Path) -> None:
        name = next((name for name in _COLLECTIONS if name in self._members), None)
        if name is None:
            raise InputError(f"{self.file}: this is not an Anki package: it holds no collection.")
        with target.open("wb") as out:
            for chunk in self._chunks(name, MAX_FILE):
                if not out.tell() and not chunk.startswith(b"SQLite format 3"):
                    raise damaged(self.file, "its collection is not a database")
                out.write(chunk)

    def media(self, name: str) -> Iterator[bytes] | None:
        member = self._media.get(normalize("NFC", name))
        return None if member is None else self._chunks(member, MAX_FILE)

    def _media_list(self) -> dict[str, str]:
        """Each file's name, and the member that holds it."""
        if "media" not in self._members:
            return {}
        listed = b"".join(self._chunks("media", MAX_MEDIA_LIST))
        if not self._compressed:
            names = msgspec.convert(json.loads(listed or "{}"), dict[str, str])
            return {name: member for member, name in names.items()}
        entries = [entry for _, entry in protobuf.fields(listed) if isinstance(entry, bytes)]
        return {
            protobuf.text(entry, 1): str(protobuf.number(entry, 255, index))
            for index, entry in enumerate(entries)
        }

    def _chunks(self, name: str, limit: int) -> Iterator[bytes]:
        size = 0
        try:
            with self._zip.open(name) as member:
                stream: IO[bytes] = member
                if self._compressed:
                    stream = zstandard.ZstdDecompressor().stream_reader(member)
                while chunk := stream.read(MB):
                    size, self._left = size + len(chunk), self._left - len(chunk)
                    if size > limit or self._left < 0:
                        raise self._too_large(limit if size > limit else self._allowed)
                    yield chunk
        except _DAMAGE as error:
            raise damaged(self.file, error) from None

    def _too_large(self, limit: int) -> InputError:
        return InputError(
            f"{self.file}: this package is too large: it unpacks to more than {limit // MB:,} MB. "
            "Export fewer decks at a time."
        )
