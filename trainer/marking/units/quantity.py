"""Telling a number from the unit that follows it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import MAX_LENGTH, meanings
from trainer.maths.syntax.normalise import respelt

_END_OF_NUMBER = re.compile(r"(?:[\d)\]}>π]|\bpi)[ *]*(?=[^\d\s.,^*])")
_WORD_AFTER_NUMBER = re.compile(r"(?<![^\W\d]\d)(?<=\d)(?![eE][-+]?\d) *(°?[^\W\d_]+|°)")
_NUMERAL = re.compile(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+| ?[*x] ?10\^-?\d+)?+ ?")
_END_OF_WORD = re.compile(r"(?<=[\w°%)])(?![\w^]|\.\d)")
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


def with_each_quantity(text: str, change: Callable[[Quantity], str]) -> str:
    """The text, with each numeral that has a unit replaced. Its unit is as long as it can be."""
    changed, at = "", 0
    while numeral := _NUMERAL.search(text, at):
        rest = text[numeral.end() : numeral.end() + MAX_LENGTH]
        starts_with_unit = re.match(r"°|[^\W\d]", rest)
        units = [rest[: end.end()] for end in _END_OF_WORD.finditer(rest) if starts_with_unit]
        unit = next(filter(meanings, reversed(units)), "")
        written = change(Quantity(numeral[0].strip(), unit, meanings(unit))) if unit else numeral[0]
        changed += text[at : numeral.start()] + written
        at = numeral.end() + len(unit)
    return changed + text[at:]


def with_unit_last(text: str) -> str:
    """`(3 m, 4 m)` as `(3, 4) m`. Text that mixes units stays as it is."""
    units = set()

    def bare(quantity: Quantity) -> str:
        units.add(quantity.unit)
        return quantity.number

    numbers = with_each_quantity(text, bare)
    return f"{numbers} {units.pop()}" if len(units) == 1 else text
