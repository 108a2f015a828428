"""The points at which expressions are tried: scattered over several scales, and always the same."""

import math
import random
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, number

Point = Mapping[str, Rational | Node]
"""A value for each symbol. An irrational one is a constant tree."""

_SCALES = (1, 3, 1, 12, Fraction(1, 8), 3, 1, 100, 1, Fraction(1, 200), 6, 10**4, 2, 30, 1, 10**7)
_PRIMES = (1009, 2003, 1511, 3001, 1249, 2503, 1753)


def tree_at(point: Point, name: str) -> Node:
    value = point[name]
    return value if isinstance(value, Node) else number(value)


def scattered(index: int, symbols: list[str], domains: Domains) -> dict[str, Rational]:
    return {
        name: _coordinate(index, place, domains.get(name, REAL))
        for place, name in enumerate(symbols)
    }


@lru_cache(maxsize=8192)
def _coordinate(index: int, place: int, domain: Domain) -> Rational:
    draw = random.Random(1000 * index + place).random  # the one method that every Python keeps
    is_early = index < 2 * len(_SCALES)  # Early points have all their coordinates on one scale.
    scale = _SCALES[index % len(_SCALES) if is_early else int(draw() * len(_SCALES))]
    prime = _PRIMES[(index + place) % len(_PRIMES)]
    share = Fraction(prime // 10 + int(draw() * prime * 0.89), prime)
    negative = _is_negative(index, draw)
    low, high = domain.low, domain.high
    if low is not None and high is not None:
        share = share / scale if scale > 10 else share
        return high - (high - low) * share if negative else low + (high - low) * share
    distance: Rational = share * scale
    if domain.whole:
        distance = math.floor(share * (9 * scale + 2)) + (low is not None and not domain.holds(low))
    if low is not None:
        return low + distance
    if high is not None:
        return high - distance
    return -distance if negative else distance


def _is_negative(index: int, draw: Callable[[], float]) -> bool:
    """The first point is all positive and the second all negative. Later ones mix their signs."""
    if index % 2 == 1 and (index == 1 or draw() < 0.6):
        return True
    return index > 3 and draw() < 0.25
