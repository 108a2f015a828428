"""Simultaneous equations, taken apart by solving one for a symbol and putting that in the rest."""

from collections.abc import Iterator
from itertools import product

from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.statements import atoms
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import limited_in_size
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.rationals import EXACT
from trainer.maths.syntax.tree import (
    ONE,
    RELATIONS,
    ZERO,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    substituted,
    symbol,
    walk,
)


def has_system(statement: Node) -> bool:
    """Whether it needs several equations to hold at once, which lines will not meet."""
    parts = (node for node in walk(statement) if node.op == "and")
    return any(sum(atom.op == "=" for atom in atoms(part)) > 1 for part in parts)


def reduced(premise: Node, claim: Node, evaluator: Evaluator) -> Iterator[tuple[Node, Node]]:
    """Split an implication into several in fewer symbols. It holds when they all do."""
    for case in _cases(premise, evaluator):
        both = Node("and", case)
        step = _linear_equation(case) if len(names(both, claim)) > 1 else None
        if step is None:
            yield both, claim
            continue
        equation, name, slope = step
        rest = tuple(part for part in case if part is not equation)
        height = substituted(equation.args[0], {name: ZERO})
        value = over(apply("neg", height), slope)
        allowed = _within(value, evaluator.domains.get(name, REAL))
        pair = Node("and", (*rest, *allowed)), claim
        solved, left = (limited_in_size(substituted(each, {name: value})) for each in pair)
        yield from reduced(_collected(solved, evaluator), _collected(left, evaluator), evaluator)
        if names(slope) or not evaluator.value(slope, {}):
            flat = Node("and", (*rest, apply("=", slope), apply("=", height)))
            yield from reduced(flat, claim, evaluator)


def _cases(statement: Node, evaluator: Evaluator) -> Iterator[tuple[Node, ...]]:
    """The alternatives, each as the parts that must all hold."""
    evaluator.spend(20 * sum(1 for _ in walk(statement)))
    if statement.op == "or":
        for part in statement.args:
            yield from _cases(part, evaluator)
    elif statement.op == "and":
        for choice in product(*(_cases(part, evaluator) for part in statement.args)):
            evaluator.spend(100)
            yield sum(choice, ())
    else:
        yield (statement,)


def _linear_equation(case: tuple[Node, ...]) -> tuple[Node, str, Node] | None:
    """An equation, a symbol in which it is linear, and its slope: the simplest there is."""
    found = [
        (equation, name, slope)
        for equation in case
        if equation.op == "="
        for name in sorted(names(equation))
        if (slope := _slope(equation.args[0], name))
    ]
    return min(found, key=lambda each: (len(names(each[2])), len(names(each[0]))), default=None)


def _slope(tree: Node, name: str) -> Node | None:
    """None unless the tree, which holds the symbol, is plainly linear in it."""
    if tree.op == "name":
        return ONE
    moving = [arg for arg in tree.args if name in names(arg)]
    if tree.op not in ("add", "neg", "mul") or (tree.op == "mul" and len(moving) > 1):
        return None
    slopes = [slope for arg in moving if (slope := _slope(arg, name))]
    fixed = [arg for arg in tree.args if tree.op == "mul" and arg is not moving[0]]
    return Node(tree.op, (*slopes, *fixed)) if len(slopes) == len(moving) else None


def _collected(statement: Node, evaluator: Evaluator) -> Node:
    """With each linear, rational equation as one term a symbol, or it would keep growing."""
    if statement.op not in RELATIONS:
        return Node(statement.op, tuple(_collected(part, evaluator) for part in statement.args))
    (tree,), symbols = statement.args, sorted(names(statement))
    slopes = [slope for name in symbols if (slope := _slope(tree, name)) and not names(slope)]
    if len(slopes) < len(symbols):
        return statement
    try:
        values = [evaluator.value(each, dict.fromkeys(symbols, 0)) for each in (tree, *slopes)]
    except UndefinedError:
        return statement
    if any(type(value) not in EXACT for value in values):
        return statement
    pairs = zip(values[1:], symbols, strict=True)
    terms = (apply("mul", number(slope), symbol(name)) for slope, name in pairs if slope)
    return apply(statement.op, apply("add", number(values[0]), *terms))


def _within(value: Node, domain: Domain) -> Iterator[Node]:
    """The normal statements that a value is defined and lies in a domain."""
    yield apply("!=", apply("add", ONE, apply("mul", ZERO, value)))
    if domain.low is not None:
        yield apply("<" if domain.brackets[0] == "(" else "<=", minus(number(domain.low), value))
    if domain.high is not None:
        yield apply("<" if domain.brackets[1] == ")" else "<=", minus(value, number(domain.high)))
    if domain.whole:
        yield apply("<=", minus(value, apply("floor", value)))
