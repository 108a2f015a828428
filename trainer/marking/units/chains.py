"""Working with units, as chains of bare numbers that are each in the unit of their own end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trainer.marking.reading.brackets import split_outside_brackets
from trainer.marking.reading.labels import as_label
from trainer.marking.reading.links import Side, link_of, split_chain
from trainer.marking.reading.phrases import bare
from trainer.marking.reading.remarks import split_remark
from trainer.marking.reading.wanted import Wanted
from trainer.marking.units.calculation import Goal, HasSymbolsError, SideReader, size_of
from trainer.marking.units.definitions import Unit
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import lone_quantity, quantities_in, without_units
from trainer.maths.errors import UndecidedError, UndefinedError, UnreadableError
from trainer.maths.syntax.printing import text_of

_NUMERAL = re.compile(r"(?<![\w^])\d")


class TypedLine(NamedTuple):
    text: str
    label: str
    sides: list[Side]
    """Those after the label."""


@dataclass
class BareChain:
    """Lines that carry on from one another, in bare numbers."""

    lines: list[str] = field(default_factory=list)
    is_converted: bool = False
    is_guessed: bool = False
    """Whether a side may mean something else, so that a false link may be no slip."""
    fault: str = ""
    """Why a side had to be left out, as a lower-case clause."""


def typed_lines(texts: Sequence[str], wanted: Wanted) -> list[TypedLine]:
    """`m = 2 kg, a = 3 m/s^2` is two, since each has a unit of its own."""
    lines = []
    for position, text in enumerate(texts, 1):
        parts = split_outside_brackets(r"[,;] (?:and )?| and ", text)
        is_tuple = wanted.kind != "number" and position == len(texts)
        units = {each.unit for each in quantities_in(bare(text)[1])}
        is_several = len(units) > 1 and not is_tuple and all("=" in part for part in parts)
        lines += [_typed_line(part, wanted) for part in (parts if is_several else [text])]
    return lines


def _typed_line(typed: str, wanted: Wanted) -> TypedLine:
    opening, text, is_rounded = bare(typed)
    text = split_remark(text, wanted)[1]
    if wanted.kind != "number" and re.search(r", ?\w+ ?=", text):  # x = 3 m, y = 4 m
        return TypedLine(typed, "", [Side("", text)])
    sides = split_chain(text)
    sides[0] = Side(link_of(opening), sides[0].text)
    if is_rounded and len(sides) > 1:
        sides[-1] = Side("≈", sides[-1].text)
    if len(sides) > 1 and not opening and as_label(sides[0].text, wanted):
        return TypedLine(typed, sides[0].text, sides[1:])
    return TypedLine(typed, "", sides)


def units_in(lines: Sequence[TypedLine]) -> list[Unit]:
    found = (each for line in lines for side in line.sides for each in quantities_in(side.text))
    return list(dict.fromkeys(each.meanings[0] for each in found))


def bare_chains(lines: Sequence[TypedLine], key_unit: KeyUnit, wanted: Wanted) -> list[BareChain]:
    """A line carries on from the one before if it opens with a link or has the same label."""
    groups: list[list[TypedLine]] = []
    for line in lines:
        if groups and (line.label == groups[-1][0].label if line.label else line.sides[0].link):
            groups[-1].append(line)
        else:
            groups.append([line])
    reader, in_play = SideReader(key_unit, wanted), [*units_in(lines), key_unit.unit]
    return [_bare_chain(group, reader, in_play) for group in groups]


def _bare_chain(lines: list[TypedLine], reader: SideReader, in_play: list[Unit]) -> BareChain:
    texts = [side.text for line in lines for side in line.sides]
    is_calculation = sum(bool(_NUMERAL.search(text)) for text in texts) > 1
    goal = _goal(texts[-1], reader, in_play) if is_calculation else None
    chain = BareChain()
    is_prose = len(lines) == 1 and not re.search("[=≈]", bare(lines[0].text)[1])
    for line in lines:
        written = line.label
        for side in line.sides:
            text = without_units(side.text)
            is_last = line is lines[-1] and side is line.sides[-1]
            if goal and not is_last and _NUMERAL.search(side.text):
                text = _bare_side(side.text, reader, goal, chain, is_prose)
            written += f" {side.link} {text}"
        chain.lines.append(written.strip())
    return chain


def _goal(last: str, reader: SideReader, in_play: list[Unit]) -> Goal | None:
    """None unless the chain ends in one quantity."""
    if not (end := lone_quantity(last)):
        return None
    unit = (reader.key_unit.unit.among(end.meanings) or end.meanings)[0]
    try:
        size = size_of(reader.tree(end.number))
    except (HasSymbolsError, UnreadableError, UndefinedError, UndecidedError):
        return None
    return Goal(unit, size, [unit, *unit.among(in_play), unit.base()])


def _bare_side(text: str, reader: SideReader, goal: Goal, chain: BareChain, is_prose: bool) -> str:
    """It notes on the chain what this took. A sentence need not be readable as a calculation."""
    try:
        side = reader.bare(text, goal)
    except (HasSymbolsError, UndefinedError):  # The check of the working deals with these.
        return without_units(text)
    except (UnreadableError, UndecidedError) as error:
        if is_prose and isinstance(error, UnreadableError):
            return without_units(text)
        chain.fault = chain.fault or str(error)
        return "?"
    chain.is_guessed |= side.is_guessed
    chain.is_converted |= side.tree is not None
    return text_of(side.tree) if side.tree else without_units(text)
