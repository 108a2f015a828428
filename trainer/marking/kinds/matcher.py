"""How well a response's tree fits a key's: what all the kinds share."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from trainer.marking.kinds.contents import real_and_imaginary
from trainer.marking.kinds.rounding import (
    Decimal,
    Fit,
    calculation_fit,
    decimal_fit,
    decimal_of,
    rounded_decimals,
)
from trainer.marking.kinds.shape import described, is_constant, shape_of
from trainer.maths.answer_kinds import ANSWER_KINDS, AnswerKind
from trainer.maths.equivalence.expressions import agree, agree_up_to, is_defined_wherever
from trainer.maths.evaluate.numeric import Evaluator, Number, as_fraction, may_be_equal
from trainer.maths.rationals import EXACT, Rational, leading_place, ratio
from trainer.maths.rules import Rules, parse_tolerance
from trainer.maths.syntax.tree import Node, apply, minus, names, number, walk

CONSTANTS = frozenset({"C", "const"})
"""The names that are constants wherever `up_to` allows one."""
VARIABLES = frozenset({*"tuvwxyz", "theta"})
"""Letters that nobody writes for an arbitrary constant."""
T = TypeVar("T")


class Given(Struct, frozen=True, gc=False):
    """A response that is one number."""

    tree: Node
    value: Number
    ratio: tuple[int, int] | None
    """Its numerator and denominator, if it is rational. These compare faster than fractions."""
    typed: Decimal | None = None
    has_decimals: bool = False
    """Whether it is a calculation in decimals that may have been rounded."""


class MisshapenError(Exception):
    """The response is another kind of thing than the key. The message says what is wanted."""


class Matcher:
    """Compares numbers and expressions itself, and hands each other kind to its own module."""

    def __init__(
        self, rules: Rules, evaluator: Evaluator, fit_for: Callable[[AnswerKind], "KindFit"]
    ) -> None:
        self.rules, self.evaluator, self._fit_for = rules, evaluator, fit_for
        self._last: Given | None = None
        self._reals: dict[Node, Rational] = {}

    def given(self, response: Node) -> Given | None:
        """The response as a number, if it is one. Kept, since each mistake asks in turn."""
        if self._last is not None and self._last.tree is response:
            return self._last
        typed = decimal_of(response)
        value = typed.value if typed else _plain_fraction(response)
        has_decimals = False
        if value is None:
            if not is_constant(response):
                return None
            value = self.evaluator.constant(response)
            has_decimals = bool(rounded_decimals(response))
        exact = value.as_integer_ratio() if type(value) in EXACT else None
        self._last = Given(response, value, exact, typed, has_decimals)
        return self._last

    def fit(self, key: Node, response: Node, kind: AnswerKind) -> Fit:
        plain = key.op == kind == "number" and not self.rules.up_to
        if plain and (given := self.given(response)):
            return self.rational(key.value, given) if given.ratio else self.number(key, given)
        fit = self._fit_for(kind)(self, key, response, kind)
        if fit is None:
            raise MisshapenError(f"The answer is {described(kind)}{ANSWER_KINDS[kind].example}.")
        return fit

    def item(self, key: Node, response: Node, whole: bool = False) -> Fit:
        """For what a collection holds, or for a `whole` answer, of any kind."""
        if key.op == "{}" and response.op != "{}":
            return Fit.WRONG
        # A factor belongs to the whole, so an item may not have one of its own.
        matcher = self
        if self.rules.up_to in ("factor", "multiple") and not whole:
            matcher = Matcher(replace(self.rules, up_to=None), self.evaluator, self._fit_for)
        try:
            return matcher.fit(key, response, shape_of(key))
        except MisshapenError:
            return Fit.WRONG

    def scalar(self, key: Node, response: Node) -> Fit:
        if self.rules.up_to and (self.rules.symbols or names(key, response)):
            return self.up_to(key, response, names(key))
        if (given := self.given(response)) and is_constant(key):
            return self.number(key, given)
        if agree(key, response, self.evaluator):
            return exactly(self.covers(key, response))
        if self.rules.tolerance is None or names(response) != names(key):
            return Fit.WRONG
        from trainer.marking.kinds.coefficients import are_close

        tolerance = parse_tolerance(self.rules.tolerance)
        close = are_close(key, response, tolerance, self.evaluator.domains)
        return Fit.ROUNDED if close and self.covers(key, response) else Fit.WRONG

    def covers(self, key: Node, response: Node) -> bool:
        """An absolute value in the key is there to widen its domain: `ln x` is not `ln|x|`."""
        has_bars = any(node.op == "abs" for node in walk(key))
        return not has_bars or is_defined_wherever(key, response, self.evaluator)

    def number(self, key: Node, given: Given) -> Fit:
        wanted, response = self.evaluator.constant(key), given.tree
        if type(wanted) in EXACT and given.ratio:
            return self.rational(wanted, given)
        if may_be_equal(wanted, given.value) and agree(key, response, self.evaluator):
            return Fit.EXACT
        if wanted.imag or given.value.imag:
            if self.rules.tolerance is not None:
                size, gap = (self.real(apply("abs", x)) for x in (key, minus(response, key)))
                return _tolerance_fit(size, gap, self.rules.tolerance)
            parts = real_and_imaginary(response)
            return self.in_order([apply("re", key), apply("im", key)], parts)
        # If they now seem equal, they differ only beyond all the digits that were worked out.
        fit = self.rational(self.real(key), given)
        if fit is Fit.EXACT:
            is_rounded = given.typed or given.has_decimals or self.rules.tolerance is not None
            return Fit.ROUNDED if is_rounded else Fit.WRONG
        return fit

    def rational(self, key: Rational, given: Given) -> Fit:
        """How well a real number stands for a rational key."""
        rules = self.rules
        if key.as_integer_ratio() == given.ratio:
            return Fit.EXACT
        if rules.tolerance is not None:
            return _tolerance_fit(key, self.real(given.tree) - key, rules.tolerance)
        if given.typed:
            return decimal_fit(key, given.typed, rules)
        if not given.has_decimals:
            return Fit.WRONG
        digits = rules.digits
        if rules.places is not None and key:
            digits = max(1, leading_place(key) + 1 + rules.places)
        return calculation_fit(key, given.tree, digits, self.real)

    def real(self, tree: Node) -> Rational:
        """A constant's value, which is exact if it is a short fraction in disguise."""
        value = self.evaluator.constant(tree)
        if type(value) in EXACT:
            return value  # type: ignore[no-any-return]
        if tree not in self._reals:
            digits = as_fraction(value)
            short = Fraction(digits).limit_denominator(10**15)
            is_short = may_be_equal(digits, short) and agree(tree, number(short), self.evaluator)
            self._reals[tree] = short if is_short else digits
        return self._reals[tree]

    def up_to(self, key: Node, response: Node, found: set[str]) -> Fit:
        assert self.rules.up_to
        if self.rules.variable:
            variables = {self.rules.variable}
        else:
            lone = {term.value for term in key.args if key.op == "add" and term.value == "c"}
            variables = found - (CONSTANTS | lone).difference(self.rules.symbols)
            variables = variables or found or self.rules.symbols.keys() - CONSTANTS
        strays = names(response) - found - self.rules.symbols.keys()
        is_misspelt = any(name.swapcase() in variables for name in strays)
        if len(strays) > 2 or strays & VARIABLES or is_misspelt:
            return Fit.WRONG
        same = agree_up_to(self.rules.up_to, key, response, variables, self.evaluator)
        return exactly(same and self.covers(key, response))

    def in_order(self, wanted: Sequence[Node], given: Sequence[Node]) -> Fit:
        worst = Fit.EXACT if len(wanted) == len(given) else Fit.WRONG
        for key, response in zip(wanted, given, strict=False):
            worst = worst and min(worst, self.item(key, response))
        return worst


KindFit = Callable[[Matcher, Node, Node, AnswerKind], Fit | None]
"""A kind's comparison of a key with a response. None means that the response has another shape."""


def _plain_fraction(tree: Node) -> Rational | None:
    """The value of a response such as 9/13, which is the commonest and needs no evaluator."""
    if tree.op == "neg":
        size = _plain_fraction(tree.args[0])
        return None if size is None else -size
    if tree.op == "mul" and len(tree.args) == 2 and tree.args[1].op == "inv":
        top, bottom = tree.args[0], tree.args[1].args[0]
        if top.typed.isdigit() and bottom.typed.isdigit():
            return ratio(top.value, bottom.value)
    return None


def _tolerance_fit(key: Rational, gap: Rational, tolerance: str) -> Fit:
    margin, relative = parse_tolerance(tolerance)
    if relative:
        margin *= abs(Fraction(key))
    return Fit.ROUNDED if abs(Fraction(gap)) <= margin else Fit.WRONG


def exactly(same: bool) -> Fit:
    return Fit.EXACT if same else Fit.WRONG


def paired(wanted: Sequence[T], given: Sequence[T], fit: Callable[[T, T], Fit]) -> Fit:
    """One to one, in any order. Only an exact value may be repeated."""
    fits = [[fit(key, response) for response in given] for key in wanted]
    inexact = [j for j in range(len(given)) if all(row[j] < Fit.EXACT for row in fits)]
    rows = [[row[j] for j in inexact] for row in fits if Fit.EXACT not in row]
    if len(rows) != len(inexact):
        return Fit.WRONG
    return next(least for least in reversed(Fit) if _can_pair(rows, least))


def _can_pair(fits: list[list[Fit]], least: Fit) -> bool:
    """Whether each row can have a column of its own that fits so well, by augmenting paths."""
    owners: dict[int, int] = {}

    def seat(row: int, tried: set[int]) -> bool:
        for column, fit in enumerate(fits[row]):
            if fit >= least and column not in tried:
                tried.add(column)
                if column not in owners or seat(owners[column], tried):
                    owners[column] = row
                    return True
        return False

    return all(seat(row, set()) for row in range(len(fits)))
