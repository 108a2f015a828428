"""Tuples and vectors."""

from trainer.marking.kinds import interval
from trainer.marking.kinds.contents import entries, is_region
from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.multiples import multiple_fit
from trainer.marking.kinds.rounding import Fit
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import SEQUENCES, Node, names


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    """Without a `kind`, a pair may be an interval."""
    unsettled = matcher.rules.kind is None and is_region(key)
    if response.op not in SEQUENCES:
        is_interval = unsettled and response.op != "{}"
        return interval.fit(matcher, key, response, "interval") if is_interval else None
    items = entries(response)
    if matcher.rules.up_to in ("factor", "multiple") and len(items) == len(key.args):
        return multiple_fit(matcher, key.args, items)
    found = matcher.in_order(key.args, items)
    other_brackets = items is response.args and {key.op, response.op} == {"()", "[]"}
    if found and unsettled and other_brackets and _may_be_interval(matcher, key):
        raise UndecidedError("its brackets matter in an interval, and not in a pair")
    return found


def _may_be_interval(matcher: Matcher, key: Node) -> bool:
    if names(key) or matcher.evaluator.imaginary:
        return True
    return matcher.real(key.args[0]) < matcher.real(key.args[1])
