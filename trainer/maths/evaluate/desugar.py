"""A tree rewritten in the few operations that are evaluated numerically.

After it, `pow` has a constant exponent, so that an odd root of a negative number can be real, and
`power` has an exponent with a symbol in it. Arithmetic on short numbers is done here, once, so the
exponent of a square root is the one number 1/2.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import islice
from operator import is_

from trainer.maths import rationals
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import Rational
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
ARITHMETIC = frozenset({"add", "mul", "neg", "inv"})
_SHORT_BITS = 64
"""Work on longer numbers waits for an `Evaluator`, which counts it."""


@lru_cache(maxsize=256)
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
    if op in ARITHMETIC:
        return _worked_out(node if all(map(is_, args, node.args)) else Node(op, args))
    if op == "pow":
        if node.args[0] == E:
            return apply("exp", args[1])
        return Node("power", args) if names(args[1]) else _worked_out(Node(op, args))
    if op == "percent":
        return over(args[0], number(100))
    if op == "log" and len(args) == 2:
        return over(apply(op, args[0]), apply(op, args[1]))
    if op in FUNCTIONS and FUNCTIONS[op].means:
        parameters, definition = _definition(op)
        return substituted(definition, dict(zip(parameters, (*args, ZERO), strict=False)))
    return Node(op, args)


def _worked_out(node: Node) -> Node:
    """As one number, if its operands are short numbers and it has a rational value."""
    for arg in node.args:
        if arg.op != "number" or rationals.bits(arg.value) > _SHORT_BITS:
            return node
    with suppress(UndefinedError):
        value = operation(node.op, [arg.value for arg in node.args])
        if value is not None and rationals.bits(value) <= _SHORT_BITS:
            return number(value)
    return node


def operation(op: str, args: list[Rational]) -> Rational | None:
    """One of `ARITHMETIC`, or `pow`. None if the result is not rational."""
    result = args[0]
    if op == "neg":
        return -result
    if op == "inv":
        return rationals.divide(1, result)
    if op == "pow":
        return rationals.power(*args)
    for arg in args[1:]:
        result = rationals.limited(result + arg if op == "add" else result * arg)
    return result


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
    """The value of a lowered tree, if it is a whole number."""
    return int(tree.value) if tree.op == "number" and tree.value.denominator == 1 else None
