"""An answer's value against the key: its fit, its form, and why it is wrong."""

import math
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from trainer.marking.counterexample import counterexample
from trainer.marking.forms.rules import EXACT_FORMS, REQUESTS, has_form
from trainer.marking.kinds.by_kind import matcher_for
from trainer.marking.kinds.constants import family_fit
from trainer.marking.kinds.item_credit import right_items
from trainer.marking.kinds.matcher import MisshapenError
from trainer.marking.kinds.rounding import MAX_FIGURES, Fit, decimal_of, rounded_decimals
from trainer.marking.kinds.shape import SCALARS, is_constant, shape_of
from trainer.marking.near_misses import FEEDBACK, near_miss
from trainer.marking.reading.answer import FinalAnswer
from trainer.marking.reading.wanted import Wanted
from trainer.marking.verdict import Verdict
from trainer.maths.domain import Domain
from trainer.maths.equivalence.expressions import is_defined
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.read_domain import constants_among, parse_domains
from trainer.maths.evaluate.values import Value
from trainer.maths.rationals import EXACT, rounded
from trainer.maths.rules import Rules, forbidden_functions
from trainer.maths.syntax.normalise import GREEK
from trainer.maths.syntax.tree import E, Node, names, substituted, symbol, walk

_CORRECT, _INCORRECT = Verdict("correct", 1.0), Verdict("incorrect", 0.0)
_ALSO_USES = {"log2": "log", "log10": "log", "root": "sqrt", "sqrt": "root", "cbrt": "root"}
_ROUNDED_KEY = Verdict(
    "review", None, "The rounded value is the key, but the exact one is not. Give the one alone."
)


class KeyedMistake(Struct, frozen=True, gc=False):
    id: str
    value: Value
    feedback: Callable[[], str]
    score: float

    def named_in(self, verdict: Verdict) -> Verdict:
        status = "partial" if self.score else "incorrect"
        return replace(
            verdict, status=status, score=self.score, feedback=self.feedback(), mistake=self.id
        )


class Judge:
    """Judges the values of one answer. A chain has several, whose links are known to be true."""

    def __init__(
        self,
        key: Node,
        wanted: Wanted,
        rules: Rules,
        mistakes: Iterable[KeyedMistake],
        answer: FinalAnswer,
        diagnose: bool,
    ) -> None:
        self.key, self.wanted, self.kind, self.rules = key, wanted, wanted.kind, rules
        self.mistakes, self.values, self.diagnose = mistakes, answer.values, diagnose
        domains = parse_domains(rules.symbols) if rules.symbols else {}
        if rules.up_to == "factor":
            factors = names(*answer.values).difference(wanted.variables) | {"C", "const"}
            domains = {**dict.fromkeys(factors, Domain(0)), **domains}
        self.matcher = matcher_for(rules, Evaluator(domains, wanted.imaginary or answer.imaginary))
        self.proved = True
        self.has_constants = wanted.has_constants and not names(key).isdisjoint(
            constants_among(rules.symbols)
        )

    def of(self, answer: FinalAnswer) -> "Judge":
        """The judge of another answer to the same question."""
        return Judge(self.key, self.wanted, self.rules, self.mistakes, answer, self.diagnose)

    def verdict(self) -> Verdict:
        values = self.values
        try:
            verdict = self.single(values[0]) if len(values) == 1 else self.chain(values)
        except MisshapenError as error:
            verdict = _invalid(str(error))
        except UndecidedError as error:
            verdict = Verdict("review", None, f"This cannot be marked for certain: {error}.")
        except UndefinedError as error:
            self.check_key()
            verdict = _invalid(f"This has no value: {error}.")
        proved = self.proved and verdict.status in ("correct", "partial", "incorrect")
        return replace(verdict, value=self.plotted_value(values[0]), proved=proved)

    def check_key(self) -> None:
        """An undefined key is the author's fault, not the learner's."""
        if is_constant(self.key):
            try:
                Evaluator({}, self.wanted.imaginary).constant(self.key)
            except (UndefinedError, UndecidedError) as error:
                raise FormulaError(f"the key has no value: {error}") from None

    def plotted_value(self, response: Node) -> float | None:
        """The response as a float, if it is a finite number."""
        try:
            given = self.matcher.given(response) if self.kind == "number" else None
        except (UndefinedError, UndecidedError):
            return None
        value = as_float(given.value) if given else math.nan
        return value if math.isfinite(value) else None

    def chain(self, values: tuple[Node, ...]) -> Verdict:
        """Correct when one value is, unless a more exact one shows that the method is wrong."""
        values = tuple(sorted(values, key=_coarseness))
        verdicts = [self.single(value) for value in values]
        finest = verdicts[0]
        is_wrong = finest.status in ("incorrect", "partial", "review")
        if is_wrong and self.matching_mistake(values[0]):
            return finest
        if is_wrong and not _is_rounded_calculation(values[0]):
            is_in_doubt = _CORRECT in verdicts and self.rounds_to_key(values[0])
            return _ROUNDED_KEY if is_in_doubt else finest
        if _CORRECT in verdicts:
            return _CORRECT
        return next((each for each in verdicts if each.status != "incorrect"), finest)

    def rounds_to_key(self, calculation: Node) -> bool:
        """As `1000*10/480` does to 21. The author may have rounded the key."""
        given = self.matcher.given(calculation)
        if not given or given.typed or given.value.imag or self.key.op != "number":
            return False
        key = self.key.value
        places = next((n for n in range(MAX_FIGURES) if rounded(key, n) == key), None)
        if places is None or abs(key) * 10**places < 10:  # It is exact, or has only one figure.
            return False
        return bool(rounded(self.matcher.real(calculation), places) == key)

    def single(self, response: Node) -> Verdict:
        """The verdict on one value: its fit to the key, then any known mistake, then its form."""
        if self.has_constants:
            fit = family_fit(self.matcher, self.key, response, self.kind)
        else:
            fit = self.matcher.fit(self.key, response, self.kind)
        self.proved = self.matcher.evaluator.proved
        if fit < Fit.ROUNDED and not self.diagnose:
            return _INCORRECT
        mistake = None if fit is Fit.EXACT else self.matching_mistake(response)
        if mistake and fit is Fit.ROUNDED:
            why = "This fits both the answer and a known mistake. Give more figures, or be exact."
            return Verdict("review", None, why)
        if mistake:
            return mistake.named_in(_INCORRECT)
        if fit >= Fit.ROUNDED:
            asks_more = self.rules.forbid or self.rules.form != "any"
            if asks_more and (request := self.rewrite_request(response, fit)):
                why = f"The value is right. Now {request}."
                return Verdict("invalid", 0.0, why, unfinished=fit is Fit.EXACT)
            return _CORRECT
        if fit is Fit.COARSE:
            return _invalid(self.more_figures(response))
        if fit is Fit.NEARLY and self.is_precise_enough(response):
            return Verdict("partial", 0.5, "The last figure is one off. Round only at the end.")
        return self.misnamed(response) or self.wrong(response)

    def rewrite_request(self, response: Node, fit: Fit) -> str:
        """What is still to be done to a right value, if it is not written as the card asks."""
        form = self.rules.form
        if self.rules.forbid and (used := _functions(response) & forbidden_functions(self.rules)):
            return f"write it without {min(used)}"
        if (form in EXACT_FORMS and fit is not Fit.EXACT) or not has_form(form, self.key, response):
            return REQUESTS[form]
        return ""

    def matching_mistake(self, response: Node) -> KeyedMistake | None:
        """The mistake that the response fits best, among those that differ from the key."""
        matcher, best, found = self.matcher, Fit.COARSE, None
        given = matcher.given(response) if self.kind == "number" and not self.rules.up_to else None
        for mistake in self.mistakes:
            if given and given.ratio and type(mistake.value) in EXACT:
                fit = matcher.rational(mistake.value, given)
            else:
                fit = self.fit_to(tree_of(mistake.value), response)
            if fit > best and not self.equals_key(mistake.value):
                if fit is Fit.EXACT:
                    return mistake
                best, found = fit, mistake
        return found

    def equals_key(self, value: Value) -> bool:
        return self.matcher.item(self.key, tree_of(value), whole=True) is Fit.EXACT

    def fit_to(self, value: Node, response: Node) -> Fit:
        """As the fit to a key, but anything of another shape or with no value is just wrong."""
        kind = self.kind if value.op == self.key.op else shape_of(value)
        try:
            return self.matcher.fit(value, response, kind)
        except (MisshapenError, UndefinedError):
            return Fit.WRONG

    def is_precise_enough(self, response: Node) -> bool:
        """A slip in rounding must not earn more than the right rounding would."""
        typed = decimal_of(response)
        if self.rules.form in EXACT_FORMS:
            return False
        if typed and self.rules.places is not None:
            return typed.place <= -self.rules.places
        return not typed or typed.figures >= self.rules.digits

    def more_figures(self, response: Node) -> str:
        if self.rules.form in EXACT_FORMS:
            return "Give the exact value, not a rounded one."
        if decimal_of(response) and self.is_precise_enough(response):
            return "That is rounded too far. Give more figures, or the exact value."
        if self.rules.places is not None:
            return f"Give it to at least {self.rules.places} decimal places, or exactly."
        return f"Give at least {self.rules.digits} significant figures, or the exact value."

    def misnamed(self, response: Node) -> Verdict | None:
        """For letters that show a slip of typing, or words, rather than a wrong answer."""
        strays = sorted(names(response).difference(self.wanted.symbols))
        if not strays:
            return None
        alike = {name.casefold(): name for name in self.wanted.variables}
        if all(name.casefold() in alike for name in strays):
            mend = f"Write {alike[strays[0].casefold()]}, not {strays[0]}"
            return _invalid(f"Capital and small letters are different. {mend}.")
        absent = set(self.wanted.variables) - names(response)
        if len(strays) == len(absent) == 1 and (name := absent.pop()) in GREEK.values():
            renamed = substituted(response, {strays[0]: symbol(name)})  # few keyboards have θ
            if self.matcher.fit(self.key, renamed, self.kind) is Fit.EXACT:
                return _invalid(f"The question has no symbol {strays[0]}. Type {name} instead.")
        if self.kind == "number":
            return _invalid("A number is wanted. Give it alone, with no words, units or letters.")
        return None

    def wrong(self, response: Node) -> Verdict:
        if self.rules.item_credit and self.kind in ("set", "tuple", "matrix"):
            right, total = right_items(self.matcher, self.key, response, self.kind)
            if 0 < right < total:
                return Verdict("partial", right / total, f"Right items: {right} of {total}.")
        if self.has_constants and len(names(response)) < len(names(self.key)):
            return Verdict("incorrect", 0.0, "That has too few arbitrary constants to be general.")
        if self.kind not in SCALARS or self.has_constants:
            return _INCORRECT
        if slip := near_miss(self.key, response, self.matcher):
            why = f"{FEEDBACK[slip]} {self.counterexample_text(response)}"
            return Verdict("incorrect", 0.0, why.strip(), mistake=slip)
        if self.kind == "number":
            return _INCORRECT
        strays = names(response).difference(self.wanted.symbols)
        if strays and (not self.rules.up_to or names(response).isdisjoint(self.wanted.variables)):
            return Verdict("incorrect", 0.0, f"The question has no symbol {min(strays)}.")
        example = self.counterexample_text(response)
        if not example and not is_defined(response, self.matcher.evaluator):
            return Verdict("incorrect", 0.0, "That has no real value where the symbols may lie.")
        return Verdict("incorrect", 0.0, example)

    def counterexample_text(self, response: Node) -> str:
        if self.rules.up_to or not names(self.key):
            return ""
        return counterexample(self.key, response, self.matcher.evaluator)


def _functions(tree: Node) -> set[str]:
    """Those that it uses under any name: `log2 x` uses log, and `e^x` uses exp."""
    used = {"exp" if node.op == "pow" and node.args[0] == E else node.op for node in walk(tree)}
    return used | {_ALSO_USES[name] for name in used & _ALSO_USES.keys()}


def _invalid(feedback: str) -> Verdict:
    return Verdict("invalid", 0.0, feedback)


def _number_in(value: Node) -> Node:
    solved = subject_of(value)
    return solved[1] if solved else value


def _coarseness(value: Node) -> float:
    typed = decimal_of(_number_in(value))
    return typed.place if typed else -math.inf


def _is_rounded_calculation(value: Node) -> bool:
    number = _number_in(value)
    return not names(number) and not decimal_of(number) and bool(rounded_decimals(number))
