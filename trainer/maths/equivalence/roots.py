"""Where an expression in one symbol is zero. Each is brought to a polynomial for SymPy."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy

from trainer.maths.equivalence.algebra import (
    MAX_FACTORED_BITS,
    Expr,
    TooInvolvedError,
    bounded,
    counted,
    from_sympy,
)
from trainer.maths.equivalence.polynomials import Ring, factorised
from trainer.maths.equivalence.trigonometry import half_angles
from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.numeric import Evaluator

_MAX_SOLVED = 30
"""The degree of a polynomial whose roots are found."""
_MAX_ELIMINATED = 8
"""The degree of a polynomial in a resultant."""
_INVERSES = {
    sympy.exp: sympy.log,
    sympy.log: sympy.exp,
    sympy.asin: sympy.sin,
    sympy.atan: sympy.tan,
}


class Periodic(NamedTuple):
    """The endless roots `first + n*period`."""

    first: Expr
    period: Expr


def roots(factor: Expr, x: Expr, evaluator: Evaluator) -> list[Expr | Periodic]:
    """All of the real roots, and perhaps other numbers. Raises if some may be missing."""
    sizes = [int(n.p * n.q).bit_length() for n in factor.atoms(sympy.Rational)]
    if max(sizes, default=0) > MAX_FACTORED_BITS:
        raise TooInvolvedError
    found: list[Expr | Periodic] = []
    for each in without_radicals(factor, evaluator):
        if not each.has(x):
            continue
        if each.is_polynomial(x):
            found += _of_polynomial(sympy.Poly(each, x), evaluator)
        elif any(call.has(x) for call in each.atoms(sympy.sin, sympy.cos)):
            found += _of_waves(each, x, evaluator)
        elif not each.is_positive:
            found += _of_transcendental(each, x, evaluator)
    return found


def without_radicals(expr: Expr, evaluator: Evaluator) -> Iterator[Expr]:
    """Factors with no symbol under a root, one of which is zero wherever the expression is."""
    try:
        factors = list(factorised(expr)[1])
    except TooInvolvedError:
        factors = [expr]
    for factor in factors:
        if factor.is_number or factor.func is sympy.exp:
            continue
        radicals = [p for p in factor.atoms(sympy.Pow) if p.exp.is_Rational and p.exp.q > 1]
        radicals = [radical for radical in radicals if not radical.is_number]
        if not radicals:
            yield factor
            continue
        base = max(sympy.ordered(radicals), key=sympy.count_ops).base
        order = sympy.lcm([radical.exp.q for radical in radicals if radical.base == base])
        r = sympy.Dummy()
        polynomial = factor.xreplace({p: r ** (p.exp * order) for p in radicals if p.base == base})
        if not polynomial.is_polynomial(r):
            yield factor
        elif eliminated := resultant(polynomial, r**order - base, r, evaluator):
            yield from without_radicals(eliminated, evaluator)
        else:
            raise TooInvolvedError


def resultant(p: Expr, q: Expr, x: Expr, evaluator: Evaluator) -> Expr:
    """An expression without x that is zero wherever two polynomials in x share a root."""
    ring = Ring(x, p, q)
    one, other = (ring.reduced(ring.quotient(each)[0]) for each in (p, q))
    terms, degrees = len(one) * len(other), (one.degree(), other.degree())
    if max(degrees) > _MAX_ELIMINATED or terms > 200 or max(one.degrees() + other.degrees()) > 24:
        raise TooInvolvedError
    evaluator.spend(500 + 20 * terms * degrees[0] * degrees[1])
    # Counting is slow, and that of a line or a square root is only a few products.
    eliminated = one.resultant(other) if min(degrees) <= 2 else counted(one.resultant, other)
    if ring.ring.ngens == 1:
        return sympy.QQ.to_sympy(eliminated)
    return ring.expression(ring.reduced(eliminated.set_ring(ring.ring)))


def _of_polynomial(polynomial: Expr, evaluator: Evaluator) -> list[Expr]:
    degree = polynomial.degree()
    if degree > _MAX_SOLVED:
        raise TooInvolvedError
    evaluator.spend(200 * degree**2)
    if degree == 1:
        slope, height = polynomial.all_coeffs()
        return [-height / slope]
    if degree == 2:  # -c/b is the root if a is zero in disguise
        a, b, c = polynomial.all_coeffs()
        gap = sympy.sqrt(b**2 - 4 * a * c)
        return [(-b + gap) / (2 * a), (-b - gap) / (2 * a), *([] if a.is_Rational else [-c / b])]
    if polynomial.domain.is_ZZ or polynomial.domain.is_QQ:
        return counted(polynomial.real_roots)  # type: ignore[no-any-return]
    if len(polynomial.terms()) == 2:
        size = abs(polynomial.TC() / polynomial.LC()) ** sympy.Rational(1, degree)
        return [size, -size]
    raise TooInvolvedError


def _of_waves(expr: Expr, x: Expr, evaluator: Evaluator) -> list[Expr | Periodic]:
    """As a function of t = tan(ax + b). It may also be zero where t is infinite."""
    angles = half_angles(expr)
    tangents = [t for t in sympy.Tuple(*angles.values()).atoms(sympy.tan) if t.has(x)]
    t = sympy.Dummy(real=True)
    expr = expr.xreplace(angles).xreplace(dict.fromkeys(tangents, t))
    if len(tangents) != 1 or expr.has(x) or (slope := tangents[0].args[0].diff(x)).has(x):
        raise TooInvolvedError
    heights = roots(expr, t, evaluator)
    if any(isinstance(height, Periodic) for height in heights):
        raise TooInvolvedError
    start = tangents[0].args[0].subs(x, 0)
    turns = [sympy.pi / 2, *(sympy.atan(height, evaluate=False) for height in heights)]
    return [Periodic((turn - start) / slope, sympy.pi / slope) for turn in turns]


def _of_transcendental(expr: Expr, x: Expr, evaluator: Evaluator) -> list[Expr | Periodic]:
    """For a polynomial in one function of x: solve it, undo the function, and solve what is inside.

    `solveset` would do more, but it can spend minutes within one step, where nothing stops it.
    """
    ring, t = Ring(expr), sympy.Dummy(real=True)
    calls, top = [atom for atom in ring.atoms() if atom.has(x)], ring.quotient(expr)[0]
    if len(calls) != 1 or calls[0].func not in _INVERSES or max(top.degrees()) > _MAX_SOLVED:
        raise TooInvolvedError
    evaluator.spend(2000)
    polynomial = top.as_expr(*(t if atom in calls else atom for atom in ring.atoms()))
    heights = _of_polynomial(sympy.Poly(polynomial, t), evaluator)
    inside, undo = calls[0].args[0], _INVERSES[calls[0].func]
    values = (bounded(undo, height) for height in heights if _is_real(height, evaluator))
    insides = [inside - value for value in values if _is_real(value, evaluator)]
    return [root for each in insides for root in roots(each, x, evaluator)]


def _is_real(constant: Expr, evaluator: Evaluator) -> bool:
    """By its digits. SymPy can take many seconds to tell, if part of it is zero in disguise."""
    try:
        return not evaluator.constant(from_sympy(constant)).imag
    except TooLargeError:
        raise TooInvolvedError from None
    except UndefinedError:
        return False
