"""Operations on a formula's values: rational where they can be, otherwise through SymPy."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from importlib import import_module
from typing import Any

from trainer.maths import rationals
from trainer.maths.domain import Domains
from trainer.maths.errors import UndefinedError
from trainer.maths.rationals import EXACT
from trainer.maths.tree import STATEMENTS, infinite_sign, minus, names
from trainer.maths.values import Compound, Value, is_scalar, tree_of

_LONG = 2**2000
"""Sums and products are left unreduced until they pass this."""
HOLDS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@lru_cache
def code(path: str) -> Callable[..., Value]:
    """The function at `module.name`, imported only now because the module may need SymPy."""
    module, name = path.split(".")
    found = vars(import_module(f"trainer.maths.{module}"))
    return found.get(name + "_") or found[name]  # type: ignore[no-any-return]


def add(terms: Sequence[Value]) -> Value:
    top, bottom = 0, 1
    for term in terms:
        if type(term) is int:
            top += term * bottom
        elif type(term) is Fraction:
            above, below = term.as_integer_ratio()
            top, bottom = top * below + above * bottom, bottom * below
            if bottom > _LONG:
                top, bottom = rationals.ratio(top, bottom).as_integer_ratio()
        else:
            return _general("add", terms)
    return rationals.ratio(top, bottom)


def multiply(factors: Sequence[Value], divisors: Sequence[Value] = ()) -> Value:
    top = bottom = 1
    for side in (divisors, factors):
        top, bottom = bottom, top
        for factor in side:
            if type(factor) is int:
                top *= factor
            elif type(factor) is Fraction:
                above, below = factor.as_integer_ratio()
                top, bottom = top * above, bottom * below
            else:
                return _general("multiply", [*factors, *(power(each, -1) for each in divisors)])
            if bottom > _LONG or abs(top) > _LONG:
                top, bottom = rationals.ratio(top, bottom).as_integer_ratio()
    return rationals.ratio(top, bottom)


def negate(value: Value) -> Value:
    return -value if type(value) in EXACT else multiply((-1, value))


def subtract(left: Value, right: Value) -> Value:
    return add((left, negate(right)))


def divide(top: Value, bottom: Value) -> Value:
    return multiply((top,), (bottom,))


def power(base: Value, exponent: Value) -> Value:
    if type(base) in EXACT and type(exponent) in EXACT:
        result = rationals.power(base, exponent)
        if result is not None:
            return result
    return _general("power", [base, exponent])


def _general(name: str, operands: Sequence[Value]) -> Value:
    has_list = any(isinstance(operand, tuple) for operand in operands)
    return code(f"{'matrices' if has_list else 'symbolic'}.{name}")(operands)


def relate(op: str, left: Value, right: Value, domains: Domains) -> Value:
    """True or False; or, where that depends on a symbol, the relation itself."""
    if type(left) in EXACT and type(right) in EXACT:
        return HOLDS[op](left, right)
    if not (is_scalar(left) and is_scalar(right)):
        if op not in ("=", "!="):
            raise UndefinedError(f"only numbers can be compared with {op}")
        return equal(left, right, domains) == (op == "=")
    if not names(tree_of(left), tree_of(right)) and op not in ("=", "!="):
        return HOLDS[op](order(left, right), 0)
    if op in ("=", "!="):
        same = equal(left, right, domains)
        if same or not names(tree_of(left), tree_of(right)):
            return same == (op == "=")
    return Compound(op, (left, right))


def equal(left: Value, right: Value, domains: Domains) -> bool:
    if isinstance(left, Compound) and isinstance(right, Compound):
        return left.op == right.op and equal(left.items, right.items, domains)
    if isinstance(left, tuple) and isinstance(right, tuple):
        pairs = zip(left, right, strict=False)
        return len(left) == len(right) and all(equal(a, b, domains) for a, b in pairs)
    if left == right:
        return True
    if not (is_scalar(left) and is_scalar(right)) or {type(left), type(right)} <= {int, Fraction}:
        return False
    from trainer.maths.equivalence import same_value

    return same_value(tree_of(left), tree_of(right), domains)


def order(left: Value, right: Value) -> int:
    """-1, 0 or 1, for two real numbers or two texts."""
    if (type(left) in EXACT and type(right) in EXACT) or type(left) is str is type(right):
        return int(left > right) - int(left < right)
    one, other = tree_of(left), tree_of(right)
    if infinite_sign(one) or infinite_sign(other):
        return order(infinite_sign(one), infinite_sign(other))
    return order(as_rational(minus(one, other)), 0)


def in_order(items: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(sorted(items, key=cmp_to_key(order)))


def set_of(items: Iterable[Value]) -> Compound:
    """Without repeats, and in rising order if the items have one."""
    different = tuple(dict.fromkeys(items))
    try:
        return Compound("{}", in_order(different))
    except UndefinedError:
        return Compound("{}", different)


def as_rational(value: Value) -> rationals.Rational:
    """A real number, to many places if it is irrational."""
    if type(value) in EXACT:
        return value  # type: ignore[no-any-return]
    from trainer.maths.numeric import approximate

    if not is_scalar(value) or names(tree_of(value)):
        raise UndefinedError("a number is needed")
    return approximate(tree_of(value))


def truth(value: Value) -> Value:
    if type(value) is bool or (isinstance(value, Compound) and value.op in STATEMENTS):
        return value
    raise UndefinedError("a condition is needed, such as a > b")
