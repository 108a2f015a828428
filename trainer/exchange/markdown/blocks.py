"""A note's lines in blocks, none of which a card runs out of, and the signs that part a card."""

import re
from collections.abc import Iterable
from itertools import pairwise

from trainer.exchange.literals import PROTECTED
from trainer.exchange.markdown.blanks import BRACED, HIGHLIGHT, highlighted
from trainer.exchange.markdown.lines import NoteLine

BREAK = re.compile(r"#{1,6}[ \t]|(?:---+|\*\*\*+|___+)[ \t]*$")
_FIGURE = re.compile(rf"\s*(?:\||!\[|{PROTECTED}+\s*$)")
"""The start of a table, a picture, a formula or a block of code."""
_LIST = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")
_SEPARATORS = [
    re.compile(each)
    for each in (r"\s:::\s", r"\s::\s", r"(?<!:):::(?!:)", r"(?<=\?)::(?!:)", r"(?<!:)::(?!:)")
]
_QUESTION_MARK = re.compile(r"\s*[?？]{1,2}\s*")
_NO_SEPARATOR = re.compile(rf"{HIGHLIGHT.pattern}|\bstd::(?=\w)|\barn:aws:[\w:-]*\w")


def asks(line: NoteLine) -> bool:
    """Whether it is the `?` or `??` between a question and its answer."""
    return bool(_QUESTION_MARK.fullmatch(line.text))


def separators(text: str) -> list[re.Match[str]]:
    """The plainest kind counts, so that `Box::new ::: allocates` is split where it should be."""
    if "::" not in text or BRACED.search(text) or text.lstrip().startswith(":::"):
        return []
    outside = _NO_SEPARATOR.sub(lambda found: "x" * len(found[0]), text)
    return next(filter(None, (list(each.finditer(outside)) for each in _SEPARATORS)), [])


def blocks_of(lines: list[NoteLine]) -> list[list[NoteLine]]:
    """Blank lines end a block, unless its `?` card is plainly not over or has an end marker."""
    marks = [at for at, line in enumerate(lines) if asks(line) or _closes(line)]
    spans = (range(a, b) for a, b in pairwise(marks) if asks(lines[a]) and _closes(lines[b]))
    before_an_end_marker = set().union(*spans)
    blocks: list[list[NoteLine]] = []
    apart = True
    for index, line in enumerate(lines):
        if _closes(line) or not (line.text.strip() or index in before_an_end_marker):
            apart = True
            continue
        if apart and not (blocks and (asks(line) or _is_unfinished(blocks[-1]))):
            blocks.append([])
        blocks[-1].append(line)
        apart = False
    ends = {line.number for line in lines if _closes(line)}
    whole: list[list[NoteLine]] = []
    for block in blocks:
        while whole and _belongs_with(whole[-1], block, ends):
            whole[-1] += [NoteLine(block[0].number, ""), *block]
            block = whole.pop()
        whole.append(block)
    return whole


def _belongs_with(above: list[NoteLine], below: list[NoteLine], ends: set[int]) -> bool:
    """Markdown wants a blank line around a table or another figure, which ends no `?` card."""
    if BREAK.match(above[-1].text) or above[-1].number + 1 in ends:
        return False
    if not any(map(asks, below)):
        is_figure = _FIGURE.match(below[0].text) and not holds_card(below)
        return bool(is_figure) and any(map(asks, above))
    is_introduced = _LIST.match(below[0].text) and above[-1].text.rstrip()[-1:] != "."
    has_figure = _FIGURE.match(below[0].text) or _FIGURE.match(above[0].text)
    return bool(is_introduced or has_figure) and not holds_card(above)


def holds_card(lines: Iterable[NoteLine]) -> bool:
    return any(asks(line) or separators(line.text) or highlighted(line.text) for line in lines)


def _is_unfinished(block: list[NoteLine]) -> bool:
    last = block[-1]
    return asks(last) or (last.text.rstrip().endswith(":") and any(map(asks, block[-20:])))


def _closes(line: NoteLine) -> bool:
    return line.text.strip() == "+++"
