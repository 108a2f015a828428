"""A calculation with units inside it, such as `2 kg * 3 m/s^2`, as one in bare numbers."""

from collections.abc import Mapping
from functools import reduce

from trainer.marking.reading.spellings import with_letter_signs
from trainer.marking.units.definitions import Unit
from trainer.marking.units.quantity import Quantity, with_each_quantity
from trainer.maths.errors import TooLargeError, UndecidedError, UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import Node, names


def bare_calculation(text: str, wanted: Unit) -> str | None:
    """None unless its units multiply out to just the wanted one."""
    try:
        fits = _unit_of(*_parsed(text)) == wanted
    except (UnreadableError, UndecidedError, TooLargeError):
        return None
    return with_each_quantity(text, _number) if fits else None


def loose_readings(text: str, wanted: Unit) -> list[str]:
    """With its units dropped, and with them converted. None if it is no calculation in numbers.

    People leave units out of their working, and convert by hand as in `1.5 km * 1000 = 1500 m`.
    So units that do not fit are no proof of a slip.
    """
    try:
        _, units = _parsed(text)
    except (UnreadableError, UndecidedError, TooLargeError):
        return []
    if any(unit.zero or unit.pi_power for unit in (wanted, *units.values())):
        return []  # A factor does not convert a temperature, and an angle may be a function's.
    in_base_units = with_each_quantity(text, _in_base_units)
    if not with_each_quantity(text, lambda _: "").strip():  # `1 h 30 min` is a sum.
        in_base_units = with_each_quantity(text, lambda each: f"+{_in_base_units(each)}")
    return [with_each_quantity(text, _number), f"({in_base_units}) / ({wanted.size})"]


def _parsed(text: str) -> tuple[Node, dict[str, Unit]]:
    """With a name in place of each quantity, and the unit that each name has."""
    units: dict[str, Unit] = {}

    def named(quantity: Quantity) -> str:
        if len(quantity.meanings) > 1:
            raise UndecidedError("the unit has two meanings")
        name = f"u_{len(units)}"
        units[name] = quantity.meanings[0]
        return f"({name})"

    plain = with_letter_signs(with_each_quantity(text, named), ())
    tree, _ = parse(plain, Dialect(tuple(units)))
    if names(tree) != set(units):
        raise UndecidedError("it has symbols")
    return tree, units


def _in_base_units(quantity: Quantity) -> str:
    return f"(({quantity.number}) * {quantity.meanings[0].size})"


def _number(quantity: Quantity) -> str:
    return f"({quantity.number})" if "^" in quantity.number else f"{quantity.number} "


def _unit_of(tree: Node, units: Mapping[str, Unit]) -> Unit:
    if not names(tree):
        return Unit()
    inner = [_unit_of(arg, units) for arg in tree.args]
    match tree.op:
        case "name":
            return units[tree.value]
        case "mul":
            return reduce(Unit.times, inner)
        case "inv":
            return Unit().times(inner[0], -1)
        case "pow" if tree.args[1].value in (2, 3, 4):
            return Unit().times(inner[0], int(tree.args[1].value))
        case "add" | "neg" if len(set(inner)) == 1:
            return inner[0]
    raise UndecidedError("its unit cannot be told")
