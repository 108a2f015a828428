"""The ways of writing a card in Markdown, found in a note's lines."""

import re
import sys
from collections.abc import Iterator
from itertools import filterfalse, groupby, pairwise, takewhile
from textwrap import dedent

from msgspec import Struct

from trainer.exchange.literals import PROTECTED, restored
from trainer.exchange.markdown.blanks import HIGHLIGHT, bracketed, highlighted
from trainer.exchange.markdown.blocks import BREAK, asks, blocks_of, holds_card, separators
from trainer.exchange.markdown.lines import NoteLine, joined, with_literals_protected
from trainer.exchange.markdown.sentences import question_start, unwrapped
from trainer.exchange.note import ImportSource

_BULLET = r"[ \t]*(?:(?:[-*+•◦▪]|\d+[.)])[ \t]+(?:\[.\][ \t]+)?|#{1,6}[ \t]+)?"
"""Any indentation, list mark, check box or heading's mark."""
_MARKER = re.compile(
    _BULLET + r"(\*\*|__)?(Q|A|C|Question|Answer)(?:(?<!C) ?\d{1,3})?"
    r"\1?(?::(?!:)|(?<=\d)\.)\1?(?!\\)[ \t]*"
)
"""Such as `Q:`, `**Answer:**` and `Q1.`, but not `C:\\` or `A::`."""
_QUOTE = re.compile(r"(?m)^[ \t]{0,3}(?:> ?)+(?:\[!\w[^][]*\][-+]? ?)?")
_SCHEDULE = re.compile(r"<!--SR:[^<>]*-->")
_NOISE = re.compile(
    rf"[ \t]?{_SCHEDULE.pattern}|^> *\[!sr\b.*"
    r"|(?:^|[ \t])\^(?!-?\d{1,3}\b|-?\w\b)[A-Za-z0-9-]++(?=[ \t]*$|[ \t]?<!--SR)"
)
"""Obsidian's schedules, and a block's id that is no exponent."""


class FoundCard(Struct):
    number: int
    """Of its first line."""
    front: str
    back: str = ""
    reversed: bool = False
    cloze: bool = False
    schedule: str = ""
    """As Obsidian writes it."""


class Scanner:
    def __init__(self, reading: ImportSource) -> None:
        self.place, self.report = reading.place, reading.report

    def cards(self, lines: list[NoteLine]) -> list[FoundCard]:
        """Some may lack a side."""
        schedules = [(n, found[0]) for n, text in lines[::-1] if (found := _SCHEDULE.search(text))]
        bare = [NoteLine(number, _NOISE.sub("", text)) for number, text in lines]
        kept = [new for old, new in zip(lines, bare, strict=True) if new == old or new.text.strip()]
        cards = [
            card for marker, section in _sections(kept) for card in self._read(marker, section)
        ]
        for card, following in pairwise([*cards, FoundCard(sys.maxsize, "")]):
            while schedules and schedules[-1][0] < following.number:
                _, schedule = schedules.pop()
                card.schedule = card.schedule or schedule
        return cards

    def _read(self, marker: str, lines: list[NoteLine]) -> Iterator[FoundCard]:
        if marker == "Q":
            yield from self._question(lines)
        elif marker != "C":
            yield from self._prose(lines)
        elif question := bracketed(joined(_unmarked(lines))):
            yield FoundCard(lines[0].number, question, cloze=True)
        else:
            reason = "a C: card that has no [hidden text]"
            self.report.leave_out(reason, self.place(lines[0].number))

    def _question(self, lines: list[NoteLine]) -> Iterator[FoundCard]:
        answer_at = next((at for at, line in enumerate(lines) if _marker(line.text) == "A"), None)
        first, *rest = _unmarked(lines[:answer_at])
        if answer_at:
            front = joined([first, *filterfalse(asks, rest)])
            yield FoundCard(first.number, front, joined(_unmarked(lines[answer_at:])))
        elif inline := re.search(r"(?<=[?.]) +A: ", first.text):
            text = joined([first, *rest])
            yield FoundCard(first.number, text[: inline.start()], text[inline.end() :])
        else:
            found = list(self._prose([first, *rest]))
            if not found or found[0].number > first.number:
                yield FoundCard(*first)
            yield from found

    def _prose(self, lines: list[NoteLine]) -> Iterator[FoundCard]:
        for block in blocks_of(list(_unquoted(lines))):
            if any(map(asks, block)):
                yield from self._several_lines(block)
            elif not _is_indented_code(block):
                yield from self._single_lines(unwrapped(block))

    def _several_lines(self, block: list[NoteLine]) -> Iterator[FoundCard]:
        """With no blank line between two cards, the second has a question of one line."""
        marks = [at for at, line in enumerate(block) if asks(line)]
        start = max((at + 1 for at in range(marks[0] - 1) if _ends_card(block[at])), default=0)
        yield from self._single_lines(block[:start])
        for mark, following in pairwise([*marks, len(block) + 1]):
            front = re.sub(r"(?m)^#{1,6}[ \t]+", "", joined(block[start:mark]))
            back = joined(block[mark + 1 : following - 1])
            both_ways = len(block[mark].text.strip()) == 2
            yield FoundCard(block[min(start, mark)].number, front, back, both_ways)
            start = following - 1

    def _single_lines(self, block: list[NoteLine]) -> Iterator[FoundCard]:
        others: list[NoteLine] = []
        at = 0
        while at < len(block):
            line, at = block[at], at + 1
            if not separators(line.text):
                others.append(line)
                continue
            yield from self._highlights(others)
            found = [card for cell in _cells(line.text) for card in self._pairs(line.number, cell)]
            others, start, has_begun = [], at, bool(found[-1].back.strip())
            while at < len(block) and _continues(block[at], line, has_begun):
                at += 1
            if at > start:
                below = dedent(restored(joined(block[start:at])))
                found[-1].back += "\n" + with_literals_protected(below)
            yield from found
        yield from self._highlights(others)

    def _highlights(self, lines: list[NoteLine]) -> Iterator[FoundCard]:
        for is_break, group in groupby(lines, lambda line: bool(BREAK.match(line.text))):
            paragraph = list(group)
            number, text = paragraph[0].number, joined(paragraph)
            if question := highlighted(text):
                yield FoundCard(number, question, cloze=True)
            elif not is_break and _marker(text) == "A":
                self.report.leave_out("an A: that follows no Q:", self.place(number))

    def _pairs(self, number: int, text: str) -> Iterator[FoundCard]:
        """The cards of one line. Text copied from a page may run several together."""
        marks = separators(text)
        start = len(text) - len(re.sub(rf"\A{_BULLET}", "", text))
        own, both_ways = marks[0], ":::" in marks[0][0]
        for before, mark in pairwise(marks):
            between = text[before.end() : mark.start()].rstrip()
            cut = question_start(between)
            is_spaced = own[0].strip() != own[0]
            if cut and (is_spaced or between.endswith("?")):
                cut += before.end()
                yield FoundCard(number, text[start : own.start()], text[own.end() : cut], both_ways)
                start, own = cut, mark
            elif between.endswith("?"):
                reason = "cards run together with no sign of where they part, so they are one card"
                self.report.remark(reason, self.place(number))
        if own is not marks[0]:
            reason = "several cards ran together on one line, so it was split at sentence ends"
            self.report.remark(reason, self.place(number))
        yield FoundCard(number, text[start : own.start()], text[own.end() :], both_ways)


def _sections(lines: list[NoteLine]) -> Iterator[tuple[str, list[NoteLine]]]:
    """A `Q:` or `C:` card runs on, over blank lines, to a heading, a rule or another card."""
    marker, start, is_answered = "", 0, False
    for at, line in enumerate(lines):
        new = _marker(line.text)
        is_over = (
            marker
            and not new
            and (BREAK.match(line.text) or (is_answered and _opens_card(lines, at)))
        )
        if new in ("Q", "C") or is_over:
            yield marker, lines[start:at]
            marker, start, is_answered = new, at, False
        is_answered = is_answered or new in ("A", "C")
    yield marker, lines[start:]


def _opens_card(lines: list[NoteLine], at: int) -> bool:
    """Whether this line is plainly a card, or starts a paragraph that holds one."""
    if re.search(r" ::: |\? :: ", lines[at].text):
        return True
    paragraph = takewhile(
        lambda line: line.text.strip() and not _marker(line.text), lines[at : at + 12]
    )
    return not lines[at - 1].text.strip() and holds_card(paragraph)


def _marker(text: str) -> str:
    found = _MARKER.match(text)
    return found[2][0] if found else ""


def _unmarked(lines: list[NoteLine]) -> list[NoteLine]:
    """Without the marker that the first starts with."""
    (number, text), *rest = lines
    return [NoteLine(number, _MARKER.sub("", text, count=1)), *rest]


def _ends_card(line: NoteLine) -> bool:
    return bool(BREAK.match(line.text) or separators(line.text))


def _cells(text: str) -> list[str]:
    """Those that hold a card, if it is a row of a table, or else the whole line."""
    if not (text.lstrip().startswith("|") and text.rstrip().endswith("|")):
        return [text]
    return list(filter(separators, re.findall(r"(?:\\.|[^|])+", text))) or [text]


def _continues(line: NoteLine, card: NoteLine, has_begun: bool) -> bool:
    """An answer goes on over deeper lines, code and formulas, or over any if it has not begun."""
    is_deeper = len(line.text) - len(line.text.lstrip()) > len(card.text) - len(card.text.lstrip())
    is_literal = re.fullmatch(f"(?:{PROTECTED}| )*+", line.text)
    is_card = _ends_card(line) or HIGHLIGHT.search(line.text)
    return bool(is_deeper or is_literal or not has_begun) and not is_card


def _is_indented_code(block: list[NoteLine]) -> bool:
    """Unless it has a list's items or a separator between spaces."""
    is_indented = all(line.text.startswith(("    ", "\t")) for line in block)
    return is_indented and not any(
        re.match(r"\s*(?:[-*+]|\d+[.)]) |.*\s:::?\s", line.text) for line in block
    )


def _unquoted(lines: list[NoteLine]) -> Iterator[NoteLine]:
    """A callout's cards, without its marks. A quotation within a card stays one."""
    is_quoted, before = False, ""
    for number, text in lines:
        may_open = not before.strip() or BREAK.match(before) or "[!" in text[:6]
        is_quoted = text.lstrip().startswith(">") and bool(is_quoted or may_open)
        before = text
        if is_quoted:  # a block of code has the marks on its own lines too
            text = with_literals_protected(_QUOTE.sub("", restored(text)))
        yield NoteLine(number, text)
