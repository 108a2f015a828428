"""Whether a right value is written in the form that is asked."""

import math
from collections.abc import Callable, Iterator

from trainer.marking.kinds import SCALARS, shape_of
from trainer.marking.rounding import decimal_of
from trainer.maths.arithmetic import code
from trainer.maths.errors import UndefinedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.lowering import lowered
from trainer.maths.precise import Calculation
from trainer.maths.rationals import EXACT
from trainer.maths.rules import Form
from trainer.maths.statements import atoms, subject_of
from trainer.maths.tree import Node, names, walk

REQUESTS = {
    "simplified": "simplify it",
    "exact": "give it exactly, not rounded",
    "decimal": "give it as a decimal",
    "factored": "factorise it fully",
    "expanded": "multiply out its brackets",
    "solved": "solve it, so that the unknown stands alone on one side",
}


def has_form(form: Form, key: Node, response: Node) -> bool:
    """`exact` is not decided here: it depends on whether the value was rounded."""
    if form in ("any", "exact"):
        return True
    if form == "solved":
        return _is_solved(key, response)
    if form == "simplified" and _calls(response) > 2 * _calls(key):
        return False
    return all(map(_TESTS[form], _scalars(response)))


def _scalars(tree: Node) -> Iterator[Node]:
    if shape_of(tree) in SCALARS:
        yield tree
    else:
        for arg in tree.args:
            yield from _scalars(arg)


def _calls(tree: Node) -> int:
    """How many functions it uses, other than those that are only a way to write a power."""
    powers = ("sqrt", "cbrt", "root", "exp")
    return sum(node.op in FUNCTIONS and node.op not in powers for node in walk(tree))


def _is_solved(key: Node, response: Node) -> bool:
    unknowns = {found[0] for found in map(subject_of, atoms(key)) if found} or names(key)

    def is_alone(side: Node, other: Node) -> bool:
        return side.op == "name" and side.value in unknowns - names(other)

    return all(is_alone(*atom.args) or is_alone(*atom.args[::-1]) for atom in atoms(response))


def _is_decimal(tree: Node) -> bool:
    if names(tree):
        return all(names(node) for node in walk(tree) if node.op == "inv")
    return decimal_of(tree) is not None and all(node.op != "percent" for node in walk(tree))


def _fraction(term: Node) -> tuple[list[Node], list[Node], int]:
    """The factors above the line, those below it, and the number of minus signs."""
    if term.op not in ("mul", "neg", "pm", "inv"):
        return [term], [], 0
    parts = [_fraction(arg) for arg in term.args]
    above = [factor for part in parts for factor in part[0]]
    below = [factor for part in parts for factor in part[1]]
    signs = sum(part[2] for part in parts) + (term.op == "neg")
    return (below, above, signs) if term.op == "inv" else (above, below, signs)


def _base(factor: Node) -> Node:
    return factor.args[0] if factor.op == "pow" else factor


def _is_expanded(tree: Node) -> bool:
    if tree.op == "add":
        return all(map(_is_expanded, tree.args))
    above, below, signs = _fraction(tree)
    if len(above) == 1 and above[0].op == "add" and below and not signs:  # as in (x + 1)/2
        return _is_expanded(above[0])
    whole_powers = (f for f in above if f.op != "pow" or type(f.args[1].value) is int)
    return not any(_base(factor).op in ("add", "mul") for factor in whole_powers)


def _is_factored(tree: Node) -> bool:
    above, below, _ = _fraction(tree)
    bases = [_base(factor) for factor in above + below]
    if not names(tree):
        return all(code("factors.is_prime")(base.value) for base in bases)
    sums = [base for base in bases if base.op == "add" and names(base)]
    products = [base for base in bases if base.op in ("mul", "neg", "pow") and names(base)]
    return all(map(_is_factored, products)) and all(map(code("factors.is_irreducible"), sums))


def _is_simplified(tree: Node) -> bool:
    if decimal_of(tree) or not tree.args:
        return True
    if tree.op == "add":
        return _is_cancelled(tree.args[1]) if tree.typed == "mixed" else _is_collected(tree)
    if tree.op in ("mul", "neg", "inv", "pm"):
        return _is_cancelled(tree)
    if not names(tree) and _is_rational(tree):
        return False
    if tree.op == "pow" and (tree.args[1].value in (0, 1) or tree.args[0].op in ("pow", "mul")):
        return False
    inside = tree.args[0].value
    if tree.op == "sqrt" and type(inside) is int:
        return all(inside % (n * n) for n in range(2, min(math.isqrt(inside), 10_000) + 1))
    return all(map(_is_simplified, tree.args))


def _is_rational(tree: Node) -> bool:
    try:
        return type(Calculation(320, imaginary=True).value(lowered(tree), {})) in EXACT
    except UndefinedError:
        return False


def _is_collected(total: Node) -> bool:
    """No two terms are alike, and none is zero or a sum."""
    kinds = set()
    for term in total.args:
        above, below, _ = _fraction(term)
        if not below and len(above) == 1 and (above[0].op == "add" or above[0].value == 0):
            return False
        kinds.add(tuple(frozenset(f for f in side if f.op != "number") for side in (above, below)))
    return len(kinds) == len(total.args) and all(map(_is_simplified, total.args))


def _is_cancelled(term: Node) -> bool:
    """At most one number above the line and one below, in lowest terms, and no factor twice."""
    above, below, signs = _fraction(term)
    top, bottom = ([f.value for f in side if f.op == "number"] for side in (above, below))
    others = [factor for factor in above + below if factor.op != "number"]
    idle = top == [0] or bottom == [1] or (top == [1] and len(above) > 1 and not below)
    if idle or max(len(top), len(bottom), signs) > 1 or len({*map(_base, others)}) < len(others):
        return False
    if bottom and not all(type(number) is int for number in top + bottom):
        return False
    if math.gcd(math.prod(map(_content, above)), math.prod(map(_content, below))) != 1:
        return False
    has_sum = any(_base(factor).op == "add" for factor in others)
    if has_sum and names(*above) and names(*below) and code("factors.share")(above, below):
        return False
    return all(map(_is_simplified, others))


def _content(factor: Node) -> int:
    """The greatest whole number that plainly divides it."""
    if factor.op == "add":
        return math.gcd(*(math.prod(map(_content, _fraction(term)[0])) for term in factor.args))
    return factor.value if type(factor.value) is int else 1


_TESTS: dict[str, Callable[[Node], bool]] = {
    "simplified": _is_simplified,
    "decimal": _is_decimal,
    "factored": _is_factored,
    "expanded": _is_expanded,
}
