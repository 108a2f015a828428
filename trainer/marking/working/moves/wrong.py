"""The table of wrong moves, and the search for the one that gives a learner's line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from trainer.marking.working.algebra import GLANCE, Algebra
from trainer.marking.working.moves import wrong_in_equations as on_sides
from trainer.marking.working.moves import wrong_in_expressions as on_terms
from trainer.marking.working.moves.rewriting import Rule, anywhere, negated, with_arg
from trainer.marking.working.slips import Slip
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.tree import STATEMENTS, Node, apply, minus, names, substituted, symbol

_EVERY_TERM = Slip("bracket", "every term must be multiplied or divided")
WRONG_MOVES: list[tuple[Rule, Slip]] = [
    (on_sides.inequality_direction, Slip("inequality-direction")),
    (on_sides.positive_root, Slip("lost-root", "a square has a negative root too")),
    (on_sides.power_of_side, Slip("power-of-sum")),
    (on_terms.power_of_sum, Slip("power-of-sum")),
    (on_terms.joined_roots, Slip("power-of-sum")),
    (on_terms.joined_logs, Slip("log-rule")),
    (on_terms.split_log, Slip("log-rule")),
    (on_sides.log_of_side, Slip("log-rule")),
    (on_sides.logs_cancelled, Slip("log-rule")),
    (on_terms.adding_fractions, Slip("adding-fractions")),
    (on_terms.minus_before_bracket, Slip("bracket", "the minus sign applies to the whole bracket")),
    (on_terms.sign, Slip("sign")),
    (on_terms.like_terms, Slip("sign")),
    (on_sides.solutions_negated, Slip("sign")),
    (on_terms.cancelled_term, Slip("cancelled-term")),
    (on_terms.bracket, Slip("bracket")),
    (on_sides.exponent_brought_down, Slip("bracket")),
    (on_sides.term_not_scaled, _EVERY_TERM),
    (on_sides.cross_multiplied, _EVERY_TERM),
    (on_terms.upside_down, Slip("reciprocal")),
    (on_sides.solved_upside_down, Slip("reciprocal")),
    (on_sides.one_side, Slip("one-side")),
    (on_terms.dropped_term, Slip("dropped-term")),
    (on_sides.wrong_inverse, Slip("wrong-operation")),
    (on_terms.other_operation, Slip("wrong-operation")),
    (on_terms.exponents_multiplied, Slip("wrong-operation", "exponents add when powers multiply")),
    (on_terms.dropped_letter, Slip("dropped-term", "a letter was left out")),
]
"""Where several give the learner's line, the first is named, so the more particular come first.

The chain rule needs the variable of a derivative, so `without_chain_rule` stands apart. Most lost
roots, and all extra ones, are found by comparing solutions.
"""


class WrongMove(NamedTuple):
    slip: Slip
    result: Node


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


def wrong_moves(tree: Node) -> Iterator[WrongMove]:
    for rule, slip in WRONG_MOVES:
        for result in anywhere(tree, rule):
            yield WrongMove(slip, result)
    if tree.op not in STATEMENTS:
        yield WrongMove(Slip("sign"), negated(tree))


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

    for changed in islice(anywhere(tree, shifted), 8):
        restored = {shift.value: minus(inner_functions[-1], symbol(name))}
        yield WrongMove(
            Slip("chain-rule"), substituted(algebra.derivative(changed, name), restored)
        )
