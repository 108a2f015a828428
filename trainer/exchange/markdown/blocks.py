"""A note's lines in blocks, none of which a card runs out of, and the signs that part a card."""

import re
from itertools import pairwise

from trainer.exchange.markdown.blanks import BRACED, HIGHLIGHT
from trainer.exchange.markdown.lines import HIDDEN, Line

BREAK = re.compile(r"#{1,6}[ \t]|(?:---+|\*\*\*+|___+)[ \t]*$")
_FIGURE = re.compile(rf"\s*(?:\||!\[|{HIDDEN}+\s*$)")
"""The start of a table, a picture, a formula or a block of code."""
_LIST = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")
_SEPARATORS = [
    re.compile(each) for each in (r"\s:::\s", r"\s::\s", r"(?<!:):::(?!:)", r"(?<!:)::(?!:)")
]
_QUESTION_MARK = re.compile(r"\s*\?\??\s*")
_NO_SEPARATOR = re.compile(rf"{HIGHLIGHT.pattern}|\bstd::(?=\w)|\barn:aws:[\w:-]*\w")


def asks(line: Line) -> bool:
    """Whether it is the `?` or `??` between a question and its answer."""
    return bool(_QUESTION_MARK.fullmatch(line.mask))


def separators(line: Line) -> list[re.Match[str]]:
    """Spaced ones count first, so that `std::vector ::: a list` is split where it should be."""
    if "::" not in line.mask or BRACED.search(line.mask) or line.mask.lstrip().startswith(":::"):
        return []
    outside = _NO_SEPARATOR.sub(lambda found: HIDDEN * len(found[0]), line.mask)
    return next((marks for each in _SEPARATORS if (marks := [*each.finditer(outside)])), [])


def blocks_of(lines: list[Line]) -> list[list[Line]]:
    """Blank lines end a block, unless its `?` card is plainly not over or has an end marker."""
    marks = [(index, asks(line)) for index, line in enumerate(lines) if asks(line) or _closes(line)]
    held = {
        index
        for (start, opens), (end, reopens) in pairwise(marks)
        if opens and not reopens
        for index in range(start, end)
    }
    blocks: list[list[Line]] = []
    apart = True
    for index, line in enumerate(lines):
        if _closes(line) or not (line.text.strip() or index in held):
            apart = True
            continue
        if apart and not (blocks and (asks(line) or _is_unfinished(blocks[-1]))):
            blocks.append([])
        blocks[-1].append(line)
        apart = False
    return _with_their_paragraphs(blocks, {line.number for line in lines if _closes(line)})


def _with_their_paragraphs(blocks: list[list[Line]], ends: set[int]) -> list[list[Line]]:
    """Markdown wants a blank line around a table or another figure, which ends no `?` card."""
    whole: list[list[Line]] = []
    for block in blocks:
        whole.append(block)
        while len(whole) > 1 and _belongs_with(whole[-2], whole[-1], ends):
            below = whole.pop()
            whole[-1] += [Line(below[0].number, "", ""), *below]
    return whole


def _belongs_with(above: list[Line], below: list[Line], ends: set[int]) -> bool:
    if BREAK.match(above[-1].mask) or above[-1].number + 1 in ends:
        return False
    if not any(map(asks, below)):
        return (
            bool(_FIGURE.match(below[0].mask)) and not holds_card(below) and any(map(asks, above))
        )
    is_introduced = _LIST.match(below[0].mask) and above[-1].mask.rstrip()[-1:] != "."
    has_figure = _FIGURE.match(below[0].mask) or _FIGURE.match(above[0].mask)
    return bool(is_introduced or has_figure) and not holds_card(above)


def holds_card(block: list[Line]) -> bool:
    return any(
        asks(line) or separators(line) or HIGHLIGHT.search(line.mask) or BRACED.search(line.mask)
        for line in block
    )


def _is_unfinished(block: list[Line]) -> bool:
    last = block[-1]
    return asks(last) or (last.mask.rstrip().endswith(":") and any(map(asks, block[-20:])))


def _closes(line: Line) -> bool:
    return line.mask.strip() == "+++"
