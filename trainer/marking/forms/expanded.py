"""Whether a sum is split at least as far as the key: multiplied out, or in partial fractions."""

from collections import Counter
from collections.abc import Iterator

from trainer.marking.forms.complexity import steps_left
from trainer.marking.forms.terms import (
    TRIGONOMETRY,
    base_of,
    exponent_of,
    factors_of,
    fraction,
    likeness,
    rational,
    scalars,
    terms,
)
from trainer.maths.syntax.tree import Node, names, walk


def is_expanded(key: Node, response: Node) -> bool:
    if steps_left(*scalars(response))["collect"] > steps_left(*scalars(key))["collect"]:
        return False
    if _has_compound_angle(response) and not _has_compound_angle(key):
        return False
    ours, theirs = (
        [term for side in scalars(tree) for term in terms(side) if term.value != 0]
        for tree in (key, response)
    )
    is_split = len(theirs) >= len({*map(likeness, ours)})
    return (
        is_split and steps_left(*theirs) <= steps_left(*ours) and all(map(_has_no_brackets, theirs))
    )


def _has_compound_angle(tree: Node) -> bool:
    """As sin 2x has, which expands to 2 sin x cos x."""
    angles = (node.args[0] for node in walk(tree) if node.op in TRIGONOMETRY)
    return any(angle.args and names(angle) for angle in angles)


def _has_no_brackets(tree: Node) -> bool:
    if tree.op == "add":
        return all(map(_has_no_brackets, tree.args))
    above, below, signs = fraction(tree)
    if len(above) == 1 and above[0].op == "add" and below and not signs:  # as in (x + 1)/2
        return _has_no_brackets(above[0])
    powers = [(base_of(f), 1 if f.op != "pow" else rational(f.args[1])) for f in above]
    powers += [(base_of(f), -(rational(f.args[1]) or 0)) for f in below if f.op == "pow"]
    return not any(b.op in ("add", "mul") and n and n > 0 and n % 1 == 0 for b, n in powers)


def is_in_partial_fractions(key: Node, response: Node) -> bool:
    """In the symbols in which the key is split furthest, or else in each that it divides by."""
    symbols = names(*(node for node in walk(key) if node.op == "inv")) or names(key)
    counts = {x: len([*_fractions(key, x)]) for x in sorted(symbols) if _is_split(key, key, x)}
    unknowns = [x for x, count in counts.items() if count == max(counts.values())]
    return all(_is_split(key, response, x) for x in unknowns or sorted(symbols))


def _is_split(key: Node, response: Node, x: str) -> bool:
    from trainer.marking.forms.divisibility import is_partial_fraction

    ours, theirs = (
        [term for side in scalars(tree) for term in _fractions(side, x)] for tree in (key, response)
    )
    return (
        all(is_partial_fraction(term, x) for term in theirs)
        and len({*map(likeness, theirs)}) == len(theirs)
        and _count_denominators(theirs) >= _count_denominators(ours)
        and steps_left(*theirs) - Counter(multiply=len(theirs)) <= steps_left(*ours)
    )


def _fractions(total: Node, x: str) -> Iterator[Node]:
    """Its terms, and those of a bracket with no x outside it, as in ½(1/x - 1/(x + 2))."""
    for term in terms(total):
        with_x = [factor for factor in factors_of(term) if x in names(factor)]
        if len(with_x) == 1 and with_x[0].op == "add" and with_x[0] in fraction(term)[0]:
            yield from _fractions(with_x[0], x)
        else:
            yield term


def _count_denominators(fractions: list[Node]) -> int:
    below = {likeness(term)[1] for term in fractions if names(*fraction(term)[1])}
    powers = (factor for term in fractions for factor in fraction(term)[0])
    return len(below) + sum((exponent_of(factor) or 0) < 0 for factor in powers)
