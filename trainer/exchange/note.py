"""What every format is read into: notes, each of which becomes one entry of a deck file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from trainer.deck.model import cloze
from trainer.deck.yaml.document import MAX_BYTES
from trainer.display.text import shortened
from trainer.errors import InputError
from trainer.exchange.history import CardHistory
from trainer.exchange.literals import cleaned
from trainer.exchange.media import Media
from trainer.system.text import read_text

Content = dict[str, Any]
"""A card's keys as they are written in a deck, without its id."""

GIVEAWAY = "its question gives away its answer"


class Note(Struct):
    content: Content
    lost: list[str] = []
    """What its source shows and its content does not."""
    place: object = ""
    """Its `str` says where the note is in its source."""
    deck: tuple[str, ...] = ()
    """The names of its deck's parents, and then its deck's own."""
    key: str = ""
    """Lasts through edits. Without one, a note is recognised by its text."""
    histories: dict[str, CardHistory] = {}
    """By sibling: `c1`, `reverse`, or empty for the card itself."""
    source: str = ""
    """The full path of its file."""
    macros: str = ""
    """LaTeX definitions that its source gives outside the card."""
    unanswerable: str = ""
    """Why it should be suspended, if its reader knows of a reason."""

    @property
    def sides(self) -> tuple[str, str]:
        return self.content["question"], self.content.get("answer", "")


class ImportReport:
    """What did not come in, and what came in changed, as places under each reason."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.remarks: dict[str, list[str]] = defaultdict(list)

    def leave_out(self, reason: str, place: object) -> None:
        self.left_out[reason].append(str(place))

    def remark(self, reason: str, place: object) -> None:
        self.remarks[reason].append(str(place))


class ImportSource(Struct):
    """A file to read, and what its reader may use."""

    file: Path
    root: Path
    """The folder that was named, or the file's own."""
    encoding: str | None
    media: Media
    report: ImportReport
    siblings: Callable[[str], list[str]]
    """The siblings that the note with a key had when it was last imported."""
    advance: Callable[[int, int], None]
    """Takes how many of how many notes have been read."""

    def text(self) -> str:
        if self.file.stat().st_size > MAX_BYTES:
            limit = MAX_BYTES // 10**6
            raise InputError(f"{self.file}: a text file may hold {limit} MB. Split it.")
        text = read_text(self.file, str(self.file), self.encoding)
        return normalize("NFC", cleaned(text))

    def place(self, line: int) -> str:
        return f"{self.file}:{line}"

    @property
    def source(self) -> str:
        return cleaned(str(self.file.resolve()))

    @property
    def deck(self) -> tuple[str, ...]:
        """The deck for notes that name none."""
        return *self.file.parent.relative_to(self.root).parts, self.file.stem


def siblings(content: Content) -> list[str]:
    if content.get("type") == "cloze":
        return cloze.siblings(content["question"])
    return ["", "reverse"] if content.get("reversed") else [""]


def tags_from(words: Iterable[str]) -> list[str]:
    """Each tag once, as one word that can follow `tag:`."""
    tags = (
        "-".join(word.lstrip("#").removeprefix("[[").removesuffix("]]").split()) for word in words
    )
    return list(dict.fromkeys(filter(None, tags)))


def digest(text: str, length: int = 12) -> str:
    """Ids are made from this, so it must never change."""
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()[:length]


def excerpt(text: str, length: int = 50) -> str:
    line = " ".join(text[: 4 * length].split())
    return f"“{shortened(line, length)}”"
