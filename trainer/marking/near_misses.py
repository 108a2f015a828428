"""The common slips that are named without any list of mistakes."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.rounding import Fit, decimal_of
from trainer.maths.domain import Domains
from trainer.maths.equivalence.expressions import agree, agree_up_to
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.points import scattered
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, apply, infinite_sign, names, number

FEEDBACK = {
    "hundredfold": "That is 100 times too large or too small. Check the point, and any % sign.",
    "complement": "That is 1 minus the answer: the probability of the opposite.",
    "sign": "The sign is wrong.",
    "reciprocal": "That is the answer upside down.",
    "factor": "That is off by a constant factor.",
    "constant": "That is off by an added constant.",
}
_SLIPS: list[tuple[str, Callable[[Any], Any]]] = [
    ("sign", lambda key: -key),
    ("hundredfold", lambda key: key * 100),
    ("hundredfold", lambda key: key / 100),
    ("complement", lambda key: 1 - key),
    ("reciprocal", lambda key: 1 / key),
]
_BUDGET = 20_000
_FACTORS = (2, 10, 1000)


def near_miss(key: Node, response: Node, matcher: Matcher) -> str | None:
    """For a number or an expression that is wrong. The search has a small budget of its own."""
    evaluator = matcher.evaluator
    left, proved = evaluator.left, evaluator.proved
    evaluator.left, evaluator.needs_proof = _BUDGET, False
    try:
        if infinite_sign(key) or infinite_sign(response):
            return "sign" if infinite_sign(key) == -infinite_sign(response) else None
        if names(key):
            return _of_expression(key, response, matcher)
        if matcher.evaluator.imaginary or names(response):
            return None
        return _of_number(matcher.real(key), response, matcher)
    except (UndefinedError, UndecidedError):
        return None
    finally:
        evaluator.left, evaluator.proved, evaluator.needs_proof = left, proved, True


def _of_number(key: Rational, response: Node, matcher: Matcher) -> str | None:
    given = matcher.real(response)
    ours, theirs = as_float(key), as_float(given)
    if not (ours and theirs and math.isfinite(ours * theirs)):
        return "complement" if {key, given} == {0, 1} else None
    typed = decimal_of(response)
    least = Fit.COARSE if typed and typed.figures >= 2 else Fit.ROUNDED
    for name, slip in _SLIPS:
        plausible = name != "complement" or 0 < ours < 1
        close = plausible and math.isclose(slip(ours), theirs, rel_tol=0.3)
        if close and matcher.scalar(number(slip(Fraction(key))), response) >= least:
            return name
    factor = round(min(max(theirs / ours, ours / theirs), 1e6))
    is_multiple = factor in _FACTORS and (given == key * factor or key == given * factor)
    return "factor" if is_multiple else None


def _of_expression(key: Node, response: Node, matcher: Matcher) -> str | None:
    evaluator, symbols = matcher.evaluator, names(key)
    if names(response) != symbols:
        return None
    # The key is a and b at two points where the response is c and d.
    (a, b), (c, d) = (_heights(tree, evaluator.domains) for tree in (key, response))
    is_loose = matcher.rules.up_to or matcher.rules.tolerance is not None
    if (is_loose or _may_be_equal(-a, c)) and matcher.scalar(apply("neg", key), response):
        return "sign"
    if _may_be_equal(a * c, 1) and agree(apply("inv", key), response, evaluator):
        return "reciprocal"
    if _may_be_equal(a * d, b * c) and agree_up_to("multiple", key, response, symbols, evaluator):
        return "factor"
    if _may_be_equal(a + d, b + c) and agree_up_to("constant", key, response, symbols, evaluator):
        return "constant"
    return None


def _heights(tree: Node, domains: Domains) -> list[float]:
    """At two points, in floats. They rule out most slips before any exact work."""
    height = fast(lowered(tree))
    points = (scattered(index, sorted(names(tree)), domains) for index in (0, 2))
    return [height({name: as_float(x) for name, x in point.items()}) for point in points]


def _may_be_equal(one: float, other: float) -> bool:
    return not math.isfinite(one - other) or math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
