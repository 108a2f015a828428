"""Whether systems of polynomial equations have the same complex solutions, by Gröbner bases.

A polynomial f is zero at every solution of a system just if adding `t·f = 1` to the system leaves
it none, and then its basis holds a number.
"""

from itertools import product

import flint
import sympy

from trainer.maths.domain import Domains
from trainer.maths.equivalence.algebra import Expr, TooInvolvedError, counted, from_sympy, to_sympy
from trainer.maths.equivalence.pieces import divisors, is_smooth
from trainer.maths.equivalence.polynomials import (
    Polynomial,
    Ring,
    TreeRing,
    factorised,
    multiplied_out,
)
from trainer.maths.errors import UndefinedError
from trainer.maths.syntax.tree import LOGIC, ZERO, I, Node, apply, substituted, symbol

_T = sympy.Dummy()
_MAX_EQUATIONS, _MAX_DEGREE = 30, 30
_LIMITS = (60, 300, 2000)
"""Of the polynomials in a basis, the terms in each, and the bits of a coefficient."""


def same_complex_solutions(key: Node, response: Node, domains: Domains) -> bool | None:
    """For normal statements. An equation that stands alone has its denominator dropped.

    None if that cannot be told, or if the key contradicts itself, as any wrong system may too.
    """
    try:
        ours, theirs = _equations(key, domains), _equations(response, domains)
        if _implies(ours, [sympy.S.One]):
            return None
        return _implies(ours, theirs) and _implies(theirs, ours)
    except (TooInvolvedError, UndefinedError):
        return None


def is_linear(statement: Node) -> bool:
    """If so, its complex solutions are settled by its real ones."""
    if statement.op == "=":
        return bool(TreeRing(*statement.args).quotient(*statement.args)[0].is_linear)
    return all(map(is_linear, statement.args))


def in_plane(statement: Node) -> Node:
    """A normal statement about a complex z, as a system in its real and imaginary parts."""
    op = statement.op
    if op in LOGIC:
        return Node(op, tuple(map(in_plane, statement.args)))
    z = apply("add", symbol("x"), apply("mul", I, symbol("y")))
    side = counted(to_sympy, substituted(statement.args[0], {"z": z}), {})
    real, rest = multiplied_out(side).as_independent(sympy.I, as_Add=True)
    if (imaginary := multiplied_out(rest / sympy.I)).has(sympy.I):
        raise TooInvolvedError
    joint, sign = ("or", "!=") if op == "!=" else ("and", "=")
    first, second = apply(op, from_sympy(real), ZERO), apply(sign, from_sympy(imaginary), ZERO)
    return apply(joint, first, second) if imaginary else first


def _equations(statement: Node, domains: Domains) -> list[Expr]:
    """Expressions that are all zero just where the statement holds."""
    if statement.op == "=" and is_smooth(statement):
        number, factors = factorised(to_sympy(statement.args[0], domains))
        above = (factor for factor, power in factors.items() if power > 0 and factor.free_symbols)
        return [sympy.Mul(number, *above)]
    if statement == Node("or"):  # no case at all, as in `x in {}`
        return [sympy.S.One]
    if statement.op not in ("and", "or") or (statement.op == "and" and divisors(statement)):
        raise TooInvolvedError
    found, *others = (_equations(part, domains) for part in statement.args)
    for part in others:
        found = found + part if statement.op == "and" else [a * b for a, b in product(found, part)]
        if len(found) > _MAX_EQUATIONS:
            raise TooInvolvedError
    return found


def _implies(system: list[Expr], claims: list[Expr]) -> bool:
    ring = Ring(_T, *system, *claims)
    if not all(atom.is_Symbol or atom.is_number for atom in ring.atoms()):
        raise TooInvolvedError
    given = [ring.quotient(each)[0] for each in system] + ring.root_equations()
    return all(_has_no_solution([*given, ring.quotient(_T * f - 1)[0]]) for f in claims)


def _has_no_solution(system: list[Polynomial]) -> bool:
    if any(max(p.degrees()) > _MAX_DEGREE for p in system):
        raise TooInvolvedError
    ring = flint.fmpz_mpoly_ctx.get(("atom", system[0].ring.ngens), "degrevlex")
    wholes = (p.clear_denoms()[1] for p in system if p)
    ideal = [ring.from_dict({powers: int(c) for powers, c in p.items()}) for p in wholes]
    basis, is_complete = flint.fmpz_mpoly_vec(ideal, ring).buchberger_naive(limits=_LIMITS)
    if not is_complete:
        raise TooInvolvedError
    return any(p.is_constant() for p in basis)
