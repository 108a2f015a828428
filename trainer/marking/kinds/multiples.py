"""Vectors and matrices that count only up to one factor, as an eigenvector does."""

from collections.abc import Iterator, Sequence

from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.rounding import Fit, rounded_decimals
from trainer.maths.equivalence.expressions import agree_up_to
from trainer.maths.syntax.tree import ONE, Node, apply, names, number, over, symbol


def multiple_fit(matcher: Matcher, wanted: Sequence[Node], given: Sequence[Node]) -> Fit:
    """Each entry is put on an axis of its own and they are added, which gives one expression."""
    rules = matcher.rules
    assert rules.up_to
    axes = [symbol(f"axis {index}") for index in range(len(wanted))]
    key, response = (
        Node("add", tuple(apply("mul", *pair) for pair in zip(entries, axes, strict=True)))
        for entries in (wanted, given)
    )
    variables = names(*axes) | ({rules.variable} if rules.variable else names(key))
    if agree_up_to(rules.up_to, key, response, variables, matcher.evaluator):
        return Fit.EXACT
    if names(*wanted, *given) or matcher.evaluator.imaginary or not rounded_decimals(response):
        return Fit.WRONG
    fits = (
        matcher.in_order([apply("mul", factor, entry) for entry in wanted], given)
        for factor in _likely_factors(matcher, wanted, given)
        if matcher.real(factor) > 0 or (rules.up_to == "multiple" and matcher.real(factor))
    )
    return min(max(fits, default=Fit.WRONG), Fit.ROUNDED)


def _likely_factors(
    matcher: Matcher, wanted: Sequence[Node], given: Sequence[Node]
) -> Iterator[Node]:
    """A rounded vector has length 1, or has one entry that is exact."""
    pairs = [pair for pair in zip(given, wanted, strict=True) if matcher.real(pair[1])]
    if pairs:
        squares = Node("add", tuple(apply("pow", entry, number(2)) for entry in wanted))
        unit_length = over(ONE, apply("sqrt", squares))
        yield from (unit_length, apply("neg", unit_length))
        yield from (over(*pair) for pair in pairs if not rounded_decimals(pair[0]))
