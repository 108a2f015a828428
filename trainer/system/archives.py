"""The files in a folder or a ZIP file, read one at a time, within a limit, and never unpacked."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from trainer.errors import InputError

MAX_UNPACKED = 250 * 2**20
MAX_MEMBERS = 100_000
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


class Member(NamedTuple):
    path: str
    """Within the folder or the ZIP file, with `/` between its pieces."""
    name: str
    """What messages call it."""
    open: Callable[[], IO[bytes]]

    def read(self, limit: int) -> bytes:
        try:
            with self.open() as file:
                content = file.read(limit + 1)
        except (*_DAMAGE, RuntimeError):  # zipfile raises the last for a password
            raise InputError(
                f"{self.name}: this cannot be read. It is damaged, locked or has a password."
            ) from None
        if len(content) > limit:
            raise InputError(f"{self.name}: this is too large. The limit is {limit >> 20} MB.")
        return content


def is_zip(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zip_members(file: IO[bytes], name: str) -> list[Member]:
    """They can be read for as long as `file` is open."""
    try:
        archive = zipfile.ZipFile(file)
    except (*_DAMAGE, RuntimeError):
        raise InputError(
            f"{name}: this is not a sound .xlsx workbook or ZIP file. Save or download it again."
        ) from None
    entries = ((each.filename.replace("\\", "/"), each) for each in archive.infolist())
    members = [
        Member(path, f"{name}/{path}", partial(archive.open, entry))
        for path, entry in entries
        if not path.endswith("/")
    ]
    return _listed(members, name)


def folder_members(folder: Path) -> list[Member]:
    members = []
    for parent, _, names in os.walk(folder):
        files = filter(Path.is_file, (Path(parent, name) for name in names))
        members += [file_member(file, file.relative_to(folder).as_posix()) for file in files]
        if len(members) > MAX_MEMBERS:
            break
    return _listed(members, str(folder))


def file_member(file: Path, path: str) -> Member:
    return Member(path, str(file), lambda: file.open("rb"))


def _listed(members: list[Member], name: str) -> list[Member]:
    """In order, and without what operating systems leave about."""
    if len(members) > MAX_MEMBERS:
        raise InputError(f"{name}: this holds more than {MAX_MEMBERS:,} files.")

    def is_litter(piece: str) -> bool:
        return piece.casefold() in _LITTER or (piece.startswith(".") and piece != "..")

    kept = (each for each in members if not any(map(is_litter, PurePosixPath(each.path).parts)))
    return sorted(kept, key=lambda member: member.path)
