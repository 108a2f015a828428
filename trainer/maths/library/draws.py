"""The functions that draw. Stored seeds depend on the order of the calls to `below`: keep it."""

from collections.abc import Callable

from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.values import MAX_ITEMS, Compound, Value, items_of
from trainer.maths.rationals import EXACT, tidy, whole

Below = Callable[[int], int]
"""Gives a whole number from 0 up to, but not including, its argument."""


def randint(below: Below, low: Value, high: Value) -> int:
    if whole(low) > whole(high):
        raise UndefinedError(f"randint({low}, {high}) has nothing to draw. Put the lower end first")
    return whole(low) + below(high - low + 1)


def randints(below: Below, count: Value, low: Value, high: Value) -> Value:
    if not 0 <= whole(count) <= MAX_ITEMS:
        raise UndefinedError(f"randints draws from 0 to {MAX_ITEMS:,} numbers")
    return tuple([randint(below, low, high) for _ in range(count)])


def randstep(below: Below, low: Value, high: Value, step: Value) -> Value:
    if not all(type(value) in EXACT for value in (low, high, step)) or step <= 0 or low > high:
        raise UndefinedError("randstep needs a low end, a high end and a positive step")
    return tidy(low + step * below((high - low) // step + 1))


def choice(below: Below, *options: Value) -> Value:
    if len(options) == 1 and isinstance(options[0], tuple | Compound):
        options = items_of(options[0])
    if not options:
        raise UndefinedError("choice has nothing to draw from")
    return options[below(len(options))]


def sample(below: Below, items: Value, count: Value) -> Value:
    left = list(items_of(items))
    if not 0 <= whole(count) <= len(left):
        raise UndefinedError(f"sample cannot draw {count} from a list of {len(left)}")
    return tuple([left.pop(below(len(left))) for _ in range(count)])


def shuffle(below: Below, items: Value) -> Value:
    return sample(below, items, len(items_of(items)))
