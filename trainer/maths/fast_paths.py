"""Faster closures for the commonest formulas. Each gives what the general one would."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from trainer.maths.evaluate.values import Value
from trainer.maths.library import draws
from trainer.maths.syntax.tree import Node

Closure = Callable[[Mapping[str, Value], Any], Value]


def fast_path(node: Node, general: Closure, variables: Collection[str]) -> Closure:
    if node.op not in ("add", "choice", "randint"):
        return general
    signed = [(-1, arg.args[0]) if arg.op == "neg" else (1, arg) for arg in node.args]
    numbers = [sign * arg.value for sign, arg in signed if arg.op == "number"]
    named = [
        (sign, arg.value) for sign, arg in signed if arg.op == "name" and arg.value in variables
    ]
    whole = all(type(number) is int for number in numbers)
    if node.op == "add" and whole and len(numbers) + len(named) == len(signed):
        return _whole_sum(sum(numbers), named, general)
    if len(numbers) < len(signed):
        return general
    if node.op == "choice":
        return lambda v, run: draws.choice(run.below, *numbers) if run.below else general(v, run)
    if node.op == "randint" and whole and numbers[0] <= numbers[1]:
        low, count = numbers[0], numbers[1] - numbers[0] + 1
        return lambda v, run: low + run.below(count) if run.below else general(v, run)
    return general


def _whole_sum(start: int, named: list[tuple[int, str]], general: Closure) -> Closure:
    def add(values: Mapping[str, Value], run: Any) -> Value:
        total = start
        for sign, name in named:
            if type(value := values[name]) is not int:
                return general(values, run)
            total += sign * value
        return total

    return add
