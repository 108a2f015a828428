"""Plain dicts as the YAML that a person would write, which the loader reads back as it was given.

Text survives exactly, except that every kind of line break becomes a newline and control codes,
which a deck may not hold, are dropped. Keys whose value is None or empty are left out.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_SIGNS = "-?:,[]{}#&*!|>'\"%@`~="
_NOT_TEXT = re.compile(r"[\d.+][\w.:+ -]*|y|n|yes|no|on|off|true|false|null|<<", re.IGNORECASE)
"""What other tools would read as a number, a date or the like."""
_WORD = re.compile(r"[\w./-]{1,30}")


def deck_yaml(deck: Mapping[str, Any]) -> str:
    """A whole file: the heading's keys, then `cards` with an empty line between them."""
    heading = "".join(_entries({k: v for k, v in deck.items() if k != "cards"}, ""))
    return heading + "cards:\n" + "\n".join(map(card_yaml, deck.get("cards", ())))


def card_yaml(card: Mapping[str, Any], margin: str = "  ") -> str:
    """One entry of `cards`, with `margin` before its dash."""
    return _item(card, margin)


def scalar(value: object) -> str:
    """A value written on one line."""
    if not isinstance(value, str):
        return json.dumps(value)
    text = _cleaned(value)
    if "\n" in text:  # \n before a letter would look like LaTeX that lost its backslash
        return '"' + text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\x0A") + '"'
    has_sign = ": " in text or " #" in text or "\t" in text or text.endswith(":")
    if has_sign or text[:1] in _SIGNS or text != text.strip() or _NOT_TEXT.fullmatch(text):
        return "'" + text.replace("'", "''") + "'"
    return text


def _cleaned(text: str) -> str:
    return text if text.isprintable() else _FORBIDDEN.sub("", _BREAK.sub("\n", text))


def _entries(mapping: Mapping[str, Any], margin: str) -> Iterator[str]:
    for key, value in mapping.items():
        if value or value == 0:
            name = key if key.isidentifier() else scalar(key)
            yield f"{margin}{name}:{_value(value, margin + '  ')}"


def _item(value: Any, margin: str) -> str:
    inner = margin + "  "
    if isinstance(value, dict):
        entries = "".join(_entries(value, inner)).removeprefix(inner)
        return f"{margin}- {entries}" if entries else f"{margin}- {{}}\n"
    return f"{margin}-{_value(value, inner)}"


def _value(value: Any, margin: str) -> str:
    """What follows a colon or a dash, up to and including its last newline."""
    if isinstance(value, str):
        return _block(value, margin) or f" {scalar(value)}\n"
    if isinstance(value, dict):
        entries = "".join(_entries(value, margin))
        return f"\n{entries}" if entries else " {}\n"
    if not isinstance(value, list | tuple):
        return f" {scalar(value)}\n"
    if all(isinstance(item, str) and _WORD.fullmatch(item) for item in value):
        return f" [{', '.join(map(scalar, value))}]\n"
    return "\n" + "".join(_item(item, margin) for item in value)


def _block(text: str, margin: str) -> str | None:
    """After a `|`, if the text has several lines and the last of them is not blank."""
    text = _cleaned(text)
    body = text.removesuffix("\n")
    if "\n" not in text or not body.rpartition("\n")[2].strip():
        return None
    style = ("|2" if body[0].isspace() else "|") + ("-" if body == text else "")
    lines = "".join(f"{margin}{line}\n" if line else "\n" for line in body.split("\n"))
    return f" {style}\n{lines}"
