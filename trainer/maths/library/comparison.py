"""Comparing and ordering a formula's values."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cmp_to_key

from trainer.maths.domain import Domains
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.convert import as_rational, tree_of
from trainer.maths.evaluate.values import Compound, Value, is_scalar
from trainer.maths.rationals import EXACT
from trainer.maths.syntax.tree import HOLDS, STATEMENTS, infinite_sign, minus, names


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
    from trainer.maths.equivalence.expressions import same_value

    return same_value(tree_of(left), tree_of(right), domains)


def order(left: Value, right: Value) -> int:
    """-1, 0 or 1, for two real numbers or two texts."""
    if (type(left) in EXACT and type(right) in EXACT) or type(left) is str is type(right):
        return int(left > right) - int(left < right)
    one, other = tree_of(left), tree_of(right)
    if infinite_sign(one) or infinite_sign(other):
        return order(infinite_sign(one), infinite_sign(other))
    return order(as_rational(minus(one, other)), 0)


def ascending(items: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(sorted(items, key=cmp_to_key(order)))


def set_of(items: Iterable[Value]) -> Compound:
    """Without repeats, and in rising order if the items have one."""
    different = tuple(dict.fromkeys(items))
    try:
        return Compound("{}", ascending(different))
    except UndefinedError:
        return Compound("{}", different)


def truth(value: Value) -> Value:
    if type(value) is bool or (isinstance(value, Compound) and value.op in STATEMENTS):
        return value
    raise UndefinedError("a condition is needed, such as a > b")
