"""Changing a card's keys in a deck file, leaving every other line and every comment alone."""

import re
from itertools import chain
from typing import Any

import yaml

from trainer.deck.yaml.document import Document
from trainer.deck.yaml.editing import Source, entry
from trainer.deck.yaml.writing import card_yaml, scalar
from trainer.exchange.note import Content


def rewrite(source: Source, position: int, changes: Content) -> None:
    """An empty value removes its key, and a new key goes last. Take a file's cards last first."""
    card, data = entry(source.root, "cards").value[position], source.data["cards"][position]
    if card.flow_style:
        _rewrite_braced(source, card, data, changes)
        return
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
        is_ended = line[-1:] in "\r\n"
        source.insert(last, len(line), added if is_ended else f"\n{added}")


def _rewrite_braced(source: Source, card: Any, data: Content, changes: Content) -> None:
    """A card in `{ }` is written again on one line."""
    text = _braced({key: value for key, value in (data | changes).items() if value})
    data.clear()
    data.update(Document("", text).root)
    start, end, lines = card.start_mark, card.end_mark, source.lines
    comments = _comments(card, lines, start.line, end.line - 1)
    lead, rest = lines[start.line][: start.column], lines[end.line][end.column :]
    lines[start.line : end.line + 1] = [lead + text + rest, *[""] * (end.line - start.line)]
    if comments:
        source.insert(start.line, len(lead) + 1, f"  {' '.join(comments)}\n{' ' * len(lead)} ")


def _braced(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_braced(k)}: {_braced(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_braced, value))}]"
    text = scalar(value)
    bare = text[0] not in "'\"" and re.search(r"[][{},?:]", text)
    return "'" + text.replace("'", "''") + "'" if bare else text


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


def _scalars(node: Any) -> list[Any]:
    if isinstance(node, yaml.ScalarNode):
        return [node]
    parts = chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
    return [each for part in parts for each in _scalars(part)]


def _comments(node: Any, lines: list[str], first: int, last: int) -> list[str]:
    """Those on the lines of a value, outside its text."""
    scalars, comments = _scalars(node), []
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
