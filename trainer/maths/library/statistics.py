"""The functions that describe a list or a named distribution.

Each first takes `evaluate`, which works out one of the formulas in the table of distributions.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from trainer.maths.distributions import FAMILIES, Family
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.values import Compound, Value, is_scalar, items_of
from trainer.maths.library import arithmetic

Evaluate = Callable[[str, Mapping[str, Value]], Value]


def distribution(evaluate: Evaluate, name: str, parameters: tuple[Value, ...]) -> Compound:
    family = FAMILIES[name]
    if family.any_number and isinstance(parameters[0], tuple):
        parameters = parameters[0]
    made = Compound(name, parameters)
    if len(parameters) < len(family.parameters) or not all(map(is_scalar, parameters)):
        raise UndefinedError(f"the parameters of {family.usage} are numbers")
    if evaluate(family.valid, _values(made)) is False:
        raise UndefinedError(f"{family.usage} needs {family.valid}")
    return made


def mean(evaluate: Evaluate, of: Value) -> Value:
    if _is_distribution(of):
        return _property(evaluate, of, "mean")
    return arithmetic.divide(arithmetic.add(items_of(of)), len(items_of(of)))


def variance(evaluate: Evaluate, of: Value) -> Value:
    if _is_distribution(of):
        return _property(evaluate, of, "variance")
    centre = mean(evaluate, of)
    squares = (arithmetic.power(arithmetic.subtract(x, centre), 2) for x in items_of(of))
    return mean(evaluate, tuple(squares))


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
    if _family(of).whole and evaluate("x = floor(x)", {"x": x}) is False:
        return 0
    return _property(evaluate, of, "pdf", x)


def cdf(evaluate: Evaluate, of: Value, x: Value) -> Value:
    if side := _side_of_support(evaluate, of, x):
        return 0 if side < 0 else 1
    return _property(evaluate, of, "cdf", x)


def _side_of_support(evaluate: Evaluate, of: Value, x: Value) -> int:
    """-1 below the support, 1 above it, and 0 within it or where that depends on a symbol."""
    family, values = _family(of), _values(of, x)
    if family.low and evaluate(f"x < {family.low}", values) is True:
        return -1
    if family.high and evaluate(f"x > {family.high}", values) is True:
        return 1
    return 0


def _is_distribution(value: Value) -> bool:
    return isinstance(value, Compound) and value.op in FAMILIES


def _family(of: Value) -> Family:
    if not _is_distribution(of):
        raise UndefinedError("a distribution is needed, such as Beta(2, 3)")
    return FAMILIES[of.op]


def _values(of: Compound, x: Value = 0) -> dict[str, Value]:
    names = (parameter.name for parameter in FAMILIES[of.op].parameters)
    return dict(zip(names, of.items, strict=False)) | {"x": x}


def _property(evaluate: Evaluate, of: Value, name: str, x: Value = 0) -> Value:
    source = getattr(_family(of), name)
    if not source:
        raise UndefinedError(f"{of.op} has no {name} here. Write out its formula")
    return evaluate(source, _values(of, x))
