"""One side of a chain, such as `2 kg * 3 m/s^2`, as a calculation in bare numbers.

People leave units out, and convert by hand. So a side may mean several things, and it is taken to
mean the one that comes nearest to the result of its chain.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice, product

from msgspec.structs import replace

from trainer.marking.kinds.ranges import ends
from trainer.marking.reading.values import ValueReader
from trainer.marking.reading.wanted import Wanted
from trainer.marking.units.definitions import Unit
from trainer.marking.units.key_unit import KeyUnit
from trainer.marking.units.quantity import (
    Quantity,
    lone_quantity,
    quantities_in,
    with_each_quantity,
    without_units,
)
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import SEQUENCES, Node, names, substituted

_POWERS = {"inv": Fraction(-1), "sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}
_MOST_TRIED = 16
"""Of the ways to read ambiguous units, and of the bare numbers that may convert a unit."""
_NEAR = math.log10(1.05)
"""A meaning that comes within 5% of the result is taken to be the one that was meant."""
_DOES_NOT_GIVE = "the calculation does not seem to give its result"


class HasSymbolsError(Exception):
    """The side is a label or a formula, and no calculation."""


def calculation_in(text: str, wanted: Wanted, symbols: tuple[str, ...] = ()) -> Node:
    is_list = wanted.kind != "number" and re.search("[,;±]| to | and ", text)
    read_as = replace(wanted, symbols=symbols) if is_list else Wanted("number", symbols)
    tree = ValueReader(read_as).value(text)
    if read_as.kind == "range" and ends(tree):
        tree = Node("()", tuple(ends(tree)))
    if names(tree).difference(symbols):
        raise HasSymbolsError
    return tree


class Converter:
    """Puts the sides of one chain into the unit of its result."""

    def __init__(
        self, result: Quantity, in_play: Sequence[Unit], key_unit: KeyUnit, wanted: Wanted
    ) -> None:
        self.key_unit, self.wanted = key_unit, wanted
        self.unit = (key_unit.unit.among(result.meanings) or result.meanings)[0]
        self.size = _size(calculation_in(result.number, wanted))
        self.unstated = [self.unit, *self.unit.among(in_play), self.unit.base()]
        """The units that a side with none may be in, with the likeliest first."""

    def bare(self, side: str) -> str:
        """Raises `UndecidedError` where the units leave in doubt whether the side is right."""
        lone = lone_quantity(side)
        if lone and (fitting := self.unit.among(lone.meanings)):
            typed = calculation_in(lone.number, self.wanted)
            meant = self.key_unit.converted(typed, fitting[0], self.unit)
        elif quantities_in(side):
            typed, options = self.with_units_inside(side)
            meant = min(options, key=self.powers_off)
            if options != [typed] and self.powers_off(meant) > _NEAR:
                raise UndecidedError(_DOES_NOT_GIVE)
        else:
            typed = calculation_in(side, self.wanted)
            options = [self.key_unit.converted(typed, each, self.unit) for each in self.unstated]
            meant = min(options, key=self.powers_off)
            off = self.powers_off(meant)
            if 0.5 < off < 20 and abs(off - round(off)) < 0.01:  # It may be in yet another prefix.
                raise UndecidedError(_DOES_NOT_GIVE)
        return without_units(side) if meant == typed else text_of(meant)

    def with_units_inside(self, side: str) -> tuple[Node, list[Node]]:
        """The calculation with its units dropped, and what it may mean in the result's unit."""
        tree, quantities = _with_symbols_for_quantities(side, self.wanted)
        ways = islice(product(*(each.meanings for each in quantities.values())), _MOST_TRIED)
        readings = [dict(zip(quantities, way, strict=True)) for way in ways]
        fitting = [way for way in readings if _dimension(tree, way) == self.unit.powers()]
        # `2 kg * 9.8` has left a unit out, but the unit of `2 * 3 kg` is that of the whole side.
        if not fitting and (lone_quantity(side) or not _bare_numbers(tree)):
            raise UndecidedError("its units do not come to those of its result")
        units = (fitting or readings)[0]
        numbers = {name: calculation_in(quantities[name].number, self.wanted) for name in units}
        dropped = substituted(tree, numbers)
        in_base = {name: units[name].in_base_units(numbers[name]) for name in units}
        scale = self.unit._replace(zero=Fraction(0))
        converted = self.key_unit.converted(substituted(tree, in_base), Unit(), scale)
        if fitting and math.isclose(_size(converted), _size(dropped)):
            return dropped, [dropped]
        may_drop = not fitting or _converts_by_hand(tree, [*units.values()], self.unit)
        return dropped, [converted, dropped] if may_drop else [converted]

    def powers_off(self, tree: Node) -> float:
        """By how many powers of ten it misses the result."""
        size = _size(tree)
        if 0 < size < math.inf and 0 < self.size < math.inf:
            return abs(math.log10(size) - math.log10(self.size))
        return 0 if size == self.size else math.inf


def _with_symbols_for_quantities(side: str, wanted: Wanted) -> tuple[Node, dict[str, Quantity]]:
    """`2 kg * 3 m` as the tree of `u_0 * u_1`, and the quantity that each symbol stands for."""
    quantities: dict[str, Quantity] = {}

    def named(quantity: Quantity) -> str:
        name = f"u_{len(quantities)}"
        quantities[name] = quantity
        return f"({name})"

    text = with_each_quantity(side, named)
    if re.fullmatch(r"(?:\(u_\d+\) ?)+", text):  # `1 h 30 min` is a sum.
        text = "+".join(quantities)
    return calculation_in(text, wanted, tuple(quantities)), quantities


def _size(tree: Node) -> float:
    if tree.op in SEQUENCES:
        return sum(map(_size, tree.args))
    return abs(as_float(approximate(tree)))


def _converts_by_hand(tree: Node, units: list[Unit], target: Unit) -> bool:
    """As the 1000 of `1.5 km * 1000` does. So may any sum of temperatures."""
    if any(unit.zero for unit in (target, *units)):
        return True
    sizes = [unit.size / base.size for unit in units for base in (target, unit.base())]
    factors = [1, *filter(None, _bare_numbers(tree)[:_MOST_TRIED])]
    ratios = {top / bottom for top, bottom in product(factors, factors)}
    return any(math.isclose(as_float(size), r) for size in set(sizes) - {1} for r in ratios)


def _bare_numbers(tree: Node) -> list[float]:
    """Those with no unit, other than exponents."""
    if not names(tree) and tree.op != "inv":
        return [_size(tree)]
    operands = tree.args[:1] if tree.op == "pow" else tree.args
    return [each for operand in operands for each in _bare_numbers(operand)]


def _dimension(tree: Node, units: Mapping[str, Unit]) -> dict[str, Fraction] | None:
    """None if it has no one dimension. A bare term of a sum has that of the other terms."""
    if tree.op == "name":
        return units[tree.value].powers()
    inner = [_dimension(arg, units) for arg in tree.args if names(arg)]
    if None in inner:
        return None
    first = next(filter(None, inner), {})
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
    return None if first else {}
