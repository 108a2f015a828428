"""Matrices, entry by entry."""

from itertools import chain

from trainer.marking.kinds.contents import matrix_rows
from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.multiples import multiple_fit
from trainer.marking.kinds.rounding import Fit
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.syntax.tree import Node


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    one_row = len(key.args) == 1
    wanted, given = matrix_rows(key, one_row) or [], matrix_rows(response, one_row)
    if given is None:
        return None
    if list(map(len, wanted)) != list(map(len, given)):
        return Fit.WRONG
    if matcher.rules.up_to in ("factor", "multiple"):
        return multiple_fit(matcher, [*chain(*wanted)], [*chain(*given)])
    return min(map(matcher.in_order, wanted, given), default=Fit.EXACT)
