"""Intervals, and their unions."""

from functools import partial

from trainer.marking.kinds.contents import is_region
from trainer.marking.kinds.matcher import Matcher, paired
from trainer.marking.kinds.relation import statement_fit
from trainer.marking.kinds.rounding import Fit
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.equivalence.statements import membership
from trainer.maths.syntax.tree import INTERVALS, STATEMENTS, Node, infinite_sign, names, symbol

_ITEM = symbol("the item")


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    key = Node("()", key.args) if key.op == "," else key
    if response.op in STATEMENTS and len(unknowns := names(response) - names(key)) == 1:
        return statement_fit(matcher, membership(symbol(unknowns.pop()), key), response)
    if not is_region(response):
        return None
    if key.op in INTERVALS and response.op in INTERVALS:
        ends = zip(key.args, key.op, response.op, strict=True)
        closed_alike = all(a == b or infinite_sign(end) for end, a, b in ends)
        return matcher.in_order(key.args, response.args) if closed_alike else Fit.WRONG
    unions = key.op == response.op == "union"
    if unions and (found := paired(key.args, response.args, partial(_piece_fit, matcher))):
        return found
    return statement_fit(matcher, membership(_ITEM, key), membership(_ITEM, response))


def _piece_fit(matcher: Matcher, key: Node, response: Node) -> Fit:
    return fit(matcher, key, response, "interval") or Fit.WRONG
