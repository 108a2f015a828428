"""Logarithms and derivatives of trees, for the moves that take them."""

from functools import lru_cache

from trainer.maths.domain import Domain
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.syntax.tree import E, Node, apply, names, number, over


def logarithm(tree: Node) -> Node:
    """With products, quotients and powers taken apart, as a learner would write it."""
    op, args = tree.op, tree.args
    if op == "mul":
        return Node("add", tuple(map(logarithm, args)))
    if op == "inv":
        return apply("neg", logarithm(args[0]))
    if op == "exp" or (op == "pow" and args[0] == E):
        return args[-1]
    if op == "pow":
        return apply("mul", args[1], logarithm(args[0]))
    if op == "sqrt":
        return over(logarithm(args[0]), number(2))
    return apply("log", tree)


@lru_cache(maxsize=512)
def derivative(tree: Node, name: str) -> Node | None:
    """None if it cannot be found within the limits of work."""
    from trainer.maths.equivalence.algebra import to_sympy
    from trainer.maths.evaluate import symbolic

    if name not in names(tree):
        return number(0)
    try:
        found = to_sympy(tree, {}).diff(symbolic.symbol(name, Domain()))
        return symbolic.tree_of_expression(found)
    except (UndecidedError, UndefinedError, KeyError):  # the last, for a function we cannot write
        return None
