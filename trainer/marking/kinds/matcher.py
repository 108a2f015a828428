"""How well a response's tree fits a key's: what all the kinds share."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from trainer.marking.kinds.contents import real_and_imaginary
from trainer.marking.kinds.rounding import (
    Decimal,
    Fit,
    calculation_fit,
    decimal_of,
    rounding_fit,
)
from trainer.marking.kinds.shape import described, is_constant, shape_of
from trainer.maths.answer_kinds import ANSWER_KINDS, AnswerKind
from trainer.maths.equivalence.expressions import agree, agree_up_to, is_defined_wherever
from trainer.maths.evaluate.numeric import Evaluator, Number, as_fraction
from trainer.maths.rationals import EXACT, Rational, divide, leading_place
from trainer.maths.rules import Rules, parse_tolerance
from trainer.maths.syntax.tree import (
    Node,
    apply,
    minus,
    names,
    number,
    walk,
)

CONSTANTS = frozenset({"C", "const"})
"""The names that are constants wherever `up_to` allows one."""
VARIABLES = frozenset({*"tuvwxyz", "theta"})
"""Letters that nobody writes for an arbitrary constant."""
T = TypeVar("T")


class Given(NamedTuple):
    value: Number
    typed: Decimal | None


class MisshapenError(Exception):
    """The response is another kind of thing than the key. The message says what is wanted."""


class Matcher:
    """Compares numbers and expressions itself, and hands each other kind to its own module."""

    def __init__(
        self, rules: Rules, evaluator: Evaluator, fit_for: Callable[[AnswerKind], "KindFit"]
    ) -> None:
        self.rules, self.evaluator, self._fit_for = rules, evaluator, fit_for
        self._last: tuple[Node, Given | None] | None = None

    def given(self, response: Node) -> Given | None:
        """The response as a number, if it is one. Kept, since each mistake asks in turn."""
        if self._last is None or self._last[0] is not response:
            found = None
            if typed := decimal_of(response):
                found = Given(typed.value, typed)
            elif (fraction := _plain_fraction(response)) is not None:
                found = Given(fraction, None)
            elif is_constant(response):
                found = Given(self.evaluator.constant(response), None)
            self._last = (response, found)
        return self._last[1]

    def fit(self, key: Node, response: Node, kind: AnswerKind) -> Fit:
        plain = key.op == kind == "number" and not self.rules.up_to
        if plain and (given := self.given(response)):
            return self.number(key, response, given)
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
            return self.number(key, response, given)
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

    def number(self, key: Node, response: Node, given: Given) -> Fit:
        wanted, value = self.evaluator.constant(key), given.value
        if type(wanted) in EXACT and type(value) in EXACT:
            if wanted.as_integer_ratio() == value.as_integer_ratio():
                return Fit.EXACT
        elif agree(key, response, self.evaluator):
            return Fit.EXACT
        is_complex = bool(wanted.imag or value.imag)
        if self.rules.tolerance is not None:
            margin, relative = parse_tolerance(self.rules.tolerance)
            if is_complex:
                size, gap = (self.real(apply("abs", x)) for x in (key, minus(response, key)))
            else:
                size, gap = (
                    abs(Fraction(self.real(key))),
                    abs(Fraction(self.real(response) - self.real(key))),
                )
            return Fit.ROUNDED if gap <= (margin * size if relative else margin) else Fit.WRONG
        if is_complex:
            parts = real_and_imaginary(response)
            return self.in_order([apply("re", key), apply("im", key)], parts)
        near = self.real(key)
        if given.typed and near == value:  # They differ only beyond all the digits worked out.
            return Fit.ROUNDED
        return self.rounded(near, response, given.typed)

    def rounded(self, key: Rational, response: Node, typed: Decimal | None) -> Fit:
        """How well a decimal, or a calculation in decimals, stands for the key."""
        places, digits = self.rules.places, self.rules.digits
        if places is not None and key:
            digits = max(1, leading_place(key) + 1 + places)
        if typed is None:
            return calculation_fit(key, response, digits, self.real)
        if places is not None:
            fit = rounding_fit(key, typed, 1, 1)
            return Fit.COARSE if fit is Fit.ROUNDED and typed.place > -places else fit
        if not self.rules.stated_digits:
            return rounding_fit(key, typed, digits)
        fit = rounding_fit(key, _without_filling_zeros(typed, digits), digits, digits)
        # A count must be exact, but a measurement is whole only by chance.
        is_measured = bool(self.rules.unit) and key.denominator == 1
        return Fit.ROUNDED if fit is Fit.COARSE and is_measured else fit

    def real(self, tree: Node) -> Rational:
        """A constant's value, which is exact if it is a short fraction in disguise."""
        value = self.evaluator.constant(tree)
        if type(value) in EXACT:
            return value  # type: ignore[no-any-return]
        near = Fraction(as_fraction(value)).limit_denominator(10**15)
        return near if agree(tree, number(near), self.evaluator) else as_fraction(value)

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
    match tree:
        case Node("mul", (Node("number", _, top), Node("inv", (Node("number", _, bottom),)))):
            return divide(top, bottom)
    return None


def _without_filling_zeros(typed: Decimal, digits: int) -> Decimal:
    """Where three figures are asked for, the zeros of 12300 only fill its places."""
    while typed.whole and typed.figures > digits and typed.value % 10 ** (typed.place + 1) == 0:
        typed = typed._replace(place=typed.place + 1)
    return typed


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
