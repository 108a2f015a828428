"""A long deck file cut into pieces that are parsed apart, in little memory and on every core.

The first piece is the file without its cards, and each of the others is a run of cards. The cuts
are guessed from indentation, and parsing confirms them. A file for which it does not is read whole.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from trainer.deck.problem import DeckError, Place
from trainer.deck.yaml.document import RARE_LINE_BREAKS, Document, read_deck_text

RUN_LENGTH = 150_000
"""In characters, which is about a thousand plain cards."""

_CARDS = re.compile(
    r"""^cards: (?: [ ]+ \#.* | [ ]* ) \n
    (?: [ ]* (?: \#.* )? \n )*+    # empty lines and comments
    (?= ([ ]*) - [ \n] )           # the margin before the first card's dash""",
    re.VERBOSE | re.MULTILINE,
)
_NEXT_KEY = re.compile(r"\n(?=[^ \n#])(?!-[ \n])")
"""Before a line that is not indented, and is neither a comment nor a card."""


class BadCutError(Exception):
    """A piece may mean something else on its own than it does in its file."""


class DeckPiece(NamedTuple):
    file: str
    text: str
    cards_line: int = 0
    """The line of the file at which its `cards:` stands, or 0 if it is the whole file."""
    cards: int = 0
    """How many it should hold, if it is a run."""
    cards_before: int = 0

    @property
    def is_run(self) -> bool:
        return bool(self.cards)

    def parse(self) -> Document:
        if not self.cards_line:
            return Document(self.file, self.text)
        first_line = self.cards_line if self.is_run else 1
        try:
            document = Document(self.file, self.text, first_line, self.cards_before)
        except DeckError:
            raise BadCutError from None
        if document.aliased or document.line(("cards",)) != self.cards_line:
            raise BadCutError
        if not isinstance(document.root, dict) or len(document.root.get("cards", ())) != self.cards:
            raise BadCutError
        return document


def cut(file: str) -> list[DeckPiece]:
    """A short file is one piece. Raises `DeckError` if it cannot be read."""
    text = read_deck_text(file)
    is_worth_cutting = len(text) > RUN_LENGTH and not any(c in text for c in RARE_LINE_BREAKS)
    if not (is_worth_cutting and (key := _CARDS.search(text))):
        return [DeckPiece(file, text)]
    next_key = _NEXT_KEY.search(text, key.end())
    start, end = key.end(), next_key.end() if next_key else len(text)
    rest = "\n" * text.count("\n", start, end) + text[end:] if next_key else ""
    cards_line = text.count("\n", 0, key.start()) + 1
    return [
        DeckPiece(file, text[:start] + rest, cards_line),
        *_runs(file, text, start, end, key[1]),
    ]


def _runs(file: str, text: str, start: int, end: int, margin: str) -> Iterator[DeckPiece]:
    """Each stands under a `cards:` of its own, which takes the place of the line above it."""
    dash = re.compile(f"\n{margin}-(?=[ \n])")
    cards_line, cards_before = text.count("\n", 0, start), 0
    while start < end:
        next_card = dash.search(text, start + RUN_LENGTH, end)
        stop = next_card.start() + 1 if next_card else end
        run = "cards:\n" + text[start:stop]
        cards = len(dash.findall(run))
        yield DeckPiece(file, run, cards_line, cards, cards_before)
        cards_line += text.count("\n", start, stop)
        cards_before += cards
        start = stop


def line_of(file: str, place: Place) -> int | None:
    """Look a line up again, so that cached cards need not carry one for every value."""
    try:
        status = Path(file).stat()
        stamp = status.st_mtime_ns, status.st_size
        piece, *runs = _cut_unchanged(file, stamp)
        match place:
            case ("cards", int(position), *_):
                piece = next((run for run in runs[::-1] if run.cards_before <= position), piece)
        return _parsed_unchanged(piece, stamp).line(place)
    except (OSError, DeckError):
        return None


@lru_cache(maxsize=1)
def _cut_unchanged(file: str, _stamp: tuple[int, int]) -> list[DeckPiece]:
    return cut(file)


@lru_cache(maxsize=2)
def _parsed_unchanged(piece: DeckPiece, stamp: tuple[int, int]) -> Document:
    try:
        return piece.parse()
    except BadCutError:
        return _parsed_unchanged(DeckPiece(piece.file, read_deck_text(piece.file)), stamp)
