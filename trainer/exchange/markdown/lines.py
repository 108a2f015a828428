"""The lines of a Markdown note, with whatever cannot be card syntax protected."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trainer.deck.model.latex_spans import formula_at
from trainer.exchange.literals import protected

_FRONT_MATTER = re.compile(
    r"(?s)\s*(---|\+\+\+)[ \t]*\n((?![QC]:)[\w\"' -]+[:=].*?)\n\1[ \t]*(?:\n|\Z)"
)
_LITERAL = re.compile(
    r"""(?P<margin> ^[ \t>]* (?:[-*+][ ]|[QAC]:[ ]?)? )  # a fenced block, after any marks
        (?P<fence>```++(?![^\n]*`)|~~~++) .*? (?: \n[ \t>]*(?P=fence)[`~]*[ \t]*$ | \Z )
    | (?<!`)(?P<ticks>`{1,9}+)(?!`)  # code, within one paragraph
        (?:[^\n]|\n(?![ \t]*\n)){1,2000}? (?<!`)(?P=ticks)(?!`)
    | (?P<comment> <!--(?!SR:) .*? (?:-->|\Z) | %% (?:(?!%%).)*+ %% )
    | (?<=\])\([^()\n]*\)  # a link's address
    | \bhttps?://[^\s<>]*?(?=[\s<>)]|$|==|::(?![\d\]]))  # a bare one
    | \[\w[\w ]{0,40}::[ ][^][\n]*\] | \(\w[\w ]{0,40}::[ ][^()\n]*\)  # as in [due:: today]
    | \\[$\\`=]  # an escape
    | (?P<maths> \$ | \\[(\[] )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PARTS_CARDS = re.compile(r"\s:::?\s|\n\s*\n")
_PROTECTED_BREAK = protected("\n")
_COMMENTED_BREAK = "\1"
"""All that is kept of a comment's line, so that the lines can still be counted."""


class NoteLine(NamedTuple):
    """A fenced block or a display formula is part of one line, however many it spans."""

    number: int
    text: str


def front_matter(text: str) -> tuple[str, int]:
    """A note's properties, and where its text starts. An Excalidraw drawing has no text."""
    if not (found := _FRONT_MATTER.match(text)):
        return "", 0
    return found[2], len(text) if re.search(r"(?m)^excalidraw-plugin:", found[2]) else found.end()


def joined(lines: Iterable[NoteLine]) -> str:
    return "\n".join(line.text for line in lines)


def lines_of(text: str, number: int) -> Iterator[NoteLine]:
    """`number` is that of the first."""
    for line in with_literals_protected(text).split("\n"):
        yield NoteLine(number, line.replace(_COMMENTED_BREAK, ""))
        number += 1 + line.count(_PROTECTED_BREAK) + line.count(_COMMENTED_BREAK)


def with_literals_protected(text: str) -> str:
    """And without comments, but for Obsidian's schedules."""
    pieces, done, at = [], 0, 0
    while found := _LITERAL.search(text, at):
        start, at = found.end("margin") if found["fence"] else found.start(), found.end()
        if found["maths"]:
            formula = formula_at(text, start)
            if not formula or (not formula.display and _is_two_prices(text[start : formula.end])):
                continue
            at = formula.end
        literal = text[start:at]
        kept = _COMMENTED_BREAK * literal.count("\n") if found["comment"] else protected(literal)
        pieces += [text[done:start], kept]
        done = at
    return "".join(pieces) + text[done:]


def _is_two_prices(span: str) -> bool:
    """Inline maths keeps to one line here, so that a stray dollar swallows no card."""
    return "\n" in span or (span[1].isspace() and bool(_PARTS_CARDS.search(span)))
