"""Bounds on a lowered tree while each symbol ranges between two floats.

Every step rounds outwards, so bounds that leave out zero prove that the tree is defined and is not
zero. That settles most wrong answers in microseconds, and shows where a search need not look.
"""

import math
from collections.abc import Callable, Mapping
from functools import reduce

from trainer.maths.syntax.tree import Node

Bounds = tuple[float, float]
Box = Mapping[str, Bounds]

_SLACK, _TINY = 1e-14, 1e-300
_RISING = {name: getattr(math, name) for name in ("exp", "log", "atan", "asin", "asinh", "erf")}
_RISING |= {"acosh": math.acosh, "atanh": math.atanh, "floor": math.floor}
_RISING |= {"sign": lambda x: (x > 0) - (x < 0)}


def bounds(tree: Node, box: Box) -> Bounds | None:
    """None if it may be undefined somewhere in the box, or floats cannot tell."""
    try:
        return _bounds(tree, box)
    except (ArithmeticError, ValueError, TypeError):
        return None


def not_zero(tree: Node, box: Box) -> bool:
    """Whether it is certainly defined and of one sign."""
    found = bounds(tree, box)
    return found is not None and (found[0] > 0 or found[1] < 0)


def around(value: float) -> Bounds:
    return _outward(value, value)


def _outward(low: float, high: float) -> Bounds:
    if not high - low < math.inf:
        raise OverflowError
    return low - _SLACK * abs(low) - _TINY, high + _SLACK * abs(high) + _TINY


def _bounds(node: Node, box: Box) -> Bounds:
    op = node.op
    if op == "name":
        return box[node.value]
    if not node.args:
        return around(math.pi if node.value == "pi" else node.value + 0.0)
    if op == "pow" and type(exponent := _signed(node.args[1])) is int:
        return _outward(*_whole_power(_bounds(node.args[0], box), exponent))
    parts = [_bounds(arg, box) for arg in node.args]
    low, high = parts[0]
    if op == "neg":
        return -high, -low
    if op in _PAIRWISE:
        return reduce(_PAIRWISE[op], parts)
    if op in _RISING:
        return _outward(_RISING[op](low), _RISING[op](high))
    if op == "inv":
        return _outward(*_whole_power(parts[0], -1))
    if op in ("sin", "cos"):
        return _wave(getattr(math, op), low, high, math.pi / 2 if op == "sin" else 0)
    if op == "acos":
        return _outward(math.acos(high), math.acos(low))
    if op == "abs":
        return max(low, -high, 0), max(-low, high)
    raise ValueError


def _signed(exponent: Node) -> object:
    inner = exponent.args[0].value if exponent.op == "neg" else None
    return -inner if type(inner) is int else exponent.value


def _whole_power(base: Bounds, exponent: int) -> Bounds:
    low, high = base
    if abs(exponent) > 2**50 or (low <= 0 <= high and exponent <= 0):
        raise ValueError
    ends = low**exponent, high**exponent
    return 0 if low < 0 < high and exponent % 2 == 0 else min(ends), max(ends)


def _product(a: Bounds, b: Bounds) -> Bounds:
    corners = a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]
    return _outward(min(corners), max(corners))


def _power(base: Bounds, exponent: Bounds) -> Bounds:
    low, high = _product(_outward(math.log(base[0]), math.log(base[1])), exponent)
    return _outward(math.exp(low), math.exp(high))


def _wave(f: Callable[[float], float], low: float, high: float, crest: float) -> Bounds:
    first, last = _outward((low - crest) / math.pi - _SLACK, (high - crest) / math.pi + _SLACK)
    turns = range(math.ceil(first), math.floor(last) + 1)[:2]
    heights = [f(low), f(high), *(-1 if turn % 2 else 1 for turn in turns)]
    return min(heights) - _SLACK, max(heights) + _SLACK


_PAIRWISE: dict[str, Callable[[Bounds, Bounds], Bounds]] = {
    "add": lambda a, b: _outward(a[0] + b[0], a[1] + b[1]),
    "mul": _product,
    "pow": _power,
    "power": _power,
    "min": lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
    "max": lambda a, b: (max(a[0], b[0]), max(a[1], b[1])),
}
