"""The tree that a formula is parsed into. It records how things are set, not what they mean."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

AtomKind: TypeAlias = Literal[
    "symbol",  # x, θ, ∞
    "number",
    "word",  # \text{if}, \mathrm{Var}, or the source of an unknown command
    "function",  # log, max
    "big",  # ∑, ∫
    "binary",
    "sign",  # a binary operator with nothing on its left, ¬, ∀
    "slash",
    "postfix",  # !, %
    "relation",
    "bar",  # a | with no partner
    "comma",
    "open",
    "close",
    "space",
]


class Atom(NamedTuple):
    text: str
    kind: AtomKind = "symbol"
    limits: bool = False  # whether its scripts go above and below it in display maths


class Group(NamedTuple):
    body: Row


class Fenced(NamedTuple):
    left: str
    body: Row
    right: str


class Fraction(NamedTuple):
    top: Row
    bottom: Row


class Binomial(NamedTuple):
    top: Row
    bottom: Row


class Root(NamedTuple):
    body: Row
    degree: Row


class Scripts(NamedTuple):
    base: Node
    below: Row = ()
    above: Row = ()
    limits: bool = False


class Captioned(NamedTuple):
    """Part of a formula with a remark over or under it, which is no exponent or index."""

    body: Row
    label: Row
    over: bool
    brace: bool


class Accent(NamedTuple):
    body: Row
    name: str


class Boxed(NamedTuple):
    body: Row


class Array(NamedTuple):
    rows: tuple[tuple[Row, ...], ...]  # one with no cells is a horizontal line
    layout: str  # matrix, cases, aligned or lines
    columns: str  # l, c or r for each; the pattern repeats
    rules: frozenset[int] = frozenset()  # the columns with a line on their left


Node: TypeAlias = (
    Atom
    | Group
    | Fenced
    | Fraction
    | Binomial
    | Root
    | Scripts
    | Captioned
    | Accent
    | Boxed
    | Array
)
Row: TypeAlias = tuple[Node, ...]

NOTHING = Atom("")


def kind(node: Node) -> AtomKind:
    """The part that a node plays among its neighbours."""
    if isinstance(node, Scripts):
        return kind(node.base)
    return node.kind if isinstance(node, Atom) else "symbol"


def is_operand(node: Node) -> bool:
    return kind(node) in ("symbol", "number", "word", "postfix", "close")
