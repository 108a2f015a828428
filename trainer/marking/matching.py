"""How well a response's tree fits a key's, for every kind."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from trainer.marking.contents import (
    Solution,
    entries,
    is_region,
    members,
    rows_of,
    solutions,
    widened,
)
from trainer.marking.kinds import RELATIONAL, SCALARS, described, is_constant, shape_of
from trainer.marking.rounding import Decimal, Fit, decimal_of, rounding_fit
from trainer.maths.equivalence import agree, agree_up_to
from trainer.maths.errors import UndecidedError
from trainer.maths.numeric import Evaluator
from trainer.maths.precise import Number, as_fraction
from trainer.maths.rationals import EXACT, Rational
from trainer.maths.relations import same_solutions
from trainer.maths.rules import Kind, Rules, parse_tolerance
from trainer.maths.statements import membership, subject_of
from trainer.maths.tree import (
    INTERVALS,
    SEQUENCES,
    SET_OPERATIONS,
    STATEMENTS,
    Node,
    apply,
    infinite_sign,
    names,
    number,
    signs_chosen,
    symbol,
)

CONSTANTS = frozenset({"C", "const"})
"""The names that are constants wherever `up_to` allows one."""
_VARIABLES = frozenset({*"tuvwxyz", "theta"})
"""Letters that nobody writes for an arbitrary constant."""
T = TypeVar("T")
_ITEM = symbol("the item")
_EXAMPLES = {
    "equation": ", with an = in it",
    "inequality": ", such as x > 1",
    "set": ", such as {1, 2}",
    "interval": ", such as [0, 1)",
    "tuple": ", such as (1, 2)",
    "matrix": ", such as [[1, 2], [3, 4]]",
    "distribution": ": a name and its parameters, such as Poisson(3)",
}


class Given(NamedTuple):
    value: Number
    typed: Decimal | None


class MisshapenError(Exception):
    """The response is another kind of thing than the key. The message says what is wanted."""


class Matcher:
    def __init__(self, rules: Rules, evaluator: Evaluator) -> None:
        self.rules, self.evaluator = rules, evaluator
        self._last: tuple[Node, Given | None] | None = None

    def given(self, response: Node) -> Given | None:
        """The response as a number, if it is one. Kept, since each mistake asks in turn."""
        if self._last is None or self._last[0] is not response:
            found = None
            if typed := decimal_of(response):
                found = Given(typed.value, typed)
            elif is_constant(response):
                found = Given(self.evaluator.constant(response), None)
            self._last = (response, found)
        return self._last[1]

    def fit(self, key: Node, response: Node, kind: Kind) -> Fit:
        plain = key.op == kind == "number" and not self.rules.up_to
        if plain and (given := self.given(response)):
            return self.number(key, response, given)
        shape = shape_of(response)
        if kind in SCALARS and shape in SCALARS and len(signs_chosen(response)) == 1:
            return self.scalar(key, response)
        if kind in SCALARS and (response.op in ("or", "and", ",") or shape in SCALARS):
            raise MisshapenError("Give one answer, not a choice of several.")
        if kind in RELATIONAL and shape in RELATIONAL:
            return self.relation(key, response)
        if kind == "inequality" and len(names(key)) == 1 and is_region(response):
            return self.relation(key, membership(symbol(min(names(key))), response))
        if kind == "distribution" == shape:
            return self.distribution(key, response)
        found = {
            "set": self.as_set,
            "interval": self.interval,
            "tuple": self.as_tuple,
            "matrix": self.matrix,
        }
        fit = found[kind](key, response) if kind in found else None
        if fit is None:
            raise MisshapenError(f"The answer is {described(kind)}{_EXAMPLES.get(kind, '')}.")
        return fit

    def item(self, key: Node, response: Node, whole: bool = False) -> Fit:
        """For what a collection holds, or for a `whole` answer, of any kind."""
        if key.op == "{}" and response.op != "{}":
            return Fit.WRONG
        # A factor belongs to the whole, so an item may not have one of its own.
        inner = self.rules.up_to == "factor" and not whole
        matcher = Matcher(replace(self.rules, up_to=None), self.evaluator) if inner else self
        try:
            return matcher.fit(key, response, shape_of(key))
        except MisshapenError:
            return Fit.WRONG

    def scalar(self, key: Node, response: Node) -> Fit:
        if self.rules.up_to and (self.rules.symbols or names(key, response)):
            return self.up_to(key, response, names(key))
        if (given := self.given(response)) and is_constant(key):
            return self.number(key, response, given)
        return _exactly(agree(key, response, self.evaluator))

    def number(self, key: Node, response: Node, given: Given) -> Fit:
        wanted, value = self.evaluator.constant(key), given.value
        if type(wanted) in EXACT and type(value) in EXACT:
            if wanted.as_integer_ratio() == value.as_integer_ratio():
                return Fit.EXACT
        elif agree(key, response, self.evaluator):
            return Fit.EXACT
        elif wanted.imag or value.imag:
            return Fit.WRONG
        if self.rules.tolerance is not None:
            margin, relative = parse_tolerance(self.rules.tolerance)
            centre = Fraction(self.real(key))
            margin *= abs(centre) if relative else 1
            return Fit.ROUNDED if abs(self.real(response) - centre) <= margin else Fit.WRONG
        if given.typed is None:
            return Fit.WRONG
        return rounding_fit(self.real(key), given.typed, self.rules.digits)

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
        if len(strays) > 2 or strays & _VARIABLES:
            return Fit.WRONG
        return _exactly(agree_up_to(self.rules.up_to, key, response, variables, self.evaluator))

    def relation(self, key: Node, response: Node) -> Fit:
        """Solved equations are compared value by value, so that each may be rounded."""
        if (wanted := solutions(key)) and (
            fit := _paired(wanted, solutions(response), self.solution)
        ):
            return fit
        ours, theirs = (subject_of(each) if each.op == "=" else None for each in (key, response))
        if self.rules.up_to and ours and theirs and ours[0] == theirs[0]:
            return self.scalar(ours[1], theirs[1])
        return _exactly(same_solutions(key, response, self.evaluator))

    def solution(self, key: Solution, response: Solution) -> Fit:
        if key.keys() != response.keys():
            return Fit.WRONG
        return self.in_order([*key.values()], [response[name] for name in key])

    def as_set(self, key: Node, response: Node) -> Fit | None:
        if (given := members(response)) is not None:
            return _paired(members(key) or key.args, given, self.item)
        combined = response.op in SET_OPERATIONS and is_region(key)
        return self.interval(key, response) if combined else None

    def interval(self, key: Node, response: Node) -> Fit | None:
        key = Node("()", key.args) if key.op == "," else key
        if response.op in STATEMENTS and len(found := names(response) - names(key)) == 1:
            return self.relation(membership(symbol(found.pop()), key), response)
        if not is_region(response):
            return None
        if key.op in INTERVALS and response.op in INTERVALS:
            ends = zip(key.args, key.op, response.op, strict=True)
            closed_alike = all(a == b or infinite_sign(end) for end, a, b in ends)
            return self.in_order(key.args, response.args) if closed_alike else Fit.WRONG
        unions = key.op == response.op == "union"
        if unions and (fit := _paired(key.args, response.args, self.piece)):
            return fit
        return self.relation(membership(_ITEM, key), membership(_ITEM, response))

    def piece(self, key: Node, response: Node) -> Fit:
        return self.interval(key, response) or Fit.WRONG

    def as_tuple(self, key: Node, response: Node) -> Fit | None:
        """Without a `kind`, a pair may be an interval."""
        unsettled = self.rules.kind is None and is_region(key)
        if response.op not in SEQUENCES:
            return self.interval(key, response) if unsettled and response.op != "{}" else None
        items = entries(response)
        if self.rules.up_to == "factor" and len(items) == len(key.args):
            return self.multiple(key.args, items)
        fit = self.in_order(key.args, items)
        other_brackets = items is response.args and {key.op, response.op} == {"()", "[]"}
        if fit and unsettled and other_brackets and self.may_be_interval(key):
            raise UndecidedError("its brackets matter in an interval, and not in a pair")
        return fit

    def multiple(self, wanted: Sequence[Node], given: Sequence[Node]) -> Fit:
        """One factor for all: each item is put on an axis of its own, and they are added."""
        axes = [symbol(f"axis {index}") for index in range(len(wanted))]
        key, response = (
            Node("add", tuple(apply("mul", *pair) for pair in zip(items, axes, strict=True)))
            for items in (wanted, given)
        )
        variables = names(*axes) | ({self.rules.variable} if self.rules.variable else names(key))
        return _exactly(agree_up_to("factor", key, response, variables, self.evaluator))

    def may_be_interval(self, key: Node) -> bool:
        if names(key) or self.evaluator.imaginary:
            return True
        return self.real(key.args[0]) < self.real(key.args[1])

    def matrix(self, key: Node, response: Node) -> Fit | None:
        one_row = len(key.args) == 1
        wanted, given = rows_of(key, one_row) or [], rows_of(response, one_row)
        if given is None:
            return None
        if len(wanted) != len(given):
            return Fit.WRONG
        return min(map(self.in_order, wanted, given), default=Fit.EXACT)

    def distribution(self, key: Node, response: Node) -> Fit:
        if key.op != response.op:
            key, response = widened(key), widened(response)
        if key.op != response.op or len(key.args) != len(response.args):
            return Fit.WRONG
        return min(map(self.parameter, key.args, response.args))

    def parameter(self, key: Node, response: Node) -> Fit:
        """A variance may be given by a rounded deviation, and a rate by a rounded scale."""
        fit, squared = (
            self.item(key, response),
            response.op == "pow" and response.args[1].value == 2,
        )
        if not fit and (squared or response.op == "inv") and "." in response.args[0].typed:
            return self.item(apply("sqrt" if squared else "inv", key), response.args[0])
        return fit

    def in_order(self, wanted: Sequence[Node], given: Sequence[Node]) -> Fit:
        worst = Fit.EXACT if len(wanted) == len(given) else Fit.WRONG
        for key, response in zip(wanted, given, strict=False):
            worst = worst and min(worst, self.item(key, response))
        return worst


def _exactly(same: bool) -> Fit:
    return Fit.EXACT if same else Fit.WRONG


def _paired(wanted: Sequence[T], given: Sequence[T], fit: Callable[[T, T], Fit]) -> Fit:
    """As sets. A rounded value stands for one item only, so it cannot hide a missing one."""
    fits = [[fit(key, response) for response in given] for key in wanted]
    if not wanted or not given:
        return _exactly(not wanted and not given)
    worst = min(*map(max, fits), *map(max, zip(*fits, strict=True)))
    return Fit.WRONG if worst < Fit.EXACT and len(set(map(str, wanted))) > len(given) else worst
