"""Trees as fast functions of floats, for drawing curves and for passing over what plainly differs.

No verdict rests on a float.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce

from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import arbitrary_function, lowered
from trainer.maths.evaluate.numeric import Evaluator, Number, approximate
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.tree import HOLDS, Node, names

Floats = Mapping[str, float]
Fast = Callable[[Floats], float]

_FUNCTIONS: dict[str, Callable[..., float]] = {
    **HOLDS,
    "add": lambda *terms: sum(terms),
    "mul": lambda *factors: math.prod(factors),
    "neg": lambda x: -x,
    "inv": lambda x: 1 / x,
    "pow": math.pow,
    "power": math.pow,
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "floor": lambda x: x // 1,
    "min": lambda *xs: min(xs),
    "max": lambda *xs: max(xs),
    "re": lambda x: x,
    "im": lambda x: 0,
    "gcd": lambda *xs: math.inf,
    "lcm": lambda *xs: math.inf,
    "binomial": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
    "and": lambda *holds: all(holds),
    "or": lambda *holds: any(holds),
    "not": lambda holds: not holds,
}


def as_float(value: Number) -> float:
    """Infinite if it is too large."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf
    except TypeError:
        return math.nan


def fast(tree: Node) -> Fast:
    """For a lowered tree: NaN where it is undefined, and infinite where floats overflow."""
    function = _compiled(tree)

    def guarded(point: Floats) -> float:
        try:
            return function(point)
        except OverflowError:
            return math.inf
        except (ValueError, ZeroDivisionError):
            return math.nan

    return guarded


def _compiled(node: Node) -> Fast:
    op, name = node.op, node.value
    if op == "name":
        return lambda point: point[name]
    if op in ("number", "constant"):
        value = as_float(name) if op == "number" else math.pi if name == "pi" else math.nan
        return lambda point: value
    parts = [_compiled(arg) for arg in node.args]
    if op == "applied":
        stand_in = _compiled(arbitrary_function())
        return lambda point: reduce(
            lambda f, x: stand_in({"f": f, "x": x}), [part(point) for part in parts]
        )
    if op == "if":
        return lambda point: parts[1 if parts[0](point) else 2](point)
    if not parts:
        raise UndefinedError("a number is needed")
    function = _real_power(node.args[1]) if op == "pow" else _in_floats(op)
    first, last = parts[0], parts[-1]
    if len(parts) == 1:
        return lambda point: function(first(point))
    if len(parts) == 2:
        return lambda point: function(first(point), last(point))
    return lambda point: function(*[part(point) for part in parts])


def _in_floats(name: str) -> Callable[..., float]:
    """A function that Python lacks is NaN everywhere, which leaves it to the `Evaluator`."""
    if name in _FUNCTIONS:
        return _FUNCTIONS[name]
    if name in FUNCTIONS and FUNCTIONS[name].special:
        from trainer.maths import special

        return partial(special.in_floats, name)
    if name not in FUNCTIONS or not FUNCTIONS[name].sympy:
        raise UndefinedError("a number is needed")
    return getattr(math, name, lambda *_: math.nan)


def _real_power(exponent: Node) -> Callable[..., float]:
    try:
        top, bottom = approximate(exponent).as_integer_ratio()
    except (UndefinedError, UndecidedError):
        return math.pow
    if bottom == 1 or bottom % 2 == 0:
        return math.pow
    return lambda base, power: math.pow(abs(base), power) * (-1 if base < 0 and top % 2 else 1)


def curve(tree: Node, variable: str, xs: list[float]) -> list[float]:
    """NaN where there is no finite value."""
    if others := names(tree) - {variable}:
        raise UndefinedError(f"'{min(others)}' has no value, so there is no curve to draw")
    tree = lowered(tree)
    function = fast(tree)
    heights = [function({variable: x}) for x in xs]
    return [
        y if math.isfinite(y) else _beyond_floats(tree, variable, x)
        for x, y in zip(xs, heights, strict=True)
    ]


def _beyond_floats(tree: Node, variable: str, x: float) -> float:
    """Such as the density of Beta(900, 400), whose factors overflow although it does not."""
    try:
        y = as_float(Evaluator({}).value(tree, {variable: Fraction(x)}))
    except (UndefinedError, UndecidedError):
        return math.nan
    return y if math.isfinite(y) else math.nan
