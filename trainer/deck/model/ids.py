"""Ids: making one from a title or a question in any script, and telling one from a file name."""

import re
import unicodedata
from collections.abc import Container
from pathlib import Path

from trainer.deck.model import cloze
from trainer.errors import InputError

MAX_WORDS = 5
MAX_LENGTH = 40


def fresh_id(text: str, taken: Container[str], otherwise: str) -> str:
    """The first few words, leaving out formulas and anything that a cloze card hides."""
    prose = re.sub(r"<<.*?>>|\$.*?\$|\[…\]|['’]", "", cloze.front(text[:1000], ""))
    stem = "-".join(words(prose)[:MAX_WORDS])[:MAX_LENGTH].strip("-") or otherwise
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}-{count}"
    return name


def words(text: str) -> list[str]:
    """In lower case. A regular expression's words would lose the vowel signs of Indic scripts."""
    text = unicodedata.normalize("NFC", text.lower())
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def deck_file_named(argument: str) -> Path | None:
    """The file, if an argument that could be an id is the name of one."""
    if not argument.lower().endswith((".yaml", ".yml")):
        return None
    if not Path(argument).is_file():
        raise InputError(f"{argument}: there is no such file. `trainer new` starts a deck.")
    return Path(argument)
