"""Changing a card's keys in a deck file, leaving every other line and every comment alone."""

import re
from typing import Any

import yaml

from trainer.deck.document import Document
from trainer.deck.source import Source, entry
from trainer.deck.writing import card_yaml


def rewrite(source: Source, position: int, changes: dict[str, Any]) -> None:
    """An empty value removes its key, and a new key goes last."""
    card, data = entry(source.root, "cards").value[position], source.data["cards"][position]
    if card.flow_style:
        raise source.fault(card.start_mark.line, "this card is in { }. Give each key a line.")
    margin, added = " " * card.value[0][0].start_mark.column, ""
    nodes = {name.value: (name, node) for name, node in card.value}
    for key, value in changes.items():
        text = card_yaml({key: value}, margin[2:])[len(margin) :] if value else ""
        data.pop(key, None)
        data.update(Document("", margin + text).root or {})
        if key in nodes:
            _replace(source, *nodes[key], text)
        elif text:
            added += margin + text
    if added:
        last = _last_line(card)
        line = source.lines[last]
        source.insert(last, len(line), "\n" * (line[-1:] not in "\r\n") + added)


def _replace(source: Source, name: Any, node: Any, text: str) -> None:
    first, last, column = name.start_mark.line, _last_line(node), name.start_mark.column
    lead, comments = source.lines[first][:column], _comments(node, source.lines, first, last)
    source.lines[first : last + 1] = [""] * (last + 1 - first)
    if text:
        head, _, rest = text.partition("\n")
        source.insert(first, 0, "  ".join([lead + head, *comments]) + "\n" + rest)
    else:
        left = [lead.rstrip(), *(" " * column + comment for comment in comments)]
        source.insert(first, 0, "".join(f"{line}\n" for line in left if line))


def _last_line(node: Any) -> int:
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _last_line(last[1] if isinstance(node, yaml.MappingNode) else last)
    if getattr(node, "style", "") == "|":  # its end mark takes in the blank lines that follow
        return int(node.start_mark.line + node.value.rstrip("\n").count("\n") + 1)
    return int(node.end_mark.line - (node.end_mark.column == 0))


def _comments(node: Any, lines: list[str], first: int, last: int) -> list[str]:
    """Those on the lines of a value, outside its text."""
    scalars = node.value if isinstance(node, yaml.SequenceNode) else [node]
    comments = []
    for number in range(first, last + 1):
        start = 0
        for each in scalars:
            begins, ends = each.start_mark, each.end_mark
            if getattr(each, "style", "") in ("|", ">") and number == begins.line:
                continue
            if begins.line <= number <= ends.line:
                start = ends.column if number == ends.line else len(lines[number])
        if found := re.search(r"(?:^|\s)(#.*)", lines[number][start:].rstrip()):
            comments.append(found[1])
    return comments
