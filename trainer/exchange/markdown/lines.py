"""The lines of a Markdown note, each with a mask that hides whatever cannot be card syntax."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trainer.deck.model.latex_spans import formula_at

HIDDEN = "\0"
"""Stands in a mask for each character of code, maths or a link's address."""

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n((?![QC]:)[\w\"' -]+[:=].*?)\n\1[ \t]*(?:\n|\Z)", re.S
)
_LITERAL = re.compile(
    r"""(?P<fence> ^[ \t>]* (?:[-*+][ ]|[QAC]:[ ]?)? ) (?P<bar>```++(?![^\n]*`)|~~~++)
        .*? (?: \n[ \t>]*(?P=bar)[`~]*[ \t]*$ | \Z )
    | (?<!`)(?P<ticks>`{1,9}+)(?!`) (?:[^\n]|\n(?![ \t]*\n)){1,2000}? (?<!`)(?P=ticks)(?!`)
    | (?P<comment> <!--(?!SR:) .*? (?:-->|\Z) | %% (?:(?!%%).)*+ %% )
    | (?<=\])\([^()\n]*\) | \bhttps?://[^\s<>]*?(?=[\s<>)]|$|==|::(?![\d\]]))
    | \[\w[\w ]{0,40}::[ ][^][\n]*\] | \\[$\\`=]
    | (?P<maths> \$ | \\[(\[] )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_COMMENTED = re.compile("\1+")
_SYNTAX = re.compile(r"\s:::?\s|\n\s*\n")


class Line(NamedTuple):
    """A fenced block or a display formula is part of one line, however many it spans."""

    number: int
    text: str
    mask: str

    def cut(self, start: int, end: int | None = None) -> "Line":
        return Line(self.number, self.text[start:end], self.mask[start:end])

    def without(self, pattern: re.Pattern[str]) -> "Line":
        text, mask, at = [], [], 0
        for found in pattern.finditer(self.mask):
            text.append(self.text[at : found.start()])
            mask.append(self.mask[at : found.start()])
            at = found.end()
        return Line(self.number, "".join(text) + self.text[at:], "".join(mask) + self.mask[at:])


def front_matter(text: str) -> tuple[str, int]:
    """A note's properties, and where its text starts. An Excalidraw drawing has no text."""
    if not (found := _FRONT_MATTER.match(text)):
        return "", 0
    return found[2], len(text) if re.search(r"(?m)^excalidraw-plugin:", found[2]) else found.end()


def joined(lines: list[Line]) -> Line:
    text, mask = "\n".join(line.text for line in lines), "\n".join(line.mask for line in lines)
    return Line(lines[0].number if lines else 0, text, mask)


def lines_of(text: str, first: int) -> Iterator[Line]:
    """Comments are left out, but for Obsidian's schedules."""
    mask, at, number = masked(text), 0, first
    for piece in mask.split("\n"):
        line = Line(number, text[at : at + len(piece)], piece)
        at, number = at + len(piece) + 1, number + line.text.count("\n") + 1
        yield line.without(_COMMENTED) if "\1" in piece else line


def masked(text: str) -> str:
    pieces, done, at = [], 0, 0
    while found := _LITERAL.search(text, at):
        start, at = found.end("fence") if found["bar"] else found.start(), found.end()
        if found["maths"]:
            formula = formula_at(text, start)
            if not formula or (not formula.display and _is_two_prices(text[start : formula.end])):
                continue
            at = formula.end
        pieces += [text[done:start], ("\1" if found["comment"] else HIDDEN) * (at - start)]
        done = at
    return "".join(pieces) + text[done:]


def _is_two_prices(span: str) -> bool:
    """Inline maths keeps to one line here, so that a stray dollar swallows no card."""
    return "\n" in span or (span[1].isspace() and bool(_SYNTAX.search(span)))
