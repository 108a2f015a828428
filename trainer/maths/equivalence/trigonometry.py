"""Sines and cosines as rational functions, so that their identities become those of algebra."""

from functools import reduce

import sympy

from trainer.maths.equivalence.algebra import Expr, TooInvolvedError
from trainer.maths.equivalence.polynomials import multiplied_out

_MAX_MULTIPLE = 12
_E_TO_THE_I = sympy.Symbol("e^i")
"""A plain symbol, since SymPy is slow to build an exponential that it might simplify."""


def by_euler(expr: Expr) -> Expr:
    """In e^(ix), which keeps the polynomials short."""
    calls = expr.atoms(sympy.sin, sympy.cos, sympy.tan, sympy.exp)
    return expr.xreplace({call: _by_euler(call) for call in calls})


def _by_euler(call: Expr) -> Expr:
    (angle,) = call.args
    if call.func is sympy.exp:
        real, imaginary = angle.as_independent(sympy.I, as_Add=True)
        turns = sympy.Add(*(term / sympy.I for term in sympy.Add.make_args(imaginary)))
        return sympy.exp(real) * _turn(turns) if imaginary else call
    there, back = _turn(angle), _turn(-angle)
    if call.func is sympy.cos:
        return (there + back) / 2
    sine = (back - there) * sympy.I / 2
    return sine if call.func is sympy.sin else 2 * sine / (there + back)


def _turn(angle: Expr) -> Expr:
    """e^(i·angle). SymPy knows the sine and cosine of the common multiples of π."""
    result = sympy.S.One
    for term in sympy.Add.make_args(angle):
        share, rest = term.as_coeff_Mul()
        if rest is sympy.pi and share.q <= 12:
            result *= sympy.cos(term) + sympy.I * sympy.sin(term)
        else:
            result *= sympy.Pow(_E_TO_THE_I, term, evaluate=False)
    return result


def half_angles(expr: Expr) -> dict[Expr, Expr]:
    """Each sine and cosine of a multiple of some angle u, in t = tan(u/2).

    That stays real, so its factors have signs and roots. It says nothing of u = π, where t is
    infinite.
    """
    calls = (call for call in expr.atoms(sympy.sin, sympy.cos) if call.free_symbols)
    angles = {call: multiplied_out(call.args[0]) for call in calls}
    shifts = {call: _shift(angle) for call, angle in angles.items()}
    multiples = {call: (angles[call] - shifts[call]).primitive() for call in angles}
    changes = {}
    for call, (multiple, angle) in multiples.items():
        unit = reduce(sympy.gcd, [n for n, other in multiples.values() if other == angle])
        cosine, sine = _in_tangent(int(multiple / unit), sympy.tan(unit * angle / 2))
        wave, shift = call.func, shifts[call]
        changes[wave(angles[call])] = wave(shift) * cosine + wave(shift + sympy.pi / 2) * sine
    return changes


def _shift(angle: Expr) -> Expr:
    """Its term such as π/4, which the addition formula takes out, or else 0."""
    share = angle.coeff(sympy.pi)
    return share * sympy.pi if share.is_Rational and share.q in (3, 4, 6) else sympy.S.Zero


def _in_tangent(times: int, t: Expr) -> tuple[Expr, Expr]:
    """cos(nu) and sin(nu), which are the two parts of (1 + it)^(2n) / (1 + t²)^n."""
    if times > _MAX_MULTIPLE:
        raise TooInvolvedError
    terms = [sympy.binomial(2 * times, k) * (-1) ** (k // 2) * t**k for k in range(2 * times + 1)]
    below = (1 + t**2) ** times
    return sympy.Add(*terms[::2]) / below, sympy.Add(*terms[1::2]) / below
