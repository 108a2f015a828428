"""Marking maths under all of a card's keys, including those that admit other answers.

`accept` lists other keys, `satisfies` gives a condition in place of a key, and `unit` lets the
answer come in any unit of its dimension.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from trainer.marking.judge import KeyedMistake
from trainer.marking.near_misses import FEEDBACK as NEAR_MISSES
from trainer.marking.typed_maths import mark_maths, response_value
from trainer.marking.verdict import Verdict
from trainer.maths.errors import FormulaError, FormulaOverworkError
from trainer.maths.evaluate.values import Compound, Value
from trainer.maths.rules import Rules

Condition = Callable[[Value], Value]
"""Works out `satisfies` for the value of a response."""

_BEST_FIRST = ("correct", "review", "invalid", "partial", "incorrect", "blank")


def mark_against(
    keys: Sequence[Value],
    response: str,
    rules: Rules,
    mistakes: Iterable[KeyedMistake] = (),
    condition: Condition | None = None,
    diagnose: bool = True,
) -> Verdict:
    """The first key is the card's `answer`, and any others are what it also accepts."""
    key, *others = keys
    verdict = _mark(key, response, rules, mistakes, diagnose)
    if condition and (own := response_value(key, response, rules)) is not None:
        verdict = _by_condition(verdict, own, response, rules, condition)
    for other in others:
        if verdict.status == "correct":
            break
        verdict = min(verdict, _mark(other, response, rules, (), diagnose=True), key=_rank)
    return verdict


def own_value(key: Value, response: str, rules: Rules) -> Value | None:
    """The learner's own value, in the key's unit if it has one."""
    if not rules.unit:
        return response_value(key, response, rules)
    from trainer.marking.quantities import QuantityMarking

    return response_value(key, QuantityMarking(key, response, rules).number_in_keys_unit(), rules)


def _mark(
    key: Value, response: str, rules: Rules, mistakes: Iterable[KeyedMistake], diagnose: bool
) -> Verdict:
    if not rules.unit:
        return mark_maths(key, response, rules, mistakes, diagnose)
    from trainer.marking.quantities import QuantityMarking  # Most cards have no unit.

    return QuantityMarking(key, response, rules).verdict(mistakes)


def _rank(verdict: Verdict) -> int:
    """A response that has another shape than a key says nothing about that key."""
    is_misfit = verdict.status == "invalid" and not (verdict.unfinished or verdict.value)
    return len(_BEST_FIRST) if is_misfit else _BEST_FIRST.index(verdict.status)


def _by_condition(
    verdict: Verdict, own: Value, response: str, rules: Rules, condition: Condition
) -> Verdict:
    """The key is only an example, so being close to it counts for nothing."""
    try:
        holds = _as_identity(condition(own))
    except FormulaOverworkError:
        holds = None
    except FormulaError:  # The condition has no meaning for this value.
        holds = False
    if holds is True:
        return mark_maths(own, response, rules)  # Its working and its form still count.
    if holds is not False:
        why = "This cannot be marked for certain: the condition cannot be decided for it."
        return verdict.for_review(why)
    if verdict.unfinished or (verdict.mistake and verdict.mistake not in NEAR_MISSES):
        return verdict
    last = replace(verdict.steps[-1], status="wrong", feedback="It is not an answer.")
    steps = (*verdict.steps[:-1], last)
    return Verdict(
        "incorrect", 0.0, read_as=verdict.read_as, value=verdict.value, proved=True, steps=steps
    )


def _as_identity(statement: Value) -> bool | None:
    """An equation that still has symbols in it does not hold for all their values, so it is false.

    Whether an inequality holds for them all is left undecided.
    """
    if not isinstance(statement, Compound):
        return statement if isinstance(statement, bool) else None
    if statement.op not in ("and", "or", "chain", "not"):
        return {"=": False, "!=": True}.get(statement.op)
    parts = [_as_identity(item) for item in statement.items]
    if None in parts:
        return None
    if statement.op == "not":
        return not parts[0]
    return any(parts) if statement.op == "or" else all(parts)
