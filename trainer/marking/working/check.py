"""The lines of a response in order: each is checked against what those before it have said."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trainer.marking.reading.line import Line
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import has_words
from trainer.marking.working.finding import NEW_FACT, UNDECIDED, Finding, Setting
from trainer.marking.working.history import History
from trainer.marking.working.line_check import LineCheck
from trainer.maths.equivalence.expressions import has_i
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import Node, names, walk

MAX_EFFORT = 400
"""It allows for a dozen short wrong lines, a few long ones, or three that cannot be decided."""
_ONE_CASE = Finding("unchecked", "This is taken as one of several cases.", kind="case")


def setting_for(lines: Sequence[Line], wanted: Wanted, rules: Rules, key: Node | None) -> Setting:
    worded = (line for line in lines if not has_words(line.text, wanted.symbols))  # as "ill" is
    imaginary = has_i(*(value for line in worded for value in line.values), *filter(None, [key]))
    counts = [len(line.letters) for line in lines]
    eliminates = any(
        0 < count < max(counts[:index], default=0) for index, count in enumerate(counts)
    )
    return Setting(wanted, rules, parse_domains(rules.symbols), imaginary, key, eliminates)


class _Progress(NamedTuple):
    """Where the check stands after some lines."""

    findings: tuple[Finding, ...] = ()
    history: History = History()
    sound: History | None = None
    """The history before a wrong line, until a later line mends it."""
    wrong_at: int = 0
    """The position of that wrong line."""
    effort: int = 0


def check_lines(lines: Sequence[Line], setting: Setting) -> list[Finding]:
    return list(_progress(tuple(lines), True, setting).findings)


@lru_cache(maxsize=128)
def _progress(lines: tuple[Line, ...], is_last: bool, setting: Setting) -> _Progress:
    """It is cached, since a learner's working is marked again each time that it gains a line."""
    if not lines:
        return _Progress()
    line = lines[-1]
    findings, history, sound, wrong_at, effort = _progress(lines[:-1], False, setting)
    if effort > MAX_EFFORT:
        history, sound = history.interrupted(), None  # Only its own links are checked now.
    finding, after = _checked(line, history, is_last, setting)
    effort += _effort(line, finding)
    if finding.status != "follows" and sound is not None:
        # After a wrong line, a line may follow from that one or from those before it.
        retried, retried_after = _checked(line, sound, is_last, setting)
        if retried.status == "follows":
            finding, after, sound = retried, retried_after, None
        elif _is_another_case(findings[wrong_at], finding, retried):
            finding, after = _ONE_CASE, retried_after
            findings = (*findings[:wrong_at], _ONE_CASE, *findings[wrong_at + 1 :])
    if finding.status == "wrong" and sound is None:
        sound, wrong_at = history, len(findings)
    if not findings and finding.status != "wrong" and line.values:
        reason = finding.reason if finding.status == "unchecked" else ""
        finding = finding._replace(status="given", reason=reason)
    return _Progress((*findings, finding), after, sound, wrong_at, effort)


def _is_another_case(first: Finding, against_first: Finding, against_earlier: Finding) -> bool:
    """Whether two lines each keep other solutions, as `x = 2` and `x = -2` do after `x^2 = 4`."""
    keeps_some = against_earlier.slip == "lost-root" or against_earlier.status == "unchecked"
    was_split = first.slip == "lost-root" or first.kind == "case"
    return was_split and against_first.status == "wrong" and keeps_some


def _effort(line: Line, finding: Finding) -> int:
    """A line that does not follow is tried by every move in every letter, and then every slip."""
    if finding.status == "follows":
        return 0
    if finding.kind == "undecided":  # It has used up the work that is allowed for one line.
        return MAX_EFFORT // 2
    size = sum(1 for value in line.values for _ in walk(value))
    effort = size * max(len(names(*line.values)), 1)
    return 4 * effort if finding.status == "wrong" else effort


def _checked(
    line: Line, history: History, is_last: bool, setting: Setting
) -> tuple[Finding, History]:
    if line.formulas and not line.values:
        return NEW_FACT, history.interrupted()
    if not line.values and not re.search(r"[\d=]", line.text):
        return Finding("unchecked", "This is taken as a remark."), history
    if not line.values:
        return Finding("unchecked", f"This cannot be read: {line.fault}."), history.interrupted()
    check = LineCheck(line, history, is_last, setting)
    try:
        return check.finding(), check.history
    except (UndecidedError, UndefinedError) as error:
        own_links = "unchecked" if len(line.values) > 1 else "follows"
        finding = UNDECIDED._replace(
            reason=f"This cannot be checked: {error}.", own_links=own_links
        )
        return finding, history.interrupted()
