"""Telling a number from the unit that follows it."""

import re
from typing import NamedTuple

from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import MAX_LENGTH, meanings
from trainer.maths.syntax.normalise import respelt

_END_OF_NUMBER = re.compile(r"(?:[\d)}π]|\bpi)[ *]*(?=[^\d\s.,^*])")
_WORD_AFTER_NUMBER = re.compile(r"(?<![^\W\d]\d)(?<=\d)(?![eE][-+]?\d) *(°?[^\W\d_]+|°)")
_CLOSING = re.compile(r"(?: ?\((?:to )?\d\d? ?(?:s\.? ?f|d\.? ?p)\.?\))?[\s.,;]*$")


class Quantity(NamedTuple):
    number: str
    """All that stands before the unit, with any label."""
    unit: str
    meanings: list[Unit]


def plain_text(typed: str) -> str:
    """In plain notation, and without a closing full stop or "(3 s.f.)"."""
    return _CLOSING.sub("", " ".join(respelt(typed).split()))


def quantity_in(text: str) -> Quantity | None:
    """For plain text that ends in a unit. The unit is the longest ending that is one."""
    for end in _END_OF_NUMBER.finditer(text, max(0, len(text) - MAX_LENGTH)):
        unit = text[end.end() :]
        if found := meanings(unit):
            return Quantity(text[: end.end()].rstrip(" *"), unit, found)
    return None


def has_unit_inside(text: str) -> bool:
    """As the calculation `2 kg * 3` has."""
    return any(meanings(word) for word in _WORD_AFTER_NUMBER.findall(text))
