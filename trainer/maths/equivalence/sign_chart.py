"""The cuts of a sign chart, for rational functions of one symbol and their absolute values.

It is the commonest case of `cells`, and takes a tenth of the time, because it goes from trees to
polynomials and builds none of SymPy's expressions.
"""

from collections.abc import Iterator
from typing import Any

from trainer.maths.equivalence.algebra import TooInvolvedError
from trainer.maths.equivalence.polynomials import (
    Polynomial,
    TreeRing,
    atoms_of,
    irreducible_factors,
)
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.rationals import divide, ratio
from trainer.maths.syntax.tree import ZERO, Node, apply, minus, names, number, over, symbol

_MAX_FORMULAS = 24


def zeros_and_poles(trees: list[Node], name: str) -> list[Node] | None:
    """Some may not be real. None unless every factor is linear or quadratic."""
    try:
        formulas = _without_bars(trees, symbol(name))
        ring = TreeRing(symbol(name), *formulas)
        polynomials = [ring.quotient(formula)[0] for formula in formulas] + ring.divisors
        factors = [factor for p in polynomials if p for factor in _factors(p)]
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


def _factors(p: Polynomial) -> list[Polynomial]:
    return [p] if p.degree() <= 1 else [factor for factor, _ in irreducible_factors(p)[1]]


def _roots(factor: Polynomial, constants: list[Node]) -> Iterator[Node]:
    """Of a polynomial in the symbol and then the constants."""
    degree = factor.degrees()[0]
    if degree == 1 and not constants:
        terms = {powers: _number(coefficient).value for powers, coefficient in factor.terms()}
        yield number(divide(-terms.get((0,), 0), terms[1,]))
    elif degree == 1:
        c, b = (_coefficient(factor, power, constants) for power in range(2))
        yield over(apply("neg", c), b)
    elif degree:
        c, b, a = (_coefficient(factor, power, constants) for power in range(3))
        if degree > 2 or a.op != "number":  # which might be zero in disguise
            raise TooInvolvedError
        gap = apply("sqrt", minus(apply("mul", b, b), apply("mul", number(4), a, c)))
        for side in (gap, apply("neg", gap)):
            yield lowered(over(minus(side, b), apply("mul", number(2), a)))


def _coefficient(factor: Polynomial, power: int, constants: list[Node]) -> Node:
    terms = []
    for (degree, *exponents), coefficient in factor.terms():
        if degree == power:
            pairs = zip(constants, map(int, exponents), strict=True)
            powers = [apply("pow", constant, number(n)) for constant, n in pairs if n]
            terms.append(apply("mul", _number(coefficient), *powers))
    return lowered(apply("add", ZERO, *terms))


def _number(coefficient: Any) -> Node:
    return number(ratio(int(coefficient.numerator), int(coefficient.denominator)))
