"""Telling a number from the unit that follows it."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from trainer.marking.units.definitions import Unit
from trainer.marking.units.grammar import MAX_LENGTH, meanings
from trainer.maths.syntax.respelling import LETTER

_END_OF_NUMBER = re.compile(r"(?:[\d)\]}>π]|\bpi)[ *]*(?=[^\d\s.,^*])")
"""A place where a unit may start: after a digit, a closing bracket or π."""
_NUMERAL = re.compile(
    r"""(?<![\w.^])(?<!\^-)  # not in a name or an exponent
    (?:\d+(?:[ ,]\d{3}(?!\d))*(?:[.,]\d+|\.)? | \.\d+)  # 1 500, 1,5 or .5
    (?:[eE][-+]?\d+ | \ ?[*x]\ ?10\^(?:-?\d+|[({]-?\d+[)}]))?+  # any power of ten
    \ ?""",
    re.VERBOSE,
)
_END_OF_WORD = re.compile(r"(?<=[\w°%)])(?![\w^]|\.\d)")
"""A place where a unit may end."""
_TRIGONOMETRY = re.compile("sin|cos|tan")


class Quantity(NamedTuple):
    number: str
    """All that stands before the unit."""
    unit: str
    meanings: list[Unit]


def lone_quantity(text: str) -> Quantity | None:
    """For text with one unit: at its end, or after each number, as in `(3 m, 4 m)`."""
    for end in _END_OF_NUMBER.finditer(text, max(0, len(text) - MAX_LENGTH)):
        number, unit = text[: end.end()].rstrip(" *"), text[end.end() :]
        if meanings(unit):
            if not quantities_in(number):
                return Quantity(number, unit, meanings(unit))
            break
    inside = quantities_in(text)
    is_list = re.search(r"[,;±<] ?\D|, | to | and ", text) and len(inside) > 1
    if is_list and len({each.unit for each in inside}) == 1:
        return inside[0]._replace(number=with_each_quantity(text, lambda each: each.number))
    return None


def quantities_in(text: str) -> list[Quantity]:
    return [quantity for _, _, quantity in _found(text)]


def with_each_quantity(text: str, change: Callable[[Quantity], str]) -> str:
    changed, at = "", 0
    for start, end, quantity in _found(text):
        changed += text[at:start] + change(quantity)
        at = end
    return changed + text[at:]


def without_units(text: str) -> str:
    if lone := lone_quantity(text):
        return lone.number
    return with_each_quantity(text, _as_operand)


def _as_operand(quantity: Quantity) -> str:
    return f"({quantity.number})" if "^" in quantity.number else f"{quantity.number} "


def _found(text: str) -> Iterator[tuple[int, int, Quantity]]:
    """Each numeral with a unit, and where it starts and ends. The unit is as long as it can be."""
    at = 0
    while numeral := _NUMERAL.search(text, at):
        at = numeral.end()
        rest = text[at : at + MAX_LENGTH]
        if not re.match(rf"°|{LETTER}", rest):
            continue
        units = [rest[: end.end()] for end in _END_OF_WORD.finditer(rest)]
        unit = next(filter(meanings, reversed(units)), "")
        if unit and not (unit == "°" and _TRIGONOMETRY.search(text)):  # sin 30° is a number.
            at += len(unit)
            yield numeral.start(), at, Quantity(numeral[0].strip(), unit, meanings(unit))
