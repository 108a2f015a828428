"""Logseq's cards, which are items of an outline, and the `key:: value` properties of any note."""

import re
from collections.abc import Iterator
from itertools import count
from textwrap import dedent

from trainer.exchange.markdown.lines import Line, joined, masked
from trainer.exchange.markdown.syntax import Found

_PROPERTY = re.compile(r"([ \t]*+)(- )?([\w -]*\w)::(?: (.*)|$)")
_USUAL_PROPERTY = re.compile(
    r"(?i)alias(?:es)?|author|card-.*|collapsed|created|date|id|links?|modified|parent|related"
    r"|source|status|tags|title|topics?|type|up|updated|url"
)
_OF_LOGSEQ = re.compile(r"\s*(?:id:: [\da-f-]{36}|collapsed:: |card-[a-z-]+:: |logseq\.)")
_CARD_TAG = re.compile(r"[ \t]*(?:(?<!\S)#card(?![\w/-])|#?\[\[card\]\])")
_ITEM = re.compile(r"([ \t]*)- ?")
_CLOZE = re.compile(r"\{\{cloze ((?:[^{}]|\{[^{}]*\})+?)(?:\\\\([^{}\\]*))?\}\}")


def properties(lines: list[Line]) -> dict[int, tuple[str, str]]:
    """By line number. `dog:: perro` is a card, unless it stands where Logseq puts properties."""
    found = {line.number: match for line in lines if (match := _PROPERTY.match(line.mask))}
    if not all(_USUAL_PROPERTY.fullmatch(match[3]) and match[4] for match in found.values()):
        is_logseq = any(_OF_LOGSEQ.match(line.mask) or _is_card(line) for line in lines)
        in_item = False
        for line in lines:
            match = found.get(line.number)
            is_bare = match and not match[2] and " " not in match[3]
            if match and not (is_bare and (is_logseq or (in_item and match[1]))):
                del found[line.number]
            in_item = bool(_ITEM.match(line.mask)) or (in_item and line.number in found)
    return {number: (match[3], match[4] or "") for number, match in found.items()}


def outline_cards(
    lines: list[Line], given: dict[int, tuple[str, str]]
) -> Iterator[tuple[Found, range]]:
    """Each item tagged `#card`, with the items under it as its answer, and its lines' positions."""
    start = done = 0
    for at, line in enumerate(lines):
        start = at if _ITEM.match(line.mask) else start
        is_card = _CARD_TAG.search(line.mask) or _CLOZE.search(line.mask)
        if not (is_card and start >= done and (item := _ITEM.match(lines[start].mask))):
            continue
        end = start + 1
        while end < len(lines) and not lines[end].text[: len(item[1]) + 1].strip():
            end += 1
        rest = [each for each in lines[start + 1 : end] if each.number not in given and each.text]
        first_child = next((i for i, each in enumerate(rest) if _ITEM.match(each.mask)), len(rest))
        front = joined([lines[start].cut(item.end()), *map(_unindented, rest[:first_child])])
        card = _card(front.without(_CARD_TAG), joined(rest[first_child:]).without(_CARD_TAG))
        own = dict(
            given[each.number] for each in reversed(lines[start:end]) if each.number in given
        )
        card.comment = _schedule(own)
        done = start + 1
        yield card, range(start, end)


def _card(front: Line, children: Line) -> Found:
    back = dedent(children.text.expandtabs(2)).strip()
    if len(re.findall("(?m)^ *- ", back)) == 1:  # a lone item is the answer, and no list
        back = back.removeprefix("- ").replace("\n  ", "\n")
    numbers = count(1)

    def deletion(found: re.Match[str]) -> str:
        hint = f"::{found[2].strip()}" if found[2] else ""
        return f"{{{{c{next(numbers)}::{found[1].strip()}{hint}}}}}"

    question = _CLOZE.sub(deletion, front.text)
    sides = (Line(front.number, text, masked(text)) for text in (question, back))
    return Found(next(sides), next(sides), cloze=question != front.text)


def _schedule(own: dict[str, str]) -> str:
    """As Obsidian would write it."""
    interval, ease = own.get("card-last-interval", ""), own.get("card-ease-factor", "")
    if not (re.fullmatch(r"[\d.]+", interval) and re.fullmatch(r"\d(?:\.\d+)?", ease)):
        return ""
    return f"!{own.get('card-next-schedule', '')},{interval},{round(float(ease) * 100)}"


def _is_card(line: Line) -> bool:
    return bool(_ITEM.match(line.mask) and _CARD_TAG.search(line.mask))


def _unindented(line: Line) -> Line:
    return line.cut(len(line.mask) - len(line.mask.lstrip()))
