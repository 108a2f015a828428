"""The functions on lists. One that shares a built-in's name ends in `_`."""

from functools import lru_cache
from itertools import pairwise

from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.convert import as_rational, tree_of
from trainer.maths.evaluate.values import MAX_ITEMS, Value, is_scalar, items_of
from trainer.maths.library import arithmetic
from trainer.maths.library.comparison import ascending, equal
from trainer.maths.rationals import EXACT, leading_place, ratio, tidy
from trainer.maths.syntax.tree import names


def range_(low: Value, high: Value, step: Value = 1) -> Value:
    if not all(type(value) in EXACT for value in (low, high, step)) or not step:
        raise UndefinedError("range needs numbers, and a step that is not 0")
    length = (high - low) // step + 1
    if length > MAX_ITEMS:
        raise UndefinedError(f"a list may hold {MAX_ITEMS:,} values")
    return tuple([tidy(low + step * index) for index in range(length)])


def len_(items: Value) -> int:
    return len(items_of(items))


def sort(items: Value) -> Value:
    return ascending(items_of(items))


def position(items: Value, value: Value) -> int:
    for index, item in enumerate(items_of(items), 1):
        if equal(item, value, {}):
            return index
    raise UndefinedError("the value is not in the list")


def count(items: Value, value: Value) -> int:
    return sum(equal(item, value, {}) for item in items_of(items))


def sum_(items: Value) -> Value:
    return arithmetic.add(items_of(items))


def prod(items: Value) -> Value:
    return arithmetic.multiply(items_of(items))


def dot(xs: Value, ys: Value) -> Value:
    if len_(xs) != len_(ys):
        raise UndefinedError("dot needs two lists of the same length")
    return arithmetic.add([*map(arithmetic.multiply, zip(items_of(xs), items_of(ys), strict=True))])


def median(items: Value) -> Value:
    ordered = sort(items)
    if not ordered:
        raise UndefinedError("an empty list has no median")
    middle = len(ordered) // 2
    return arithmetic.divide(arithmetic.add((ordered[middle], ordered[~middle])), 2)


def apart_by(margin: Value, *values: Value) -> bool:
    least, numbers = as_rational(margin), sorted(map(as_rational, _spread(values)))
    return all(high - low > least for low, high in pairwise(numbers))


def distinct(*values: Value) -> bool:
    looks: list[object] = []
    for value in _spread(values):
        if type(value) in EXACT:
            looks += _two_figures(value.as_integer_ratio())
        elif is_scalar(value) and not names(tree_of(value)):
            looks += _two_figures(as_rational(value).as_integer_ratio())
        else:
            looks.append(value)
    return len(set(looks)) == len(looks)


def _spread(values: tuple[Value, ...]) -> tuple[Value, ...]:
    return values[0] if len(values) == 1 and isinstance(values[0], tuple) else values


@lru_cache(16_384)
def _two_figures(fraction: tuple[int, int]) -> tuple[object, ...]:
    """Each way to round a fraction, as figures and a power of ten. A tie has two."""
    top, bottom = fraction
    if not top:
        return (0,)
    place = leading_place(ratio(top, bottom)) - 1
    top, bottom = (top, bottom * 10**place) if place >= 0 else (top * 10**-place, bottom)
    figures, rest = divmod(2 * top + bottom, 2 * bottom)
    ways = (figures,) if rest else (figures, figures - 1)
    return tuple([(way // 10, place + 1) if abs(way) == 100 else (way, place) for way in ways])


def is_prime(n: Value) -> bool:
    from flint import fmpz

    if type(n) is int and n > 10**100:
        raise TooLargeError
    return type(n) is int and n > 1 and bool(fmpz(n).is_prime())
