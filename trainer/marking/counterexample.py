"""Telling a learner where a wrong expression differs from the right one."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count, islice

from trainer.maths.domain import REAL, Domains
from trainer.maths.equivalence.expressions import decide
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator, Number
from trainer.maths.evaluate.points import Point
from trainer.maths.rationals import EXACT, bits, tidy
from trainer.maths.syntax.normalise import GREEK_LETTERS
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import Node, names, walk

_PLAIN_VALUES = [
    tidy(Fraction(x)) for x in (2, 3, 1, 4, 5, -1, -2, -3, 0.5, 0.25, 0.75, -0.5, 10, 0)
]


def counterexample(key: Node, response: Node, evaluator: Evaluator) -> str:
    """Such as "At θ = 1/2 yours gives 3, and it should give 10." Empty if no point shows it."""
    symbols = sorted(names(key, response))
    if not symbols or any(node.op == "applied" for tree in (key, response) for node in walk(tree)):
        return ""
    for point in _points(key, response, symbols, evaluator):
        try:
            values = [evaluator.value(lowered(tree), point) for tree in (response, key)]
        except (UndefinedError, UndecidedError):
            continue
        for figures in (4, 8, 12):
            given, wanted = (shown(value, figures) for value in values)
            if given != wanted and "nan" not in given + wanted and "inf" not in given + wanted:
                return f"At {point_text(point)} yours gives {given}, and it should give {wanted}."
    return ""


def _points(key: Node, response: Node, symbols: list[str], evaluator: Evaluator) -> Iterator[Point]:
    """Those that are easy to check by hand come first."""
    yield from islice(plain_points(symbols, evaluator.domains), len(_PLAIN_VALUES))
    with suppress(UndecidedError):
        if point := decide(key, response, evaluator).point:
            yield point


def plain_points(symbols: list[str], domains: Domains) -> Iterator[Point]:
    """Endless points of small, round values. There are none if a domain holds no such value."""
    choices = [list(filter(domains.get(name, REAL).holds, _PLAIN_VALUES)) for name in symbols]
    for turn in count() if all(choices) else ():
        yield {
            name: values[(turn + place) % len(values)]
            for place, (name, values) in enumerate(zip(symbols, choices, strict=True))
        }


def point_text(point: Point) -> str:
    """Such as "x = 2, θ = 1/2"."""
    return ", ".join(
        f"{GREEK_LETTERS.get(name, name)} = {text_of(value) if isinstance(value, Node) else value}"
        for name, value in point.items()
    )


def shown(value: Number, figures: int = 4) -> str:
    """A short fraction as it is, and anything else as a decimal."""
    if type(value) in EXACT and bits(value) <= (40 if value.denominator == 1 else 14):
        return str(value)
    if value.imag:
        return f"{complex(value):.{figures}g}".replace("j", "i")
    return f"{as_float(value):.{figures}g}"
