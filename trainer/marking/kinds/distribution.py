"""Named distributions, parameter by parameter."""

from functools import partial

from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.distributions import FAMILIES
from trainer.maths.syntax.tree import ONE, Node, apply


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    if shape_of(response) != "distribution":
        return None
    if key.op != response.op:
        key, response = _widened(key), _widened(response)
    if key.op != response.op or len(key.args) != len(response.args):
        return Fit.WRONG
    return min(map(partial(_parameter_fit, matcher), key.args, response.args))


def _parameter_fit(matcher: Matcher, key: Node, response: Node) -> Fit:
    """A variance may be given by a rounded deviation, and a rate by a rounded scale."""
    found = matcher.item(key, response)
    squared = response.op == "pow" and response.args[1].value == 2
    if not found and (squared or response.op == "inv") and "." in response.args[0].typed:
        return matcher.item(apply("sqrt" if squared else "inv", key), response.args[0])
    return found


def _widened(distribution: Node) -> Node:
    """A special case as a member of its wider family."""
    if distribution.op == "Uniform" and [end.value for end in distribution.args] == [0, 1]:
        return apply("Beta", ONE, ONE)
    family = FAMILIES[distribution.op].special_case_of
    return apply(family, ONE, *distribution.args) if family else distribution
