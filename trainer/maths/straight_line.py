"""Arithmetic on short rationals, compiled to a straight-line program on whole numbers.

With k = 7 and n = 10, `(k + 2)/(n + 3)` takes two steps, 7 + 2 and 10 + 3, and only then are 9 and
13 made a `Fraction`. That is several times faster than a closure for each node, and gives the same
value. Where it cannot, it gives none, and the closures find the value or the fault.
"""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache, cached_property, reduce
from operator import add, getitem, mul, sub
from typing import Any, NamedTuple

from trainer.maths import rationals
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.values import Value
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import EXACT, Rational, ratio
from trainer.maths.syntax.tree import Node, names, walk

_SHORT = 2**64
_MAX_FACTORS = rationals.MAX_BITS // 128
"""A product of this many short numbers is well within the limit on a number's size."""
_EXACT_RULES = {name: function.exact for name, function in FUNCTIONS.items() if function.exact}
_EXACT_RULES["pow"] = rationals.power

_Operation = Callable[[Any, Any], Any]


class _NotShortError(Exception):
    """A number is not rational, or is too long for a program."""


def is_arithmetic(tree: Node, variables: Collection[str]) -> bool:
    """Whether it only calculates, with numbers and these variables."""
    return all(
        node.op in ("number", "add", "neg", "mul", "inv")
        or (node.op == "name" and node.value in variables)
        or (node.op in _EXACT_RULES and len(node.args) in (1, 2))
        for node in walk(tree)
    )


class Arithmetic:
    """Named trees that are worked out together. Each may use those before it."""

    def __init__(self, trees: Mapping[str, Node]) -> None:
        self._trees = trees

    def results(self, values: Mapping[str, Value]) -> dict[str, Rational]:
        """The value of every tree, or else of none."""
        if not (program := self._program):
            return {}
        cells: list[Any] = []
        try:
            for name, is_whole in program.is_whole.items():
                value = values[name]
                if not is_whole:
                    cells += _short(value)
                elif type(value) is int and -_SHORT < value < _SHORT:
                    cells.append(value)
                else:
                    if type(value) is Fraction:
                        self._program = self._compiled({**program.is_whole, name: False})
                    return {}
            return program.run(cells)
        except (_NotShortError, UndefinedError):
            return {}

    @cached_property
    def _program(self) -> "_Program | None":
        """Each input is taken to be whole, which needs far fewer steps, until once it is not."""
        inputs = names(*self._trees.values()) - self._trees.keys()
        return self._compiled(dict.fromkeys(sorted(inputs), True))

    def _compiled(self, is_whole: dict[str, bool]) -> "_Program | None":
        try:
            return _Program(self._trees, is_whole)
        except _NotShortError:
            return None


class _Quotient(NamedTuple):
    """The cells that hold a numerator and a denominator, which are not reduced."""

    top: int
    bottom: int


class _Program:
    """Its cells hold the inputs, then the constants, and then the result of each step in turn."""

    def __init__(self, trees: Mapping[str, Node], is_whole: Mapping[str, bool]) -> None:
        self.is_whole = is_whole
        numbers = [node for tree in trees.values() for node in walk(tree) if node.op == "number"]
        parts = [part for number in numbers for part in _short(number.value)]
        input_cells = sum(1 if whole else 2 for whole in is_whole.values())
        self._constants = {n: input_cells + i for i, n in enumerate(sorted({0, 1, *parts}))}
        self._zero, self._one = self._constants[0], self._constants[1]
        self._factors = [1] * (input_cells + len(self._constants))
        """For each cell, how many short numbers its value may be the product of."""
        self._steps: dict[tuple[_Operation, int, int], int] = {}
        """An operation on two cells, and the cell of its result. No step is taken twice."""
        self._divisors: set[int] = set()
        cells = iter(range(input_cells))
        self._named = {
            name: _Quotient(next(cells), self._one if whole else next(cells))
            for name, whole in is_whole.items()
        }
        for name, tree in trees.items():
            self._named[name] = self._quotient(tree)
        self._results = [(name, *self._named[name]) for name in trees]

    def run(self, cells: list[Any]) -> dict[str, Rational]:
        cells += self._constants
        for operate, left, right in self._steps:
            cells.append(operate(cells[left], cells[right]))
        for divisor in self._divisors:
            if not cells[divisor]:
                raise UndefinedError("division by zero")
        return {name: ratio(cells[top], cells[bottom]) for name, top, bottom in self._results}

    def _quotient(self, node: Node) -> _Quotient:
        if node.op == "name":
            return self._named[node.value]
        if node.op == "number":
            return _Quotient(*(self._constants[part] for part in _short(node.value)))
        if node.op == "add":
            return reduce(self._plus, node.args[1:], self._quotient(node.args[0]))
        if node.op == "neg":
            return self._plus(_Quotient(self._zero, self._one), node)
        args = [self._quotient(arg) for arg in node.args]
        if node.op == "mul":
            tops, bottoms = zip(*args, strict=True)
            return _Quotient(reduce(self._times, tops), reduce(self._times, bottoms))
        if node.op == "inv":
            self._divisors.add(args[0].top)
            return _Quotient(args[0].bottom, args[0].top)
        cells = [self._reduced(arg) for arg in args]
        pair = self._step(_exact_call(node.op, len(cells)), cells[0], cells[-1])
        return _Quotient(*(self._step(getitem, pair, index) for index in (self._zero, self._one)))

    def _plus(self, left: _Quotient, term: Node) -> _Quotient:
        operate, right = (sub, term.args[0]) if term.op == "neg" else (add, term)
        top, bottom = self._quotient(right)
        crossed = self._times(left.top, bottom), self._times(top, left.bottom)
        factors = max(self._factors[cell] for cell in crossed)
        return _Quotient(self._step(operate, *crossed, factors), self._times(left.bottom, bottom))

    def _times(self, left: int, right: int) -> int:
        if self._one in (left, right):
            return left if right == self._one else right
        return self._step(mul, left, right, self._factors[left] + self._factors[right])

    def _reduced(self, quotient: _Quotient) -> int:
        return quotient.top if quotient.bottom == self._one else self._step(ratio, *quotient)

    def _step(self, operate: _Operation, left: int, right: int, factors: int = 1) -> int:
        if factors > _MAX_FACTORS:
            raise _NotShortError
        if (operate, left, right) not in self._steps:
            self._steps[operate, left, right] = len(self._factors)
            self._factors.append(factors)
        return self._steps[operate, left, right]


@cache
def _exact_call(name: str, arguments: int) -> _Operation:
    rule = _EXACT_RULES[name]
    if arguments == 1:
        return lambda x, _: _short(rule(x))
    return lambda x, y: _short(rule(x, y))


def _short(number: Value) -> tuple[int, int]:
    """Its numerator and denominator."""
    if type(number) in EXACT:
        top, bottom = number.as_integer_ratio()
        if -_SHORT < top < _SHORT and bottom < _SHORT:
            return top, bottom
    raise _NotShortError
