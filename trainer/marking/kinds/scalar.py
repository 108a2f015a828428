"""Numbers and expressions."""

from trainer.marking.kinds.matcher import Matcher, MisshapenError, exactly
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.evaluate.values import is_no_value
from trainer.maths.syntax.tree import Node, signs_chosen


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    is_scalar = shape_of(response) in SCALARS
    if is_scalar and len(signs_chosen(response)) == 1:
        if is_no_value(key) or is_no_value(response):
            return exactly(key == response)
        return matcher.scalar(key, response)
    if is_scalar or response.op in ("or", "and", ","):
        raise MisshapenError("Give one answer, not a choice of several.")
    return None
