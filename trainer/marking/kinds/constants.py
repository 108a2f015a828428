"""Keys with arbitrary constants, such as the general solution of a differential equation.

A response may give the constants other names, and a lone one another scale, so `1/(x - K)` is as
good as `1/(x + C)`. Where they enter linearly, or as an amplitude and a phase, it may also combine
them, so `C cosh x + D sinh x` is as good as `A e^x + B e^-x`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, permutations
from typing import Any, NamedTuple

from trainer.marking.kinds.matcher import VARIABLES, Matcher, exactly
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.equivalence.expressions import agree
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import as_fraction
from trainer.maths.evaluate.points import scattered
from trainer.maths.evaluate.read_domain import constants_among
from trainer.maths.rationals import tidy
from trainer.maths.syntax.tree import (
    ONE,
    PI,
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

MAX_CONSTANTS = 4
MAX_SCALES = 6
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
        if as_typed or len(theirs) < len(ours):
            return as_typed
        return _spanning_fit(matcher, key, response, ours, theirs)
    renamings = (dict(zip(order, map(symbol, ours), strict=True)) for order in permutations(theirs))
    best = max(matcher.fit(key, substituted(response, each), kind) for each in renamings)
    if not best and len(ours) == 1:
        rescaled = (apply("mul", scale, symbol(ours[0])) for scale in _scales(key, response))
        fits = (matcher.fit(key, substituted(response, {theirs[0]: c}), kind) for c in rescaled)
        best = next(filter(None, fits), Fit.WRONG)
    return best or _spanning_fit(matcher, key, response, ours, theirs)


def _scales(key: Node, response: Node) -> list[Node]:
    """The factors that a constant may have swallowed: the first few numbers on show."""
    shown = (node.value for tree in (response, key) for node in walk(tree) if node.op == "number")
    sizes = {Fraction(1), *map(Fraction, islice(filter(None, shown), MAX_SCALES))}
    sizes |= {1 / size for size in sizes}
    return [number(tidy(sign * size)) for size in sorted(sizes) for sign in (-1, 1)]


class _Span(NamedTuple):
    """A fixed part plus any mix of some functions."""

    base: Node
    functions: list[Node]


def _spanning_fit(
    matcher: Matcher, key: Node, response: Node, ours: list[str], theirs: list[str]
) -> Fit:
    """Whether they give the same span. If only one is a span, the other can only be refuted."""
    solved = [subject_of(tree) if tree.op == "=" else None for tree in (key, response)]
    if solved[0] and solved[1] and solved[0][0] == solved[1][0]:
        key, response = solved[0][1], solved[1][1]
    if not all(shape_of(tree) in SCALARS for tree in (key, response)):
        raise UndecidedError(_UNDECIDED)
    wanted, given = _span(matcher, key, ours), _span(matcher, response, theirs)
    if wanted and given:
        targets = (minus(given.base, wanted.base), *given.functions)
        mixes = [_mix(matcher, wanted.functions, each) for each in targets]
        return exactly(None not in mixes and _matrix(mixes[1:]).rank() == len(wanted.functions))
    if span := wanted or given:
        other, constants = (response, theirs) if wanted else (key, ours)
        member = substituted(other, {name: number(2 + n) for n, name in enumerate(constants)})
        if _mix(matcher, span.functions, minus(member, span.base)) is None:
            return Fit.WRONG
    raise UndecidedError(_UNDECIDED)


def _span(matcher: Matcher, tree: Node, constants: list[str]) -> _Span | None:
    """The base is what is left when every constant is 0."""
    zeros = dict.fromkeys(constants, ZERO)
    base = substituted(tree, zeros)
    for weights in _weightings(constants):
        functions = [minus(substituted(tree, zeros | values), base) for _, values in weights]
        terms = (apply("mul", w, f) for (w, _), f in zip(weights, functions, strict=True))
        with suppress(UndefinedError):
            if agree(tree, apply("add", base, *terms), matcher.evaluator):
                return _Span(base, functions)
    return None


def _weightings(constants: list[str]) -> Iterator[list[tuple[Node, dict[str, Node]]]]:
    """Each way that they may weigh functions: a weight, and the values that make it alone 1."""
    linear = {name: (symbol(name), {name: ONE}) for name in constants}
    yield list(linear.values())
    for size, phase in permutations(constants, 2):  # R cos(x + φ) has R cos φ and R sin φ.
        polar = [
            (apply("mul", symbol(size), apply(wave, symbol(phase))), {size: ONE, phase: peak})
            for wave, peak in (("cos", ZERO), ("sin", over(PI, number(2))))
        ]
        yield polar + [linear[name] for name in constants if name not in (size, phase)]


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
