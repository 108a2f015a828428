"""What a formula evaluates to.

Rationals are `int` and `Fraction`, lists are tuples, and a matrix is a list of rows. Only an
irrational or symbolic expression is a SymPy object, so rational cards never import SymPy. A
`Decimal` is a number rounded for people to read, and no formula gives one.
"""

from typing import Any, TypeAlias

from msgspec import Struct

from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import UndefinedError

MAX_ITEMS = 10_000

Value: TypeAlias = Any
"""`int | Fraction | bool | str | tuple[Value, ...] | Compound`, or a SymPy expression."""


class Compound(Struct, frozen=True):
    """A relation, set, interval, tuple or distribution. `op` is as in a tree."""

    op: str
    items: tuple[Value, ...]


NO_VALUE = Compound("DNE", ())
"""The key of a question whose answer does not exist, as a limit may not."""


def is_no_value(value: Value) -> bool:
    """Whether it is `NO_VALUE`, or the tree of that."""
    return getattr(value, "op", "") == NO_VALUE.op


def is_scalar(value: Value) -> bool:
    return not isinstance(value, bool | str | tuple | Compound)


def items_of(value: Value) -> tuple[Value, ...]:
    """The items of a list, a set or a tuple."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, Compound) and value.op in ("{}", "()", "[]"):
        return value.items
    if isinstance(value, Compound) and value.op in FAMILIES:
        mend = f"For values from it, write draw({value.op}(…)) or draw({value.op}(…), n)"
        raise UndefinedError(f"a distribution stands where a list is needed. {mend}")
    raise UndefinedError("a list is needed, such as [1, 2, 3]")


def bounded(items: tuple[Value, ...]) -> tuple[Value, ...]:
    """The items, unless they hold too many others or are nested too deeply."""
    level, count = items, 0
    for _ in range(20):
        count += len(level)
        inner = [
            item if isinstance(item, tuple) else item.items
            for item in level
            if isinstance(item, tuple | Compound)
        ]
        if not inner and count <= MAX_ITEMS:
            return items
        if count + sum(map(len, inner)) > MAX_ITEMS:
            break
        level = tuple(item for each in inner for item in each)
    raise UndefinedError(f"a list may hold {MAX_ITEMS:,} values, nested 20 deep")
