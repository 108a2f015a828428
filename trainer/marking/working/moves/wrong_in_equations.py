"""The wrong moves on the two sides of an equation or an inequality."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import wraps

from trainer.marking.working.moves.rewriting import (
    Rule,
    fraction_of,
    joined,
    negated,
    term_by_term,
    terms_of,
    with_arg,
    without,
)
from trainer.marking.working.moves.wrong_in_expressions import (
    bracket,
    is_square,
    power_of_sum,
    split_log,
    square_root,
    unwrapped,
)
from trainer.maths.syntax.tree import (
    ONE,
    RELATIONS,
    E,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    substituted,
    symbol,
)

Sides = Iterator[tuple[Node, Node]]
_REVERSED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def inequality_direction(node: Node) -> Iterator[Node]:
    if node.op in _REVERSED:
        yield Node(_REVERSED[node.op], node.args)
    if node.op == "chain":
        yield Node(node.op, tuple(Node(_REVERSED.get(x.op, x.op), x.args) for x in node.args))


def _on_either_side(change: Callable[[Node, Node], Sides]) -> Rule:
    """A rule from one that takes a side and the side that faces it, and gives both anew."""

    @wraps(change)
    def rule(node: Node) -> Iterator[Node]:
        if node.op in RELATIONS:
            left, right = node.args
            yield from (Node(node.op, sides) for sides in change(left, right))
            yield from (Node(node.op, sides[::-1]) for sides in change(right, left))

    return rule


@_on_either_side
def power_of_side(side: Node, facing: Node) -> Sides:
    """`x^2 + 9 = 25` to `x + 3 = 5`, and `sqrt(y) = x + 1` to `y = x^2 + 1`."""
    if side.op == "add" and any(map(is_square, side.args)):
        yield term_by_term(side, square_root), apply("sqrt", facing)
    if facing.op == "sqrt":
        yield from ((each, facing.args[0]) for each in power_of_sum(apply("pow", side, number(2))))


@_on_either_side
def positive_root(side: Node, facing: Node) -> Sides:
    """`x^2 > 9` to `x > 3`."""
    if is_square(side):
        yield side.args[0], apply("sqrt", facing)


@_on_either_side
def log_of_side(side: Node, facing: Node) -> Sides:
    """`3e^x = 12` to `3x = ln 12`."""
    if any(arg.op == "exp" or (arg.op == "pow" and names(arg.args[1])) for arg in side.args):
        yield from ((each, apply("log", facing)) for each in split_log(apply("log", side)))


@_on_either_side
def logs_cancelled(side: Node, facing: Node) -> Sides:
    """`ln a + ln b = ln c` to `a + b = c`."""
    if (ours := unwrapped("log", side)) and (theirs := unwrapped("log", facing)):
        yield ours, theirs


@_on_either_side
def cross_multiplied(side: Node, facing: Node) -> Sides:
    """`5/p = 3/(1 - p)` to `5 - p = 3p`, and `x + 1 = y/2` to `2x + 1 = y`."""
    (top, bottom), (other_top, other_bottom) = (fraction_of(x) or (x, ONE) for x in (side, facing))
    if other_bottom != ONE:
        for each in bracket(apply("mul", top, other_bottom)):
            yield each, apply("mul", other_top, bottom)


@_on_either_side
def exponent_brought_down(side: Node, facing: Node) -> Sides:
    """`2^(x + 3) = 5` to `x + 3 ln 2 = ln 5`."""
    if side.op == "pow":
        for each in bracket(apply("mul", side.args[1], apply("log", side.args[0]))):
            yield each, apply("log", facing)


@_on_either_side
def term_not_scaled(side: Node, facing: Node) -> Sides:
    """`x/2 + 3 = 7` to `x + 3 = 14`, which is `x/2 + 3/2 = 7` doubled."""
    terms = [*terms_of(side), *terms_of(facing)]
    letters = [apply("inv", factor) for factor in _factors(terms) if names(factor)]
    for place, term in enumerate(side.args if side.op == "add" else ()):
        for multiplier in dict.fromkeys(_multipliers(terms) + letters):
            yield with_arg(side, place, over(term, multiplier)), facing


@_on_either_side
def solutions_negated(side: Node, facing: Node) -> Sides:
    """`(x + 5)(x - 3) = 0` to `x = 5 or x = -3`."""
    for name in sorted(names(side) - names(facing)):
        yield substituted(side, {name: negated(symbol(name))}), facing


@_on_either_side
def solved_upside_down(side: Node, facing: Node) -> Sides:
    """`ax = b` to `x = a/b`."""
    for name in sorted(names(side) - names(facing)):
        yield substituted(side, {name: apply("inv", symbol(name))}), facing


@_on_either_side
def one_side(side: Node, facing: Node) -> Sides:
    """One side loses a term, a factor or a function, or is multiplied through."""
    for rest, _ in _operands(side):
        yield rest, facing
    if side.op == "add":
        to_match_a_system = map(number, range(2, 7)) if len(names(side)) > 1 else ()
        for multiplier in (*_multipliers(side.args), *to_match_a_system):
            yield apply("mul", multiplier, side), facing
    if side.op in ("pow", "sqrt", "log", "exp"):
        yield side.args[-1] if E in side.args else side.args[0], facing


@_on_either_side
def wrong_inverse(side: Node, facing: Node) -> Sides:
    """`6x = 42` to `x = 42 - 6`, `x^3 = 27` to `x = 27/3`, and `log_2 x = 5` to `x = 5^2`."""
    if side.op == "pow":
        yield from ((one, over(facing, other)) for one, other in (side.args, side.args[::-1]))
    if side.op == "log" and len(side.args) == 2:
        yield from ((side.args[0], apply(op, facing, side.args[1])) for op in ("pow", "mul"))
    for rest, operand in _operands(side):
        yield from ((rest, undo(facing, operand)) for undo in (minus, over))
        yield from ((rest, apply(op, facing, operand)) for op in ("add", "mul"))


def _operands(side: Node) -> Sides:
    """A side without one of its terms or factors, and that term or factor."""
    negative = side.op == "neg" and side.args[0].op == "mul"
    whole = side.args[0] if negative else side
    for index, part in enumerate(whole.args if whole.op in ("add", "mul") else ()):
        rest = joined(whole.op, without(whole.args, index))
        if names(rest):
            operand = part.args[0] if part.op == "inv" else part
            yield rest, negated(operand) if negative else operand


def _factors(terms: Sequence[Node]) -> list[Node]:
    products = (term.args[0] if term.op == "neg" else term for term in terms)
    return [x for each in products if each.op == "mul" and names(each) for x in each.args]


def _multipliers(terms: Sequence[Node]) -> list[Node]:
    """Those that free one of the terms from a number, and those that clear every fraction."""
    found = [apply("inv", factor) for factor in _factors(terms) if not names(factor)]
    bottoms = [parts[1] for term in terms if (parts := fraction_of(term))]
    if bottoms:
        found.append(joined("mul", bottoms))
    if bottoms and all(type(each.value) is int for each in bottoms):
        found.append(number(math.lcm(*(each.value for each in bottoms))))
    return found
