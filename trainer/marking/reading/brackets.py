"""Looking at a text without what its brackets hold."""

import re
from itertools import pairwise

_MATRIX = r"\{\w*(?:matrix|array)\}"
_BRACKET = re.compile(rf"[(\[{{⦃]|\\begin{_MATRIX}|(?P<closes>[)\]}}⦄]|\\end{_MATRIX})")


def outside_brackets(text: str) -> str:
    """The text at the same length, with □ for each character within brackets."""
    kept, depth, start = "", 0, 0
    for found in _BRACKET.finditer(text):
        if not found["closes"]:
            depth += 1
            if depth == 1:
                kept += text[start : found.end()]
                start = found.end()
        elif depth:
            depth -= 1
            if depth == 0:
                kept += "□" * (found.start() - start)
                start = found.start()
    return kept + text[start:]


def split_outside_brackets(separator: str, text: str) -> list[str]:
    """As `re.split`, with each part stripped."""
    found = re.finditer(separator, outside_brackets(text))
    cuts = [(0, 0), *(each.span() for each in found), (len(text), len(text))]
    return [text[start:stop].strip() for (_, start), (stop, _) in pairwise(cuts)]
