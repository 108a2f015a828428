"""The ways of writing a card in Markdown, found in a note's lines."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import filterfalse, groupby, pairwise
from textwrap import dedent

from msgspec import Struct

from trainer.exchange.markdown.blanks import HIGHLIGHT, bracketed, highlighted
from trainer.exchange.markdown.blocks import BREAK, asks, blocks_of, holds_card, separators
from trainer.exchange.markdown.lines import HIDDEN, Line, joined
from trainer.exchange.markdown.sentences import question_start, unwrapped
from trainer.exchange.note import ImportReport

_NOTHING, _END = Line(0, "", ""), Line(sys.maxsize, "", "")
_BULLET = r"[ \t]*(?:(?:[-*+•◦▪]|\d+[.)])[ \t]+(?:\[.\][ \t]+)?|#{1,6}[ \t]+)?"
_MARKER = re.compile(
    _BULLET + r"(\*\*|__)?(Q|A|C|Question|Answer)(?:(?<!C) ?\d{1,3})?\1?:(?!:)\1?(?!\\)[ \t]*"
)
_ANSWER_ON_LINE = re.compile(r"(?<=[?.]) +A: ")
_LEAD = re.compile(rf"\A{_BULLET}")
_QUOTE = re.compile(r"(?m)^[ \t]{0,3}(?:> ?)+(?:\[!\w[^][]*\][-+]? ?)?")
_COMMENT = re.compile(r"<!--SR:[^<>]*-->")
_NOISE = re.compile(
    r"[ \t]?<!--SR:[^<>]*-->|^> *\[!sr\b.*"
    r"|(?:^|[ \t])\^(?!-?\d{1,3}\b|-?\w\b)[A-Za-z0-9-]++(?=[ \t]*$|[ \t]?<!--SR)"  # a block's id
)


class Found(Struct):
    front: Line
    back: Line = _NOTHING
    reversed: bool = False
    cloze: bool = False
    comment: str = ""
    """Obsidian's schedule."""


def cards(lines: list[Line], place: Callable[[int], str], report: ImportReport) -> Iterator[Found]:
    return _Scanner(lines, place, report).cards()


class _Scanner:
    def __init__(
        self, lines: list[Line], place: Callable[[int], str], report: ImportReport
    ) -> None:
        self.place, self.report = place, report
        self.comments = {
            each.number: found[0] for each in lines if (found := _COMMENT.search(each.mask))
        }
        kept = ((line, line.without(_NOISE)) for line in lines)
        self.lines = [bare for line, bare in kept if bare.text.strip() or not line.text.strip()]

    def cards(self) -> Iterator[Found]:
        found = [
            card for marked, lines in _sections(self.lines) for card in self._read(marked, lines)
        ]
        numbers = sorted(self.comments, reverse=True)
        for card, following in pairwise([*found, Found(_END)]):
            while numbers and numbers[-1] < following.front.number:
                card.comment = card.comment or self.comments[numbers[-1]]
                numbers.pop()
            if card.front.text.strip() and (card.cloze or card.back.text.strip()):
                yield card
            else:
                side = "answer" if card.front.text.strip() else "question"
                self.report.leave_out(f"a card that has no {side}", self.place(card.front.number))

    def _read(self, marker: str, lines: list[Line]) -> Iterator[Found]:
        if marker == "Q":
            yield from self._question(lines)
        elif marker == "C":
            text = joined([_unmarked(lines[0]), *lines[1:]])
            if question := bracketed(text):
                yield Found(question, cloze=True)
            else:
                self.report.leave_out(
                    "a C: card that has no [hidden text]", self.place(text.number)
                )
        else:
            yield from self._prose(lines)

    def _question(self, lines: list[Line]) -> Iterator[Found]:
        first = _unmarked(lines[0])
        at = next((i for i, line in enumerate(lines) if _marker(line) == "A"), None)
        if at:
            yield Found(
                joined([first, *filterfalse(asks, lines[1:at])]),
                joined([_unmarked(lines[at]), *lines[at + 1 :]]),
            )
        elif inline := _ANSWER_ON_LINE.search(first.mask):
            yield Found(first.cut(0, inline.start()), joined([first.cut(inline.end()), *lines[1:]]))
        else:
            found = list(self._prose([first, *lines[1:]]))
            if not found or found[0].front.number > first.number:
                yield Found(first)
            yield from found

    def _prose(self, lines: list[Line]) -> Iterator[Found]:
        for block in blocks_of(list(_unquoted(lines))):
            if any(map(asks, block)):
                yield from self._several_lines(block)
            elif not _is_indented_code(block):
                yield from self._single_lines(unwrapped(block))

    def _several_lines(self, block: list[Line]) -> Iterator[Found]:
        """With no blank line between two cards, the second has a question of one line."""
        marks = [index for index, line in enumerate(block) if asks(line)]
        start = max((i + 1 for i in range(marks[0] - 1) if _ends_card(block[i])), default=0)
        yield from self._single_lines(block[:start])
        for mark, following in pairwise([*marks, len(block) + 1]):
            front, back = block[start:mark], block[mark + 1 : following - 1]
            front = [line.cut(_heading(line)) for line in front] or [block[mark].cut(0, 0)]
            yield Found(joined(front), joined(back), "??" in block[mark].mask)
            start = following - 1

    def _single_lines(self, block: list[Line]) -> Iterator[Found]:
        rest: list[Line] = []
        index = 0
        while index < len(block):
            line, index = block[index], index + 1
            if not separators(line):
                rest.append(line)
                continue
            yield from self._highlights(rest)
            found = [card for cell in _cells(line) for card in self._pairs(cell)]
            rest, start, bare = [], index, not found[-1].back.text.strip()
            while index < len(block) and _continues(block[index], line, bare):
                index += 1
            if index > start:
                below = joined(block[start:index])
                below = Line(below.number, dedent(below.text), dedent(below.mask))
                found[-1].back = joined([found[-1].back, below])
            yield from found
        yield from self._highlights(rest)

    def _highlights(self, lines: list[Line]) -> Iterator[Found]:
        for is_break, group in groupby(lines, lambda line: bool(BREAK.match(line.mask))):
            text = joined(list(group))
            if question := highlighted(text):
                yield Found(question, cloze=True)
            elif not is_break and _marker(text) == "A":
                self.report.leave_out("an A: that follows no Q:", self.place(text.number))

    def _pairs(self, line: Line) -> Iterator[Found]:
        marks = separators(line)
        start, opened = len(line.mask) - len(line.without(_LEAD).mask), marks[0]
        both = ":::" in opened[0]
        for before, mark in pairwise(marks):
            between = line.mask[before.end() : mark.start()].rstrip()
            cut = question_start(between)
            if cut and (opened[0].strip() != opened[0] or between.endswith("?")):
                cut += before.end()
                yield Found(line.cut(start, opened.start()), line.cut(opened.end(), cut), both)
                start, opened = cut, mark
            elif between.endswith("?"):
                reason = "cards run together with no sign of where they part, so they are one card"
                self.report.remark(reason, self.place(line.number))
        if opened is not marks[0]:
            reason = "several cards ran together on one line, so it was split at sentence ends"
            self.report.remark(reason, self.place(line.number))
        yield Found(line.cut(start, opened.start()), line.cut(opened.end()), both)


def _sections(lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """A `Q:` or `C:` card runs on, over blank lines, to a heading, a rule or another card."""
    marker, start, answered = "", 0, False
    for index, line in enumerate(lines):
        new = _marker(line)
        fresh = index > 0 and not lines[index - 1].text.strip()
        plain = re.search(r" ::: |\? :: ", line.mask)
        other = answered and (plain or (fresh and _starts_card(lines[index : index + 12])))
        if new in ("Q", "C") or (marker and not new and (other or BREAK.match(line.mask))):
            yield marker, lines[start:index]
            marker, start, answered = ("" if new == "A" else new), index, False
        answered = answered or new in ("A", "C")
    yield marker, lines[start:]


def _starts_card(lines: list[Line]) -> bool:
    for line in lines:
        if not line.text.strip() or _marker(line):
            break
        if holds_card([line]):
            return True
    return False


def _marker(line: Line) -> str:
    found = _MARKER.match(line.mask)
    return found[2][0] if found else ""


def _unmarked(line: Line) -> Line:
    found = _MARKER.match(line.mask)
    return line.cut(found.end()) if found else line


def _heading(line: Line) -> int:
    found = re.match(r"#{1,6}[ \t]+", line.mask)
    return found.end() if found else 0


def _ends_card(line: Line) -> bool:
    return bool(BREAK.match(line.mask) or separators(line))


def _cells(line: Line) -> list[Line]:
    if not (line.mask.lstrip().startswith("|") and line.mask.rstrip().endswith("|")):
        return [line]
    cells = (line.cut(*cell.span()) for cell in re.finditer(r"(?:\\.|[^|])+", line.mask))
    return [cell for cell in cells if separators(cell)] or [line]


def _continues(line: Line, card: Line, bare: bool) -> bool:
    """An answer goes on over deeper lines, code and formulas, or over any if it has not begun."""
    deeper = len(line.mask) - len(line.mask.lstrip()) > len(card.mask) - len(card.mask.lstrip())
    literal = not line.mask.strip(f"{HIDDEN} ")
    return (bare or deeper or literal) and not _ends_card(line) and not HIGHLIGHT.search(line.mask)


def _is_indented_code(block: list[Line]) -> bool:
    code = all(line.mask.startswith(("    ", "\t")) for line in block)
    return code and not any(
        re.match(r"\s*(?:[-*+]|\d+[.)]) |.*\s:::?\s", line.mask) for line in block
    )


def _unquoted(lines: list[Line]) -> Iterator[Line]:
    """A callout's cards, without its marks. A quotation within a card stays one."""
    quoted = False
    for before, line in pairwise([_NOTHING, *lines]):
        opens = not before.text.strip() or BREAK.match(before.mask) or "[!" in line.mask[:6]
        quoted = line.mask.lstrip().startswith(">") and (quoted or bool(opens))
        if quoted and "\n" in line.text:
            text = _QUOTE.sub("", line.text)
            yield Line(line.number, text, HIDDEN * len(text))
        else:
            yield line.without(_QUOTE) if quoted else line
