"""Whether an expression comes from earlier ones by a fair move: rewriting, logs or a derivative."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.marking.counterexample import counterexample
from trainer.marking.kinds.matcher import CONSTANTS
from trainer.marking.kinds.rounding import reach, rounded_decimals
from trainer.marking.reading.line import Link
from trainer.marking.working.calculus import derivative, logarithm
from trainer.marking.working.finding import FOLLOWS, UNDECIDED, Finding, Setting
from trainer.marking.working.wrong_moves import WrongMove, without_chain_rule, wrong_moves
from trainer.maths.equivalence.expressions import agree_up_to, decide
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.points import scattered
from trainer.maths.syntax.tree import Node, apply, names, number, substituted

REWRITING, LOGS, DERIVATIVE = "rewriting", "taking logs", "differentiating"
LOG_DERIVATIVE = "taking logs and differentiating"
MOVES = (REWRITING, LOGS, DERIVATIVE, LOG_DERIVATIVE)

_SAYS_DERIVATIVE = re.compile(
    r"[d∂]\w*\}? ?[/{] ?\(?[d∂]|^\w{1,2}'|deriv|differentiat|gradient|slope", re.IGNORECASE
)
_SAYS_LOGS = re.compile(r"(?<![a-z])(?:ln|logs?|logarithms?)(?![a-z]{2})", re.IGNORECASE)
_ARBITRARY = {*CONSTANTS, "c", "K", "Z"}
_DROPS_A_CONSTANT = Finding("unchecked", "This drops a constant. Write ∝, or + C, to say so.")


class Quantity(NamedTuple):
    """An expression that an earlier line holds."""

    value: Node
    name: str = ""
    """Its label, without spaces."""
    scale_free: bool = False
    """Whether a ∝ came before it, so that it is known only up to a factor."""
    is_logarithm: bool = False
    is_derivative: bool = False


class Result(NamedTuple):
    """What a move makes of a quantity."""

    move: str
    source: Quantity
    variable: str
    value: Node

    def quantity(self, value: Node, name: str, link: Link) -> Quantity:
        """The written value that was found to be this result."""
        source, is_rewritten = self.source, self.move == REWRITING
        return Quantity(
            value,
            name,
            scale_free=source.scale_free or link == "∝",
            is_logarithm=self.move == LOGS or (is_rewritten and source.is_logarithm),
            is_derivative=bool(self.variable) or (is_rewritten and source.is_derivative),
        )

    def wrong_moves(self) -> Iterator[WrongMove]:
        before = self.source.value
        if self.move == LOGS:
            yield from (each for each in wrong_moves(self.value) if each.slip == "log-rule")
            yield from wrong_moves(logarithm(before))
            return
        if self.move != REWRITING:
            operand = before if self.move == DERIVATIVE else logarithm(before)
            yield from without_chain_rule(operand, self.variable)
        yield from wrong_moves(self.value)


def moves_named(words: str) -> tuple[str, ...]:
    """The moves that a label or a remark claims. None are named by most."""
    if _SAYS_DERIVATIVE.search(words):
        return DERIVATIVE, LOG_DERIVATIVE
    return (LOGS,) if _SAYS_LOGS.search(words) else ()


def results(source: Quantity, moves: Sequence[str], variables: Sequence[str]) -> Iterator[Result]:
    for move in moves:
        if source.is_logarithm and move in (LOGS, LOG_DERIVATIVE):
            continue
        if move in (REWRITING, LOGS):
            value = apply("log", source.value) if move == LOGS else source.value
            yield Result(move, source, "", value)
            continue
        operand = source.value if move == DERIVATIVE else logarithm(source.value)
        if move == LOG_DERIVATIVE and operand.op == "log":  # a sum gains nothing by it
            continue
        for name in variables:
            if name in names(operand) and (found := derivative(operand, name)):
                yield Result(move, source, name, found)


class Comparison:
    """Holds one written expression against what the moves give."""

    def __init__(self, written: Node, link: Link, variables: Sequence[str], setting: Setting):
        self.written, self.link, self.setting = written, link, setting
        self.variables = variables
        """The letters that a dropped constant may be free of, and so the likeliest first."""
        self.fitted: Result | None = None

    def finding(self, candidates: Iterator[Result]) -> Finding | None:
        """None if the expression is certainly none of the results. It sets `fitted`."""
        doubt = None
        for result in candidates:
            try:
                found = self.against(result)
            except UndecidedError:
                found = UNDECIDED
            except UndefinedError:
                continue
            if found and (found.status == "follows" or not doubt):
                doubt, self.fitted = found, result
            if found and found.status == "follows":
                break
        return doubt

    def against(self, result: Result) -> Finding | None:
        is_rewritten = result.move == REWRITING
        fair = FOLLOWS if is_rewritten and self.link else Finding("follows", f"By {result.move}.")
        expected, written = result.value, self.written
        if self.are_equal(expected, written) or self.is_rounded_from(expected):
            return fair
        up_to = self.setting.rules.up_to
        inherits = result.source.scale_free and not result.source.is_logarithm
        keeps_scale = result.move == DERIVATIVE or (is_rewritten and not self.link)
        scales = self.link == "∝" or (inherits and keeps_scale)
        if (scales or up_to in ("factor", "multiple")) and self.differs_by("multiple", expected):
            return fair
        arbitrary = (names(written) - names(result.source.value)) & _ARBITRARY
        if arbitrary and self.differs_by("multiple", expected):
            return fair
        is_logarithm = result.move == LOGS or (is_rewritten and result.source.is_logarithm)
        may_drop = arbitrary or up_to == "constant"
        if (may_drop or is_logarithm) and self.differs_by("constant", expected):
            if may_drop or result.source.scale_free or self.link == "∝":
                return fair
            return _DROPS_A_CONSTANT if _has_no_constant_term(written) else None
        return UNDECIDED if self.link == "≈" and names(written) else None

    def are_equal(self, expected: Node, written: Node) -> bool:
        decision = decide(expected, written, self.setting.evaluator())
        if decision.same is None:
            raise UndecidedError(decision.doubt)
        return decision.same

    def differs_by(self, how: str, expected: Node) -> bool:
        shared = names(expected) & names(self.written)
        return any(
            agree_up_to(how, expected, self.written, [name], self.setting.evaluator())
            for name in self.variables
            if name in shared
        )

    def is_integral_of(self, source: Node) -> bool:
        """Only with a constant of integration, or on a card that allows for one."""
        has_constant = (names(self.written) - names(source)) & _ARBITRARY
        if not has_constant and self.setting.rules.up_to != "constant":
            return False
        slopes = (derivative(self.written, name) for name in self.variables)
        return any(
            slope and decide(slope, source, self.setting.evaluator()).same for slope in slopes
        )

    def is_rounded_from(self, expected: Node) -> bool:
        """Whether its new decimals are roundings, as in 0.333x for x/3."""
        kept = rounded_decimals(expected)
        margins = {n: m for n, m in rounded_decimals(self.written).items() if n not in kept}
        symbols = sorted(names(expected, self.written))
        if not margins or self.setting.imaginary:
            return False
        tried = 0
        for index in range(10):
            point = scattered(index, symbols, self.setting.domains)
            values = {name: number(Fraction(value)) for name, value in point.items()}
            try:
                low, high = reach(substituted(self.written, values), margins, approximate)
                if not low <= approximate(substituted(expected, values)) <= high:
                    return False
            except UndefinedError:
                continue
            tried += 1
        return tried > 2

    def blame(self, candidates: Sequence[Result]) -> Finding:
        """The slip that gives the expression, and a value that shows it is not the first result."""
        expected, slip = candidates[0], None
        for result in candidates:
            if slip := self.slip(result):
                expected = result
                break
        reason = "It is not equal to the line before."
        if self.link == "∝":
            reason = "It is not a constant multiple of the line before."
        elif example := counterexample(expected.value, self.written, self.setting.evaluator()):
            reason = example
        if expected.move != REWRITING:
            reason = f"The move was read as {expected.move}. {reason}"
        return Finding("wrong", reason).naming(slip)

    def slip(self, result: Result) -> WrongMove | None:
        symbols = sorted(names(result.source.value, result.value, self.written))
        points = [scattered(index, symbols, self.setting.domains) for index in (0, 2, 1, 4)]
        floats = [{name: as_float(x) for name, x in point.items()} for point in points]
        closeness = 0.06 if rounded_decimals(self.written) else 1e-7
        try:
            heights = list(map(fast(lowered(self.written)), floats))
            for move in result.wrong_moves():
                theirs = map(fast(lowered(move.result)), floats)
                gaps = (abs(a - b) - closeness * abs(a) for a, b in zip(heights, theirs))  # noqa: B905
                if any(math.isfinite(gap) and gap > 1e-9 for gap in gaps):
                    continue
                if self.are_equal(move.result, self.written) or self.is_rounded_from(move.result):
                    return move
        except (UndecidedError, UndefinedError):
            pass
        return None


def combined(quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """The latest times each of a few before it, as a likelihood is by a prior. Logs are added."""
    latest = quantities[-1]
    for other in reversed(quantities[-4:-1]):
        scale_free = latest.scale_free or other.scale_free
        op = "add" if latest.is_logarithm else "mul"
        yield Quantity(apply(op, other.value, latest.value), "", scale_free, latest.is_logarithm)


def _has_no_constant_term(tree: Node) -> bool:
    if tree.op in ("add", "neg"):
        return all(map(_has_no_constant_term, tree.args))
    return bool(names(tree))
