"""One side of a chain, such as `2 kg * 3 m/s^2`, as a calculation in bare numbers.

People leave units out, and convert by hand. So a side may mean several things, and it is taken to
mean the one that comes nearest to the value at the end of its chain.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from trainer.marking.kinds.ranges import ends
from trainer.marking.reading.values import ValueReader
from trainer.marking.reading.wanted import Wanted
from trainer.marking.units.definitions import Unit
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import Quantity, lone_quantity, with_each_quantity
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.tree import SEQUENCES, Node, names, substituted

_POWERS = {"inv": Fraction(-1), "sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}
_MOST_TRIED = 16
"""Of the ways to read ambiguous units, and of the bare numbers that may convert a unit."""


class Goal(NamedTuple):
    """What the sides of one chain should come to."""

    unit: Unit
    size: float
    others: Sequence[Unit]
    """The units of that dimension that bare numbers may be in, with the likeliest first."""


class BareSide(NamedTuple):
    tree: Node | None
    """None if the side stays as it is, with its units dropped."""
    is_guessed: bool = False
    """Whether other units were mixed into it, so that it may mean something else again."""


class HasSymbolsError(Exception):
    """The side is a label or a formula, and no calculation."""


class SideReader:
    """It raises `UnreadableError`, and `UndecidedError` where the units cannot be right."""

    def __init__(self, key_unit: KeyUnit, wanted: Wanted) -> None:
        self.key_unit, self.wanted = key_unit, wanted

    def tree(self, text: str, symbols: tuple[str, ...] = ()) -> Node:
        is_list = self.wanted.kind != "number" and re.search("[,;±]| to | and ", text)
        wanted = replace(self.wanted, symbols=symbols) if is_list else Wanted("number", symbols)
        tree = ValueReader(wanted, ()).value(text)
        if wanted.kind == "range" and ends(tree):
            tree = Node("()", tuple(ends(tree)))
        if names(tree).difference(symbols):
            raise HasSymbolsError
        return tree

    def bare(self, text: str, goal: Goal) -> BareSide:
        lone = lone_quantity(text)
        if lone and (fitting := goal.unit.among(lone.meanings)):
            return self.converted(self.tree(lone.number), fitting[:1], goal)
        quantities: dict[str, Quantity] = {}

        def named(quantity: Quantity) -> str:
            name = f"u_{len(quantities)}"
            quantities[name] = quantity
            return f"({name})"

        plain = with_each_quantity(text, named)
        if re.fullmatch(r"(?:\(u_\d+\) ?)+", plain):  # `1 h 30 min` is a sum.
            plain = "+".join(quantities)
        tree = self.tree(plain, tuple(quantities))
        if quantities:
            return self.with_units_inside(tree, quantities, goal)
        side = self.converted(tree, goal.others, goal)
        # It may well be in litres where the chain ends in millilitres.
        powers_off = _powers_off(side.tree or tree, goal)
        is_in_another_unit = 0.5 < powers_off < 20 and abs(powers_off - round(powers_off)) < 0.01
        return side._replace(is_guessed=is_in_another_unit)

    def converted(self, tree: Node, sources: Sequence[Unit], goal: Goal) -> BareSide:
        options = [self.key_unit.converted(tree, source, goal.unit) for source in sources]
        return _nearest(options, tree, goal)

    def with_units_inside(
        self, tree: Node, quantities: Mapping[str, Quantity], goal: Goal
    ) -> BareSide:
        numbers = {name: self.tree(each.number) for name, each in quantities.items()}
        ways = islice(product(*(each.meanings for each in quantities.values())), _MOST_TRIED)
        readings = [dict(zip(quantities, way, strict=True)) for way in ways]
        fitting = [each for each in readings if _dimension(tree, each) == goal.unit.powers()]
        units, bare_numbers = (fitting or readings)[0], _bare_numbers(tree)
        if not fitting and not bare_numbers:  # Otherwise a unit may have been left out.
            raise UndecidedError("its units do not come to those of its result")
        dropped = substituted(tree, numbers)
        in_base = {name: units[name].in_base_units(numbers[name]) for name in units}
        scale = goal.unit._replace(zero=Fraction(0))
        converted = self.key_unit.converted(substituted(tree, in_base), Unit(), scale)
        if fitting and math.isclose(size_of(converted), size_of(dropped)):
            return BareSide(None)
        may_drop = not fitting or _converts_by_hand(bare_numbers, [*units.values()], goal.unit)
        options = [converted, dropped] if may_drop else [converted]
        return _nearest(options, dropped, goal)._replace(is_guessed=True)


def size_of(tree: Node) -> float:
    if tree.op in SEQUENCES:
        return sum(map(size_of, tree.args))
    return abs(as_float(approximate(tree)))


def _nearest(options: Sequence[Node], as_typed: Node, goal: Goal) -> BareSide:
    nearest = min(options, key=lambda option: _powers_off(option, goal))
    return BareSide(None if nearest == as_typed else nearest)


def _powers_off(tree: Node, goal: Goal) -> float:
    """By how many powers of ten it misses."""
    size = size_of(tree)
    if 0 < size < math.inf and 0 < goal.size < math.inf:
        return abs(math.log10(size) - math.log10(goal.size))
    return 0 if size == goal.size else math.inf


def _bare_numbers(tree: Node) -> list[float]:
    """Those with no unit, other than exponents."""
    if not names(tree) and tree.op != "inv":
        return [size_of(tree)]
    operands = tree.args[:1] if tree.op == "pow" else tree.args
    return [each for operand in operands for each in _bare_numbers(operand)]


def _converts_by_hand(bare_numbers: list[float], units: list[Unit], target: Unit) -> bool:
    """As the 1000 of `1.5 km * 1000` does. So may any sum of temperatures."""
    if any(unit.zero for unit in (target, *units)):
        return True
    sizes = [unit.size / base.size for unit in units for base in (target, unit.base())]
    factors = [1, *filter(None, bare_numbers[:_MOST_TRIED])]
    ratios = {top / bottom for top, bottom in product(factors, factors)}
    return any(math.isclose(as_float(size), r) for size in set(sizes) - {1} for r in ratios)


def _dimension(tree: Node, units: Mapping[str, Unit]) -> dict[str, Fraction] | None:
    """None if it has no one dimension, as a sum of a length and a time has not."""
    if tree.op == "name":
        return units[tree.value].powers()
    if not names(tree):
        return {}
    inner = [_dimension(arg, units) for arg in tree.args]
    first = inner[0]
    if first is None or None in inner:
        return None
    if tree.op == "mul":
        total: Counter[str] = Counter()
        for each in inner:
            total.update(each)
        return {base: Fraction(power) for base, power in total.items() if power}
    if tree.op in _POWERS or (tree.op == "pow" and not names(tree.args[1])):
        power = _POWERS.get(tree.op) or Fraction(approximate(tree.args[1]))
        return {base: each * power for base, each in first.items()}
    if tree.op in ("add", "neg", "abs", *SEQUENCES):
        return first if all(each == first for each in inner) else None
    return None if any(inner) else {}
