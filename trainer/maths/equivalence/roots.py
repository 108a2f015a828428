"""Where an expression in one symbol is zero. Each is brought to a polynomial for SymPy."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sympy

from trainer.maths.equivalence.algebra import (
    MAX_BITS,
    MAX_FACTORED_BITS,
    Expr,
    TooInvolvedError,
    counted,
)
from trainer.maths.equivalence.polynomials import Ring, factorised
from trainer.maths.equivalence.trigonometry import half_angles
from trainer.maths.evaluate.numeric import Evaluator

_MAX_SOLVED = 30
"""The degree of a polynomial whose roots are found."""
_MAX_ELIMINATED = 8
"""The degree of a polynomial in a resultant."""
_INVERSES: dict[Expr, Callable[[Expr], list[Expr]]] = {
    sympy.log: lambda height: [_exp(height)],
    sympy.asin: lambda height: [sympy.sin(height)],
    sympy.atan: lambda height: [sympy.tan(height)],
    sympy.floor: lambda height: [height, height + 1],
}
"""The ends of the stretch in which a function has a given height."""

Terms = dict[tuple[int, ...], Expr]
"""A polynomial in some functions of x: each term's powers of them, and its coefficient."""


class Periodic(NamedTuple):
    """The endless roots `first + n*period`."""

    first: Expr
    period: Expr


def roots_on_line(
    factor: Expr, x: Expr, fixed: dict[Expr, Expr], evaluator: Evaluator
) -> list[Expr | Periodic]:
    """With the other symbols fixed."""
    if not factor.has(x):
        return []
    for power in sympy.ordered(factor.atoms(sympy.exp, sympy.Pow)):  # the innermost first
        base, exponent = power.as_base_exp()
        _check_exponent(exponent.xreplace(fixed), base)
    return roots(factor.xreplace(fixed), x, evaluator)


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
    """Undo the functions, and solve what is inside them.

    `solveset` would do more, but it can spend minutes within one step, where nothing stops it.
    """
    ring = Ring(expr)
    moving = [atom for atom in ring.atoms() if atom.has(x)]
    if x in moving or not moving:
        raise TooInvolvedError
    terms: Terms = defaultdict(int)
    for powers, coefficient in ring.quotient(expr)[0].terms():
        factors = dict(zip(ring.atoms(), powers, strict=True))
        key = tuple(factors.pop(atom) for atom in moving)
        constants = (atom**power for atom, power in factors.items())
        terms[key] += sympy.Mul(sympy.QQ.to_sympy(coefficient), *constants)
    evaluator.spend(2000)
    if all(atom.func is sympy.exp or (atom.is_Pow and atom.base.is_positive) for atom in moving):
        simpler = _without_exponentials(terms, moving, evaluator)
    elif len(moving) == 1 and moving[0].func in _INVERSES:
        heights = _heights({n: c for (n,), c in terms.items()}, evaluator)
        undo = _INVERSES[moving[0].func]
        simpler = [moving[0].args[0] - value for height in heights for value in undo(height)]
    elif all(atom.func is sympy.log for atom in moving) and max(map(sum, terms)) == 1:
        simpler = [_without_logarithms(terms, moving)]
    else:
        raise TooInvolvedError
    return [root for each in simpler for root in roots(each, x, evaluator)]


def _heights(coefficients: dict[int, Expr], evaluator: Evaluator) -> list[Expr]:
    """The roots of the polynomial that has each coefficient at its power."""
    if max(coefficients) > _MAX_SOLVED:
        raise TooInvolvedError
    t = sympy.Dummy(real=True)
    polynomial = sympy.Add(*(coefficient * t**n for n, coefficient in coefficients.items()))
    return _of_polynomial(sympy.Poly(polynomial, t), evaluator) if polynomial.has(t) else []


def _without_exponentials(terms: Terms, moving: list[Expr], evaluator: Evaluator) -> list[Expr]:
    """4^x - 5·2^x + 4 is a polynomial in 2^x, and 2^x - 3^x is one in (2/3)^x."""
    logarithms = [power * sympy.log(base) for base, power in (a.as_base_exp() for a in moving)]
    # From the first term, each other's powers must lie a whole number of one `unit` away.
    first = min(terms)
    gaps = {powers: [a - b for a, b in zip(powers, first, strict=True)] for powers in terms}
    size = math.gcd(*(n for gap in gaps.values() for n in gap))
    times = {powers: math.gcd(*gap) // (size or 1) for powers, gap in gaps.items()}
    unit = [n // (times[max(terms)] or 1) for n in gaps[max(terms)]]
    if any(gap != [n * times[powers] for n in unit] for powers, gap in gaps.items()):
        raise TooInvolvedError
    exponent = sympy.Add(*(n * each for n, each in zip(unit, logarithms, strict=True)))
    heights = _heights({times[powers]: c for powers, c in terms.items()}, evaluator)
    return [exponent - sympy.log(height) for height in heights if height.is_positive is not False]


def _without_logarithms(terms: Terms, moving: list[Expr]) -> Expr:
    """ln u + 2 ln v - c is zero where u·v² - e^c is."""
    weights = {moving[powers.index(1)]: c for powers, c in terms.items() if any(powers)}
    scale = next(iter(weights.values()))
    powers = {call.args[0]: weight / scale for call, weight in weights.items()}
    if not all(n.is_Rational and max(abs(n.p), n.q) <= _MAX_ELIMINATED for n in powers.values()):
        raise TooInvolvedError
    whole = math.lcm(*(n.q for n in powers.values()))
    constant = terms.get((0,) * len(moving), 0)
    product = sympy.Mul(*(inside ** (n * whole) for inside, n in powers.items()))
    return product - _exp(-constant * whole / scale)


def _exp(exponent: Expr) -> Expr:
    _check_exponent(exponent, sympy.E)
    return sympy.exp(exponent)


def _check_exponent(exponent: Expr, base: Expr) -> None:
    """SymPy writes (2/3)^(p/q) with 3^q in it, however large q is, and e^(p/q·ln(2/3)) too."""
    terms = sympy.Add.make_args(exponent)
    for term in (*terms, *exponent.atoms(sympy.Mul)):
        n, limit = term.as_coeff_Mul()[0], MAX_BITS if term in terms else _MAX_SOLVED
        if (base is not sympy.E or term.has(sympy.log)) and max(abs(n.p), n.q) > limit:
            raise TooInvolvedError
