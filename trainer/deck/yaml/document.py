"""A YAML file as dicts, lists and text exactly as typed, with the line of every value.

Built from libyaml's events, so that `no` and `0.10` stay text and no tag makes an object.
"""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from yaml import ScalarEvent

from trainer.deck.problem import DeckError, Place, Problem
from trainer.deck.yaml import yaml_pitfalls

MAX_BYTES = 64_000_000
MAX_DEPTH = 16
MAX_ALIASED = 2_000_000
"""Characters and values that a file's aliases may repeat, in all."""

RARE_LINE_BREAKS = "\x85\u2028\u2029"
_LINE_BREAK = re.compile(f"[\n{RARE_LINE_BREAKS}]")


class Document:
    """Raises `DeckError` for a file that cannot be parsed; lesser faults go in `problems`.

    For a piece of a file, `first_line` and `first_card` say where in the file it starts.
    """

    def __init__(self, file: str, text: str, first_line: int = 1, first_card: int = 0) -> None:
        self.file, self._first_line, self.first_card = file, first_line, first_card
        self.problems: list[Problem] = []
        self.split_lines: set[int] = set()
        """Lines on which YAML has cut one value in two, so that other faults there mean nothing."""
        self._text = text
        self._lines: dict[int, dict[str | int, int]] = {}
        self._anchors: dict[str, tuple[Any, int]] = {}
        self.aliased = 0
        """How many characters aliases have repeated."""
        self._has_signs = any(sign in text for sign in yaml_pitfalls.SIGNS)
        self._next: Callable[[], Any] = yaml.CBaseLoader(text).get_event
        try:
            self.root: Any = self._only_document()
        except yaml.YAMLError as error:
            row, advice = yaml_pitfalls.syntax(error, self._source)
            raise DeckError(Problem(file, row + first_line, advice)) from None
        del self._next

    @classmethod
    def read(cls, file: str) -> "Document":
        return cls(file, read_deck_text(file))

    @cached_property
    def _source(self) -> list[str]:
        return self._text.split("\n") if self._text.isascii() else _LINE_BREAK.split(self._text)

    def line(self, place: Place) -> int:
        """The line of the value at `place`, or of the nearest thing that holds it."""
        match place:
            case ("cards", int(position), *within):
                place = ("cards", position - self.first_card, *within)
        node, line = self.root, 1
        for step in place:
            if isinstance(node, str):
                return self._line_holding(str(step), line) if str(step) in node else line
            lines = self._lines.get(id(node), {})
            if step not in lines:
                break
            node, line = node[step], lines[step]
        return line

    def item_lines(self, key: str) -> list[int]:
        """The line of each item of the list under one of the top keys."""
        return list(self._lines.get(id(self.root.get(key)), {}).values())

    def _line_holding(self, snippet: str, first: int) -> int:
        """Among the lines of the text that starts on line `first`, which are indented under it."""
        top = first - self._first_line
        margin = len(self._source[top]) - len(self._source[top].lstrip())
        for row in range(top, len(self._source)):
            typed = self._source[row]
            if row > top and typed[: margin + 1].strip():
                break
            if snippet in typed:
                return row + self._first_line
        return first

    def _only_document(self) -> Any:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return ""
        root = self._value(self._next(), 0, "", False)
        self._next()
        while isinstance(self._next(), yaml.DocumentStartEvent):
            event = self._next()
            if self._value(event, 0, "", False):
                raise self._fatal(event, "a file holds one deck. Move this one to its own file.")
            self._next()
        return root

    def _value(self, event: Any, depth: int, key: str, in_flow: bool) -> Any:
        kind = type(event)
        value: Any
        if kind is ScalarEvent:
            value = event.value
            may_mislead = self._has_signs or (in_flow and "(" in value)
            if may_mislead and (pitfall := yaml_pitfalls.scalar(event, self._source, key, in_flow)):
                line = event.start_mark.line + self._first_line
                self.problems.append(Problem(self.file, line, *pitfall))
                if in_flow and yaml_pitfalls.is_split_at_comma(event, self._source):
                    self.split_lines.add(line)
        elif kind is yaml.AliasEvent:
            return self._alias(event)
        elif depth > MAX_DEPTH:
            raise self._fatal(event, f"this is nested more than {MAX_DEPTH} deep.")
        elif kind is yaml.MappingStartEvent:
            value = self._mapping(depth + 1, event.flow_style)
        else:
            value = self._sequence(depth + 1, key, event.flow_style)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size(value, event)
        return value

    def _sequence(self, depth: int, key: str, in_flow: bool) -> list[Any]:
        items: list[Any] = []
        lines = self._lines[id(items)] = {}
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            lines[len(items)] = event.start_mark.line + self._first_line
            items.append(self._value(event, depth, key, in_flow))
        return items

    def _mapping(self, depth: int, in_flow: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        lines = self._lines[id(mapping)] = {}
        merged: set[str] = set()
        next_event, first_line = self._next, self._first_line
        is_plain = not (in_flow or self._has_signs)
        while type(event := next_event()) is ScalarEvent:
            key, line = event.value, event.start_mark.line + first_line  # type: ignore[union-attr]
            event = next_event()
            if is_plain and type(event) is ScalarEvent and not event.anchor:
                value = event.value  # as most are, and a call for each would be slow
            else:
                value = self._value(event, depth, key, in_flow)
            if key == "<<" and isinstance(value, dict):
                for name in [name for name in value if name in merged or name not in mapping]:
                    mapping[name], lines[name] = value[name], self._lines[id(value)][name]
                    merged.add(name)
            elif key not in mapping or key in merged:
                merged.discard(key)
                mapping[key], lines[key] = value, line
            else:
                message = f"duplicate key '{key}', also on line {lines[key]}. Keep one of them."
                self.problems.append(Problem(self.file, line, message))
        if type(event) is not yaml.MappingEndEvent:
            raise self._fatal(event, f"YAML reads a list or mapping here. {yaml_pitfalls.QUOTE}")
        return mapping

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._fatal(
                event, f"YAML reads '*{event.anchor}' as an alias. {yaml_pitfalls.QUOTE}"
            )
        value, size = self._anchors[event.anchor]
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise self._fatal(event, f"aliases repeat more than {MAX_ALIASED:,} characters.")
        return value

    def _size(self, value: Any, event: Any, depth: int = 0) -> int:
        if depth > MAX_DEPTH:
            raise self._fatal(event, f"aliases nest this more than {MAX_DEPTH} deep.")
        if isinstance(value, str):
            return len(value) + 1
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return 1 + sum(self._size(item, event, depth + 1) for item in items)

    def _fatal(self, event: Any, message: str) -> DeckError:
        return DeckError(Problem(self.file, event.start_mark.line + self._first_line, message))


def read_deck_text(file: str) -> str:
    path = Path(file)
    try:
        if not path.is_file():
            is_misspelt = "\N{REPLACEMENT CHARACTER}" in file
            message = (
                "this name is not UTF-8. Rename it." if is_misspelt else "there is no such file."
            )
        elif path.stat().st_size > MAX_BYTES:
            message = f"a deck file may hold {MAX_BYTES // 10**6} MB. Split it into several."
        else:
            return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        message = f"cannot be read: {error.strerror}."
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DeckError(Problem(file, line, "this is not UTF-8. Save it as UTF-8.")) from None
    raise DeckError(Problem(file, 1, message))


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """What is read from YAML holds no cycles, and searching for them would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
