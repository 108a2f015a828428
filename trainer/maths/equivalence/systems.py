"""Polynomial equations compared as a whole: by elimination, or by their complex solutions."""

import sympy

from trainer.maths.equivalence.algebra import Expr, TooInvolvedError, counted, from_sympy, to_sympy
from trainer.maths.equivalence.polynomials import TreeRing, atoms_of, factorised
from trainer.maths.equivalence.ruling import Ruling
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.syntax.tree import Node, apply


def eliminated(statement: Node) -> Node:
    """A normal statement, with each system of linear equations in reduced echelon form."""
    if statement.op not in ("and", "or", "not"):
        return statement
    parts = [eliminated(part) for part in statement.args]
    if statement.op == "and":
        parts = [each for part in parts for each in (part.args if part.op == "and" else [part])]
        linear = [part for part in parts if _is_linear_equation(part)]
        if len(linear) > 1:
            sides = [to_sympy(part.args[0], {}).expand() for part in linear]
            unknowns = sympy.ordered(sympy.Tuple(*sides).free_symbols)
            basis = counted(sympy.groebner, sides, *unknowns).exprs
            parts = [part for part in parts if part not in linear]
            parts += [apply("=", lowered(from_sympy(each))) for each in basis]
    return Node(statement.op, tuple(parts))


def _is_linear_equation(statement: Node) -> bool:
    if statement.op != "=" or any(atom.op != "name" for atom in atoms_of(*statement.args)):
        return False
    try:
        ring = TreeRing(*statement.args)
        top, _ = ring.quotient(*statement.args)
    except (TooInvolvedError, UndefinedError):
        return False
    return not ring.divisors and top.is_linear and not top.is_ground


def by_complex_solutions(key: Node, response: Node, evaluator: Evaluator) -> Ruling | None:
    """Polynomials have the same complex roots just if they agree but for repeated factors."""
    ours, theirs = (_polynomial(each, evaluator) for each in (key, response))
    if ours is None or theirs is None:
        return None
    unknowns = list(sympy.ordered((ours * theirs).free_symbols))
    if not unknowns:
        return Ruling(ours.is_zero == theirs.is_zero, proved=True)
    if not (ours.is_polynomial(*unknowns) and theirs.is_polynomial(*unknowns)):
        return None

    def without_repeats(expr: Expr) -> Expr:
        return sympy.Poly(expr, *unknowns, extension=True).sqf_part().monic().as_expr()

    difference = counted(lambda: (without_repeats(ours) - without_repeats(theirs)).expand())
    return Ruling(difference == 0, proved=True)


def _polynomial(statement: Node, evaluator: Evaluator) -> Expr | None:
    """One that is zero where an equation holds, or any of several."""
    if statement.op == "or":
        parts = [_polynomial(part, evaluator) for part in statement.args]
        return None if None in parts else sympy.Mul(*parts)
    if statement.op != "=":
        return None
    try:
        number, factors = factorised(to_sympy(statement.args[0], evaluator.domains))
    except UndefinedError:
        return None
    return sympy.Mul(number, *(factor for factor, power in factors.items() if power > 0))
