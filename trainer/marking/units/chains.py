"""Working with units, as chains of bare numbers that are each in the unit of their own result."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from trainer.marking.reading.brackets import split_outside_brackets
from trainer.marking.reading.labels import as_label
from trainer.marking.reading.links import Side, split_chain
from trainer.marking.reading.phrases import unwrapped
from trainer.marking.reading.remarks import split_remark
from trainer.marking.reading.spellings import in_keys_notation
from trainer.marking.reading.wanted import Wanted
from trainer.marking.units.calculation import Converter, HasSymbolsError
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import lone_quantity, quantities_in, without_units
from trainer.maths.errors import UndecidedError, UndefinedError, UnreadableError

_NUMERAL = re.compile(r"(?<![\w^])\d")


class TypedLine(NamedTuple):
    text: str
    label: str
    sides: list[str]
    """Those after the label."""
    links: list[str]


class BareChain(NamedTuple):
    """Lines that can be checked together, in bare numbers."""

    lines: dict[int, str]
    """By their positions in the response."""
    fault: str = ""
    """Why a side could not be checked. The chain's result stands in its place."""


def typed_lines(texts: Sequence[str], wanted: Wanted) -> list[TypedLine]:
    """`m = 2 kg, a = 3 m/s^2` is two, since each has a unit of its own."""
    lines = []
    for position, text in enumerate(texts, 1):
        parts = split_outside_brackets(r"[,;] (?:and )?| and ", text)
        is_tuple = wanted.kind != "number" and position == len(texts)
        units = {each.unit for each in quantities_in(unwrapped(text).text)}
        is_several = len(units) > 1 and not is_tuple and all("=" in part for part in parts)
        lines += [_typed_line(part, wanted) for part in (parts if is_several else [text])]
    return lines


def _typed_line(typed: str, wanted: Wanted) -> TypedLine:
    opening, text, is_rounded = unwrapped(typed)
    text = split_remark(in_keys_notation(text, wanted), wanted)[1]
    is_tuple = wanted.kind != "number" and re.search(r", ?\w+ ?=", text)  # x = 3 m, y = 4 m
    sides = [Side("", text)] if is_tuple else split_chain(text, opening, is_rounded)
    has_label = len(sides) > 1 and not opening and as_label(sides[0].text, wanted)
    label = sides.pop(0).text if has_label else ""
    return TypedLine(typed, label, [side.text for side in sides], [side.link for side in sides])


def bare_chains(lines: Sequence[TypedLine], key_unit: KeyUnit, wanted: Wanted) -> list[BareChain]:
    """The answer's is the last. If the units can simply be dropped, all the lines are one chain."""
    found = (each for line in lines for side in line.sides for each in quantities_in(side))
    units = list(dict.fromkeys(each.meanings[0] for each in found))
    chains = []
    for group in _grouped(lines):
        *working, result = (side for line in group.values() for side in line.sides)
        converter = None
        if working and (quantity := lone_quantity(result)):
            with suppress(HasSymbolsError, UnreadableError, UndefinedError, UndecidedError):
                converter = Converter(quantity, [*units, key_unit.unit], key_unit, wanted)
        chains.append(_bare_chain(group, result, converter))
    dropped = _bare_chain(dict(enumerate(lines)), "", None)
    is_coherent = len(units) <= 1 or all(unit == unit.base() for unit in units)
    is_unchanged = all(not c.fault and c.lines.items() <= dropped.lines.items() for c in chains)
    if is_coherent and is_unchanged:
        return [dropped]
    return sorted(chains, key=lambda chain: max(chain.lines))


def _grouped(lines: Sequence[TypedLine]) -> list[dict[int, TypedLine]]:
    """Lines with one label belong together. One that opens with a link joins the line before."""
    groups: dict[str | int, dict[int, TypedLine]] = {}
    name: str | int = 0
    for at, line in enumerate(lines):
        if line.label or not line.links[0]:
            name = line.label or at
        groups.setdefault(name, {})[at] = line
    return list(groups.values())


def _bare_chain(lines: dict[int, TypedLine], result: str, converter: Converter | None) -> BareChain:
    texts, fault = {}, ""
    for at, line in lines.items():
        words = [line.label]
        for link, side in zip(line.links, line.sides, strict=True):
            bare = without_units(side)
            try:
                if converter and side != result and _NUMERAL.search(side):
                    bare = converter.bare(side)
            except (HasSymbolsError, UndefinedError):  # The check of the working deals with these.
                pass
            except (UnreadableError, UndecidedError) as error:
                is_sentence = len(lines) == 1 and not re.search("[=≈]", unwrapped(line.text).text)
                if isinstance(error, UndecidedError) or not is_sentence:
                    bare, fault = without_units(result), f"The working cannot be checked: {error}."
            words += [link, bare]
        texts[at] = " ".join(words).strip()
    return BareChain(texts, fault)
