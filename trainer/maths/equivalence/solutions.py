"""The real solutions of an equation in one symbol."""

import sympy

from trainer.maths.domain import REAL
from trainer.maths.equivalence.algebra import to_sympy
from trainer.maths.equivalence.statements import holds, normal
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.evaluate.symbolic import tree_of_expression
from trainer.maths.syntax.tree import Node, substituted, symbol


def real_solutions(statement: Node, name: str, evaluator: Evaluator) -> list[Node]:
    """In rising order. Raises `UndecidedError` unless they are finitely many, and all are found."""
    original, statement = statement, normal(statement)
    domains = evaluator.domains
    if statement.op != "=":
        raise UndecidedError("its solutions cannot be listed")
    unknown = to_sympy(symbol(name), domains)
    found = sympy.solveset(to_sympy(statement.args[0], domains), unknown, sympy.Reals)
    if not (found.is_FiniteSet or found.is_empty):
        raise UndecidedError("its solutions cannot be listed")
    roots = sorted(map(tree_of_expression, found), key=approximate)
    roots = [root for root in roots if domains.get(name, REAL).holds(approximate(root))]
    return [r for r in roots if holds(normal(substituted(original, {name: r})), {}, evaluator)]
