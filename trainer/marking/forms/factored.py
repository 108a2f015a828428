"""Whether a product is split at least as far as the key, into simplified factors."""

from trainer.marking.forms.complexity import steps_left
from trainer.marking.forms.terms import (
    RADICALS,
    base_of,
    exponent_of,
    factors_of,
    fraction,
    rational,
    scalars,
)
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.syntax.tree import RELATIONS, Node, names


def is_factored(key: Node, response: Node) -> bool:
    ours, theirs = (
        steps_left(*(base_of(factor) for side in scalars(tree) for factor in factors_of(side)))
        for tree in (key, response)
    )
    is_split = _count_factors(response) >= _count_factors(key)
    return is_split and theirs <= ours and all(map(_is_irreducible_product, scalars(response)))


def is_in_primes(tree: Node) -> bool:
    above, below = ({base_of(factor).value for factor in side} for side in fraction(tree)[:2])
    from trainer.marking.forms.divisibility import is_prime

    return above.isdisjoint(below) and all(map(is_prime, above | below))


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
