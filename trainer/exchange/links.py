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

_NOT_IN_A_NAME = re.compile(r"[^\w .-]")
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
        return f"(missing: {_NOT_IN_A_NAME.sub('', source[:80])})"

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
        if (inline := _INLINE.match(source)) and kind_of(name := f"{digest(source)}.{inline[1]}"):
            with suppress(ValueError):
                return self.media.save(name, [base64.b64decode(unquote(inline[2]) + "==")])
        for name in source, unquote(source):
            if kind_of(name) and (chunks := self._find(name)) is not None:
                return self.media.save(name, chunks)
        reason = "an attachment that is not a picture, sound or video"
        if kind_of(source):
            reason = "a picture or sound that the source does not include"
        self._reading.report.leave_out(reason, f"{self._reading.file}: {source[:80]}")
        return None


def _link(label: str, path: str) -> str:
    label = " ".join(re.sub(r"[][\\`$*{}:]", " ", label).split())
    return f"[{label}](<{path}>)" if re.search(r"[\s()]", path) else f"[{label}]({path})"


def _beside(reading: ImportSource, name: str) -> Iterable[bytes] | None:
    """Obsidian finds a file by its name alone, anywhere in the vault."""
    anywhere = _vault(reading.root.resolve()).get(Path(name).name)
    for file in reading.file.parent / name, reading.root / name.lstrip("@/"), anywhere:
        with suppress(OSError, ValueError):  # no file can have such a name
            if file and file.is_file():
                return [file.read_bytes()]
    return None


@lru_cache(maxsize=1)
def _vault(root: Path) -> dict[str, Path]:
    """The pictures and sounds, by name."""
    top = next((each for each in (root, *root.parents) if (each / ".obsidian").is_dir()), None)
    files = top.rglob("*") if top else (*root.glob("*"), *root.glob("*/*"), *root.glob("*/*/*"))
    return {file.name: file for file in sorted(files) if kind_of(file.name)}
