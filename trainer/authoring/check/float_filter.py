"""Comparing values as floats, so that `check` need not mark those that plainly differ."""

import math
from functools import lru_cache

from trainer.deck.model.card import Part
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import fast
from trainer.maths.evaluate.points import scattered
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.evaluate.values import Compound, Value, is_scalar
from trainer.maths.rationals import EXACT


def sample_heights(value: Value, part: Part) -> tuple[float, ...] | None:
    """A number or expression at a few points of its domain, if it is finite at them all."""
    return _heights(value, tuple(part.symbols.items())) if is_scalar(value) else None


@lru_cache(maxsize=2048)
def _heights(value: Value, symbols: tuple[tuple[str, str], ...]) -> tuple[float, ...] | None:
    try:
        height = fast(lowered(tree_of(value)))
        heights = tuple(map(height, _points(symbols)))
    except (UndefinedError, UndecidedError, KeyError):  # the last for another part's symbol
        return None
    return heights if all(map(math.isfinite, heights)) else None


@lru_cache
def _points(symbols: tuple[tuple[str, str], ...]) -> list[dict[str, float]]:
    domains = parse_domains(dict(symbols))
    points = (scattered(index, list(domains), domains) for index in (0, 2, 4))
    return [{name: float(x) for name, x in point.items()} for point in points]


def plainly_differ(one: Value, other: Value, part: Part) -> bool:
    """True only where no rounding or marking key could make one pass for the other."""
    if part.tolerance or part.places is not None or part.up_to == "multiple":
        return False
    if part.up_to and part.variable and len(part.symbols) > 1:
        return False
    if type(one) in EXACT and type(other) in EXACT:
        top, bottom = one.numerator * other.denominator, other.numerator * one.denominator
        return not part.up_to and _far(top, bottom, part.digits)
    if isinstance(one, Compound) and isinstance(other, Compound):
        positional = one.op == other.op and (one.op == "()" or one.op[0].isupper())
        return positional and plainly_differ(one.items, other.items, part)
    if isinstance(one, tuple) and isinstance(other, tuple):
        pairs = zip(one, other, strict=False)
        return not part.up_to and any(plainly_differ(a, b, part) for a, b in pairs)
    ours, theirs = sample_heights(one, part), sample_heights(other, part)
    if not (ours and theirs):
        return False
    heights = list(zip(ours, theirs, strict=True))
    if part.up_to == "constant":
        noise = 1e-6 * max(1, *map(abs, ours + theirs))
        return any(abs(a - ours[0] - b + theirs[0]) > noise for a, b in heights)
    floor = 1e-9  # under which a height may be what is left of terms that cancel
    if part.up_to == "factor":
        floor = 0
        heights = [(a * theirs[0], b * ours[0]) for a, b in heights]
    rounds = len(set(ours)) == 1  # an expression is exact, so its heights differ by noise alone
    return any(_far(a, b, part.digits if rounds else 7) and abs(a - b) > floor for a, b in heights)


def _far(one: float, other: float, digits: int) -> bool:
    return bool(abs(one - other) * 10 ** (digits - 1) > max(abs(one), abs(other)))
