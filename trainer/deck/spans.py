"""Which stretches of a card's text are LaTeX, so that what is put there can suit its place."""

import re
from bisect import bisect_right
from collections.abc import Callable

_SPAN = re.compile(
    r"(?P<text>`[^`]*`|\\[$\\])"
    r"|\$\$[^$]+\$\$|\$[^$]+\$(?!\d)|\\\((?:(?!\\\().)+?\\\)|\\\[(?:(?!\\\[).)+?\\\]",
    re.DOTALL,
)


def in_maths(text: str) -> Callable[[int], bool]:
    """A test of whether a position in `text` is between LaTeX delimiters."""
    edges = [edge for span in _SPAN.finditer(text) if not span["text"] for edge in span.span()]
    return lambda position: bisect_right(edges, position) % 2 == 1
