"""Sets, whose members may come in any order."""

from trainer.marking.kinds import interval
from trainer.marking.kinds.contents import is_region, members
from trainer.marking.kinds.matcher import Matcher, paired
from trainer.marking.kinds.rounding import Fit
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.syntax.tree import SET_OPERATIONS, Node


def fit(matcher: Matcher, key: Node, response: Node, _: AnswerKind) -> Fit | None:
    if (given := members(response)) is not None:
        return paired(members(key) or key.args, given, matcher.item)
    combined = response.op in SET_OPERATIONS and is_region(key)
    return interval.fit(matcher, key, response, "interval") if combined else None
