"""An expression's parts as they were written: its scalars, and the factors of a term."""

import math
from collections.abc import Iterator

from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.evaluate.exact import rational_value
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, names, walk

ROOTS = ("sqrt", "cbrt", "root")


def scalars(tree: Node) -> Iterator[Node]:
    if shape_of(tree) in SCALARS:
        yield tree
    else:
        for arg in tree.args:
            yield from scalars(arg)


def calls(tree: Node) -> list[Node]:
    """The functions that it uses, other than those that are only a way to write a power."""
    return [node for node in walk(tree) if node.op in FUNCTIONS and node.op not in (*ROOTS, "exp")]


def fraction(term: Node) -> tuple[list[Node], list[Node], int]:
    """The factors above the line, those below it, and the number of minus signs."""
    if term.op not in ("mul", "neg", "pm", "inv"):
        return [term], [], 0
    parts = [fraction(arg) for arg in term.args]
    above = [factor for part in parts for factor in part[0]]
    below = [factor for part in parts for factor in part[1]]
    signs = sum(part[2] for part in parts) + (term.op == "neg")
    return (below, above, signs) if term.op == "inv" else (above, below, signs)


def base_of(factor: Node) -> Node:
    return factor.args[0] if factor.op == "pow" else factor


def content(factor: Node) -> int:
    """The greatest whole number that plainly divides it."""
    if factor.op == "add":
        return math.gcd(*(math.prod(map(content, fraction(term)[0])) for term in factor.args))
    return factor.value if type(factor.value) is int else 1


def rational(tree: Node) -> Rational | None:
    """Its value, if that is plainly a rational number."""
    return None if names(tree) else rational_value(tree)
