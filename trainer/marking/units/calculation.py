"""A calculation with units inside it, such as `2 kg * 3 m/s^2`, as one in bare numbers."""

from collections.abc import Mapping
from functools import reduce

from trainer.marking.reading.phrases import with_letter_signs
from trainer.marking.units.definitions import Unit
from trainer.marking.units.quantity import Quantity, with_each_quantity
from trainer.maths.errors import TooLargeError, UndecidedError, UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import Node, names


def bare_calculation(text: str, wanted: Unit) -> str | None:
    """None unless its units multiply out to just the wanted one.

    People leave units out of their working, and convert by hand as in `1.5 km * 1000 = 1500 m`.
    So units that do not fit are no proof of a slip.
    """
    units: dict[str, Unit] = {}

    def named(quantity: Quantity) -> str:
        if len(quantity.meanings) > 1:
            raise UndecidedError("the unit has two meanings")
        name = f"u_{len(units)}"
        units[name] = quantity.meanings[0]
        return f"({name})"

    try:
        plain = with_letter_signs(with_each_quantity(text, named), ())
        tree, _ = parse(plain, Dialect(tuple(units)))
        if names(tree) != set(units) or _unit_of(tree, units) != wanted:
            return None
    except (UnreadableError, UndecidedError, TooLargeError):
        return None
    return with_each_quantity(text, _number)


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
