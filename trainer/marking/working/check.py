"""The loop over the lines of a response: each is checked against what those before it said."""

import re
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.line import Line
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import has_words
from trainer.marking.working.algebra import Algebra, Setting, Solved
from trainer.marking.working.claims.against_key import key_finding
from trainer.marking.working.claims.numbers import stands_for
from trainer.marking.working.claims.statements import is_about_numbers
from trainer.marking.working.conventions import other_conventions
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, Finding
from trainer.marking.working.history import History
from trainer.marking.working.one_line import line_finding
from trainer.maths.equivalence.expressions import has_i
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import Node, apply

RESPONSE_BUDGET, LINE_BUDGET = 200_000, 120_000
"""In an evaluator's steps."""
_LEAST_BUDGET = 1500
"""Every line gets this much, which is enough for its own arithmetic."""
_ONE_CASE = Finding("unchecked", "This is taken as one of several cases.")
_REMARK = Finding("unchecked", "This is taken as a remark.")


def setting_for(
    lines: Sequence[Line], wanted: Wanted, rules: Rules, key: Node | None, readings: int
) -> Setting:
    # The i of a word such as "ill" is not the imaginary unit.
    with_i = (line for line in lines if has_i(*line.values))
    imaginary = any(not has_words(line.text, wanted.symbols) for line in with_i)
    imaginary = imaginary or (key is not None and has_i(key))
    counts = [len(line.letters) for line in lines]
    most_so_far = accumulate(counts, max)
    eliminates = any(0 < count < most for count, most in zip(counts, most_so_far, strict=True))
    return Setting(
        wanted, rules, parse_domains(rules.symbols), imaginary, key, eliminates, readings
    )


class CheckedWorking(NamedTuple):
    findings: list[Finding]
    meant: Sequence[Line]
    """The lines as they were understood, which may be in degrees or to base 10."""


def check_lines(lines: Sequence[Line], setting: Setting) -> CheckedWorking:
    findings = _progress(tuple(lines), setting).findings
    at = _first_wrong(findings)
    # That line may be right in degrees or to base 10. The second try has half as much work.
    for other in other_conventions(lines) if at < len(lines) else ():
        retried = _progress(tuple(other), replace(setting, readings=2 * setting.readings)).findings
        is_left_to_key = setting.key and at == len(lines) - 1
        if _first_wrong(retried) > at and (retried[at].status != "unchecked" or is_left_to_key):
            return CheckedWorking(list(retried), other)
        if _first_wrong(retried) == at and retried[at].slip and not findings[at].slip:
            return CheckedWorking(list(retried), other)
    return CheckedWorking(list(findings), lines)


def _first_wrong(findings: Sequence[Finding]) -> int:
    return [*(found.status for found in findings), "wrong"].index("wrong")


def stands_for_key(line: Line, setting: Setting) -> bool:
    """Whether a calculation or an equation in rounded decimals comes to a key that is a number."""
    key, values, algebra = setting.key, line.values, Algebra(setting, LINE_BUDGET, {})
    if key is None or not is_constant(key) or not values or setting.imaginary:
        return False
    try:
        if all(map(is_constant, values)):
            return any(stands_for(value, key, algebra) for value in values)
        equation = apply("=", values[0], values[-1])
        has_sides = len(values) == 2 and not line.label and is_about_numbers(equation)
        return has_sides and key_finding(equation, algebra) == FOLLOWS
    except (UndecidedError, UndefinedError):
        return False


class _Progress(NamedTuple):
    """Where the check stands after some lines."""

    findings: tuple[Finding, ...] = ()
    history: History = History()
    fallback: History | None = None
    """The history before a wrong or unreadable line. A later line may follow from either one."""
    broken_at: int = 0
    """The position of that line."""
    spent: int = 0
    solved: Solved = {}


@lru_cache(maxsize=128)
def _progress(lines: tuple[Line, ...], setting: Setting) -> _Progress:
    """It is cached, since a learner's working is marked again each time that it gains a line."""
    if not lines:
        return _Progress()
    line = lines[-1]
    if line.continues and len(lines) > 1 and not (lines[-2].values or lines[-2].formulas):
        line = replace(line, label=lines[-2].label)  # such as a lone `d/dx (x^3)`
    before = _progress(lines[:-1], replace(setting, is_last=False))
    findings, history, fallback, broken_at, spent, solved = before
    if not line.values and not line.formulas and not re.search(r"[\d=]", line.text):
        return before._replace(findings=(*findings, _REMARK))

    left = RESPONSE_BUDGET // setting.readings - spent
    budget = max(min(left, LINE_BUDGET), _LEAST_BUDGET)
    algebra = Algebra(setting, budget, solved)
    finding, after = _checked(line, history, algebra)
    if fallback and finding.status != "follows":
        retried, retried_after = _checked(line, fallback, algebra)
        if retried.status == "follows":
            finding, after, fallback = retried, retried_after, None
        elif _is_another_case(findings[broken_at], finding, retried):
            finding, after = _ONE_CASE, retried_after
            findings = (*findings[:broken_at], _ONE_CASE, *findings[broken_at + 1 :])
    is_on_the_way = findings and setting.is_last and setting.key and not line.gives_value
    if finding.slip == "lost-root" and is_on_the_way:
        finding = _ONE_CASE  # The learner may be about to write the other.
    if not fallback and (finding.status == "wrong" or line.fault):
        fallback, broken_at = history, len(findings)
    if not findings and finding.status != "wrong" and line.values:
        reason = finding.reason if finding.status == "unchecked" else ""
        finding = finding._replace(status="given", reason=reason)
    cost = budget - algebra.evaluator.left
    spent += cost // 2 if finding.status == "follows" else cost  # Long, right working must fit.
    return _Progress((*findings, finding), after, fallback, broken_at, spent, algebra.solved)


def _checked(line: Line, before: History, algebra: Algebra) -> tuple[Finding, History]:
    """The line's finding, and the history with the line added."""
    # After a line that cannot be checked, no later line can be blamed for not following.
    forgotten = History(numbers=before.numbers)
    if not line.values:
        unread = Finding("unchecked", f"This cannot be read: {line.fault}.")
        return NEW_FACT if line.label else unread, forgotten
    history = copy(before)
    try:
        return line_finding(line, history, algebra), history
    except (UndecidedError, UndefinedError) as error:
        links = "unchecked" if len(line.values) > 1 else "follows"
        return Finding("unchecked", f"This cannot be checked: {error}.", own_links=links), forgotten


def _is_another_case(first: Finding, against_first: Finding, against_earlier: Finding) -> bool:
    """Whether two lines each keep other solutions, as `x = 2` and `x = -2` do after `x^2 = 4`."""
    was_split = first.slip == "lost-root" or first == _ONE_CASE
    keeps_some = against_earlier.slip == "lost-root" or against_earlier == NEW_FACT
    return was_split and against_first.status == "wrong" and keeps_some
