"""Marking typed maths: a key and a response to a verdict.

The working is checked line by line, and the last line's answer is judged against the key.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from trainer.marking.answer import Answer, answer_in
from trainer.marking.judge import Judge, KeyedMistake
from trainer.marking.kinds.shape import shape_of
from trainer.marking.reading.line import Line
from trainer.marking.reading.response import Reading, read
from trainer.marking.reading.wanted import Wanted, wanted_by
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.marking.working.finding import Finding
from trainer.maths.domain import REAL
from trainer.maths.errors import FormulaError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.evaluate.values import Value
from trainer.maths.formula import Formula
from trainer.maths.rules import Rules
from trainer.maths.syntax.parser import MAX_LENGTH
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import SEQUENCES, Node, names

_NOT_YET = "This is working, and not yet the answer."
_MAY_BE_WORKING = "This is taken as a step on the way. If it is your answer, give it alone."
_GIVEN = Finding("given")


def mark_maths(
    key: Value,
    response: str,
    rules: Rules,
    mistakes: Iterable[KeyedMistake] = (),
    diagnose: bool = True,
) -> Verdict:
    """`mistakes` is not consumed for a response that is exactly right.

    Finding why a response is wrong is most of its cost. Without `diagnose` it is only incorrect.
    """
    tree = tree_of(key)
    wanted = wanted_by(tree, rules)
    try:
        readings = read(response, wanted)
    except UnreadableError as error:
        return Verdict("invalid", 0.0, _unreadable(error))
    if not readings:
        return Verdict("blank", 0.0, "No answer was given.")
    if len(readings) > 1 or len(readings[0][-1].values) > 1:
        mistakes = list(mistakes)
    marking = _Marking(tree, wanted, rules, mistakes, diagnose)
    if len(readings) == 1:
        return marking.verdict(readings[0])
    # Readings that end alike differ only in the working, which gets the benefit of the doubt.
    by_meaning: dict[str, list[Verdict]] = {}
    for reading in readings:
        by_meaning.setdefault(_meaning(reading[-1]), []).append(marking.verdict(reading))
    verdicts = [min(alike, key=lambda each: faults(each.steps)) for alike in by_meaning.values()]
    if len(verdicts) == 1:
        return verdicts[0]
    meanings = tuple(by_meaning)
    if all(verdict.unfinished for verdict in verdicts):
        return min(verdicts, key=lambda each: faults(each.steps))
    if len({(verdict.status, verdict.score) for verdict in verdicts}) == 1:
        return replace(verdicts[0], readings=meanings)
    which, steps = _which(meanings), verdicts[0].steps
    steps = (*steps[:-1], replace(steps[-1], status="unchecked", mistake=None, feedback=which))
    return Verdict("review", None, which, " or ".join(meanings), readings=meanings, steps=steps)


def faults(steps: Sequence[CheckedLine]) -> tuple[int, int]:
    """How many lines are wrong, and how many are unchecked."""
    statuses = [step.status for step in steps]
    return statuses.count("wrong"), statuses.count("unchecked")


def as_steps(lines: Sequence[Line], findings: Sequence[Finding]) -> tuple[CheckedLine, ...]:
    return tuple(
        [
            CheckedLine(line.text, found.status, found.slip, found.feedback(number), line.latex())
            for number, (line, found) in enumerate(zip(lines, findings, strict=True), 1)
        ]
    )


def read_back(response: str, wanted: Wanted) -> str:
    """How the last line is being read, or why it cannot be, with no sign of whether it is right."""
    if wanted.has_unit and len(response) <= MAX_LENGTH:
        from trainer.marking.units.quantity import plain_text, quantity_in  # This loads pint.

        if quantity := quantity_in(plain_text((response.strip().splitlines() or [""])[-1])):
            return f"{read_back(quantity.number, replace(wanted, has_unit=False))} {quantity.unit}"
    try:
        lines = [reading[-1] for reading in read(response, wanted)]
    except UnreadableError as error:
        return _unreadable(error)
    if lines and lines[0].fault:
        return _unreadable(lines[0].fault)
    meanings = list(dict.fromkeys(map(_meaning, lines)))
    return _which(meanings) if len(meanings) > 1 else "".join(meanings)


def response_value(key: Value, response: str, rules: Rules) -> Value | None:
    """The learner's own value, if it has one meaning and the key's shape."""
    tree = tree_of(key)
    try:
        wanted = wanted_by(tree, rules)
        readings = [reading for reading in read(response, wanted) if reading[-1].values]
        answers = {answer_in(reading, wanted).values[:1] for reading in readings}
        if len(answers) != 1 or answers == {()}:
            return None
        (own,) = answers.pop()
        if tree.op in SEQUENCES and own.op in SEQUENCES:
            own = Node(tree.op, own.args if len(own.args) == len(tree.args) else ())
        shapes = (shape_of(tree), shape_of(own))
        if own == Node(tree.op) or (shapes[0] != shapes[1] and shapes != ("expression", "number")):
            return None
        domains = {**dict.fromkeys(names(tree), REAL), **parse_domains(rules.symbols)}
        return Formula(response, own, (), domains).evaluate({})
    except (UnreadableError, FormulaError):
        return None


def _meaning(line: Line) -> str:
    """A label is shown only where it may be the side of an equation, as in `x^2 = 4`."""
    side = line.label.side if line.label else None
    return f"{text_of(side)} = {line}" if side and (side.args or names(*line.values)) else str(line)


def _unreadable(fault: object) -> str:
    return f"This cannot be read: {fault}."


def _which(meanings: Iterable[str]) -> str:
    return f"This can be read as {' or as '.join(meanings)}. Write the one that you mean."


class _Marking:
    def __init__(
        self,
        key: Node,
        wanted: Wanted,
        rules: Rules,
        mistakes: Iterable[KeyedMistake],
        diagnose: bool,
    ) -> None:
        self.key, self.wanted, self.rules = key, wanted, rules
        self.mistakes, self.diagnose = mistakes, diagnose

    def verdict(self, reading: Reading) -> Verdict:
        last = reading[-1]
        answer = answer_in(reading, self.wanted) if last.values else Answer(())
        is_bare = len(reading) == len(last.values) == 1 and answer.standing == "answer"
        if answer.values:
            judge = Judge(
                self.key, self.wanted, self.rules, self.mistakes, answer.values, self.diagnose
            )
            verdict = judge.verdict()
        else:
            verdict = Verdict("invalid", 0.0, _unreadable(last.fault))
        if answer.standing == "working" and verdict.status == "invalid":
            verdict = Verdict("invalid", 0.0, _NOT_YET, unfinished=True)
        findings = [_GIVEN]
        if not is_bare and not (verdict.status == "correct" and _is_one_value(reading)):
            verdict, findings = self.with_working(verdict, answer, reading)
        if findings[-1].status != "wrong":
            findings[-1] = _with_verdict(findings[-1], verdict)
        return replace(verdict, read_as=_meaning(last), steps=as_steps(reading, findings))

    def with_working(
        self, verdict: Verdict, answer: Answer, reading: Reading
    ) -> tuple[Verdict, list[Finding]]:
        """The verdict on the answer, as the lines that lead to it change it."""
        from trainer.marking.working.check import check_lines, setting_for  # a bare answer has none

        setting = setting_for(reading, self.wanted, self.rules, self.key)
        findings = check_lines(reading, setting)
        wrong = next((n for n, found in enumerate(findings, 1) if found.status == "wrong"), None)
        is_lost = verdict.status in ("incorrect", "partial")
        if is_lost and answer.standing != "answer":
            verdict = replace(verdict, unfinished=True)
        if wrong is None:
            if findings[-1].own_links == "unchecked" and verdict.status == "correct":
                why = "This cannot be marked for certain: one of its = signs cannot be checked."
                return Verdict("review", None, why), findings
            return verdict, findings
        why = findings[wrong - 1].feedback(wrong)
        if verdict.unfinished:
            return Verdict("incorrect", 0.0, why, proved=True, unfinished=True), findings
        if findings[-1].own_links == "wrong":
            why = findings[-1].feedback(len(findings)) if len(findings) > 1 else findings[-1].reason
            return Verdict("incorrect", 0.0, why, value=verdict.value, proved=True), findings
        if verdict.status == "correct":
            return replace(
                verdict, status="review", score=None, feedback=why, proved=False
            ), findings
        return replace(verdict, feedback=verdict.feedback or why), findings


def _is_one_value(reading: Reading) -> bool:
    return len(reading) == len(reading[0].values) == 1


def _with_verdict(found: Finding, verdict: Verdict) -> Finding:
    """What the last line's own step says, once its answer has been judged."""
    if verdict.unfinished:
        if verdict.status != "invalid":
            return found._replace(reason=_MAY_BE_WORKING)
        return found if verdict.feedback is _NOT_YET else found._replace(reason=verdict.feedback)
    if verdict.status == "correct":
        return (
            Finding("follows")
            if found.status == "unchecked"
            else found._replace(reason="")
            if found.status == "given"
            else found
        )
    if verdict.status in ("incorrect", "partial") and found.status != "follows":
        return Finding("wrong", "It is not the answer.")
    return found
