"""The pictures and sounds that one source refers to, saved as they are met."""

import base64
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote, unquote

from trainer.exchange.media import kind_of
from trainer.exchange.note import ImportSource, digest

Find = Callable[[str], Iterable[bytes] | None]
"""The contents of the file with a name, if there is one."""

_INLINE = re.compile(r"data:\w+/(\w+)[^,]*;base64,(.*)", re.DOTALL)
_IMAGE = re.compile(
    r"""(?P<ticks>`++) [^`]*+ (?P=ticks)  # code, in which there is none
    | !\[ (?P<label>[^][]*) \]\( (?: <(?P<bracketed>[^<>]+)> | (?P<bare>[^()"]+?) )
        (?:[ ]"[^"]*")? \)""",
    re.VERBOSE,
)


class Links:
    def __init__(self, reading: ImportSource, find: Find | None = None) -> None:
        """By default files are looked for beside the source."""
        self._reading = reading
        self._find = find or partial(_beside, reading)
        self._paths: dict[str, str | None] = {}
        self.media = reading.media

    def embed(self, source: str, label: str = "") -> str:
        if re.match(r"(?i)https?://", source):
            return _link(label or "picture", quote(source, ":/?=&%#+,;@"))
        if path := self.path(source):
            return "!" + _link(label or str(kind_of(path)), path)
        return f"(missing: {re.sub(r'[^ .0-9A-z¡-퟿-]|[][`^]', '', source[:80])})"

    def relinked(self, markdown: str) -> str:
        """With its pictures and sounds pointing at the saved copies."""

        def saved(found: re.Match[str]) -> str:
            source = found["bracketed"] or found["bare"]
            return self.embed(source, found["label"]) if source else found[0]

        return _IMAGE.sub(saved, markdown) if "![" in markdown else markdown

    def add(self, name: str, content: bytes) -> None:
        """Save a file that was made here, as if the source had it under this name."""
        self._paths[name] = self.media.save(name, [content])

    def path(self, source: str) -> str | None:
        if source not in self._paths:
            self._paths[source] = self._save(source)
        return self._paths[source]

    def _save(self, source: str) -> str | None:
        reading, place = self._reading, f"{self._reading.file}: {source[:80]}"
        if inline := _INLINE.match(source):
            name = f"{digest(source)}.{inline[1]}"
            try:
                if kind_of(name):
                    return reading.media.save(name, [base64.b64decode(unquote(inline[2]) + "==")])
            except ValueError:
                pass
        for name in (source, unquote(source)):
            if kind_of(name) and (chunks := self._find(name)) is not None:
                return reading.media.save(name, chunks)
        if kind_of(source):
            reading.report.leave_out("a picture or sound that the source does not include", place)
        else:
            reading.report.leave_out("an attachment that is not a picture, sound or video", place)
        return None


def _link(label: str, path: str) -> str:
    label = " ".join(re.sub(r"[][\\`$*{}:]", " ", label).split())
    return f"[{label}](<{path}>)" if re.search(r"[\s()]", path) else f"[{label}]({path})"


def file_beside(reading: ImportSource, name: str) -> Path | None:
    """Obsidian finds a file by its name alone, anywhere in the vault."""
    with suppress(OSError, ValueError):  # no file can have such a name
        for file in (
            reading.file.parent / name,
            reading.root / name.lstrip("@/"),
            vault(reading.root.resolve()).get(Path(name).name),
        ):
            if file and file.is_file():
                return file
    return None


def _beside(reading: ImportSource, name: str) -> Iterable[bytes] | None:
    with suppress(OSError):
        if file := file_beside(reading, name):
            return [file.read_bytes()]
    return None


@lru_cache(maxsize=1)
def vault(root: Path) -> dict[str, Path]:
    """The notes, pictures and sounds, by name."""
    marked = (each for each in (root, *root.parents) if (each / ".obsidian").is_dir())
    top = next(marked, None)
    files = top.rglob("*") if top else (*root.glob("*"), *root.glob("*/*"), *root.glob("*/*/*"))
    return {file.name: file for file in sorted(files) if kind_of(file.name) or file.suffix == ".md"}
