"""Everything that one slip could make of a line. Each rule rewrites one node of its tree.

A slip is named only when its result is the learner's line. Where several fit, the first is named,
so the more particular rules come first.
"""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from trainer.marking.working.calculus import derivative
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.tree import (
    RELATIONS,
    STATEMENTS,
    ZERO,
    E,
    Node,
    apply,
    minus,
    names,
    over,
    substituted,
    symbol,
)

MAX_WRONG_MOVES = 600
Rule = Callable[[Node], Iterator[Node]]
_REVERSED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


class WrongMove(NamedTuple):
    slip: str
    result: Node
    words: str = ""
    """Said in place of the slip's own words."""


def wrong_moves(tree: Node) -> Iterator[WrongMove]:
    every: Iterator[WrongMove] = (
        WrongMove(slip, result, words)
        for slip, rule, words in _RULES
        for result in anywhere(tree, rule)
    )
    if tree.op not in STATEMENTS:
        every = chain(every, [WrongMove("sign", _negated(tree))])
    return islice(every, MAX_WRONG_MOVES)


def no_slips() -> Iterator[WrongMove]:
    return iter(())


def without_chain_rule(tree: Node, name: str) -> Iterator[WrongMove]:
    """The derivative, with one inner function treated as if it were the variable."""
    shift = symbol("the shift")
    inner_functions: list[Node] = []

    def shifted(node: Node) -> Iterator[Node]:
        for index, inner in enumerate(node.args if node.op in (*FUNCTIONS, "pow", "inv") else ()):
            if inner.args and name in names(inner):
                inner_functions.append(inner)
                yield _with_arg(node, index, apply("add", symbol(name), shift))

    for changed in islice(anywhere(tree, shifted), 8):
        if found := derivative(changed, name):
            restored = {shift.value: minus(inner_functions[-1], symbol(name))}
            yield WrongMove("chain-rule", substituted(found, restored))


def anywhere(tree: Node, rule: Rule) -> Iterator[Node]:
    yield from rule(tree)
    for index, arg in enumerate(tree.args):
        for changed in anywhere(arg, rule):
            yield _with_arg(tree, index, changed)


def _with_arg(node: Node, index: int, arg: Node) -> Node:
    return Node(node.op, (*node.args[:index], arg, *node.args[index + 1 :]))


def _without(items: tuple[Node, ...], index: int) -> tuple[Node, ...]:
    return items[:index] + items[index + 1 :]


def _joined(op: str, items: tuple[Node, ...]) -> Node:
    return items[0] if len(items) == 1 else Node(op, items) if items else ZERO


def _negated(node: Node) -> Node:
    return node.args[0] if node.op == "neg" else apply("neg", node)


def _terms(node: Node) -> tuple[Node, ...]:
    return node.args if node.op == "add" else (node,)


def _fraction(node: Node) -> tuple[Node, Node] | None:
    """The top and the bottom."""
    if node.op == "neg" and (inner := _fraction(node.args[0])):
        return _negated(inner[0]), inner[1]
    if node.op == "mul" and node.args[-1].op == "inv":
        return _joined("mul", node.args[:-1]), node.args[-1].args[0]
    return None


def _sides(node: Node) -> Iterator[tuple[int, Node, Node]]:
    """Each side of a relation with its position, and the side that faces it."""
    if node.op in RELATIONS:
        yield 0, node.args[0], node.args[1]
        yield 1, node.args[1], node.args[0]


def _relation(node: Node, index: int, side: Node, facing: Node) -> Node:
    return Node(node.op, (facing, side) if index else (side, facing))


def _inequality_direction(node: Node) -> Iterator[Node]:
    if node.op in _REVERSED:
        yield Node(_REVERSED[node.op], node.args)


def _power_of_sum(node: Node) -> Iterator[Node]:
    for index, side, facing in _sides(node):
        if side.op == "add" and any(map(_is_square, side.args)):
            yield _relation(node, index, _roots_of_terms(side), apply("sqrt", facing))
    if node.op not in ("pow", "sqrt", "cbrt") or node.args[0].op != "add":
        return
    if node.op == "sqrt":
        yield _roots_of_terms(node.args[0])
    terms = node.args[0].args
    signed = (
        _negated(_with_arg(node, 0, term.args[0])) if term.op == "neg" else _with_arg(node, 0, term)
        for term in terms
    )
    yield Node("add", tuple(signed))
    yield Node("add", tuple(_with_arg(node, 0, term) for term in terms))


def _is_square(node: Node) -> bool:
    return node.op == "pow" and node.args[1].value == 2


def _roots_of_terms(total: Node) -> Node:
    """`x + 3` for `x^2 + 9`."""

    def root(term: Node) -> Node:
        if term.op == "neg":
            return _negated(root(term.args[0]))
        return term.args[0] if _is_square(term) else apply("sqrt", term)

    return Node("add", tuple(map(root, total.args)))


def _log_rule(node: Node) -> Iterator[Node]:
    if node.op == "add" and len(node.args) == 2:
        first, second = node.args[0], node.args[1]
        subtracted = second.op == "neg"
        second = second.args[0] if subtracted else second
        if first.op == second.op == "log":
            combine = minus if subtracted else lambda a, b: apply("add", a, b)
            yield _with_arg(first, 0, combine(first.args[0], second.args[0]))
            yield over(first, second) if subtracted else apply("mul", first, second)
    if (parts := _fraction(node)) and parts[0].op == parts[1].op == "log":
        yield _with_arg(parts[0], 0, over(parts[0].args[0], parts[1].args[0]))
        yield minus(*parts)
    if node.op == "log":
        yield from _split_log(node)


def _split_log(node: Node) -> Iterator[Node]:
    inner = node.args[0]

    def log(part: Node) -> Node:
        if part.op in ("neg", "inv"):
            return apply(part.op, log(part.args[0]))
        return _with_arg(node, 0, part)

    if inner.op in ("add", "mul"):
        yield Node(inner.op, tuple(map(log, inner.args)))
    if inner.op == "add":
        yield Node("mul", tuple(map(log, inner.args)))
    if inner.op == "mul":
        yield apply("mul", inner.args[0], log(_joined("mul", inner.args[1:])))
        raised = (_with_arg(f, 0, log(f.args[0])) if f.op == "pow" else log(f) for f in inner.args)
        yield Node("add", tuple(raised))
    if inner.op == "pow" and inner.args[0] != E:
        yield _with_arg(inner, 0, log(inner.args[0]))


def _adding_fractions(node: Node) -> Iterator[Node]:
    terms = node.args if node.op == "add" else ()
    fractions = [(index, parts) for index, term in enumerate(terms) if (parts := _fraction(term))]
    for place, (first, (top, bottom)) in enumerate(fractions):
        for second, (other_top, other_bottom) in fractions[place + 1 :]:
            rest = _without(_without(terms, second), first)
            tops = apply("add", top, other_top)
            signed = _negated(other_bottom) if other_top.op == "neg" else other_bottom
            for below in (apply("add", bottom, signed), apply("mul", bottom, other_bottom)):
                yield _joined("add", (over(tops, below), *rest))
            if other_top in (top, _negated(top)):
                yield _joined("add", (over(top, apply("add", bottom, signed)), *rest))
    if (parts := _fraction(node)) and parts[1].op == "add":
        yield Node("add", tuple(over(parts[0], term) for term in parts[1].args))


def _cancelled_term(node: Node) -> Iterator[Node]:
    if node.op != "mul" or not (parts := _fraction(node)):
        return
    tops, bottoms = map(_terms, parts)
    for index, term in enumerate(tops):
        rest = _without(tops, index)
        if rest and len(bottoms) == 1:
            yield Node("add", (over(term, parts[1]), *rest))
        for place, factor in enumerate(parts[1].args if rest and parts[1].op == "mul" else ()):
            reduced = Node("add", (over(term, factor), *rest))
            yield over(reduced, _joined("mul", _without(parts[1].args, place)))
        if term in bottoms and len(bottoms) > 1:
            below = _without(bottoms, bottoms.index(term))
            yield over(_joined("add", rest or (over(term, term),)), _joined("add", below))
        if term in bottoms and rest and len(bottoms) == 1:
            yield _joined("add", rest)


def _minus_before_bracket(node: Node) -> Iterator[Node]:
    if node.op != "neg":
        return
    factors = node.args[0].args if node.args[0].op == "mul" else node.args
    for index, factor in enumerate(factors):
        if factor.op == "add":
            first, *rest = factor.args
            inside = Node("add", (_negated(first), *rest))
            yield _joined("mul", (*factors[:index], inside, *factors[index + 1 :]))


def _bracket(node: Node) -> Iterator[Node]:
    """The factor, with any minus sign of its own, reaches only one term of the sum."""
    product = node.args[0] if node.op == "neg" else node
    for index, factor in enumerate(product.args if product.op == "mul" else ()):
        for place, term in enumerate(factor.args if factor.op == "add" else ()):
            reached = _with_arg(product, index, term)
            reached = _negated(reached) if node.op == "neg" else reached
            yield Node("add", (reached, *_without(factor.args, place)))


def _sign(node: Node) -> Iterator[Node]:
    for index, arg in enumerate(node.args if node.op in ("add", "pow", *RELATIONS) else ()):
        yield _with_arg(node, index, _negated(arg))
    if node.op == "neg":
        yield node.args[0]


def _reciprocal(node: Node) -> Iterator[Node]:
    if node.op == "mul" and (parts := _fraction(node)):
        yield over(parts[1], parts[0])
    for index, side, facing in _sides(node):
        for name in sorted(names(side) - names(facing)):  # ax = b gives x = a/b
            inverted = substituted(side, {name: apply("inv", symbol(name))})
            yield _relation(node, index, inverted, facing)


def _wrong_operation(node: Node) -> Iterator[Node]:
    for index, side, facing in _sides(node):
        for rest, operand in _operands(side):
            undone = (minus(facing, operand), apply("add", facing, operand))
            for other in (*undone, apply("mul", facing, operand), over(facing, operand)):
                yield _relation(node, index, rest, other)
    if node.op == "mul" and len(node.args) == 2 and not names(node):
        first, second = node.args
        divides = second.op == "inv"
        if divides:
            yield apply("mul", first, second.args[0])
            yield minus(first, second.args[0])
        else:
            yield apply("add", first, second)
    if node.op == "pow" and not names(node):
        yield Node("mul", node.args)


def _operands(side: Node) -> Iterator[tuple[Node, Node]]:
    """A side without one of its terms or factors, and that term or factor."""
    negative = side.op == "neg" and side.args[0].op == "mul"
    whole = side.args[0] if negative else side
    for index, part in enumerate(whole.args if whole.op in ("add", "mul") else ()):
        rest = _joined(whole.op, _without(whole.args, index))
        if names(rest):
            operand = part.args[0] if part.op == "inv" else part
            yield rest, _negated(operand) if negative else operand


def _one_side(node: Node) -> Iterator[Node]:
    for index, side, facing in _sides(node):
        for rest, _ in _operands(side):
            yield _relation(node, index, rest, facing)
        for factor in _coefficients(side):
            yield _relation(node, index, over(side, factor), facing)
        if side.op in ("pow", "sqrt", "log", "exp"):
            yield _relation(node, index, side.args[-1] if E in side.args else side.args[0], facing)


def _coefficients(side: Node) -> Iterator[Node]:
    """The numbers by which the terms of a sum are multiplied or divided."""
    for term in side.args if side.op == "add" else ():
        if term.op == "mul" and names(term):
            yield from (factor for factor in term.args if not names(factor))


def _dropped_term(node: Node) -> Iterator[Node]:
    for index in range(len(node.args) if node.op == "add" else 0):
        rest = _joined("add", _without(node.args, index))
        if rest.value != 1:  # which would be the loss of a factor
            yield rest


def _like_terms(node: Node) -> Iterator[Node]:
    """The like terms are collected to the right size, with the wrong sign."""
    terms = node.args if node.op == "add" else ()
    for has_letters in (True, False):
        alike = tuple(term for term in terms if bool(names(term)) == has_letters)
        if 1 < len(alike) < len(terms):
            yield Node("add", tuple(_negated(t) if t in alike else t for t in terms))


def _one_term_scaled(node: Node) -> Iterator[Node]:
    """Both sides are multiplied or divided, but only one term of a sum is."""
    for index, side, facing in _sides(node):
        for place, term in enumerate(side.args if side.op == "add" else ()):
            for position, factor in enumerate(term.args if term.op == "mul" else ()):
                rest = _with_arg(side, place, _joined("mul", _without(term.args, position)))
                yield _relation(node, index, rest, over(facing, factor))


_RULES: list[tuple[str, Rule, str]] = [
    ("inequality-direction", _inequality_direction, ""),
    ("power-of-sum", _power_of_sum, ""),
    ("log-rule", _log_rule, ""),
    ("adding-fractions", _adding_fractions, ""),
    ("bracket", _minus_before_bracket, "the minus sign applies to the whole bracket"),
    ("sign", _sign, ""),
    ("sign", _like_terms, ""),
    ("cancelled-term", _cancelled_term, ""),
    ("bracket", _bracket, ""),
    ("bracket", _one_term_scaled, "every term must be multiplied or divided"),
    ("reciprocal", _reciprocal, ""),
    ("one-side", _one_side, ""),
    ("dropped-term", _dropped_term, ""),
    ("wrong-operation", _wrong_operation, ""),
]
