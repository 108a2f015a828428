"""Cloze deletions, `{{c1::text::hint}}`. They may nest, and may hold LaTeX's own braces."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from trainer.deck.model.latex_spans import in_maths

MAX_DEPTH = 8
_OPENING = re.compile(r"\{\{c(\d{1,4})::", re.IGNORECASE)
_TOKEN = re.compile(r"`[^`\n]*`|\\.|::|[{}]", re.DOTALL)
"""Code and escaped signs are matched only to be passed over."""


class Deletion(NamedTuple):
    sibling: str
    text: str
    hint: str
    start: int
    end: int


@lru_cache(maxsize=64)  # several questions are asked in turn of the same text
def _outermost(text: str) -> tuple[Deletion, ...]:
    found, position = [], 0
    while opening := _OPENING.search(text, position):
        depth, colons = 0, None
        for token in _TOKEN.finditer(text, opening.end()):
            if token[0] == "::" and depth == 0:
                colons = colons or token
            elif token[0] == "}" and depth == 0 and text.startswith("}}", token.start()):
                break
            elif token[0] == "{":
                depth += 1
            elif token[0] == "}" and depth:
                depth -= 1
        else:
            break
        hidden = text[opening.end() : (colons or token).start()]
        hint = text[colons.end() : token.start()] if colons else ""
        position = token.start() + 2
        found.append(Deletion(f"c{int(opening[1])}", hidden, hint, opening.start(), position))
    return tuple(found)


def deletions(text: str, depth: int = 0) -> Iterator[Deletion]:
    for deletion in _outermost(text) if depth < MAX_DEPTH else ():
        yield deletion
        if "{{" in deletion.text:
            yield from deletions(deletion.text, depth + 1)


def siblings(text: str) -> list[str]:
    """`c1`, `c2` and so on, in order of number."""
    return sorted({each.sibling for each in deletions(text)}, key=lambda name: int(name[1:]))


def unclosed(text: str) -> bool:
    return len(_OPENING.findall(text)) > len(list(deletions(text)))


def _rewrite(text: str, sibling: str, show: Callable[[Deletion, bool], str], depth: int = 0) -> str:
    """Show a sibling's deletions (all, for no sibling) one way, and the others as plain text."""
    pieces, position, is_maths = [], 0, in_maths(text)
    for each in _outermost(text) if depth < MAX_DEPTH else ():
        pieces.append(text[position : each.start])
        if sibling in ("", each.sibling):
            shown = show(each, is_maths(each.start))
            makes_a_link = shown.endswith("]") and text.startswith(("(", ":"), each.end)
            pieces.append(f"{shown} " if makes_a_link else shown)
        else:
            pieces.append(_rewrite(each.text, sibling, show, depth + 1))
        position = each.end
    return "".join(pieces) + text[position:]


def front(text: str, sibling: str) -> str:
    def blank(deletion: Deletion, maths: bool) -> str:
        hint = deletion.hint or "…"
        return rf"[\text{{{hint}}}]" if maths else f"[{hint}]"

    return _rewrite(text, sibling, blank)


def back(text: str, sibling: str) -> str:
    def revealed(deletion: Deletion, maths: bool) -> str:
        shown = whole(deletion.text)
        word = shown[:1].isalnum() and shown[-1:].isalnum() and "`" not in text
        return f"**{shown}**" if word and not maths else shown

    return _rewrite(text, sibling, revealed)


def whole(text: str) -> str:
    """The text with nothing hidden."""
    return _rewrite(text, "none", lambda *_: "")


def hidden(text: str, sibling: str) -> list[str]:
    return [whole(each.text) for each in deletions(text) if sibling in ("", each.sibling)]
