"""Faster closures for the commonest formulas. Each gives what the general one would."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from trainer.maths.evaluate.values import Value
from trainer.maths.library import draws
from trainer.maths.rationals import ratio
from trainer.maths.syntax.tree import Node

Closure = Callable[[Mapping[str, Value], Any], Value]
_Factor = tuple[str, "list[_Term]", bool]
"""A variable's name or else a sum in brackets, and whether it divides."""
_Term = tuple[int, int, list[_Factor]]
"""The numerator and denominator of a coefficient, and what it multiplies."""
_MAX_BITS = 2000
_MAX_FACTORS = 8


class _NotPlainError(Exception):
    """This is more than arithmetic on short rationals, so the general closure must do it."""


def fast_path(node: Node, general: Closure, variables: Collection[str]) -> Closure:
    if node.op in ("add", "mul"):
        return _arithmetic(node, general, variables)
    if node.op not in ("choice", "randint"):
        return general
    signed = [(-1, arg.args[0]) if arg.op == "neg" else (1, arg) for arg in node.args]
    numbers = [sign * arg.value for sign, arg in signed if arg.op == "number"]
    if len(numbers) < len(signed):
        return general
    if node.op == "choice":
        return lambda v, run: draws.choice(run.below, *numbers) if run.below else general(v, run)
    if all(type(number) is int for number in numbers) and numbers[0] <= numbers[1]:
        low, count = numbers[0], numbers[1] - numbers[0] + 1
        return lambda v, run: low + run.below(count) if run.below else general(v, run)
    return general


def _arithmetic(node: Node, general: Closure, variables: Collection[str]) -> Closure:
    """Works in whole numbers, and reduces the fraction once, at the end."""
    try:
        terms = _terms(node, variables)
    except _NotPlainError:
        return general

    def calculate(values: Mapping[str, Value], run: Any) -> Value:
        try:
            top, bottom = _total(terms, values)
        except _NotPlainError:
            return general(values, run)
        return top if bottom == 1 else ratio(top, bottom)

    return calculate


def _terms(node: Node, variables: Collection[str]) -> list[_Term]:
    if node.op == "add":
        return [term for arg in node.args for term in _terms(arg, variables)]
    if node.op == "neg":
        return [(-top, bottom, rest) for top, bottom, rest in _terms(node.args[0], variables)]
    if node.op == "number":
        return [(node.value.numerator, node.value.denominator, [])]
    if node.op == "name" and node.value in variables:
        return [(1, 1, [(node.value, [], False)])]
    if node.op != "mul" or len(node.args) > _MAX_FACTORS:
        raise _NotPlainError
    factors: list[_Factor] = []
    for arg in node.args:
        divides = arg.op == "inv"
        factor = arg.args[0] if divides else arg
        if factor.op == "name" and factor.value in variables:
            factors.append((factor.value, [], divides))
        else:
            factors.append(("", _terms(factor, variables), divides))
    return [(1, 1, factors)]


def _total(terms: list[_Term], values: Mapping[str, Value]) -> tuple[int, int]:
    """As a numerator and a denominator, not reduced."""
    top, bottom = 0, 1
    for above, below, factors in terms:
        for name, inner, divides in factors:
            if inner:
                numerator, denominator = _total(inner, values)
            elif type(value := values[name]) is int:
                numerator, denominator = value, 1
            elif type(value) is Fraction:
                numerator, denominator = value.as_integer_ratio()
            else:
                raise _NotPlainError
            if divides:
                above, below = above * denominator, below * numerator
            else:
                above, below = above * numerator, below * denominator
        top, bottom = top * below + above * bottom, bottom * below
        if not bottom or top.bit_length() + bottom.bit_length() > _MAX_BITS:
            raise _NotPlainError
    return top, bottom
