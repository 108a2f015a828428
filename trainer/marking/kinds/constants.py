"""Keys with arbitrary constants, such as the general solution of a differential equation.

A response may give the constants other names. Where they enter linearly it may also combine them,
so `C cosh x + D sinh x` is as good as `A e^x + B e^-x`.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

from trainer.marking.kinds.matcher import VARIABLES, Matcher
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.equivalence.expressions import agree
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import as_fraction
from trainer.maths.evaluate.points import scattered
from trainer.maths.evaluate.read_domain import constants_among
from trainer.maths.syntax.tree import (
    ONE,
    ZERO,
    Node,
    apply,
    minus,
    names,
    number,
    substituted,
    symbol,
)

MAX_CONSTANTS = 4
_UNDECIDED = "its constants cannot be matched with the key's"
_NOISE = Fraction(1, 10**20)


def family_fit(matcher: Matcher, key: Node, response: Node, kind: AnswerKind) -> Fit:
    declared = constants_among(matcher.rules.symbols)
    fixed = {*names(key), *matcher.rules.symbols, *VARIABLES}.difference(declared)
    ours, theirs = (sorted(names(tree) - fixed) for tree in (key, response))
    if len(ours) > MAX_CONSTANTS:
        raise UndecidedError(_UNDECIDED)
    if len(theirs) != len(ours):
        as_typed = matcher.fit(key, response, kind)  # This also refuses another kind of answer.
        return (
            as_typed
            if as_typed or len(theirs) < len(ours)
            else _spanning_fit(matcher, key, response, ours, theirs)
        )
    renamings = (dict(zip(order, map(symbol, ours), strict=True)) for order in permutations(theirs))
    best = max(matcher.fit(key, substituted(response, each), kind) for each in renamings)
    return best or _spanning_fit(matcher, key, response, ours, theirs)


def _spanning_fit(
    matcher: Matcher, key: Node, response: Node, ours: list[str], theirs: list[str]
) -> Fit:
    """Whether each is a fixed part plus any mix of some functions, and they give the same mixes."""
    solved = [subject_of(tree) if tree.op == "=" else None for tree in (key, response)]
    if solved[0] and solved[1] and solved[0][0] == solved[1][0]:
        key, response = solved[0][1], solved[1][1]
    if not all(shape_of(tree) in SCALARS for tree in (key, response)):
        raise UndecidedError(_UNDECIDED)
    base, basis = _linear_parts(matcher, key, ours)
    offset, functions = _linear_parts(matcher, response, theirs)
    mixes = [_mix(matcher, basis, each) for each in (minus(offset, base), *functions)]
    if None in mixes:
        return Fit.WRONG
    return Fit.EXACT if _matrix(mixes[1:]).rank() == len(basis) else Fit.WRONG


def _linear_parts(matcher: Matcher, tree: Node, constants: list[str]) -> tuple[Node, list[Node]]:
    """What is left when every constant is 0, and the function that each one multiplies."""
    zeros = dict.fromkeys(constants, ZERO)
    base = substituted(tree, zeros)
    functions = [minus(substituted(tree, zeros | {name: ONE}), base) for name in constants]
    terms = (apply("mul", symbol(c), f) for c, f in zip(constants, functions, strict=True))
    if not agree(tree, apply("add", base, *terms), matcher.evaluator):
        raise UndecidedError(_UNDECIDED)
    return base, functions


def _mix(matcher: Matcher, basis: list[Node], target: Node) -> list[Fraction] | None:
    """The weights that give the target. They are found at a few points, and then proved."""
    *rows, spare = _heights(matcher, [*basis, target], len(basis) + 1)
    system = _matrix(rows)
    if system[:, :-1].det() == 0:
        raise UndecidedError(_UNDECIDED)
    weights = [Fraction(int(x.p), int(x.q)) for x in system[:, :-1].LUsolve(system[:, -1])]
    terms = [weight * height for weight, height in zip(weights, spare, strict=False)]
    if abs(sum(terms) - spare[-1]) > _NOISE * (1 + sum(map(abs, terms))):
        return None
    simple = [weight.limit_denominator(10**6) for weight in weights]
    mixed = (apply("mul", number(w), f) for w, f in zip(simple, basis, strict=True))
    if not agree(target, apply("add", ZERO, *mixed), matcher.evaluator):
        raise UndecidedError(_UNDECIDED)
    return simple


def _heights(matcher: Matcher, trees: list[Node], count: int) -> list[list[Any]]:
    """The trees' values at each of several points where all are real."""
    evaluator, variables, rows = matcher.evaluator, sorted(names(*trees)), []
    for index in (0, 2, 4, 6, 8, 12, 14, 1, 5):  # These points are all near the origin.
        point = {
            name: number(x) for name, x in scattered(index, variables, evaluator.domains).items()
        }
        try:
            rows.append([as_fraction(evaluator.constant(substituted(t, point))) for t in trees])
        except UndefinedError:
            continue
        if len(rows) == count:
            return rows
    raise UndecidedError(_UNDECIDED)


def _matrix(rows: Sequence[Any]) -> Any:
    import sympy

    return sympy.Matrix([[sympy.Rational(*x.as_integer_ratio()) for x in row] for row in rows])
