"""A tree rewritten in the few operations that are evaluated numerically.

After it, `pow` has a constant exponent, so that an odd root of a negative number can be real, and
`power` has an exponent with a symbol in it.
"""

from functools import lru_cache
from itertools import islice

from trainer.maths.cursor import Dialect
from trainer.maths.errors import UndecidedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.parser import parse
from trainer.maths.tree import ONE, ZERO, E, Node, apply, names, number, over, substituted, walk

MAX_NODES = 10_000
_PLAIN = frozenset({"add", "mul", "neg", "inv"})


def lowered(tree: Node) -> Node:
    result = _lowered(tree)
    if result is not tree and next(islice(walk(result), MAX_NODES, None), None):
        raise UndecidedError("the expression is too involved")
    return result


def _lowered(node: Node) -> Node:
    if not node.args:
        return apply("exp", ONE) if node.value == "e" and node.op == "constant" else node
    if node.op == "root":
        return _lowered(apply("pow", node.args[0], apply("inv", node.args[1])))
    op, args = node.op, tuple([_lowered(arg) for arg in node.args])
    if op in _PLAIN:
        return node if all(a is b for a, b in zip(args, node.args, strict=True)) else Node(op, args)
    if op == "pow":
        if node.args[0] == E:
            return apply("exp", args[1])
        return Node("power" if names(node.args[1]) else op, args)
    if op == "percent":
        return over(args[0], number(100))
    if op == "log" and len(args) == 2:
        return over(apply(op, args[0]), apply(op, args[1]))
    if op in FUNCTIONS and FUNCTIONS[op].means:
        parameters, definition = _definition(op)
        return substituted(definition, dict(zip(parameters, (*args, ZERO), strict=False)))
    return Node(op, args)


@lru_cache
def _definition(name: str) -> tuple[list[str], Node]:
    function = FUNCTIONS[name]
    tree, _ = parse(function.means, Dialect(function.parameters, deck=True))
    return function.parameters, _lowered(tree)
