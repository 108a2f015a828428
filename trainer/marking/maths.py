"""Marking typed maths: a key and a response to a verdict."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from trainer.marking.forms import REQUESTS, has_form
from trainer.marking.kinds import SCALARS, shape_of
from trainer.marking.matching import Matcher, MisshapenError
from trainer.marking.near_misses import FEEDBACK, near_miss
from trainer.marking.reading import Reading, read, wanted_by
from trainer.marking.rounding import Fit, decimal_of, is_rounding_of
from trainer.marking.verdict import Verdict
from trainer.maths.domain import REAL, Domain, parse_domains
from trainer.maths.equivalence import has_i, is_defined
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError, UnreadableError
from trainer.maths.floats import as_float
from trainer.maths.formula import Formula
from trainer.maths.numeric import Evaluator
from trainer.maths.printing import text_of
from trainer.maths.rules import Rules
from trainer.maths.tree import Node, infinite_sign, names
from trainer.maths.values import Value, tree_of


class KeyedMistake(NamedTuple):
    id: str
    value: Value
    feedback: Callable[[], str]
    score: float


def mark_maths(
    key: Value, response: str, rules: Rules, mistakes: Iterable[KeyedMistake] = ()
) -> Verdict:
    """`mistakes` is not consumed for a response that is exactly right."""
    marking = _Marking(tree_of(key), rules, mistakes)
    try:
        readings = read(response, marking.wanted)
    except UnreadableError as error:
        return Verdict("invalid", 0.0, _unreadable(error))
    if not readings:
        return Verdict("blank", 0.0, "No answer was given.")
    verdicts = [marking.verdict(reading) for reading in readings]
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
    """The learner's own value, if it has one meaning and is of the key's kind."""
    tree = tree_of(key)
    wanted = wanted_by(tree, rules)
    try:
        readings = read(response, wanted)
        if len(readings) != 1:
            return None
        own = readings[0].values[0]
        own = Node(tree.op, own.args) if {shape_of(own), wanted.kind} == {"tuple"} else own
        if shape_of(own) not in (wanted.kind, "number" if wanted.kind in SCALARS else None):
            return None
        if (
            wanted.kind != "expression"
            and len(own.args) != len(tree.args)
            and tree.op in ("()", "[]")
        ):
            return None
        domains = dict.fromkeys(names(tree), REAL) | dict(parse_domains(rules.symbols))
        return Formula(response, own, (), domains).evaluate({})
    except (UnreadableError, FormulaError):
        return None


def _unreadable(error: Exception) -> str:
    return f"This cannot be read: {error}."


def _which(meanings: Iterable[str]) -> str:
    return f"This can be read as {' or as '.join(meanings)}. Write the one that you mean."


class _Marking:
    def __init__(self, key: Node, rules: Rules, mistakes: Iterable[KeyedMistake]) -> None:
        self.key, self.rules, self._mistakes = key, rules, mistakes
        self.wanted = wanted_by(key, rules)
        self.kind = self.wanted.kind

    @cached_property
    def mistakes(self) -> list[KeyedMistake]:
        return list(self._mistakes)

    def verdict(self, reading: Reading) -> Verdict:
        domains = dict(parse_domains(self.rules.symbols))
        if self.rules.up_to == "factor":
            constants = (names(*reading.values) - names(self.key)) | {"C", "const"}
            domains = dict.fromkeys(constants, Domain(0)) | domains
        evaluator = Evaluator(domains, has_i(self.key, *reading.values))
        self.matcher = Matcher(self.rules, evaluator)
        try:
            verdict = self.chain(reading.values)
        except MisshapenError as error:
            verdict = Verdict("invalid", 0.0, str(error))
        except UndecidedError as error:
            verdict = Verdict("review", None, f"This cannot be marked for certain: {error}.")
        except UndefinedError as error:
            self.check_key()
            verdict = Verdict("invalid", 0.0, f"This has no value: {error}.")
        return replace(verdict, read_as=str(reading), value=self.position(reading.values[0]))

    def check_key(self) -> None:
        """An undefined key is the author's fault, not the learner's."""
        if self.kind == "number" and not infinite_sign(self.key) and not names(self.key):
            try:
                Evaluator({}, has_i(self.key)).constant(self.key)
            except (UndefinedError, UndecidedError) as error:
                raise FormulaError(f"the key has no value: {error}") from None

    def position(self, response: Node) -> float | None:
        if self.kind != "number" or names(response):
            return None
        try:
            value = as_float(self.matcher.evaluator.constant(response))
        except (UndefinedError, UndecidedError):
            return None
        return value if math.isfinite(value) else None

    def chain(self, values: tuple[Node, ...]) -> Verdict:
        """Correct when one value is, and the others are equal to it or true roundings."""
        verdicts = [self.single(value) for value in values]
        if len(values) == 1:
            return verdicts[0]
        if not any(verdict.status == "correct" for verdict in verdicts):
            sound = all(self.is_true_of(values[0], value) for value in values[1:])
            return verdicts[0] if sound or not verdicts[0].score else Verdict("incorrect", 0.0)
        for value, verdict in zip(values, verdicts, strict=True):
            if verdict.status != "correct" and not self.is_true_of(self.key, value):
                if self.kind == "number" and names(value):
                    return verdict
                return Verdict("incorrect", 0.0, f"{text_of(value)} does not agree with the rest.")
        return Verdict("correct", 1.0)

    def is_true_of(self, exact: Node, value: Node) -> bool:
        if self.wanted.one_value and exact.op == "=" == value.op:
            exact, value = (
                next(a for a in each.args[::-1] if not names(a) or a is each.args[0])
                for each in (exact, value)
            )
        typed = decimal_of(value)
        if typed and shape_of(exact) == "number" and not infinite_sign(exact):
            return is_rounding_of(self.matcher.real(exact), typed)
        return self.matcher.item(exact, value) >= Fit.COARSE

    def single(self, response: Node) -> Verdict:
        fit = self.matcher.fit(self.key, response, self.kind)
        mistake = None if fit is Fit.EXACT else self.listed(response)
        if fit is Fit.ROUNDED and mistake:
            why = "This fits both the answer and a known mistake. Give more figures, or the exact value."
            return Verdict("review", None, why)
        if mistake:
            status = (
                "correct" if mistake.score >= 1 else "partial" if mistake.score else "incorrect"
            )
            return Verdict(status, mistake.score, mistake.feedback(), mistake=mistake.id)  # type: ignore[arg-type]
        if fit >= Fit.ROUNDED:
            form = self.rules.form
            if (form == "exact" and fit is not Fit.EXACT) or not has_form(form, self.key, response):
                return Verdict("invalid", 0.0, f"The value is right. Now {REQUESTS[form]}.")
            return Verdict("correct", 1.0)
        if fit is Fit.COARSE:
            return Verdict("invalid", 0.0, self.more_figures(response))
        if fit is Fit.NEARLY:
            return Verdict("partial", 0.5, "The last figure is one off. Round only at the end.")
        return self.wrong(response)

    def listed(self, response: Node) -> KeyedMistake | None:
        """The mistake that the response fits best, among those that differ from the key."""
        best, found = Fit.COARSE, None
        for mistake in self.mistakes:
            tree = tree_of(mistake.value)
            try:
                fit = self.matcher.fit(
                    tree,
                    response,
                    self.kind if shape_of(tree) == shape_of(self.key) else shape_of(tree),
                )
            except (MisshapenError, UndefinedError):
                continue
            if fit > best and self.matcher.item(self.key, tree) is not Fit.EXACT:
                best, found = fit, mistake
        return found

    def more_figures(self, response: Node) -> str:
        typed, digits = decimal_of(response), self.rules.digits
        if self.rules.form == "exact":
            return "Give the exact value, not a rounded one."
        if typed and typed.figures >= digits:
            return "That is rounded too far. Give more figures, or the exact value."
        return f"Give at least {digits} significant figures, or the exact value."

    def wrong(self, response: Node) -> Verdict:
        strays = sorted(names(response).difference(self.wanted.symbols))
        alike = {name.casefold(): name for name in self.wanted.variables}
        if strays and all(name.casefold() in alike for name in strays):
            mend = f"Write {alike[strays[0].casefold()]}, not {strays[0]}"
            return Verdict("invalid", 0.0, f"Capital and small letters are different. {mend}.")
        if self.kind == "number" and names(response):
            letters = ", ".join(sorted(names(response))[:4])
            return Verdict(
                "invalid", 0.0, f"A number is wanted, with no words or letters ({letters})."
            )
        if self.kind not in SCALARS:
            return Verdict("incorrect", 0.0)
        if slip := near_miss(self.key, response, self.matcher):
            return Verdict("incorrect", 0.0, FEEDBACK[slip], mistake=slip)
        if strays and not self.rules.up_to:
            return Verdict("incorrect", 0.0, f"The question has no symbol {strays[0]}.")
        if self.kind == "expression" and not is_defined(response, self.matcher.evaluator):
            return Verdict("incorrect", 0.0, "That has no real value where the symbols may lie.")
        return Verdict("incorrect", 0.0)
