"""The table of wrong moves, and the search for the one that gives a learner's line."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from trainer.marking.working.algebra import GLANCE, Algebra
from trainer.marking.working.moves.patterns import Rule, factors_of, rewritten, with_arg
from trainer.marking.working.slips import Slip
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.tree import (
    RELATIONS,
    STATEMENTS,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    substituted,
    symbol,
)

_REVERSED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def _reversed(node: Node) -> Iterator[Node]:
    if node.op in _REVERSED:
        yield Node(_REVERSED[node.op], node.args)
    if node.op == "chain":
        yield Node(node.op, tuple(Node(_REVERSED.get(x.op, x.op), x.args) for x in node.args))


def _like_terms_negated(node: Node) -> Iterator[Node]:
    """`2x - 5x + 1` to `3x + 1`."""
    terms = node.args if node.op == "add" else ()
    for has_letters in (True, False):
        alike = [term for term in terms if bool(names(term)) == has_letters]
        if 1 < len(alike) < len(terms):
            yield Node("add", tuple(apply("neg", x) if x in alike else x for x in terms))


def _solutions_under(op: str) -> Rule:
    """`(x + 5)(x - 3) = 0` to `x = 5 or x = -3` for `neg`, and `ax = b` to `x = a/b` for `inv`."""

    def rule(node: Node) -> Iterator[Node]:
        if node.op in RELATIONS:
            for name in sorted(names(node.args[0]) ^ names(node.args[1])):
                yield substituted(node, {name: apply(op, symbol(name))})

    return rule


def _one_term_not_scaled(node: Node) -> Iterator[Node]:
    """`x/2 + 3 = 7` to `x + 3 = 14`, which is `x/2 + 3/2 = 7` doubled."""
    for index, side in _sums(node):
        terms = [term for each in node.args for term in (each.args if each.op == "add" else [each])]
        for multiplier in _multipliers(terms):
            for place, term in enumerate(side.args):
                yield with_arg(node, index, with_arg(side, place, over(term, multiplier)))


def _one_side_scaled(node: Node) -> Iterator[Node]:
    """`x/2 + x/3 = 5` to `3x + 2x = 5`. An equation of a system may be scaled by a small number."""
    for index, side in _sums(node):
        small = map(number, range(2, 7)) if len(names(side)) > 1 else ()
        for multiplier in (*_multipliers(side.args), *small):
            if not names(multiplier):
                yield with_arg(node, index, apply("mul", multiplier, side))


def _sums(node: Node) -> list[tuple[int, Node]]:
    """The sides of a relation that are sums, each with its position."""
    return [each for each in enumerate(node.args) if node.op in RELATIONS and each[1].op == "add"]


def _multipliers(terms: Sequence[Node]) -> list[Node]:
    """Those that free a term from one of its factors, and the least common denominator."""
    factors = [x for term in terms for x in factors_of(term) if x != term and names(term)]
    bottoms = (x.args[0].value for term in terms for x in factors_of(term) if x.op == "inv")
    common = math.lcm(*(each for each in bottoms if type(each) is int))
    return list(dict.fromkeys([*(apply("inv", x) for x in factors), number(common)]))


WRONG_MOVES: dict[Slip, list[Rule]] = {
    Slip("inequality-direction"): [_reversed],
    Slip("inequality-direction", "the denominator may be negative"): ["a/y = b -> a = b y"],
    Slip("lost-root", "a square has a negative root too"): ["x^2 = a -> x = sqrt(a)"],
    Slip("power-of-sum"): [
        "(a + b)^c -> a^c + b^c",
        "(a - b)^c -> a^c - b^c",
        "(a + b + c)^d -> a^d + b^d + c^d",
        "sqrt(a^2 + b^2) -> a + b",
        "sqrt(a^2 + b) -> a + sqrt(b)",
        "sqrt(a^2 - b) -> a - sqrt(b)",
        "sqrt(a - b^2) -> sqrt(a) - b",
        "sqrt(a + b) -> sqrt(a) + sqrt(b)",
        "sqrt(a - b) -> sqrt(a) - sqrt(b)",
        "sqrt(a) + sqrt(b) -> sqrt(a + b)",
        "a^2 + b^2 = c -> a + b = sqrt(c)",
        "a^2 + b = c -> a + sqrt(b) = sqrt(c)",
        "a^2 - b = c -> a - sqrt(b) = sqrt(c)",
        "sqrt(a) = b + c -> a = b^2 + c^2",
        "sqrt(a) = b - c -> a = b^2 - c^2",
    ],
    Slip("log-rule"): [
        "ln(a + b) -> ln(a) + ln(b)",
        "ln(a - b) -> ln(a) - ln(b)",
        "ln(a + b) -> ln(a) ln(b)",
        "ln(a/b) -> ln(a)/ln(b)",
        "ln(a b) -> ln(a) ln(b)",
        "ln(a b) -> a ln(b)",
        "ln(a^b) -> (ln(a))^b",
        "ln(a^b c^d) -> (ln(a))^b + (ln(c))^d",
        "ln(a b^c) -> c ln(a b)",
        "ln(a) + ln(b) -> ln(a + b)",
        "ln(a) - ln(b) -> ln(a - b)",
        "ln(a) + ln(b) -> ln(a) ln(b)",
        "ln(a) - ln(b) -> ln(a)/ln(b)",
        "ln(a)/ln(b) -> ln(a/b)",
        "ln(a)/ln(b) -> ln(a) - ln(b)",
        "ln(a) + ln(b) = ln(c) -> a + b = c",
        "a ln(b) -> ln(a b)",
        "a b^x = c -> a x ln(b) = ln(c)",
        "a + b^x = c -> ln(a) + x ln(b) = ln(c)",
    ],
    Slip("adding-fractions"): [
        "a/b + c/d -> (a + c)/(b + d)",
        "a/b - c/d -> (a - c)/(b - d)",
        "a/b + c/d -> (a + c)/(b d)",
        "a/b + a/d -> a/(b + d)",
        "a/b - a/d -> a/(b - d)",
        "a/(b + c) -> a/b + a/c",
    ],
    Slip("bracket", "the minus sign applies to the whole bracket"): [
        "-(a + b) -> -a + b",
        "-(c (a + b)) -> c (-a + b)",
    ],
    Slip("sign"): [
        "a + b -> -a + b",
        "a^b -> (-a)^b",
        "a^b -> a^(-b)",
        "a = b -> -a = b",
        "-a -> a",
        "(a + b)(c + d) -> a c + a d + b c - b d",
        _like_terms_negated,
        _solutions_under("neg"),
    ],
    Slip("cancelled-term"): [
        "(a + b)/c -> a/c + b",
        "(a + b)/(c d) -> (a/c + b)/d",
        "(a + b)/(a + c) -> b/c",
        "a/(a + c) -> 1/c",
        "(a + b)/a -> b",
    ],
    Slip("bracket"): ["c (a + b) -> c a + b", "c^(a + b) = d -> a + b ln(c) = ln(d)"],
    Slip("bracket", "every term must be multiplied or divided"): [
        _one_term_not_scaled,
        "c/d = m/(a + b) -> c a + b = m d",
        "m/d - n/(a + b) = 0 -> m a + b - n d = 0",
        "(a + b)/d = c/m -> m a + b = c d",
    ],
    Slip("reciprocal"): ["a/b -> b/a", "m x/n = b -> x = b m/n", _solutions_under("inv")],
    Slip("one-side"): [
        "a + x = b -> x = b",
        "c = x + b -> c - x = x + b",
        "a x = b -> x = b",
        "x^a = b -> x = b",
        "a^x = b -> x = b",
        "sqrt(x) = b -> x = b",
        "ln(x) = b -> x = b",
        _one_side_scaled,
    ],
    Slip("dropped-term"): ["a + x -> x", "m + n -> n", "(a + b)(c + d) -> a c + a d + b d"],
    Slip("wrong-operation"): [
        *(f"a + x = b -> x = b {sign} a" for sign in "*/"),
        *(f"a x = b -> x = b {sign} a" for sign in "+-*"),
        *(f"x/a = b -> x = b {sign} a" for sign in "+-"),
        *(f"m/n -> m {sign} n" for sign in "+-*"),
        "x^a = b -> x = b/a",
        "a^x = b -> x = b/a",
        "log_a(x) = b -> x = b^a",
        "m n -> m + n",
        "m^n -> m n",
    ],
    Slip("wrong-operation", "exponents add when powers multiply"): ["a^b a^c -> a^(b c)"],
    Slip("dropped-term", "a letter was left out"): ["m x -> m"],
}
"""Where several give the learner's line, the first is named, so the more particular come first.

`patterns` has the notation. The chain rule needs the variable of a derivative, so it stands apart.
Most lost roots, and all extra ones, are found by comparing solutions.
"""


class WrongMove(NamedTuple):
    slip: Slip
    result: Node


def wrong_moves(tree: Node) -> Iterator[WrongMove]:
    for slip, rules in WRONG_MOVES.items():
        yield from (WrongMove(slip, result) for result in rewritten(tree, *rules))
    if tree.op not in STATEMENTS:
        yield WrongMove(Slip("sign"), apply("neg", tree))


def without_chain_rule(tree: Node, name: str, algebra: Algebra) -> Iterator[WrongMove]:
    """The derivative, with one inner function treated as if it were the variable.

    That function becomes the variable plus a constant, which is put back afterwards.
    """
    shift = symbol("the shift")
    inner_functions: list[Node] = []

    def shifted(node: Node) -> Iterator[Node]:
        for index, inner in enumerate(node.args if node.op in (*FUNCTIONS, "pow", "inv") else ()):
            if inner.args and name in names(inner):
                inner_functions.append(inner)
                yield with_arg(node, index, apply("add", symbol(name), shift))

    for changed in islice(rewritten(tree, shifted), 8):
        restored = {shift.value: minus(inner_functions[-1], symbol(name))}
        slope = substituted(algebra.derivative(changed, name), restored)
        yield WrongMove(Slip("chain-rule"), slope)


def slip_giving(
    moves: Iterable[WrongMove], is_the_line: Callable[[Node], bool], algebra: Algebra
) -> Slip | None:
    """The first whose result is the learner's line. It may take a third of the work left."""
    give_up_at = algebra.evaluator.left * 2 // 3
    with suppress(UndecidedError, UndefinedError):
        for slip, result in takewhile(lambda _: algebra.evaluator.left > give_up_at, moves):
            algebra.pay(GLANCE, result)
            with suppress(UndecidedError, UndefinedError):
                if is_the_line(result):
                    return slip
    return None
