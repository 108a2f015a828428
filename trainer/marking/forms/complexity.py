"""How complicated an expression is as it was written, and whether that is more so than the key.

The measure counts functions, divisions by a symbol, and the steps that are left to take. A response
may have as many of each as the key has, so an author's `3^12` or `1/√2` is always simplified.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations

from trainer.marking.forms.terms import (
    PRODUCTS,
    RADICALS,
    TRIGONOMETRY,
    base_of,
    calls,
    content,
    exponent_of,
    fraction,
    has_fraction,
    likeness,
    multiplicities,
    rational,
    root_index,
    scalars,
    terms,
    unordered,
)
from trainer.marking.kinds.rounding import decimal_of
from trainer.maths.equivalence.statements import atoms
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import E, I, Node, names, walk


def is_simplified(key: Node, response: Node) -> bool:
    """Brackets must make a sum shorter, as they do in `(x + 1)² + 3` for `x² + 2x + 4`."""
    ours, theirs = complexity(key), complexity(response)
    above, below, _ = fraction(response)
    if key.op == "add" and response.op != "add" and names(key) and not below:
        theirs["brackets"] += any(map(_is_bracket, above))
    saved = _length(key) - _length(response)
    if saved < 0 and (theirs["brackets"] or _uses_an_identity(key, response)):
        return False
    if saved > 0:
        del theirs["brackets"]
    return theirs <= ours


def complexity(tree: Node) -> Counter[str]:
    sides = list(scalars(tree))
    counts = steps_left(*sides)
    counts["functions"] = sum(len(calls(side)) for side in sides)
    products = [term for side in sides for term in _products(side)]
    counts["fractions"] = sum(map(_divisions, products))
    counts["compound fractions"] = sum(map(_is_compound_fraction, products))
    counts["cancel"] += sum(math.gcd(*map(content, atom.args)) > 1 for atom in atoms(tree))
    return counts


def steps_left(*trees: Node) -> Counter[str]:
    """How many steps of each kind could still be taken."""
    return Counter(step for tree in trees for step in _steps(tree))


def _length(tree: Node) -> int:
    """The numbers and letters in it, exponents aside."""
    parts = tree.args[:1] if tree.op == "pow" else tree.args
    return sum(map(_length, parts)) if parts else 1


def _uses_an_identity(key: Node, response: Node) -> bool:
    """Whether it has more terms, and a call that the key has not, as 1 - sin²x has for cos²x."""
    ours, theirs = (sum(len(terms(node)) - 1 for node in walk(tree)) for tree in (key, response))
    return theirs > ours and not {*map(unordered, calls(response))} <= {*map(unordered, calls(key))}


def _is_compound_fraction(term: Node) -> bool:
    """As (x/2 + 1)/3 and 1/(0.5x + 1) are."""
    above, below, _ = fraction(term)
    inner = [each for factor in above + below if factor.op == "add" for each in factor.args]
    return bool(below) and any(map(has_fraction, inner))


def _products(tree: Node) -> Iterator[Node]:
    """Each term, at every depth."""
    above, below, _ = fraction(tree)
    yield tree
    for factor in above + below:
        for arg in factor.args:
            yield from _products(arg)


def _divisions(term: Node) -> int:
    """`1/x` and `x⁻¹` are one each. `1/eˣ` is none, since `e⁻ˣ` is none."""
    above, below, _ = fraction(term)
    if any(names(base_of(factor)) for factor in below):
        return max(1, sum(bool(names(divisor)) for divisor in _divisors(term)))
    return int(any(names(factor) and _has_negative_exponent(factor) for factor in above))


def _divisors(term: Node) -> Iterator[Node]:
    if term.op == "inv":
        yield term.args[0]
    for arg in term.args if term.op in PRODUCTS else ():
        yield from _divisors(arg)


def _has_negative_exponent(factor: Node) -> bool:
    return base_of(factor) != E and (exponent_of(factor) or 0) < 0


def _steps(tree: Node) -> Iterator[str]:
    if not tree.args or (decimal_of(tree) and fraction(tree)[2] < 2):
        return
    parts = tree.args
    if tree.op in PRODUCTS:
        above, below, _ = fraction(tree)
        parts = (*above, *below)
        yield from _steps_in_product(tree)
        yield from _steps_among_roots(above, below)
    elif tree.op == "add":
        yield from _steps_in_sum(tree) if tree.typed != "mixed" else ()
    elif rational(tree) is not None:
        yield "work out"
    elif root_index(tree) > 1:
        yield from _steps_in_root(tree)
    elif tree.op == "pow":
        yield from _steps_in_power(tree)
    elif tree.op in TRIGONOMETRY and fraction(tree.args[0])[2]:
        yield "take out the sign"
    elif tree.op == "log":  # as in ln(2e) and ln(1/2)
        above = fraction(tree.args[0])[0]
        yield from ("split" for factor in above if base_of(factor) == E or factor.value == 1)
    for part in parts:
        yield from _steps(part)


def _steps_in_sum(total: Node) -> Iterator[str]:
    for _ in range(len(total.args) - len({*map(likeness, total.args)})):
        yield "collect"
    for above, below, _ in map(fraction, total.args):
        if not below and len(above) == 1 and (above[0].op == "add" or above[0].value == 0):
            yield "collect"
        elif any(map(_is_bracket, above)):
            yield "brackets"


def _is_bracket(factor: Node) -> bool:
    return base_of(factor).op == "add" and root_index(factor) == 1


def _steps_in_product(term: Node) -> Iterator[str]:
    """There is at most one number on each side of the line, and no factor twice."""
    above, below, signs = fraction(term)
    top, bottom = ([f.value for f in side if f.op == "number"] for side in (above, below))
    others = [factor for factor in above + below if factor.op != "number"]
    is_idle = top == [0] or bottom == [1] or (top == [1] and len(above) > 1 and not below)
    if is_idle or max(len(top), len(bottom), signs) > 1:
        yield "multiply"
    for _ in range(len(others) - len({*map(base_of, others)})):
        yield "add exponents"
    raised = [base_of(factor).value for factor in others if root_index(factor) == 1]
    if any(_is_power_of(number, base) for number in top + bottom for base in raised):
        yield "add exponents"
    bases = [f.args[0] for f in others if f.op == "pow" and names(f.args[1])]
    if any(math.gcd(*map(content, pair)) > 1 for pair in combinations(bases, 2)):  # as in 6ⁿ/3ⁿ
        yield "add exponents"
    divisors = [fraction(divisor) for divisor in _divisors(term)]
    if any(map(_has_negative_exponent, below)) or any(
        under or minus for _, under, minus in divisors
    ):
        yield "clear the denominator"
    has_decimal = bottom and not all(type(number) is int for number in top + bottom)
    if has_decimal or _share_a_factor(above, below):
        yield "cancel"


def _is_power_of(number: Rational, base: object) -> bool:
    """As the 4 of 4·2ⁿ is."""
    if type(number) is not int or type(base) is not int or min(number, base) < 2:
        return False
    return bool(base ** round(math.log(number, base)) == number)


def _share_a_factor(above: list[Node], below: list[Node]) -> bool:
    if math.gcd(math.prod(map(content, above)), math.prod(map(content, below))) != 1:
        return True
    has_sum = any(base_of(factor).op == "add" for factor in above + below)
    if not (has_sum and names(*above) and names(*below)):
        return False
    from trainer.marking.forms.divisibility import share

    return share(above, below)


def _steps_among_roots(above: list[Node], below: list[Node]) -> Iterator[str]:
    """The number i is treated as a root too, of its own kind."""
    for is_root in (lambda node: root_index(node) > 1, lambda node: node == I):
        if any(_holds(factor, is_root) for factor in below):
            yield "rationalise"
        held = [factor for factor in above if _holds(factor, is_root)]
        of_letters = [f for f in held if f.op == "pow" and f.args[0].op == "name"]  # as in x^(1/3)
        insides = {factor.args[:1] for factor in held}
        if len(held) - len(of_letters) > 1 or len(insides) < len(held):
            yield "multiply roots"


def _holds(factor: Node, is_root: Callable[[Node], bool]) -> bool:
    """Whether it is a root, or a bracket with one among its terms."""
    if is_root(factor):
        return True
    parts = factor.args[:1] if factor.op == "pow" else factor.args
    return factor.op in ("add", "pow", *PRODUCTS) and any(_holds(each, is_root) for each in parts)


def _steps_in_root(root: Node) -> Iterator[str]:
    """Nothing can come out of a root, as 2 can from √8, and its index is as low as it can be."""
    above, _, signs = fraction(root.args[0])
    if has_fraction(root.args[0]) or any(map(_has_negative_exponent, [root, *above])):
        yield "rationalise"
    index = root_index(root)
    powers = [power for factor in above for power in multiplicities(factor)]
    can_come_out = any(power >= index for power in powers) or (signs and index % 2)
    is_nested = any(node.op in RADICALS for node in walk(root.args[0]))
    if can_come_out or is_nested or math.gcd(index, *powers) > 1:
        yield "reduce root"


def _steps_in_power(power: Node) -> Iterator[str]:
    base, exponent = power.args[0], exponent_of(power)
    if exponent in (0, 1) or base.op in ("pow", "exp"):
        yield "raise"
    elif exponent is not None:
        is_root = base == I or base.op in RADICALS
        if is_root or base.op in PRODUCTS or (base.op == "add" and not names(base)):
            yield "raise"
