"""The cuts of a sign chart, for rational functions of one symbol and their absolute values.

It is the commonest case of `cells`, and takes a tenth of the time, because it goes from trees to
polynomials and builds none of SymPy's expressions.
"""

from trainer.maths.equivalence.algebra import TooInvolvedError
from trainer.maths.equivalence.polynomials import (
    Polynomial,
    TreeRing,
    atoms_of,
    irreducible_factors,
)
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.rationals import ratio
from trainer.maths.syntax.tree import ZERO, Node, apply, minus, names, number, over, symbol

_MAX_FORMULAS = 24


def zeros_and_poles(trees: list[Node], name: str) -> list[Node] | None:
    """Some may not be real. None unless every factor is linear or quadratic."""
    try:
        formulas = _without_bars(trees, symbol(name))
        ring = TreeRing(symbol(name), *formulas)
        polynomials = [ring.quotient(formula)[0] for formula in formulas] + ring.divisors
        factors = [p for p in polynomials if p.degree() == 1]
        factors += [f for p in polynomials if p.degree() > 1 for f, _ in irreducible_factors(p)[1]]
        constants = list(ring.generators)[1:]
        return [root for factor in factors for root in _roots(factor, constants)]
    except (TooInvolvedError, UndefinedError):
        return None


def _without_bars(trees: list[Node], x: Node) -> list[Node]:
    """Each tree with u and with -u in place of |u|, and u itself."""
    call = next((atom for atom in atoms_of(*trees) if atom != x and names(atom)), None)
    if call is None:
        return trees
    if call.op != "abs" or len(trees) > _MAX_FORMULAS:
        raise TooInvolvedError
    (inside,) = call.args
    signed = [_replaced(tree, call, u) for tree in trees for u in (inside, apply("neg", inside))]
    return _without_bars([*dict.fromkeys(signed), inside], x)


def _replaced(tree: Node, old: Node, new: Node) -> Node:
    if tree == old or not tree.args:
        return new if tree == old else tree
    return Node(tree.op, tuple([_replaced(arg, old, new) for arg in tree.args]))


def _roots(factor: Polynomial, constants: list[Node]) -> list[Node]:
    """Of a polynomial in the symbol and then the constants."""
    degree = factor.degrees()[0]
    if degree == 0:
        return []
    leading, *others = (_coefficient(factor, power, constants) for power in range(degree, -1, -1))
    if degree == 1:
        return [lowered(over(apply("neg", *others), leading))]
    if degree > 2 or leading.op != "number":  # which might be zero in disguise
        raise TooInvolvedError
    b, c = (over(each, leading) for each in others)
    middle = over(b, number(-2))
    gap = apply("sqrt", minus(apply("mul", middle, middle), c))
    return [lowered(apply("add", middle, gap)), lowered(minus(middle, gap))]


def _coefficient(factor: Polynomial, power: int, constants: list[Node]) -> Node:
    terms = []
    for (degree, *exponents), coefficient in factor.terms():
        if degree == power:
            size = number(ratio(int(coefficient.numerator), int(coefficient.denominator)))
            pairs = zip(constants, map(int, exponents), strict=True)
            powers = [apply("pow", constant, number(n)) for constant, n in pairs if n]
            terms.append(apply("mul", size, *powers) if powers else size)
    return terms[0] if len(terms) == 1 else apply("add", ZERO, *terms)
