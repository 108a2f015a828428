"""Where an expression in one symbol is zero, by SymPy."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sympy

from trainer.maths.equivalence.algebra import MAX_FACTORED_BITS, Expr, TooInvolvedError, counted
from trainer.maths.equivalence.polynomials import Ring, factorised
from trainer.maths.equivalence.trigonometry import half_angles
from trainer.maths.evaluate.numeric import Evaluator

MAX_DEGREE = 30
_MAX_ELIMINATED, _MAX_SOLVED = 8, 25
"""The degree of a polynomial in a resultant, and the operations in an equation for `solveset`."""
_INVERSES: dict[Expr, Callable[[Expr], list[Expr]]] = {
    sympy.exp: lambda height: [] if height.is_positive is False else [sympy.log(height)],
    sympy.log: lambda height: [sympy.exp(height)],
    sympy.floor: lambda height: [height, height + 1],
}
"""The ends of the stretch in which a function has a given height."""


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
        angles = half_angles(each)
        if each.is_polynomial(x):
            found += _of_polynomial(sympy.Poly(each, x), evaluator)
        elif any(call.has(x) for call in angles):
            found += _of_waves(each.xreplace(angles), angles, x, evaluator)
        else:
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
    eliminated = counted(one.resultant, other)
    if ring.ring.ngens == 1:
        return sympy.QQ.to_sympy(eliminated)
    return ring.expression(ring.reduced(eliminated.set_ring(ring.ring)))


def _of_polynomial(polynomial: Expr, evaluator: Evaluator) -> list[Expr]:
    degree = polynomial.degree()
    if degree > MAX_DEGREE:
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


def _of_waves(
    expr: Expr, angles: dict[Expr, Expr], x: Expr, evaluator: Evaluator
) -> list[Expr | Periodic]:
    """For a function of t = tan(ax + b). It may also be zero where t is infinite."""
    tangents = [t for t in sympy.Tuple(*angles.values()).atoms(sympy.tan) if t.has(x)]
    t = sympy.Dummy(real=True)
    expr = expr.xreplace(dict.fromkeys(tangents, t))
    if len(tangents) != 1 or expr.has(x) or (slope := tangents[0].args[0].diff(x)).has(x):
        raise TooInvolvedError
    heights = roots(expr, t, evaluator)
    if any(isinstance(height, Periodic) for height in heights):
        raise TooInvolvedError
    start = tangents[0].args[0].subs(x, 0)
    turns = [sympy.pi / 2, *(sympy.atan(height, evaluate=False) for height in heights)]
    return [Periodic((turn - start) / slope, sympy.pi / slope) for turn in turns]


def _of_transcendental(expr: Expr, x: Expr, evaluator: Evaluator) -> list[Expr | Periodic]:
    """A polynomial in one function, such as e^u, is solved for that first."""
    ring, t = Ring(expr), sympy.Dummy(real=True)
    moving = [atom for atom in ring.atoms() if atom.has(x)]
    if len(moving) != 1 or moving[0].func not in _INVERSES:
        return _by_solveset(expr, x, evaluator)
    (call,) = moving
    top, place = ring.quotient(expr)[0], ring.atoms().index(call)
    # e^(0.37x) is the 37th power of the atom e^(x/100), and is better taken as the unknown.
    step = math.gcd(*(powers[place] for powers in top)) if call.func is sympy.exp else 1
    step = step or 1
    atoms = [t ** sympy.Rational(1, step) if atom == call else atom for atom in ring.atoms()]
    if top.degree(place) > step * MAX_DEGREE:
        raise TooInvolvedError
    heights = _of_polynomial(sympy.Poly(top.as_expr(*atoms), t), evaluator)
    values = [value for height in heights for value in _INVERSES[call.func](height)]
    return [root for value in values for root in roots(call.args[0] * step - value, x, evaluator)]


def _by_solveset(expr: Expr, x: Expr, evaluator: Evaluator) -> list[Expr | Periodic]:
    """An equation that holds x both inside a function and outside it has no formula."""
    inside = [call for call in expr.atoms(sympy.Function, sympy.Pow) if call.has(x)]
    inside = [call for call in inside if not (call.is_Pow and call.exp.is_Integer)]
    is_mixed = expr.xreplace({call: sympy.Dummy() for call in inside}).has(x)
    if is_mixed or sympy.count_ops(expr) > _MAX_SOLVED or expr.has(sympy.CRootOf, sympy.floor):
        raise TooInvolvedError
    evaluator.spend(10_000)
    return list(_members(counted(sympy.solveset, expr, x, sympy.Reals)))


def _members(solutions: Expr) -> Iterator[Expr | Periodic]:
    """Those of a set of SymPy's, or of a larger one."""
    if solutions.is_FiniteSet or solutions is sympy.S.EmptySet:
        yield from solutions
    elif isinstance(solutions, sympy.Union):
        for part in solutions.args:
            yield from _members(part)
    elif isinstance(solutions, sympy.Complement):
        yield from _members(solutions.args[0])
    elif isinstance(solutions, sympy.Intersection):
        yield from _members(min(solutions.args, key=lambda part: part.is_Interval))
    elif isinstance(solutions, sympy.ImageSet) and solutions.base_sets == (sympy.S.Integers,):
        (n,), member = solutions.lamda.args
        if (period := member.diff(n)).has(n):
            raise TooInvolvedError
        yield Periodic(member.subs(n, 0), period)
    else:
        raise TooInvolvedError
