"""Marking typed maths: a key and a response to a verdict."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from trainer.marking.forms.rules import REQUESTS, has_form
from trainer.marking.kinds.matcher import KindFit, Matcher, MisshapenError
from trainer.marking.kinds.rounding import Fit, decimal_of, is_rounding_of
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.marking.near_misses import FEEDBACK, near_miss
from trainer.marking.reading.response import Reading, Wanted, read, wanted_by
from trainer.marking.verdict import Status, Verdict
from trainer.maths.answer_kinds import ANSWER_KINDS, AnswerKind
from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.expressions import has_i, is_defined
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError, UnreadableError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.read_domain import parse_domains
from trainer.maths.evaluate.values import Value
from trainer.maths.formula import Formula
from trainer.maths.rules import Rules
from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import SEQUENCES, Node, infinite_sign, names, substituted, symbol

_CORRECT, _INCORRECT = Verdict("correct", 1.0), Verdict("incorrect", 0.0)


class KeyedMistake(NamedTuple):
    id: str
    value: Value
    feedback: Callable[[], str]
    score: float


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
        return _invalid(_unreadable(error))
    if not readings:
        return Verdict("blank", 0.0, "No answer was given.")
    if len(readings) > 1 or len(readings[0].values) > 1:
        mistakes = list(mistakes)
    verdicts = [
        _Marking(tree, wanted, rules, mistakes, each, diagnose).verdict() for each in readings
    ]
    if len(verdicts) == 1:
        return verdicts[0]
    meanings = tuple(map(str, readings))
    if len({(verdict.status, verdict.score) for verdict in verdicts}) == 1:
        return replace(verdicts[0], readings=meanings)
    return Verdict("review", None, _which(meanings), " or ".join(meanings), readings=meanings)


def read_back(key: Value, response: str, rules: Rules) -> str:
    """How the response is being read, or why it cannot be, with no sign of whether it is right."""
    try:
        meanings = [str(reading) for reading in read(response, wanted_by(tree_of(key), rules))]
    except UnreadableError as error:
        return _unreadable(error)
    return _which(meanings) if len(meanings) > 1 else "".join(meanings)


def response_value(key: Value, response: str, rules: Rules) -> Value | None:
    """The learner's own value, if it has one meaning and the key's shape."""
    tree = tree_of(key)
    try:
        readings = read(response, wanted_by(tree, rules))
        if len(readings) != 1:
            return None
        own = readings[0].values[0]
        if tree.op in SEQUENCES and own.op in SEQUENCES:
            own = Node(tree.op, own.args if len(own.args) == len(tree.args) else ())
        shapes = (shape_of(tree), shape_of(own))
        if own == Node(tree.op) or (shapes[0] != shapes[1] and shapes != ("expression", "number")):
            return None
        domains = {**dict.fromkeys(names(tree), REAL), **parse_domains(rules.symbols)}
        return Formula(response, own, (), domains).evaluate({})
    except (UnreadableError, FormulaError):
        return None


@cache
def _fit_for(kind: AnswerKind) -> KindFit:
    fit: KindFit = import_module(f"trainer.marking.kinds.{ANSWER_KINDS[kind].matcher}").fit
    return fit


def _invalid(feedback: str) -> Verdict:
    return Verdict("invalid", 0.0, feedback)


def _unreadable(error: Exception) -> str:
    return f"This cannot be read: {error}."


def _which(meanings: Iterable[str]) -> str:
    return f"This can be read as {' or as '.join(meanings)}. Write the one that you mean."


def _coarseness(value: Node) -> float:
    typed = decimal_of(value)
    return typed.place if typed else -math.inf


class _Marking:
    """The marking of one reading of a response."""

    def __init__(
        self,
        key: Node,
        wanted: Wanted,
        rules: Rules,
        mistakes: Iterable[KeyedMistake],
        reading: Reading,
        diagnose: bool,
    ) -> None:
        self.key, self.wanted, self.kind, self.rules = key, wanted, wanted.kind, rules
        self.mistakes, self.reading, self.diagnose = mistakes, reading, diagnose
        domains = parse_domains(rules.symbols)
        if rules.up_to == "factor":
            factors = names(*reading.values).difference(wanted.variables) | {"C", "const"}
            domains = {**dict.fromkeys(factors, Domain(0)), **domains}
        self.matcher = Matcher(rules, Evaluator(domains, has_i(key, *reading.values)), _fit_for)

    def verdict(self) -> Verdict:
        values = self.reading.values
        try:
            verdict = self.single(values[0]) if len(values) == 1 else self.chain(values)
        except MisshapenError as error:
            verdict = _invalid(str(error))
        except UndecidedError as error:
            verdict = Verdict("review", None, f"This cannot be marked for certain: {error}.")
        except UndefinedError as error:
            self.check_key()
            verdict = _invalid(f"This has no value: {error}.")
        return replace(verdict, read_as=str(self.reading), value=self.position(values[0]))

    def check_key(self) -> None:
        """An undefined key is the author's fault, not the learner's."""
        if shape_of(self.key) == "number" and not infinite_sign(self.key):
            try:
                Evaluator({}, has_i(self.key)).constant(self.key)
            except (UndefinedError, UndecidedError) as error:
                raise FormulaError(f"the key has no value: {error}") from None

    def position(self, response: Node) -> float | None:
        try:
            given = self.matcher.given(response) if self.kind == "number" else None
        except (UndefinedError, UndecidedError):
            return None
        return value if given and math.isfinite(value := as_float(given.value)) else None

    def chain(self, values: tuple[Node, ...]) -> Verdict:
        """Correct when one value is, and the others are equal to it or true roundings."""
        values = tuple(sorted(values, key=_coarseness))
        verdicts = [self.single(value) for value in values]
        if _CORRECT not in verdicts:
            lenient = verdicts[0].score != 0
            sound = not lenient or all(self.is_true_of(values[0], each) for each in values[1:])
            return verdicts[0] if sound else _INCORRECT
        best = values[verdicts.index(_CORRECT)]
        exact = self.key if self.rules.tolerance is None else best
        for value, verdict in zip(values, verdicts, strict=True):
            if verdict == _CORRECT and (exact is self.key or value is best):
                continue
            if self.kind == "number" and names(value):
                return verdict
            if not self.is_true_of(exact, value):
                return Verdict("incorrect", 0.0, f"{text_of(value)} does not agree with the rest.")
        return _CORRECT

    def is_true_of(self, exact: Node, value: Node) -> bool:
        if (ours := subject_of(exact)) and (theirs := subject_of(value)):
            exact, value = ours[1], theirs[1]
        typed = decimal_of(value)
        if typed and shape_of(exact) == "number" and not infinite_sign(exact):
            return is_rounding_of(self.matcher.real(exact), typed)
        return self.matcher.item(exact, value, whole=True) >= Fit.COARSE

    def single(self, response: Node) -> Verdict:
        fit = self.matcher.fit(self.key, response, self.kind)
        if fit < Fit.ROUNDED and not self.diagnose:
            return _INCORRECT
        mistake = None if fit is Fit.EXACT else self.listed(response)
        if mistake and fit is Fit.ROUNDED:
            why = "This fits both the answer and a known mistake. Give more figures, or be exact."
            return Verdict("review", None, why)
        if mistake:
            status: Status = "partial" if mistake.score else "incorrect"
            return Verdict(status, mistake.score, mistake.feedback(), mistake=mistake.id)
        if fit >= Fit.ROUNDED:
            form = self.rules.form
            if (form == "exact" and fit is not Fit.EXACT) or not has_form(form, self.key, response):
                return _invalid(f"The value is right. Now {REQUESTS[form]}.")
            return _CORRECT
        if fit is Fit.COARSE:
            return _invalid(self.more_figures(response))
        if fit is Fit.NEARLY and self.is_precise_enough(response):
            return Verdict("partial", 0.5, "The last figure is one off. Round only at the end.")
        return self.misnamed(response) or self.wrong(response)

    def listed(self, response: Node) -> KeyedMistake | None:
        """The mistake that the response fits best, among those that differ from the key."""
        best, found = Fit.COARSE, None
        for mistake in self.mistakes:
            tree = tree_of(mistake.value)
            kind = self.kind if tree.op == self.key.op else shape_of(tree)
            try:
                fit = self.matcher.fit(tree, response, kind)
            except (MisshapenError, UndefinedError):
                continue
            if fit > best and self.matcher.item(self.key, tree, whole=True) is not Fit.EXACT:
                best, found = fit, mistake
            if found and best is Fit.EXACT:
                break
        return found

    def is_precise_enough(self, response: Node) -> bool:
        """A slip in rounding must not earn more than the right rounding would."""
        typed = decimal_of(response)
        return self.rules.form != "exact" and (not typed or typed.figures >= self.rules.digits)

    def more_figures(self, response: Node) -> str:
        if self.rules.form == "exact":
            return "Give the exact value, not a rounded one."
        if decimal_of(response) and self.is_precise_enough(response):
            return "That is rounded too far. Give more figures, or the exact value."
        return f"Give at least {self.rules.digits} significant figures, or the exact value."

    def misnamed(self, response: Node) -> Verdict | None:
        """For letters that show a slip of typing, or words, rather than a wrong answer."""
        strays = sorted(names(response).difference(self.wanted.symbols))
        alike = {name.casefold(): name for name in self.wanted.variables}
        if strays and all(name.casefold() in alike for name in strays):
            mend = f"Write {alike[strays[0].casefold()]}, not {strays[0]}"
            return _invalid(f"Capital and small letters are different. {mend}.")
        absent = set(self.wanted.variables) - names(response)
        if len(strays) == len(absent) == 1 and (name := absent.pop()) in GREEK.values():
            renamed = substituted(response, {strays[0]: symbol(name)})  # few keyboards have θ
            if self.matcher.fit(self.key, renamed, self.kind) is Fit.EXACT:
                return _invalid(f"The question has no symbol {strays[0]}. Type {name} instead.")
        if strays and self.kind == "number":
            return _invalid("A number is wanted. Give it alone, with no words, units or letters.")
        return None

    def wrong(self, response: Node) -> Verdict:
        if self.kind not in SCALARS:
            return _INCORRECT
        if slip := near_miss(self.key, response, self.matcher):
            return Verdict("incorrect", 0.0, FEEDBACK[slip], mistake=slip)
        if self.kind == "number":
            return _INCORRECT
        strays = names(response).difference(self.wanted.symbols)
        if strays and (not self.rules.up_to or names(response).isdisjoint(self.wanted.variables)):
            return Verdict("incorrect", 0.0, f"The question has no symbol {min(strays)}.")
        if not is_defined(response, self.matcher.evaluator):
            return Verdict("incorrect", 0.0, "That has no real value where the symbols may lie.")
        return _INCORRECT
