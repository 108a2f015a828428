"""A matcher that loads each kind's module when it first meets that kind."""

from functools import cache
from importlib import import_module

from trainer.marking.kinds.matcher import KindFit, Matcher
from trainer.maths.answer_kinds import ANSWER_KINDS, AnswerKind
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.rules import Rules


def matcher_for(rules: Rules, evaluator: Evaluator) -> Matcher:
    return Matcher(rules, evaluator, _fit_for)


@cache
def _fit_for(kind: AnswerKind) -> KindFit:
    fit: KindFit = import_module(f"trainer.marking.kinds.{ANSWER_KINDS[kind].matcher}").fit
    return fit
