"""What a sheet carries for the terminal: its questions as plain data, and nothing of their keys."""

import json
import re
from pathlib import Path
from typing import Annotated

import msgspec
from markupsafe import Markup

from trainer.deck.variants.paper import Paper
from trainer.errors import InputError
from trainer.maths.answer_kinds import AnswerKind
from trainer.system.text import read_text

VERSION = 1
_OPENING = '<script type="application/json" id="sheet">'
_BLOCK = re.compile(r'<script type="application/json" id="sheet">([^<]*)</script>')


class Notation(msgspec.Struct, frozen=True):
    """All that reading a response back needs to know of its question."""

    kind: AnswerKind
    symbols: list[str] = []
    subject: str | None = None
    """The card's own, which the sheet shows. One that only the key names is left out."""
    functions: list[str] = []
    """The symbols that stand for functions."""
    has_unit: bool = False


class SheetData(msgspec.Struct, frozen=True):
    version: int
    assignment: str
    student: str
    name: str
    sheet: str
    """The fingerprint of this student's questions."""
    file_name: Annotated[str, msgspec.Meta(pattern=r"^answers-[\w.@+-]+\.json$")]
    """For the answer file."""
    paper: Paper
    notations: dict[str, Notation]
    """By the number of each maths box."""


def embedded(data: SheetData) -> Markup:
    """An element that no browser runs, and that no text in it can end early."""
    text = json.dumps(msgspec.to_builtins(data), ensure_ascii=False)  # a curve may hold NaN
    return Markup(_OPENING + text.replace("<", r"\u003c") + "</script>\n")


def read_sheet(path: Path) -> SheetData:
    found = _BLOCK.search(read_text(path, str(path)))
    if not found:
        raise InputError(
            f"{path}: this is not a sheet that can be answered here."
            " Name the .html file that you were given."
        )
    try:
        content = json.loads(found[1])
        if content["version"] > VERSION:
            raise InputError(f"{path}: a newer trainer wrote this. Upgrade to answer it here.")
        data = msgspec.convert(content, SheetData)
        if not any(data.paper.boxes()):
            raise ValueError("there are no questions")
    except (ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError):
        raise InputError(f"{path}: this sheet is damaged. Download it again.") from None
    return data
