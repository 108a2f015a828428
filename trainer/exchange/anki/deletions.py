"""Cloze deletions read by Anki's rules, where the first `}}` closes, and written by ours.

Between the two they are marked with noncharacters, which pass through HTML conversion untouched.
"""

import re
from collections.abc import Collection

from trainer.deck.catalogue.structure import MAX_TEXT
from trainer.deck.model import cloze

_OPEN, _TEXT, _HINT, _CLOSE = "\ufdd6\ufdd7\ufdd8\ufdd9"
_TOKEN = re.compile(r"(\{\{c\d{1,4}(?:,\d{1,4}){0,50}::|\}\})")
_INNERMOST = re.compile(
    rf"{_OPEN}\d+{_TEXT}([^{_OPEN}{_HINT}{_CLOSE}]*)(?:{_HINT}([^{_OPEN}{_CLOSE}]*))?{_CLOSE}"
)
_COLONS = re.compile(r"(`[^`\n]*`)|::")
"""Two colons, or code, in which they mean nothing."""


def numbers(text: str) -> set[int]:
    return {number for token in _TOKEN.findall(text) for number in _numbers(token)} - {0}


def marked(text: str, wanted: Collection[int]) -> str:
    """With the deletions of the wanted numbers marked, and the others as plain text."""
    if "{{c" not in text:
        return text
    stack: list[list[str]] = [[]]
    for index, piece in enumerate(_TOKEN.split(text)):
        if index % 2 and piece != "}}" and len(stack) <= cloze.MAX_DEPTH:
            stack.append([piece])
        elif piece == "}}" and len(stack) > 1:
            opening, *inner = stack.pop()
            inner[-1], _, hint = inner[-1].partition("::")
            hidden, hint = "".join(inner), hint and _HINT + hint
            for number in reversed(_numbers(opening)):
                if number in wanted:
                    hidden = f"{_OPEN}{number}{_TEXT}{hidden}{hint}{_CLOSE}"
            stack[-1].append(hidden)
        else:
            stack[-1].append(piece)
    return "".join(piece for pieces in stack for piece in pieces)


def unmarked(text: str) -> str:
    """With every deletion as plain text."""
    return marked(text, ())


def ours(text: str, wanted: Collection[int]) -> str | None:
    """Marked Markdown as a cloze question, if its blanks can be typed and we read it the same."""
    if "::" in text:  # Anki had them as entities, so they start no hint
        text = _INNERMOST.sub(lambda own: _COLONS.sub(lambda m: m[1] or r":\:", own[0]), text)
    question = written(text)
    read = list(cloze.deletions(question))
    is_read_the_same = (
        len(read) == text.count(_OPEN)
        and {each.sibling for each in read} == {f"c{number}" for number in wanted}
        and {(each.text, each.hint) for each in read}.issuperset(_INNERMOST.findall(text))
    )
    can_be_typed = all(each.text.strip() and "![" not in each.text for each in read)
    is_sound = len(question) <= MAX_TEXT and not cloze.unclosed(question)
    return question if is_read_the_same and can_be_typed and is_sound else None


def written(text: str) -> str:
    """With the marks as a deck has them."""
    return (
        text.replace(_OPEN, "{{c").replace(_TEXT, "::").replace(_HINT, "::").replace(_CLOSE, "}}")
    )


def is_marked(text: str) -> bool:
    return _OPEN in text


def revealed(text: str, blank: bool = False) -> str:
    """With each marked deletion as its text or, with `blank`, as its hint in brackets."""
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(lambda found: f"[{found[2] or '…'}]" if blank else found[1], text)
    return text


def _numbers(token: str) -> list[int]:
    return sorted({int(number) for number in token.strip("{c:}").split(",") if number})
