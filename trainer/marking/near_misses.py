"""The common slips that are named without any list of mistakes."""

from collections.abc import Iterator

from trainer.marking.matching import Matcher
from trainer.marking.rounding import Fit
from trainer.maths.equivalence import agree, agree_up_to
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.rationals import EXACT, Rational, divide
from trainer.maths.tree import Node, apply, infinite_sign, names, number

FEEDBACK = {
    "hundredfold": "That is 100 times too large or too small. A percentage needs its % sign.",
    "complement": "That is 1 minus the answer: the probability of the opposite.",
    "sign": "The sign is wrong.",
    "reciprocal": "That is the answer upside down.",
    "factor": "That is off by a constant factor.",
    "constant": "That is off by an added constant.",
}


def near_miss(key: Node, response: Node, matcher: Matcher) -> str | None:
    """For a number or an expression that is wrong."""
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


def _of_number(key: Rational, response: Node, matcher: Matcher) -> str | None:
    given = matcher.real(response)
    if not key or not given:
        return "complement" if key + given == 1 else None
    for name, slip in _slips(key):
        close = abs(slip - given) * 4 <= abs(slip)
        if close and (slip == given or matcher.scalar(number(slip), response) >= Fit.ROUNDED):
            return name
    ratio = divide(given, key)
    whole = type(ratio) in EXACT and 1 in (abs(ratio.numerator), ratio.denominator)
    return (
        "factor"
        if whole and max(abs(ratio.numerator), ratio.denominator) in (2, 10, 1000)
        else None
    )


def _slips(key: Rational) -> Iterator[tuple[str, Rational]]:
    yield "sign", -key
    yield "hundredfold", key * 100
    yield "hundredfold", divide(key, 100)
    if 0 < key < 1:
        yield "complement", 1 - key
    yield "reciprocal", divide(1, key)


def _of_expression(key: Node, response: Node, matcher: Matcher) -> str | None:
    evaluator, symbols = matcher.evaluator, names(key)
    if names(response) != symbols:
        return None
    if matcher.scalar(apply("neg", key), response):
        return "sign"
    if agree(apply("inv", key), response, evaluator):
        return "reciprocal"
    if agree_up_to("multiple", key, response, symbols, evaluator):
        return "factor"
    return "constant" if agree_up_to("constant", key, response, symbols, evaluator) else None
