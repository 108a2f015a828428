"""Questions about factors, which SymPy answers."""

import sympy

from trainer.maths.domain import REAL
from trainer.maths.equivalence.algebra import Expr, TooInvolvedError, to_sympy
from trainer.maths.equivalence.polynomials import factorised
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.symbolic import symbol
from trainer.maths.evaluate.values import Value
from trainer.maths.syntax.tree import Node


def _factorised(*product: Node) -> tuple[Expr, dict[Expr, int]]:
    """The rational factor, and the powers of those that hold a symbol."""
    try:
        number, factors = factorised(to_sympy(Node("mul", product), {}))
    except (TooInvolvedError, UndefinedError):
        raise UndecidedError("its form cannot be checked") from None
    return number, {factor: power for factor, power in factors.items() if factor.free_symbols}


def is_irreducible(total: Node) -> bool:
    """Whether a sum has no factor over the rationals, not even a whole number."""
    number, factors = _factorised(total)
    return list(factors.values()) == [1] and (abs(number) == 1 or not number.is_Integer)


def share(above: list[Node], below: list[Node]) -> bool:
    """Whether two products have a factor in common."""
    tops, bottoms = (_factorised(*side)[1] for side in (above, below))
    return any(power > 0 and bottoms.get(factor, 0) > 0 for factor, power in tops.items())


def is_partial_fraction(term: Node, name: str) -> bool:
    """Whether it is a polynomial, or has one factor below the line and a lower degree above it."""
    x = symbol(name, REAL)
    factors = {factor: power for factor, power in _factorised(term)[1].items() if factor.has(x)}
    if not all(factor.is_polynomial(x) for factor in factors):
        return False
    below = [factor for factor, power in factors.items() if power < 0]
    degree = sum(sympy.degree(factor, x) * power for factor, power in factors.items() if power > 0)
    return not below or (len(below) == 1 and bool(degree < sympy.degree(below[0], x)))


def is_prime(value: Value) -> bool:
    """1 counts, because it has no other way to be written."""
    return type(value) is int and value < 10**100 and (value == 1 or bool(sympy.isprime(value)))
