"""A tree rewritten in the few operations that are evaluated numerically.

After it, `pow` has a constant exponent, so that an odd root of a negative number can be real, and
`power` has an exponent with a symbol in it.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import islice
from operator import is_

from trainer.maths.errors import UndecidedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import tidy
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import (
    ONE,
    ZERO,
    E,
    Node,
    apply,
    names,
    number,
    over,
    substituted,
    walk,
)

MAX_NODES = 10_000
BY_ORDER = ("abs", "sign", "min", "max")
"""The functions whose formula depends on the order of real numbers."""
_PLAIN = frozenset({"add", "mul", "neg", "inv"})


def lowered(tree: Node) -> Node:
    result = _lowered(tree)
    return tree if result is tree else _limited_in_size(result)


def _limited_in_size(tree: Node) -> Node:
    if next(islice(walk(tree), MAX_NODES, None), None):
        raise UndecidedError("the expression is too involved")
    return tree


def _lowered(node: Node) -> Node:
    if not node.args:
        return apply("exp", ONE) if node.value == "e" and node.op == "constant" else node
    if node.op == "root":
        return _lowered(apply("pow", node.args[0], apply("inv", node.args[1])))
    op, args = node.op, tuple([_lowered(arg) for arg in node.args])
    if op in _PLAIN:
        return node if all(map(is_, args, node.args)) else Node(op, args)
    if op == "pow":
        if node.args[0] == E:
            return apply("exp", args[1])
        if names(node.args[1]):
            return Node("power", args)
        return Node(op, (args[0], _as_one_number(args[1])))
    if op == "percent":
        return over(args[0], number(100))
    if op == "log" and len(args) == 2:
        return over(apply(op, args[0]), apply(op, args[1]))
    if op in FUNCTIONS and FUNCTIONS[op].means:
        parameters, definition = _definition(op)
        return substituted(definition, dict(zip(parameters, (*args, ZERO), strict=False)))
    return Node(op, args)


def _as_one_number(exponent: Node) -> Node:
    """So that the 1/2 of a square root is not worked out again at every point."""
    match exponent:
        case Node("mul", (Node("number", _, top), Node("inv", (Node("number", _, bottom),)))) if (
            bottom
        ):
            return number(tidy(Fraction(top, bottom)))
    return exponent


@lru_cache
def arbitrary_function() -> Node:
    """What f(x) is when it is tried: a smooth function with no symmetry, one for each f."""
    return _lowered(parse("sin(f + x) + x*sin(f*x + 1)/7 + 3*f", Dialect(("f", "x")))[0])


@lru_cache
def _definition(name: str) -> tuple[list[str], Node]:
    function = FUNCTIONS[name]
    tree, _ = parse(function.means, Dialect(function.parameters, deck=True))
    return function.parameters, _lowered(tree)


def whole_number(tree: Node) -> int | None:
    """The value of a tree such as `3` or `-3`."""
    if tree.op == "neg":
        inner = whole_number(tree.args[0])
        return None if inner is None else -inner
    return tree.value if tree.op == "number" and type(tree.value) is int else None
