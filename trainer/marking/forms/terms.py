"""An expression's parts as they were written: its scalars, their terms, and their factors."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction

from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.exact import rational_value
from trainer.maths.functions import FUNCTIONS, TOPICS
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import E, Node, apply, names, number, walk

RADICALS = ("sqrt", "cbrt", "root")
PRODUCTS = ("mul", "neg", "pm", "inv")
TRIGONOMETRY = {function.name for function in TOPICS["Trigonometry"]}


def scalars(tree: Node) -> Iterator[Node]:
    if shape_of(tree) in SCALARS:
        yield tree
    else:
        for arg in tree.args:
            yield from scalars(arg)


def terms(tree: Node) -> tuple[Node, ...]:
    return tree.args if tree.op == "add" else (tree,)


def calls(tree: Node) -> list[Node]:
    """The functions that it uses, other than those that are only a way to write a power."""
    used = (node for node in walk(tree) if node.op in FUNCTIONS or node.op == "applied")
    return [node for node in used if node.op not in (*RADICALS, "exp")]


def fraction(term: Node) -> tuple[list[Node], list[Node], int]:
    """The factors above the line, those below it, and the number of minus signs."""
    if term.op not in PRODUCTS:
        return [term], [], 0
    parts = [fraction(arg) for arg in term.args]
    above = [factor for part in parts for factor in part[0]]
    below = [factor for part in parts for factor in part[1]]
    signs = sum(part[2] for part in parts) + (term.op == "neg")
    return (below, above, signs) if term.op == "inv" else (above, below, signs)


def likeness(term: Node) -> tuple[frozenset[Hashable], ...]:
    """What like terms share: all but their numbers."""
    sides = ([f for f in side if f.op != "number"] for side in fraction(term)[:2])
    return tuple(frozenset(unordered(lowered(factor)) for factor in side) for side in sides)


def unordered(tree: Node) -> Hashable:
    """The same for x + 1 as for 1 + x, and for xy as for yx."""
    parts = tuple(map(unordered, tree.args))
    is_commutative = tree.op in ("add", "mul")
    return tree.op, tree.value, frozenset(Counter(parts).items()) if is_commutative else parts


def base_of(factor: Node) -> Node:
    return factor.args[0] if factor.op == "pow" else E if factor.op == "exp" else factor


def exponent_of(factor: Node) -> Rational | None:
    """None if it is not a rational number."""
    return rational(factor.args[-1]) if factor.op in ("pow", "exp") else 1


def root_index(factor: Node) -> int:
    """2 for `√x` and for `x^(3/2)`. It is 1 for what is not a root."""
    if factor.op in ("sqrt", "cbrt"):
        return 2 if factor.op == "sqrt" else 3
    if factor.op not in ("root", "pow") or factor.args[0] == E:
        return 1
    exponent = rational(factor.args[1] if factor.op == "pow" else apply("inv", factor.args[1]))
    return Fraction(exponent or 1).denominator


def content(tree: Node) -> int:
    """The greatest whole number that plainly divides it. That of ln 8 is 3."""
    if tree.op == "add":
        return math.gcd(*map(content, tree.args))
    if tree.op in PRODUCTS:
        return math.prod(map(content, fraction(tree)[0]))
    if tree.op == "log" and len(tree.args) == 1:
        return math.gcd(*multiplicities(tree.args[0])) or 1
    return tree.value if type(tree.value) is int else 1


def multiplicities(factor: Node) -> list[int]:
    """The powers of the factors of a whole number or a sum, or the exponent of anything else."""
    if type(factor.value) is int:
        import flint

        return [power for _, power in flint.fmpz(factor.value).factor_smooth()]
    if factor.op == "add" and names(factor):
        from trainer.marking.forms.divisibility import factorisation

        rest, powers = factorisation(factor)
        return [*multiplicities(number(rest.p)), *powers.values()]
    exponent = exponent_of(factor)
    return [exponent if type(exponent) is int else 1]


def has_fraction(term: Node) -> bool:
    """Whether it has a line or a decimal point, as x/2 and 0.5x do."""
    above, below, _ = fraction(term)
    return bool(below) or any(type(factor.value) is Fraction for factor in above)


def rational(tree: Node) -> Rational | None:
    """Its value, if that is plainly a rational number."""
    return None if names(tree) else rational_value(tree)


def factors_of(product: Node) -> list[Node]:
    above, below, _ = fraction(product)
    return above + below
