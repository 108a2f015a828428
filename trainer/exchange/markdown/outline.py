"""Logseq's cards, which are items of an outline, and the `key:: value` properties of any note."""

import re
from collections.abc import Iterator
from itertools import count
from textwrap import dedent

from trainer.exchange.literals import restored
from trainer.exchange.markdown.blanks import deletion
from trainer.exchange.markdown.lines import NoteLine, joined, with_literals_protected
from trainer.exchange.markdown.syntax import FoundCard

_PROPERTY = re.compile(r"([ \t]*+)(- )?([\w -]*\w)::(?: (.*)|$)")
_USUAL_PROPERTY = re.compile(
    r"(?i)alias(?:es)?|author|card-.*|collapsed|created|date|id|links?|modified|parent|related"
    r"|source|status|tags|title|topics?|type|up|updated|url"
)
_OF_LOGSEQ = re.compile(r"\s*(?:id:: [\da-f-]{36}|collapsed:: |card-[a-z-]+:: |logseq\.)")
_CARD_TAG = re.compile(r"[ \t]*(?:(?<!\S)#card(?![\w/-])|#?\[\[card\]\])")
_ITEM = re.compile(r"([ \t]*)- ?")
_CLOZE = re.compile(r"\{\{cloze ((?:[^{}]|\{[^{}]*\})+?)(?:\\\\([^{}\\]*))?\}\}")


def properties(lines: list[NoteLine]) -> dict[int, tuple[str, str]]:
    """By line number. `dog:: perro` is a card, unless it stands where Logseq puts properties."""
    found = {line.number: match for line in lines if (match := _PROPERTY.match(line.text))}
    if not all(_USUAL_PROPERTY.fullmatch(match[3]) and match[4] for match in found.values()):
        is_logseq = any(_OF_LOGSEQ.match(line.text) or _is_card(line) for line in lines)
        in_item = False
        for line in lines:
            match = found.get(line.number)
            is_bare = match and not match[2] and " " not in match[3]
            if match and not (is_bare and (is_logseq or (in_item and match[1]))):
                del found[line.number]
            in_item = bool(_ITEM.match(line.text)) or (in_item and line.number in found)
    return {number: (match[3], match[4] or "") for number, match in found.items()}


def outline_cards(
    lines: list[NoteLine], given: dict[int, tuple[str, str]]
) -> Iterator[tuple[FoundCard, range]]:
    """Each item tagged `#card`, with the items under it as its answer, and its lines' positions."""
    start, last_card = 0, -1
    for at, line in enumerate(lines):
        start = at if _ITEM.match(line.text) else start
        is_card = _CARD_TAG.search(line.text) or _CLOZE.search(line.text)
        if not (is_card and start > last_card and (item := _ITEM.match(lines[start].text))):
            continue
        last_card, end = start, start + 1
        while end < len(lines) and not lines[end].text[: len(item[1]) + 1].strip():
            end += 1
        own = [given[each.number] for each in lines[start:end] if each.number in given]
        below = [each for each in lines[start + 1 : end] if each.number not in given and each.text]
        card = _card(NoteLine(lines[start].number, lines[start].text[item.end() :]), below)
        card.schedule = _schedule(dict(reversed(own)))
        yield card, range(start, end)


def _card(first: NoteLine, below: list[NoteLine]) -> FoundCard:
    own = [first.text]
    while below and not _ITEM.match(below[0].text):
        own.append(below.pop(0).text.lstrip())
    front, back = (restored(_CARD_TAG.sub("", text)) for text in ("\n".join(own), joined(below)))
    back = dedent(back.expandtabs(2)).strip()
    if len(re.findall("(?m)^ *- ", back)) == 1:  # a lone item is the answer, and no list
        back = back.removeprefix("- ").replace("\n  ", "\n")
    numbers = count(1)
    question, blanks = _CLOZE.subn(
        lambda found: deletion(next(numbers), found[1].strip(), (found[2] or "").strip()), front
    )
    question, back = map(with_literals_protected, (question, back))
    return FoundCard(first.number, question, back, cloze=bool(blanks))


def _schedule(own: dict[str, str]) -> str:
    """As Obsidian would write it."""
    interval, ease = own.get("card-last-interval", ""), own.get("card-ease-factor", "")
    if not (re.fullmatch(r"[\d.]+", interval) and re.fullmatch(r"\d(?:\.\d+)?", ease)):
        return ""
    return f"!{own.get('card-next-schedule', '')},{interval},{round(float(ease) * 100)}"


def _is_card(line: NoteLine) -> bool:
    return bool(_ITEM.match(line.text) and _CARD_TAG.search(line.text))
