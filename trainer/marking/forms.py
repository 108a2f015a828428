"""Whether a right value is written in the form that is asked."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from trainer.marking.kinds import SCALARS, shape_of, subject_of
from trainer.marking.rounding import decimal_of
from trainer.maths.arithmetic import code
from trainer.maths.errors import UndefinedError
from trainer.maths.lowering import lowered
from trainer.maths.precise import Calculation
from trainer.maths.rationals import EXACT
from trainer.maths.rules import Form
from trainer.maths.tree import RELATIONS, Node, names, walk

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
    if form == "simplified" and _length(response) > 1.5 * _length(key) + 3:
        return False
    return all(map(_TESTS[form], _scalars(response)))


def _scalars(tree: Node) -> Iterator[Node]:
    if shape_of(tree) in SCALARS:
        yield tree
    else:
        for arg in tree.args:
            yield from _scalars(arg)


def _length(tree: Node) -> int:
    """How many numbers and symbols it has."""
    if decimal_of(tree):
        return 1
    return sum(map(_length, tree.args)) or 1 + isinstance(tree.value, Fraction)


def _is_solved(key: Node, response: Node) -> bool:
    subjects = {found[0] for node in walk(key) if (found := subject_of(node))} or names(key)
    return all(
        any(
            a.op == "name" and a.value in subjects and subjects.isdisjoint(names(b))
            for a, b in sides
        )
        for node in walk(response)
        if node.op in RELATIONS and (sides := (node.args, node.args[::-1]))
    )


def _is_decimal(tree: Node) -> bool:
    if names(tree):
        return all(names(node) for node in walk(tree) if node.op == "inv")
    return decimal_of(tree) is not None and all(node.op != "percent" for node in walk(tree))


def _unsigned(tree: Node) -> Node:
    return tree.args[0] if tree.op in ("neg", "pm") else tree


def _factors(tree: Node, below: bool = False) -> Iterator[tuple[Node, bool]]:
    """The factors of a term, and whether each is in its denominator."""
    if tree.op in ("mul", "neg", "pm", "inv"):
        for arg in tree.args:
            yield from _factors(arg, below ^ (tree.op == "inv"))
    else:
        yield tree, below


def _base(factor: Node) -> Node:
    return factor.args[0] if factor.op == "pow" else factor


def _is_expanded(tree: Node) -> bool:
    if tree.op == "add":
        return all(map(_is_expanded, tree.args))
    return not any(
        _base(factor).op == "add"
        or (_base(factor).op in ("mul", "neg") and not _is_expanded(_base(factor)))
        for factor, below in _factors(tree)
        if not below
        and (factor.op != "pow" or type(factor.args[1].value) is int)
        and not _is_shared_numerator(tree, factor)
    )


def _is_shared_numerator(tree: Node, factor: Node) -> bool:
    """As in (x^2 + 1)/2, where there is nothing to multiply out."""
    above = [each for each, below in _factors(tree) if not below]
    return (
        tree.op == "mul"
        and above == [factor]
        and factor.op == "add"
        and _is_expanded(factor)
        and tree.args[-1].op == "inv"
    )


def _is_factored(tree: Node) -> bool:
    bases = [_base(factor) for factor, _ in _factors(tree)]
    if not names(tree):
        return all(type(base.value) is int and _is_prime(base.value) for base in bases)
    return all(
        _is_factored(base)
        if base.op in ("mul", "neg", "pow")
        else base.op != "add" or code("factors.is_irreducible")(base)
        for base in bases
        if names(base)
    )


def _is_prime(whole: int) -> bool:
    return whole < 4 or code("factors.is_prime")(whole)  # type: ignore[no-any-return]


def _is_simplified(tree: Node) -> bool:
    if decimal_of(tree) or not tree.args:
        return True
    if tree.op == "add":
        return _is_mixed_number(tree) or _is_collected(tree)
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


def _is_mixed_number(tree: Node) -> bool:
    if len(tree.args) != 2 or tree.args[1].op != "mul" or not tree.typed:
        return False
    return _is_cancelled(tree.args[1])


def _is_collected(total: Node) -> bool:
    """No two terms are alike, and none is zero or a sum."""
    kinds = [
        frozenset(pair for pair in _factors(term) if pair[0].op != "number") for term in total.args
    ]
    plain = (_unsigned(term) for term in total.args)
    if len(set(kinds)) < len(kinds) or any(term.op == "add" or term.value == 0 for term in plain):
        return False
    return all(map(_is_simplified, total.args))


def _is_cancelled(term: Node) -> bool:
    """One number above and one below, in lowest terms, and no factor twice."""
    factors = list(_factors(term))
    numbers = [
        [f.value for f, low in factors if f.op == "number" and low == side]
        for side in (False, True)
    ]
    others = [factor for factor, _ in factors if factor.op != "number"]
    if max(map(len, numbers)) > 1 or numbers[1] == [1] or numbers[0] == [0]:
        return False
    if numbers[0] == [1] and len(factors) > 1 and not any(below for _, below in factors):
        return False
    signs = sum(node.op == "neg" for node in _signs(term))
    if signs > 1 or len({_base(factor) for factor in others}) < len(others):
        return False
    above, below = (
        [*numbers[side], *(_content(f) for f, low in factors if f.op == "add" and low == side)]
        for side in (0, 1)
    )
    if below and any(type(n) is not int for n in (*above, *below)):
        return False
    if math.gcd(math.prod(above), math.prod(below)) != 1 if below else False:
        return False
    sums = [(f, low) for f, low in factors if names(f)]
    if any(_base(f).op == "add" for f, _ in sums) and len({low for _, low in sums}) == 2:
        if code("factors.share_a_factor")(
            *([f for f, low in sums if low == s] for s in (False, True))
        ):
            return False
    return all(map(_is_simplified, others))


def _signs(term: Node) -> Iterator[Node]:
    yield term
    if term.op in ("mul", "neg", "inv"):
        for arg in term.args:
            yield from _signs(arg)


def _content(total: Node) -> int:
    """The greatest whole number that divides every term."""
    coefficients = (
        math.prod(f.value for f, below in _factors(term) if type(f.value) is int and not below)
        for term in total.args
    )
    return math.gcd(*coefficients)


_TESTS: dict[str, Callable[[Node], bool]] = {
    "simplified": _is_simplified,
    "decimal": _is_decimal,
    "factored": _is_factored,
    "expanded": _is_expanded,
}
