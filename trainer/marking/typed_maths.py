"""Marking typed maths: a key and a response to a verdict.

The working is checked line by line, and the last line's answer is judged against the key.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from trainer.marking.judge import Judge, KeyedMistake
from trainer.marking.kinds.ranges import ends
from trainer.marking.kinds.shape import is_constant, shape_of
from trainer.marking.reading.answer import FinalAnswer, final_answer, final_answers
from trainer.marking.reading.line import Line
from trainer.marking.reading.phrases import unwrapped
from trainer.marking.reading.response import read
from trainer.marking.reading.wanted import Wanted, wanted_by
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.marking.working.finding import FOLLOWS, Finding
from trainer.maths.domain import REAL
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.read_domain import functions_among, parse_domains
from trainer.maths.evaluate.values import Value, is_no_value
from trainer.maths.formula import Formula
from trainer.maths.rules import Rules
from trainer.maths.syntax.normalise import GREEK_LETTERS
from trainer.maths.syntax.parser import MAX_LENGTH
from trainer.maths.syntax.tree import SEQUENCES, Node, names

_GIVEN = Finding("given")
_NOT_THE_ANSWER = Finding("wrong", "It is not the answer.")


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
        answers = final_answers(response, wanted)
    except UnreadableError as error:
        return Verdict("invalid", 0.0, _unreadable(error))
    if not answers:
        return Verdict("blank", 0.0, "No answer was given.")
    if len(answers) > 1 or answers[0].has_working:
        mistakes = list(mistakes)
    if len(answers) == 1:
        return _verdict(Judge(tree, wanted, rules, mistakes, answers[0], diagnose), answers[0], 1)
    # Readings that end alike differ only in the working, which gets the benefit of the doubt.
    by_meaning: dict[str, list[Verdict]] = {}
    for answer in answers:
        judge = Judge(tree, wanted, rules, mistakes, answer, diagnose)
        by_meaning.setdefault(answer.read_as, []).append(_verdict(judge, answer, len(answers)))
    verdicts = [min(alike, key=lambda each: faults(each.steps)) for alike in by_meaning.values()]
    return verdicts[0] if len(verdicts) == 1 else _of_several_meanings(verdicts)


def _of_several_meanings(verdicts: list[Verdict]) -> Verdict:
    meanings = tuple(verdict.read_as for verdict in verdicts)
    if all(verdict.unfinished for verdict in verdicts):
        return min(verdicts, key=lambda each: faults(each.steps))
    if len({(verdict.status, verdict.score) for verdict in verdicts}) == 1:
        return replace(verdicts[0], readings=meanings)
    which, steps = _which(meanings), verdicts[0].steps
    steps = (*steps[:-1], replace(steps[-1], status="unchecked", mistake=None, feedback=which))
    return Verdict("review", None, which, " or ".join(meanings), readings=meanings, steps=steps)


def checked_lines(text: str, rules: Rules) -> list[CheckedLine]:
    """The steps of working that has no key, in the reading that has the fewest faults."""
    from trainer.marking.working.check import check_lines, setting_for

    functions = functions_among(rules.symbols)
    wanted = Wanted("expression", tuple(rules.symbols), subject=rules.subject, functions=functions)
    try:
        readings = read(text, wanted)
    except UnreadableError as error:
        return [CheckedLine(text, "unchecked", feedback=_unreadable(error))]
    checked = []
    for lines in readings:
        setting = setting_for(lines, wanted, rules, None, len(readings))
        checked.append(_as_steps(lines, check_lines(lines, setting).findings))
    return list(min(checked, key=faults, default=()))


def faults(steps: Sequence[CheckedLine]) -> tuple[int, int]:
    """How many lines are wrong, and how many are unchecked."""
    statuses = [step.status for step in steps]
    return statuses.count("wrong"), statuses.count("unchecked")


def _as_steps(lines: Sequence[Line], findings: Sequence[Finding]) -> tuple[CheckedLine, ...]:
    return tuple(
        CheckedLine(line.text, found.status, found.slip, found.feedback(number), line.latex())
        for number, (line, found) in enumerate(zip(lines, findings, strict=True), 1)
    )


def read_back(response: str, wanted: Wanted) -> str:
    """How the last line is being read, or why it cannot be, with no sign of whether it is right."""
    if wanted.has_unit and len(response) <= MAX_LENGTH:
        from trainer.marking.units.quantity import lone_quantity  # This loads pint.

        if quantity := lone_quantity(unwrapped(response.strip().rpartition("\n")[2]).text):
            return f"{read_back(quantity.number, replace(wanted, has_unit=False))} {quantity.unit}"
    try:
        answers = final_answers(response, wanted)
    except UnreadableError as error:
        return _unreadable(error)
    if answers and not answers[0].read_as:
        return _unreadable(answers[0].lines[-1].fault)
    meanings = list(dict.fromkeys(answer.read_as for answer in answers))
    return _which(meanings) if len(meanings) > 1 else "".join(meanings)


def response_value(key: Value, response: str, rules: Rules) -> Value | None:
    """The learner's own value, if it has one meaning and the key's shape."""
    tree = tree_of(key)
    try:
        wanted = wanted_by(tree, rules)
        answers = {answer.values[:1] for answer in final_answers(response, wanted)}
        if len(answers) != 1 or answers == {()}:
            return None
        (own,) = answers.pop()
        if is_no_value(own):
            return None
        if wanted.kind == "range" and all(map(is_constant, ends(own))):
            own = Node(tree.op, tuple(sorted(ends(own), key=approximate)))
        if tree.op in SEQUENCES and own.op in SEQUENCES:
            own = Node(tree.op, own.args if len(own.args) == len(tree.args) else ())
        shapes = (shape_of(tree), shape_of(own))
        if own == Node(tree.op) or (shapes[0] != shapes[1] and shapes != ("expression", "number")):
            return None
        domains = {**dict.fromkeys(names(tree), REAL), **parse_domains(rules.symbols)}
        return Formula(response, own, (), domains).evaluate({})
    except (UnreadableError, FormulaError, UndefinedError, UndecidedError):
        return None


def _unreadable(fault: object) -> str:
    return f"This cannot be read: {fault}."


def _which(meanings: Iterable[str]) -> str:
    return f"This can be read as {' or as '.join(meanings)}. Write the one that you mean."


def _verdict(judge: Judge, answer: FinalAnswer, readings: int) -> Verdict:
    judged = _of_answer(judge, answer)
    verdict = judged or _not_yet(answer.lines[answer.at], judge.wanted.subject)
    findings = [_GIVEN]
    if answer.has_working or not (answer.standing == "answer" or verdict.status == "correct"):
        verdict, findings = _with_working(verdict, answer, judge, readings)
    if judged:
        findings[answer.at] = _with_verdict(findings[answer.at], verdict)
    if answer.has_working or verdict.unfinished:
        steps = _as_steps(answer.lines, findings)
    else:  # A bare answer is never shown as working, so it is not typeset.
        found = findings[0]
        steps = (CheckedLine(answer.lines[0].text, found.status, found.slip, found.feedback(1)),)
    return replace(verdict, read_as=answer.read_as, steps=steps)


def _of_answer(judge: Judge, answer: FinalAnswer) -> Verdict | None:
    """None if the line is working, and not yet an answer."""
    is_working = answer.standing == "working"
    if not answer.values:
        fault = answer.lines[answer.at].fault
        return None if is_working else Verdict("invalid", 0.0, _unreadable(fault))
    verdict = judge.verdict()
    if answer.standing == "answer" or verdict.status in ("correct", "review"):
        return verdict
    if verdict.status == "invalid":
        return None if is_working else verdict
    if is_working and judge.wanted.subject in names(*answer.values):
        return None
    return replace(verdict, unfinished=True)


def _not_yet(line: Line, subject: str | None) -> Verdict:
    why = "This is working, and not yet the answer."
    if subject and line.symbol and subject not in line.letters:
        why += f" The question asks for {GREEK_LETTERS.get(subject, subject)}."
    return Verdict("invalid", 0.0, why, unfinished=True)


def _with_working(
    verdict: Verdict, answer: FinalAnswer, judge: Judge, readings: int
) -> tuple[Verdict, list[Finding]]:
    """A bare answer never loads these modules."""
    from trainer.marking.working.check import check_lines, setting_for, stands_for_key

    lines, at = answer.lines, answer.at
    if lines[at].denies_value:  # Such working may well end in 1/0, which is no slip there.
        return verdict, [Finding("unchecked") if len(lines) > 1 else _GIVEN] * len(lines)
    key = None if is_no_value(judge.key) else judge.key
    setting = setting_for(lines, judge.wanted, judge.rules, key, readings)
    findings, meant = check_lines(lines, setting)
    if answer.has_working and meant[at] != lines[at] and all(map(is_constant, lines[at].values)):
        # `10 sin 30 = 5` is true only in degrees, so its value is judged in degrees too.
        as_meant = final_answer(tuple(meant), judge.wanted)
        verdict = _of_answer(judge.of(as_meant), as_meant) or verdict
    is_one_off = verdict.status == "partial" and not verdict.mistake and at > 0
    if is_one_off and findings[at].status == "follows" and stands_for_key(lines[at - 1], setting):
        verdict = Verdict("correct", 1.0, value=verdict.value, proved=True)  # rounded working
    return _with_findings(verdict, findings, findings[at]), findings


def _with_findings(verdict: Verdict, findings: Sequence[Finding], last: Finding) -> Verdict:
    """The verdict on an answer, as the lines that lead to it change it."""
    wrong = [found.feedback(n) for n, found in enumerate(findings, 1) if found.status == "wrong"]
    if wrong and verdict.unfinished:
        return Verdict("incorrect", 0.0, wrong[0], proved=True, unfinished=True)
    if last.own_links == "wrong" and verdict.status != "review":
        why = wrong[-1] if len(findings) > 1 else last.reason
        return Verdict("incorrect", 0.0, why, value=verdict.value, proved=True)
    if verdict.status != "correct":
        return replace(verdict, feedback=verdict.feedback or "".join(wrong[:1]))
    if wrong or last.own_links == "unchecked":
        why = wrong[0] if wrong else "This cannot be marked for certain: a link cannot be checked."
        return verdict.for_review(why)
    return verdict


def _with_verdict(found: Finding, verdict: Verdict) -> Finding:
    """What the step of the answer's own line says, once that answer has been judged."""
    if found.status == "wrong":
        return found
    if verdict.unfinished and verdict.status == "invalid":
        return found._replace(reason=verdict.feedback)  # which asks for another form
    if found.status == "follows":
        return found
    if verdict.unfinished:
        return found._replace(reason="This is taken as a step on the way.")
    if verdict.status == "correct":
        return _GIVEN if found.status == "given" else FOLLOWS
    if verdict.status in ("incorrect", "partial"):
        return _NOT_THE_ANSWER
    return found
