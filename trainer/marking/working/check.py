"""The lines of a response in order: each is checked against what those before it have said."""

import re
from collections.abc import Sequence

from trainer.marking.reading.labels import has_words
from trainer.marking.reading.line import Line
from trainer.marking.reading.wanted import Wanted
from trainer.marking.working.finding import NEW_FACT, Finding, Setting
from trainer.marking.working.history import History
from trainer.marking.working.line_check import LineCheck
from trainer.maths.equivalence.expressions import has_i
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import Node

MAX_WRONG_LINES = 4
"""Explaining a wrong line is most of the work, and the first few are all that anyone reads."""


def setting_for(lines: Sequence[Line], wanted: Wanted, rules: Rules, key: Node | None) -> Setting:
    worded = (line for line in lines if not has_words(line.text, wanted.symbols))  # as "ill" is
    imaginary = has_i(*(value for line in worded for value in line.values), *filter(None, [key]))
    counts = [len(line.letters) for line in lines]
    eliminates = any(
        0 < count < max(counts[:index], default=0) for index, count in enumerate(counts)
    )
    return Setting(wanted, rules, parse_domains(rules.symbols), imaginary, key, eliminates)


def check_lines(lines: Sequence[Line], setting: Setting) -> list[Finding]:
    """After a wrong line, a line may follow from that one or from those before it."""
    history, sound = History(), None
    findings: list[Finding] = []
    for number, line in enumerate(lines, 1):
        if sum(each.status == "wrong" for each in findings) >= MAX_WRONG_LINES:
            history, sound = history.interrupted(), None  # only its own links are checked now
        finding, after = _checked(line, history, number == len(lines), setting)
        if finding.status != "follows" and sound is not None:
            mended = _checked(line, sound, number == len(lines), setting)
            if mended[0].status == "follows":
                (finding, after), sound = mended, None
        if finding.status == "wrong" and sound is None:
            sound = history
        if number == 1 and finding.status != "wrong" and line.values:
            finding = finding._replace(
                status="given", reason=finding.reason if finding.status == "unchecked" else ""
            )
        findings.append(finding)
        history = after
    return findings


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
        finding = Finding("unchecked", f"This cannot be checked: {error}.", own_links=own_links)
        return finding, history.interrupted()
