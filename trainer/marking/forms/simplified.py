"""Whether a right value is simplified. It may leave undone whatever the key leaves undone."""

import math
from collections import Counter
from collections.abc import Iterator

from trainer.marking.forms.terms import ROOTS, base_of, calls, content, fraction, rational, scalars
from trainer.marking.kinds.rounding import decimal_of
from trainer.maths.syntax.tree import E, I, Node, apply, names, walk


def is_simplified(key: Node, response: Node) -> bool:
    if len(calls(response)) > 2 * len(calls(key)):
        return False
    ours, theirs = (Counter(_undone(tree)) for tree in (key, response))
    if _letters(response) <= _letters(key):  # as in (x + 1)² + 3, or x² + 2x + 4
        del theirs["brackets"]
    return theirs <= ours and all(map(_is_tidy, scalars(response)))


def _letters(tree: Node) -> int:
    return sum(node.op == "name" for node in walk(tree))


def _undone(tree: Node) -> Iterator[str]:
    """The simplifications that are still possible. A key may leave some undone too."""
    for node in walk(tree):
        if node.op == "pow" and type(node.args[1].value) is int:
            base = node.args[0]
            if base == I or base.op in ROOTS or (base.op == "add" and not names(base)):
                yield "power"
        elif node.op == "inv" and node.args[0].op == "add" and I in walk(node) and not names(node):
            yield "division"
        elif node.op == "mul":
            factors = [factor for side in fraction(node)[:2] for factor in side]
            if sum(each.op == "exp" or base_of(each) == E for each in factors) > 1:
                yield "exponentials"
            if sum(f.op == "sqrt" and f.args[0].op == "number" for f in node.args) > 1:
                yield "surds"
        elif node.op == "add":
            above, below = zip(*(fraction(term)[:2] for term in node.args), strict=True)
            lines = [frozenset(side) for side in below if any(f.op == "add" for f in side)]
            bracketed = any(base_of(factor).op == "add" for side in above for factor in side)
            if bracketed or len(set(lines)) < len(lines):
                yield "brackets"
        if _has_perfect_power(node):
            yield "root"


def _has_perfect_power(root: Node) -> bool:
    """As the root of 8 has."""
    if root.op not in ("pow", *ROOTS) or type(inside := root.args[0].value) is not int:
        return False
    degree = {"sqrt": 2, "cbrt": 3}.get(root.op) or rational(
        root.args[1] if root.op == "root" else apply("inv", root.args[1])
    )
    if not degree or degree not in range(2, 10):
        return False
    return any(
        inside % n ** int(degree) == 0 for n in range(2, min(math.isqrt(abs(inside)), 10_000) + 1)
    )


def _is_tidy(tree: Node) -> bool:
    if decimal_of(tree) or not tree.args:
        return True
    if tree.op == "add":
        return _is_cancelled(tree.args[1]) if tree.typed == "mixed" else _is_collected(tree)
    if tree.op in ("mul", "neg", "inv", "pm"):
        return _is_cancelled(tree)
    if rational(tree) is not None:
        return False
    if tree.op == "pow" and (tree.args[1].value in (0, 1) or tree.args[0].op in ("pow", "mul")):
        return False
    return all(map(_is_tidy, tree.args))


def _is_collected(total: Node) -> bool:
    """No two terms are alike, and none is zero or a sum."""
    kinds = set()
    for term in total.args:
        above, below, _ = fraction(term)
        if not below and len(above) == 1 and (above[0].op == "add" or above[0].value == 0):
            return False
        kinds.add(tuple(frozenset(f for f in side if f.op != "number") for side in (above, below)))
    return len(kinds) == len(total.args) and all(map(_is_tidy, total.args))


def _is_cancelled(term: Node) -> bool:
    """At most one number above the line and one below, in lowest terms, and no factor twice."""
    above, below, signs = fraction(term)
    top, bottom = ([f.value for f in side if f.op == "number"] for side in (above, below))
    others = [factor for factor in above + below if factor.op != "number"]
    idle = top == [0] or bottom == [1] or (top == [1] and len(above) > 1 and not below)
    if idle or max(len(top), len(bottom), signs) > 1 or len({*map(base_of, others)}) < len(others):
        return False
    if bottom and not all(type(number) is int for number in top + bottom):
        return False
    if math.gcd(math.prod(map(content, above)), math.prod(map(content, below))) != 1:
        return False
    has_sum = any(base_of(factor).op == "add" for factor in others)
    if has_sum and names(*above) and names(*below):
        from trainer.marking.forms.factors import share

        if share(above, below):
            return False
    return all(map(_is_tidy, others))
