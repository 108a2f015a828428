"""The functions that describe a list or a named distribution."""

from collections import Counter

from trainer.maths import arithmetic
from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import UndefinedError
from trainer.maths.formula import by_definition
from trainer.maths.functions import FUNCTIONS
from trainer.maths.values import Compound, Value, is_scalar, items_of


def distribution(name: str, parameters: tuple[Value, ...]) -> Compound:
    if name == "Dirichlet" and isinstance(parameters[0], tuple):
        parameters = parameters[0]
    made = Compound(name, parameters)
    if len(parameters) < FUNCTIONS[name].fewest or not all(map(is_scalar, parameters)):
        raise UndefinedError(f"the parameters of {FAMILIES[name].usage} are numbers")
    if _property(made, "valid") is False:
        raise UndefinedError(f"{FAMILIES[name].usage} needs {FAMILIES[name].valid}")
    return made


def mean(of: Value) -> Value:
    if _is_distribution(of):
        return _property(of, "mean")
    return arithmetic.divide(arithmetic.add(items_of(of)), len(items_of(of)))


def variance(of: Value) -> Value:
    if _is_distribution(of):
        return _property(of, "variance")
    centre = mean(of)
    return mean(tuple(arithmetic.power(arithmetic.subtract(x, centre), 2) for x in items_of(of)))


def mode(of: Value) -> Value:
    if _is_distribution(of):
        return _property(of, "mode")
    top = Counter(items_of(of)).most_common(2)
    if not top or (len(top) == 2 and top[0][1] == top[1][1]):
        raise UndefinedError("the list has no single mode")
    return top[0][0]


def pdf(of: Value, x: Value) -> Value:
    return 0 if _property(of, "support", x) is False else _property(of, "pdf", x)


def cdf(of: Value, x: Value) -> Value:
    if _is_distribution(of) and of.op not in ("N", "Laplace", "Uniform"):
        if arithmetic.relate("<", x, 0, {}) is True:
            return 0
        if of.op == "Beta" and arithmetic.relate(">", x, 1, {}) is True:
            return 1
    return _property(of, "cdf", x)


def _is_distribution(value: Value) -> bool:
    return isinstance(value, Compound) and value.op in FAMILIES


def _property(of: Value, name: str, x: Value = 0) -> Value:
    if not _is_distribution(of):
        raise UndefinedError("a distribution is needed, such as Beta(2, 3)")
    source = getattr(FAMILIES[of.op], name)
    if not source:
        raise UndefinedError(f"{of.op} has no {name} here. Write out its formula")
    values = dict(zip(FUNCTIONS[of.op].parameters[:2], of.items, strict=False))
    return by_definition(source, values | {"x": x})
