"""The one tree that formulas, keys and responses are read into.

A node's `op` is a leaf (`number`, `name`, `constant`, `text`), an operation (`add`, `neg`, `mul`,
`inv`, `pow`, `percent`, `pm`, `index`), a function's or distribution's name, `applied` for an
unknown function and its arguments, a relation's sign, `chain`, `and`, `or`, `not`, `in`, a set
operation, a pair of brackets, or `,` for a bare list.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

HOLDS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
RELATIONS = frozenset(HOLDS)
LOGIC = frozenset({"and", "or", "not", "chain", "in"})
STATEMENTS = RELATIONS | LOGIC
SET_OPERATIONS = frozenset({"union", "intersect", "without"})
SEQUENCES = frozenset({"()", "[]", ","})
INTERVALS = frozenset({"()", "[]", "[)", "(]"})
COLLECTIONS = SEQUENCES | INTERVALS | SET_OPERATIONS | {"{}"}


class Node(Struct, frozen=True, gc=False):
    op: str
    args: tuple["Node", ...] = ()
    value: Any = None
    """A number's exact value, a name, or a text."""
    typed: str = ""
    """A number's digits as they were typed, which tell how it was rounded; `mixed` for 1 1/2."""


def number(value: int | Fraction) -> Node:
    return Node("number", (), value)


def symbol(name: str) -> Node:
    return Node("name", (), name)


def apply(op: str, *args: Node) -> Node:
    return Node(op, args)


def minus(left: Node, right: Node) -> Node:
    return Node("add", (left, Node("neg", (right,))))


def over(top: Node, bottom: Node) -> Node:
    return Node("mul", (top, Node("inv", (bottom,))))


ZERO, ONE = number(0), number(1)
PI, E, I, INFINITY = (Node("constant", (), name) for name in ("pi", "e", "i", "inf"))  # noqa: E741


def walk(tree: Node) -> Iterator[Node]:
    """Every node, each before those inside it."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.args


def names(*trees: Node) -> set[str]:
    found, waiting = set(), list(trees)
    for node in waiting:
        if node.args:
            waiting += node.args
        elif node.op == "name":
            found.add(node.value)
    return found


def substituted(tree: Node, changes: Mapping[str, Node]) -> Node:
    if tree.op == "name":
        return changes.get(tree.value, tree)
    if not tree.args:
        return tree
    return Node(tree.op, tuple([substituted(arg, changes) for arg in tree.args]))


def infinite_sign(node: Node) -> int:
    """1 for inf, -1 for -inf, and 0 for anything else."""
    return -infinite_sign(node.args[0]) if node.op == "neg" else int(node == INFINITY)


def signs_chosen(tree: Node) -> list[Node]:
    """The tree itself, or its two meanings if it holds a ±."""

    def chosen(node: Node, plus: bool) -> Node:
        args = tuple(chosen(arg, plus) for arg in node.args)
        if node.op == "pm":
            return args[0] if plus else Node("neg", args)
        return Node(node.op, args) if args else node

    if all(node.op != "pm" for node in walk(tree)):
        return [tree]
    return [chosen(tree, True), chosen(tree, False)]
