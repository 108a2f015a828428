"""Questions about factors, which SymPy answers."""

import sympy

from trainer.maths.domain import REAL
from trainer.maths.equivalence.algebra import Expr, TooInvolvedError, to_sympy
from trainer.maths.equivalence.polynomials import factorised
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.symbolic import symbol
from trainer.maths.syntax.tree import Node


def factorisation(*product: Node) -> tuple[Expr, dict[Expr, int]]:
    """The rational factor, and the powers of the others."""
    try:
        return factorised(to_sympy(Node("mul", product), {}))
    except (TooInvolvedError, UndefinedError):
        raise UndecidedError("its form cannot be checked") from None


def is_irreducible(total: Node) -> bool:
    """Whether a sum has no factor over the rationals, not even a whole number or π."""
    number, factors = factorisation(total)
    powers = [power for factor, power in factors.items() if power > 0 or factor.free_symbols]
    return powers == [1] and (abs(number) == 1 or not number.is_Integer)


def share(above: list[Node], below: list[Node]) -> bool:
    """Whether two products have a factor in common that holds a symbol."""
    tops, bottoms = (factorisation(*side)[1] for side in (above, below))
    return any(f.free_symbols and min(power, bottoms.get(f, 0)) > 0 for f, power in tops.items())


def is_partial_fraction(term: Node, name: str) -> bool:
    """Whether it is a polynomial, or has one factor below the line and a lower degree above it."""
    x = symbol(name, REAL)
    factors = {factor: power for factor, power in factorisation(term)[1].items() if factor.has(x)}
    if not all(factor.is_polynomial(x) for factor in factors):
        return False
    below = [factor for factor, power in factors.items() if power < 0]
    degree = sum(sympy.degree(factor, x) * power for factor, power in factors.items() if power > 0)
    return not below or (len(below) == 1 and bool(degree < sympy.degree(below[0], x)))
