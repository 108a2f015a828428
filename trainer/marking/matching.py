"""How well a response's tree fits a key's, for every kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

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
    COLLECTIONS,
    INTERVALS,
    ONE,
    SEQUENCES,
    STATEMENTS,
    Node,
    apply,
    infinite_sign,
    names,
    signs_chosen,
    symbol,
)

CONSTANTS = frozenset({"C", "const"})
"""The names that are constants wherever `up_to` allows one."""
T = TypeVar("T")
_ITEM = symbol("the item")
_SPECIAL_CASES: dict[str, Callable[..., Node]] = {
    "Exponential": lambda rate: apply("Gamma", ONE, rate),
    "Bernoulli": lambda p: apply("Binomial", ONE, p),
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
        if key.op == "number" and kind == "number" and (given := self.given(response)):
            return self.number(key, response, given)
        shape = shape_of(response)
        if kind in SCALARS and shape in SCALARS and len(signs_chosen(response)) == 1:
            return self.scalar(key, response)
        if kind in SCALARS and (response.op in ("or", "and", ",") or shape in SCALARS):
            raise MisshapenError("Give one answer, not a choice of several.")
        if kind in RELATIONAL and shape in RELATIONAL:
            return self.relation(key, response)
        if kind == "inequality" and len(names(key)) == 1 and _is_region(response):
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
            raise MisshapenError(f"The answer is {described(kind)}{_EXAMPLES[kind]}.")
        return fit

    def item(self, key: Node, response: Node) -> Fit:
        """For what a collection holds, which may be of any kind."""
        if key.op == "{}" and response.op != "{}":
            return Fit.WRONG
        try:
            return self.fit(key, response, shape_of(key))
        except MisshapenError:
            return Fit.WRONG

    def scalar(self, key: Node, response: Node) -> Fit:
        if self.rules.up_to and names(key, response):
            return self.up_to(key, response, names(key))
        if is_constant(key) and (given := self.given(response)):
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
            centre = self.real(key)
            within = abs(self.real(response) - centre) <= margin * (abs(centre) if relative else 1)
            return Fit.ROUNDED if within else Fit.WRONG
        if given.typed is None:
            return Fit.WRONG
        return rounding_fit(self.real(key), given.typed, self.rules.digits)

    def real(self, tree: Node) -> Rational:
        """A constant's value, which is exact if it is a short fraction in disguise."""
        value = self.evaluator.constant(tree)
        if type(value) in EXACT:
            return value  # type: ignore[no-any-return]
        near = as_fraction(value).limit_denominator(10**15)
        return near if agree(tree, Node("number", (), near), self.evaluator) else as_fraction(value)

    def up_to(self, key: Node, response: Node, found: set[str]) -> Fit:
        assert self.rules.up_to
        if self.rules.variable:
            variables = {self.rules.variable}
        else:
            lone = {term.value for term in key.args if key.op == "add" and term.value == "c"}
            variables = found - (CONSTANTS | lone).difference(self.rules.symbols) or found
        if len(names(response) - found - self.rules.symbols.keys()) > 2:
            return Fit.WRONG
        return _exactly(agree_up_to(self.rules.up_to, key, response, variables, self.evaluator))

    def relation(self, key: Node, response: Node) -> Fit:
        """Solved equations are compared value by value, so that each may be rounded."""
        wanted, given = _solutions(key), _solutions(response)
        if wanted and given and {*map(frozenset, wanted)} == {*map(frozenset, given)}:

            def both(a: dict[str, Node], b: dict[str, Node]) -> Fit:
                return (
                    min(self.scalar(a[n], b[n]) for n in a) if a.keys() == b.keys() else Fit.WRONG
                )

            if fit := _paired(wanted, given, both):
                return fit
        ours, theirs = subject_of(key), subject_of(response)
        if (
            self.rules.up_to
            and ours
            and theirs
            and ours[0] == theirs[0]
            and key.op == "=" == response.op
        ):
            return self.scalar(ours[1], theirs[1])
        return _exactly(same_solutions(key, response, self.evaluator))

    def as_set(self, key: Node, response: Node) -> Fit | None:
        wanted = [case for item in key.args for case in signs_chosen(item)]
        given = _members(response)
        if given is None:
            return None
        return _paired(wanted, [case for item in given for case in signs_chosen(item)], self.item)

    def interval(self, key: Node, response: Node) -> Fit | None:
        key = Node("()", key.args) if key.op == "," else key
        if response.op in STATEMENTS and len(found := names(response) - names(key)) == 1:
            return self.relation(membership(symbol(found.pop()), key), response)
        if not _is_region(response):
            return None
        if key.op in INTERVALS and response.op in INTERVALS:
            ends = zip(key.args, key.op, response.op, strict=True)
            closed_alike = all(a == b or infinite_sign(end) for end, a, b in ends)
            return self.in_order(key.args, response.args) if closed_alike else Fit.WRONG
        if key.op == "union" == response.op and (
            fit := _paired(key.args, response.args, self.part)
        ):
            return fit
        return self.relation(membership(_ITEM, key), membership(_ITEM, response))

    def part(self, key: Node, response: Node) -> Fit:
        return self.interval(key, response) or Fit.WRONG

    def as_tuple(self, key: Node, response: Node) -> Fit | None:
        if self.rules.kind is None and _is_region(key) and response.op not in SEQUENCES:
            return None if response.op == "{}" else self.interval(key, response)
        if response.op not in SEQUENCES:
            return None
        items = response.args
        if shape_of(response) == "matrix" and (
            len(items) == 1 or {len(r.args) for r in items} == {1}
        ):
            items = tuple(item for row in items for item in row.args)
        fit = self.in_order(key.args, items)
        differ = items is response.args and {key.op, response.op} == {"()", "[]"}
        if fit and differ and self.rules.kind is None and self.may_be_interval(key):
            raise UndecidedError(
                "its brackets matter if it is an interval, and not if it is a pair"
            )
        return fit

    def may_be_interval(self, key: Node) -> bool:
        if not _is_region(key):
            return False
        if names(key) or self.evaluator.imaginary:
            return True
        return self.real(key.args[0]) < self.real(key.args[1])

    def matrix(self, key: Node, response: Node) -> Fit | None:
        if response.op not in (*SEQUENCES, "{}"):
            return None
        if (
            response.op == "[]"
            and len(response.args) == 1
            and shape_of(response.args[0]) == "matrix"
        ):
            response = response.args[0]
        wanted, given = _rows(key), _rows(response)
        if len(wanted) == 1 and not any(item.op in COLLECTIONS for item in response.args):
            given = [response.args]
        if response.op == "{}" and any(row.op != "{}" for row in response.args):
            return None
        if len(wanted) != len(given):
            return Fit.WRONG
        return min(map(self.in_order, wanted, given), default=Fit.EXACT)

    def distribution(self, key: Node, response: Node) -> Fit:
        if key.op != response.op:
            key, response = _general(key), _general(response)
        return self.in_order(key.args, response.args) if key.op == response.op else Fit.WRONG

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


def _solutions(statement: Node) -> list[dict[str, Node]] | None:
    """For `x = 1 or x = 2` or `x = 1 and y = 2`: each solution, as symbol to constant."""
    found = []
    for case in statement.args if statement.op == "or" else [statement]:
        if case.op == "or" and (inner := _solutions(case)):
            found += inner
            continue
        equations = case.args if case.op == "and" else [case]
        solved = [subject_of(equation) if equation.op == "=" else None for equation in equations]
        solution = dict(pair for pair in solved if pair and not names(pair[1]))
        if len(solution) != len(equations) or any(
            shape_of(v) != "number" for v in solution.values()
        ):
            return None
        found.append(solution)
    return found


def _members(tree: Node) -> Sequence[Node] | None:
    """What a set holds, however it is written: `{1, 2}`, `1 and 2` or `x = 1 or x = 2`."""
    if tree.op in ("{}", ","):
        return tree.args
    if tree.op in ("and", "or") and all(shape_of(arg) in SCALARS for arg in tree.args):
        return tree.args
    if tree.op == "in" and tree.args[0].op == "name":
        return _members(tree.args[1])
    if tree.op == "union" and all(part.op == "{}" for part in tree.args):
        return [item for part in tree.args for item in part.args]
    if tree.op in STATEMENTS:
        solutions = _solutions(tree) or []
        one_symbol = len({name for solution in solutions for name in solution}) == 1
        return [value for each in solutions for value in each.values()] if one_symbol else None
    return [tree] if shape_of(tree) == "number" or len(signs_chosen(tree)) > 1 else None


def _is_region(tree: Node) -> bool:
    """Whether it can be read as a set of real numbers."""
    if tree.op in ("union", "intersect", "without"):
        return all(map(_is_region, tree.args))
    pair = tree.op in INTERVALS and len(tree.args) == 2
    return (pair or tree.op == "{}") and all(shape_of(arg) in SCALARS for arg in tree.args)


def _rows(matrix: Node) -> list[tuple[Node, ...]]:
    return [row.args if row.op in COLLECTIONS else (row,) for row in matrix.args]


def _general(distribution: Node) -> Node:
    """A special case as a member of its wider family."""
    if distribution.op == "Uniform" and [end.value for end in distribution.args] == [0, 1]:
        return apply("Beta", ONE, ONE)
    general = _SPECIAL_CASES.get(distribution.op)
    return general(*distribution.args) if general else distribution


_EXAMPLES = {
    "number": "",
    "expression": "",
    "equation": ", with an = in it",
    "inequality": ", such as x > 1",
    "set": ", such as {1, 2}",
    "interval": ", such as [0, 1)",
    "tuple": ", such as (1, 2)",
    "matrix": ", such as [[1, 2], [3, 4]]",
    "distribution": ": a name and its parameters, such as Poisson(3)",
}
