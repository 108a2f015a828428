"""Marking where the key or the response says that no value exists, as a limit may not."""

from collections.abc import Iterable

from msgspec.structs import replace

from trainer.marking.judge import KeyedMistake
from trainer.marking.typed_maths import mark_maths
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.maths.evaluate.values import Value, is_no_value
from trainer.maths.rules import Rules

_READ_AS = "does not exist"


def mark_no_value(key: Value, response: str, mistakes: Iterable[KeyedMistake]) -> Verdict:
    """For a response whose last line says that there is none. The working is not checked."""
    *working, last = filter(None, map(str.strip, response.splitlines()))
    steps = tuple(CheckedLine(line, "unchecked") for line in working)
    if is_no_value(key):
        steps += (CheckedLine(last, "given"),)
        return Verdict("correct", 1.0, read_as=_READ_AS, proved=True, steps=steps)
    steps += (CheckedLine(last, "wrong", feedback="It is not the answer."),)
    wrong = Verdict("incorrect", 0.0, read_as=_READ_AS, proved=True, steps=steps)
    listed = next((each for each in mistakes if is_no_value(each.value)), None)
    return listed.named_in(wrong) if listed else wrong


def mark_needless_value(response: str, rules: Rules, mistakes: Iterable[KeyedMistake]) -> Verdict:
    """For a response that gives a value where there is none. No number is right."""
    as_read = mark_maths(0, response, rules)
    if as_read.status in ("blank", "invalid"):
        return as_read
    last = replace(as_read.steps[-1], status="wrong", feedback="It is not the answer.")
    steps = (*as_read.steps[:-1], last)
    wrong = Verdict("incorrect", 0.0, read_as=as_read.read_as, proved=True, steps=steps)
    for mistake in (each for each in mistakes if not is_no_value(each.value)):
        if mark_maths(mistake.value, response, rules, diagnose=False).status == "correct":
            return mistake.named_in(wrong)
    return wrong
