"""Drawing decimals from a named distribution.

Each value is the quantile of one call to `below`, correctly rounded. So it is the same on every
platform, and stored seeds depend on `STEPS` and on the rule for the places: keep both.
"""

import math
from fractions import Fraction
from functools import lru_cache

from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.convert import as_rational, tree_of
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import Fast, fast
from trainer.maths.evaluate.values import MAX_ITEMS, Value
from trainer.maths.library.draws import Below
from trainer.maths.library.statistics import Evaluate, family_row, parameters_of, quantile
from trainer.maths.rationals import Rational, leading_place, rounded, tidy, whole
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import Node, substituted

STEPS = 2**20
"""How many equally likely quantiles there are to draw from."""
MAX_PLACES = 12
_FLOAT_ERROR = 1e-10


def draw(
    below: Below, evaluate: Evaluate, of: Value, count: Value = None, places: Value = None
) -> Value:
    family = family_row(of)
    if count is not None and not 0 <= whole(count) <= MAX_ITEMS:
        raise UndefinedError(f"draw gives from 0 to {MAX_ITEMS:,} values")
    if places is not None and abs(whole(places)) > MAX_PLACES:
        raise UndefinedError(f"draw gives at most {MAX_PLACES} places")
    if places is None and not family.whole:
        places = _usual_places(evaluate, of)

    def one() -> Value:
        p = Fraction(2 * below(STEPS) + 1, 2 * STEPS)
        if family.whole:
            return quantile(evaluate, of, p)
        return _rounded_quantile(evaluate, of, p, places)

    return one() if count is None else tuple([one() for _ in range(count)])


@lru_cache(maxsize=256)
def _usual_places(evaluate: Evaluate, of: Value) -> int:
    """Enough to give three figures of the interquartile range."""
    low, high = (as_rational(quantile(evaluate, of, Fraction(k, 4))) for k in (1, 3))
    return max(0, 2 - leading_place(high - low))


def _rounded_quantile(evaluate: Evaluate, of: Value, p: Fraction, places: int) -> Rational:
    """Floats differ between platforms, so they decide only a value that is far from a tie."""
    units = _in_floats(of)({"x": float(p)}) * 10.0**places
    if math.isfinite(units) and abs(units % 1 - 0.5) > _FLOAT_ERROR * (abs(units) + 1):
        return tidy(round(units) / Fraction(10) ** places)
    return rounded(as_rational(quantile(evaluate, of, p)), places)


@lru_cache(maxsize=256)
def _in_floats(of: Value) -> Fast:
    parameters = {name: tree_of(value) for name, value in parameters_of(of).items() if name != "x"}
    formula = _parsed(family_row(of).quantile, (*parameters, "x"))
    return fast(lowered(substituted(formula, parameters)))


@lru_cache
def _parsed(source: str, names: tuple[str, ...]) -> Node:
    if not source:
        raise UndefinedError("draw cannot draw from this distribution")
    return parse(source, Dialect(names, deck=True))[0]
