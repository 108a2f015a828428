"""The functions that describe a list or a named distribution.

Each first takes `evaluate`, which works out one of the formulas in the table of distributions.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache

from trainer.maths.distributions import FAMILIES, Family
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.convert import as_rational
from trainer.maths.evaluate.values import Compound, Value, is_scalar, items_of
from trainer.maths.library import arithmetic
from trainer.maths.library.comparison import ascending
from trainer.maths.rationals import Rational

Evaluate = Callable[[str, Mapping[str, Value]], Value]


def distribution(evaluate: Evaluate, name: str, parameters: tuple[Value, ...]) -> Compound:
    family = FAMILIES[name]
    if family.any_number and isinstance(parameters[0], tuple):
        parameters = parameters[0]
    made = Compound(name, parameters)
    if len(parameters) < len(family.parameters) or not all(map(is_scalar, parameters)):
        raise UndefinedError(f"the parameters of {family.usage} are numbers")
    if evaluate(family.valid, parameters_of(made)) is False:
        raise UndefinedError(f"{family.usage} needs {family.valid}")
    return made


def mean(evaluate: Evaluate, of: Value) -> Value:
    if _is_distribution(of):
        return _property(evaluate, of, "mean")
    return arithmetic.divide(arithmetic.add(items_of(of)), len(items_of(of)))


def variance(evaluate: Evaluate, of: Value) -> Value:
    if _is_distribution(of):
        return _property(evaluate, of, "variance")
    return arithmetic.divide(_products_about_means(evaluate, of, of), len(items_of(of)))


def sd(evaluate: Evaluate, of: Value) -> Value:
    return evaluate("sqrt(v)", {"v": variance(evaluate, of)})


def sample_variance(evaluate: Evaluate, items: Value) -> Value:
    return sample_covariance(evaluate, items, items)


def sample_sd(evaluate: Evaluate, items: Value) -> Value:
    return evaluate("sqrt(v)", {"v": sample_variance(evaluate, items)})


def sample_covariance(evaluate: Evaluate, xs: Value, ys: Value) -> Value:
    if len(items_of(xs)) < 2:
        raise UndefinedError("a sample needs at least two values")
    return arithmetic.divide(_products_about_means(evaluate, xs, ys), len(items_of(xs)) - 1)


def correlation(evaluate: Evaluate, xs: Value, ys: Value) -> Value:
    pairs = {"xy": (xs, ys), "xx": (xs, xs), "yy": (ys, ys)}
    sums = {name: sample_covariance(evaluate, *pair) for name, pair in pairs.items()}
    return evaluate("xy/sqrt(xx*yy)", sums)


def _products_about_means(evaluate: Evaluate, xs: Value, ys: Value) -> Value:
    if len(items_of(xs)) != len(items_of(ys)):
        raise UndefinedError("the two lists need the same length")
    across = _deviations(evaluate, xs)
    up = across if ys is xs else _deviations(evaluate, ys)
    return arithmetic.add([arithmetic.multiply(pair) for pair in zip(across, up, strict=True)])


def _deviations(evaluate: Evaluate, items: Value) -> list[Value]:
    shift = arithmetic.negate(mean(evaluate, items))
    return [arithmetic.add((item, shift)) for item in items_of(items)]


def mode(evaluate: Evaluate, of: Value) -> Value:
    if _is_distribution(of):
        return _property(evaluate, of, "mode")
    top = Counter(items_of(of)).most_common(2)
    if not top or (len(top) == 2 and top[0][1] == top[1][1]):
        raise UndefinedError("the list has no single mode")
    return top[0][0]


def pdf(evaluate: Evaluate, of: Value, x: Value) -> Value:
    if _side_of_support(evaluate, of, x):
        return 0
    if family_row(of).whole and evaluate("x = floor(x)", {"x": x}) is False:
        return 0
    return _property(evaluate, of, "pdf", x)


def cdf(evaluate: Evaluate, of: Value, x: Value) -> Value:
    if side := _side_of_support(evaluate, of, x):
        return 0 if side < 0 else 1
    family = family_row(of)
    if not family.special_cdf:
        return _property(evaluate, of, "cdf", x)
    if family.cdf and _property(evaluate, of, "closed_when") is not False:
        try:
            return _property(evaluate, of, "cdf", x)
        except UndefinedError:  # Its numbers are too long, or its terms too many.
            pass
    return _property(evaluate, of, "special_cdf", x)


def quantile(evaluate: Evaluate, of: Value, p: Value) -> Value:
    if not is_scalar(p):
        raise UndefinedError("quantile takes the probability last. Write quantile(N(0, 1), 0.9)")
    if evaluate("0 <= p <= 1", {"p": p}) is False:
        raise UndefinedError("a quantile needs a probability, from 0 to 1")
    if not _is_distribution(of):
        return list_quantile(of, as_rational(p))
    if p in (0, 1):
        return _property(evaluate, of, "high" if p else "low")
    if family_row(of).whole:
        return _whole_quantile(evaluate, of, as_rational(p))
    return _property(evaluate, of, "quantile", p)


def list_quantile(items: Value, p: Rational) -> Value:
    """Between the two items nearest to the position p(n - 1), counted from 0."""
    ordered = ascending(items_of(items))
    if not ordered:
        raise UndefinedError("an empty list has no quantile")
    index, beyond = divmod(p * (len(ordered) - 1), 1)
    if not beyond:
        return ordered[index]
    gap = arithmetic.subtract(ordered[index + 1], ordered[index])
    return arithmetic.add((ordered[index], arithmetic.multiply((beyond, gap))))


def _whole_quantile(evaluate: Evaluate, of: Value, p: Rational) -> int:
    high = 1
    while _chance_up_to(evaluate, of, high) < p:
        high *= 2
    return bisect_left(range(high), p, key=lambda k: _chance_up_to(evaluate, of, k))


@lru_cache(maxsize=4096)
def _chance_up_to(evaluate: Evaluate, of: Value, k: int) -> Rational:
    """Kept, because each draw from a distribution searches the same values."""
    return as_rational(cdf(evaluate, of, k))


def _side_of_support(evaluate: Evaluate, of: Value, x: Value) -> int:
    """-1 below the support, 1 above it, and 0 within it or where that depends on a symbol."""
    family, values = family_row(of), parameters_of(of, x)
    if family.low and evaluate(f"x < {family.low}", values) is True:
        return -1
    if family.high and evaluate(f"x > {family.high}", values) is True:
        return 1
    return 0


def _is_distribution(value: Value) -> bool:
    return isinstance(value, Compound) and value.op in FAMILIES


def family_row(of: Value) -> Family:
    if not _is_distribution(of):
        raise UndefinedError("a distribution is needed, such as Beta(2, 3)")
    return FAMILIES[of.op]


def parameters_of(of: Compound, x: Value = 0) -> dict[str, Value]:
    names = (parameter.name for parameter in FAMILIES[of.op].parameters)
    return dict(zip(names, of.items, strict=False)) | {"x": x}


def _property(evaluate: Evaluate, of: Value, name: str, x: Value = 0) -> Value:
    source = getattr(family_row(of), name)
    if not source:
        what = f"{name} end" if name in ("low", "high") else name
        raise UndefinedError(f"{of.op} has no {what} here. Write out its formula")
    return evaluate(source, parameters_of(of, x))
