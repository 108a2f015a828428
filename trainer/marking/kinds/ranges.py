"""Ranges, such as confidence intervals, of which only the two ends count."""

from collections.abc import Sequence

from trainer.marking.kinds.matcher import Matcher, paired
from trainer.marking.kinds.rounding import Fit, decimal_of
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.syntax.tree import (
    INTERVALS,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    signs_chosen,
)


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    given = ends(response)
    if len(given) != 2 or not all(shape_of(end) in SCALARS for end in given):
        return None
    if response.op == "chain" and not names(*given):
        low, high = map(matcher.real, given)
        if (low < high) != (response.args[0].op[0] == "<"):  # Nothing satisfies 1 > mu > 3.
            return Fit.WRONG
    by_ends = paired(key.args, given, matcher.item)
    has_margin = response.op == "add" and [arg.op for arg in response.args[1:]] == ["pm"]
    if not has_margin or matcher.rules.tolerance is not None:
        return by_ends
    return max(by_ends, _margin_fit(matcher, key, response.args[0], response.args[1].args[0]))


def _margin_fit(matcher: Matcher, key: Node, centre: Node, margin: Node) -> Fit:
    """Both numbers of `m ± h` may be rounded, which can leave an end one unit off."""
    low, high = key.args
    centre_fit = matcher.item(over(apply("add", low, high), number(2)), centre)
    typed, typed_margin = decimal_of(centre), decimal_of(margin)
    is_as_fine = typed and typed_margin and typed.place <= typed_margin.place
    if centre_fit is not Fit.EXACT and not is_as_fine:  # 101 ± 0.5 is not 100.9 ± 0.5.
        return Fit.WRONG
    return min(centre_fit, matcher.item(over(minus(high, low), number(2)), margin))


def ends(tree: Node) -> Sequence[Node]:
    """Of `(a, b)`, `a and b`, `a < mu < b`, `mu in (a, b)` or `m ± h`."""
    if tree.op == "in":
        return ends(tree.args[1])
    if tree.op == "chain":
        first, last = tree.args[0], tree.args[-1]
        runs_one_way = first.op[0] == last.op[0] in "<>"
        return (first.args[0], last.args[1]) if len(tree.args) == 2 and runs_one_way else ()
    if tree.op in (*INTERVALS, ",", "and"):
        return tree.args
    return signs_chosen(tree)
