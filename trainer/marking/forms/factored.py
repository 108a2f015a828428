"""Whether a product is split at least as far as the key, into simplified factors."""

from collections import Counter

from trainer.marking.forms.complexity import steps_left
from trainer.marking.forms.terms import (
    RADICALS,
    base_of,
    exponent_of,
    factors_of,
    fraction,
    has_fraction,
    rational,
    scalars,
)
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.syntax.tree import RELATIONS, Node, names, walk


def is_factored(key: Node, response: Node) -> bool:
    ours, theirs = _steps_to_simplify(key), _steps_to_simplify(response)
    if _has_fractional_coefficient(response) and not any(map(has_fraction, walk(key))):
        return False
    is_split = _count_factors(response) >= _count_factors(key)
    return is_split and theirs <= ours and all(map(_is_irreducible_product, scalars(response)))


def _steps_to_simplify(tree: Node) -> Counter[str]:
    """Within each factor, and any cancelling between them."""
    sides = list(scalars(tree))
    factors = [factor for side in sides for factor in factors_of(side)]
    steps = steps_left(*map(base_of, factors))
    steps["cancel"] = steps_left(*sides)["cancel"]
    powers = [exponent_of(factor) for factor in factors if names(base_of(factor))]
    divides = any(names(*map(base_of, fraction(side)[1])) for side in sides)
    steps["divide"] = divides or any(power is not None and power <= 0 for power in powers)
    return steps


def _has_fractional_coefficient(tree: Node) -> bool:
    """As x/2 + 1 has, and x + 1/2 has not."""
    inner = (term for node in walk(tree) if node.op == "add" for term in node.args)
    return any(names(term) and has_fraction(term) for term in inner)


def is_in_primes(tree: Node) -> bool:
    """1 counts as one, because it has no other way to be written."""
    from sympy import isprime

    above, below = ({base_of(factor).value for factor in side} for side in fraction(tree)[:2])
    is_short = all(type(n) is int and n < 10**100 for n in above | below)
    return is_short and above.isdisjoint(below) and all(map(isprime, (above | below) - {1}))


def _count_factors(tree: Node) -> int:
    """Each bracket counts as often as it is repeated. All that stands outside them counts once."""
    if shape_of(tree) not in SCALARS:
        counts = [_count_factors(arg) for arg in tree.args]
        return max(counts) if tree.op in RELATIONS else sum(counts)
    count, outside = 0, False
    for factor in factors_of(tree):
        base, exponent = base_of(factor), exponent_of(factor)
        if base.op in ("add", "mul", "neg") and names(base):
            inner = 1 if base.op == "add" else _count_factors(base)
            count += inner * (abs(exponent) if type(exponent) is int else 1)
        else:
            outside = outside or rational(factor) is None
    return count + outside


def _is_irreducible_product(tree: Node) -> bool:
    factors = [factor for factor in factors_of(tree) if names(factor)]
    if any(factor.op == "pow" and factor.args[0].op in RADICALS for factor in factors):
        return False
    bases = list(map(base_of, factors))
    sums = [base for base in bases if base.op == "add" and names(base)]
    products = [base for base in bases if base.op in ("mul", "neg", "pow")]
    if not all(map(_is_irreducible_product, products)):
        return False
    if not sums:
        return True
    from trainer.marking.forms.divisibility import is_irreducible

    return all(map(is_irreducible, sums))
