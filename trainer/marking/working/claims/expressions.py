"""Whether an expression comes from an earlier one by a fair move."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainer.marking.counterexample import counterexample
from trainer.marking.kinds.matcher import CONSTANTS
from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.line import Line, Link
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.decimals import is_rounded_from
from trainer.marking.working.claims.numbers import number_finding
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.history import History
from trainer.marking.working.moves import fair
from trainer.marking.working.moves.fair import INTEGRAL, REWRITING, Expression, FairMove, MoveResult
from trainer.marking.working.moves.named import Wording, parsed
from trainer.marking.working.moves.wrong import slip_giving
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.tree import Node, names, substituted, walk

_LOOK_BACK = 4
"""How many earlier expressions a line may be worked from."""
_ARBITRARY = {*CONSTANTS, "c", "K", "Z"}
_LIMIT_LETTERS = {"h", "n", "delta", "Delta", "epsilon"}
_SAYS_REWRITING = re.compile(r"(?i:simplif|expand|factor|collect|cancel|combin|rearrang)")
_TELLING_SLIPS = ("chain-rule", "log-rule", "sign")
"""One of these shows that a line with a new name was worked from the line before."""
_DROPS_A_CONSTANT = Finding("unchecked", "This drops a constant. Write ∝, or + C, to say so.")


class _Origin(NamedTuple):
    """What a line may have been worked from, with the likeliest first."""

    sources: Sequence[Expression]
    moves: Sequence[FairMove]
    is_claimed: bool
    """Whether the line says so, and is wrong otherwise. A new name claims nothing."""


def expression_finding(
    line: Line, wording: Wording, history: History, algebra: Algebra
) -> tuple[Finding, Expression]:
    """For a line's first value. It also gives the expression that later lines may work from."""
    value, link = line.values[0], line.links[0]
    comparison = Comparison(value, link, wording.variable, algebra)
    has_constant = bool((names(value) - history.letters()) & _ARBITRARY)
    may_integrate = has_constant or algebra.setting.rules.up_to == "constant"
    origin = _origin(line, wording, history, may_integrate)
    found, result = _finding(comparison, wording, origin, history)
    like = result.expression() if result else Expression(value, is_derivative=wording.order > 0)
    is_logarithm = like.is_logarithm or (wording.says_logs and not wording.order)
    scale_free = like.scale_free or link == "∝"
    return found, Expression(value, wording, scale_free, is_logarithm, like.is_derivative)


def _finding(
    comparison: "Comparison", wording: Wording, origin: _Origin, history: History
) -> tuple[Finding, MoveResult | None]:
    if not origin.sources:
        return NEW_FACT, None
    algebra, written, source = comparison.algebra, comparison.written, origin.sources[0]
    sources, values = list(origin.sources), history.values()
    if values.keys() & names(source.value):
        sources.append(source._replace(value=substituted(source.value, values)))
    if fitted := comparison.best(fair.results(sources, origin.moves, wording.variable, algebra)):
        return fitted

    if origin.is_claimed and (names(source.value) - names(written)) & _LIMIT_LETTERS:
        return Finding("unchecked", "This is taken as a limit."), None

    has_new_letters = names(written) - names(source.value) - _ARBITRARY
    nearest = list(fair.results([source], origin.moves, wording.variable, algebra))
    if nearest and not has_new_letters and (origin.is_claimed or wording.names_a_move):
        blamed = comparison.blame(nearest)
        if origin.is_claimed or blamed.slip in _TELLING_SLIPS:
            return blamed, nearest[0]
    return NEW_FACT, None


def _origin(line: Line, wording: Wording, history: History, may_integrate: bool) -> _Origin:
    if wording.operand and wording.variable in map(plain_name, names(wording.operand)):
        move = fair.DERIVATIVE if wording.order > 0 else INTEGRAL
        return _Origin([Expression(wording.operand)], [move], is_claimed=True)
    earlier = history.expressions[::-1]
    if not earlier or wording.order < 0 or wording.point:
        return _Origin([], [], is_claimed=False)
    if same := [each for each in earlier if wording.name and each.wording.name == wording.name]:
        # A second `y = …` may be another equation, unless the first had something to work out.
        is_symbol = line.label and line.label.symbol and not wording.order
        return _Origin(same[:1], [REWRITING], not is_symbol or _is_unfinished(same[0].value))
    named = [each for each in earlier if wording.function == each.wording.function != ""]
    if named and all(each.wording.order > wording.order for each in named):  # y after dy/dx
        return _Origin(named[:1], [INTEGRAL], named[0].wording.order == wording.order + 1)
    recent = [*earlier[:_LOOK_BACK], *fair.products(history.expressions)]
    if not wording.names_a_move:
        is_bare = not line.label and (not line.remark or bool(_SAYS_REWRITING.search(line.remark)))
        is_claimed = is_bare and not history.ends_in_statement and len(line.values) == 1
        # Otherwise a logarithm with every sign changed would pass as its negative.
        moves = [move for move in fair.FAIR_MOVES if not (move.negates and earlier[0].is_logarithm)]
        if not may_integrate:
            moves.remove(INTEGRAL)
        return _Origin(recent, moves, is_claimed)

    logs = fair.NEGATIVE_LOGS if wording.says_negative else fair.LOGS
    if not named:
        # A new function, such as a log prior, may be a logarithm or a derivative already.
        moves = [fair.DERIVATIVE, fair.LOG_DERIVATIVE] if wording.order else [logs]
        moves += [REWRITING] if wording.function else []
        return _Origin(recent, moves, is_claimed=not wording.function)
    if not wording.order:
        return _Origin(named, [logs], is_claimed=True)  # ln L after L
    one_order_lower = [each for each in named if each.wording.order == wording.order - 1]
    may_take_logs = wording.says_logs or wording.names_a_likelihood
    moves = [fair.DERIVATIVE, fair.LOG_DERIVATIVE] if may_take_logs else [fair.DERIVATIVE]
    return _Origin(one_order_lower, moves, is_claimed=True)


def _is_unfinished(tree: Node) -> bool:
    """Whether it has a bracket to multiply out, or like terms to collect."""
    if any(node.op == "add" for arg in tree.args for node in walk(arg)):
        return True
    terms = [frozenset(names(term)) for term in tree.args if tree.op == "add"]
    return len(set(terms)) < len(terms) and all(node.op != "pow" for node in walk(tree))


def value_at_point(
    wording: Wording, value: Node, link: Link, history: History, algebra: Algebra
) -> Finding | None:
    """For `f'(2) = 7`. None unless an earlier line gave that function, in one letter."""
    point = parsed(wording.point) if wording.point and wording.function else None
    if not (point and is_constant(point) and is_constant(value)):
        return None
    function = wording._replace(name="", variable="", point="")
    for known in reversed(history.expressions):
        is_same = known.wording._replace(name="", variable="") == function
        if is_same and len(names(known.value)) == 1:
            filled = substituted(known.value, dict.fromkeys(names(known.value), point))
            return number_finding([filled], value, link, algebra)
    return None


class Comparison:
    """Holds one written expression against the results of fair moves."""

    def __init__(self, written: Node, link: Link, variable: str, algebra: Algebra) -> None:
        self.written, self.link, self.variable, self.algebra = written, link, variable, algebra

    def best(self, candidates: Iterable[MoveResult]) -> tuple[Finding, MoveResult] | None:
        """The first that it follows from, or else that it may. None if it is none of them."""
        doubtful = None
        for result in candidates:
            if found := self.against(result):
                if found.status == "follows":
                    return found, result
                doubtful = doubtful or (found, result)
        return doubtful

    def against(self, result: MoveResult) -> Finding | None:
        """None if the expression is certainly not that result."""
        try:
            if result.move == INTEGRAL:
                found = FOLLOWS if self.is_integral_of(result.value) else None
            else:
                is_equal = self.is_equal_to(result.value)
                found = FOLLOWS if is_equal else self.but_for_constant(result)
        except UndecidedError:
            return UNDECIDED
        except UndefinedError:
            return None
        if found == FOLLOWS and not (result.move == REWRITING and self.link):
            return Finding("follows", f"By {result.move.words}.")
        return found or (UNDECIDED if self.link == "≈" and names(self.written) else None)

    def is_equal_to(self, expected: Node) -> bool:
        written, algebra = self.written, self.algebra
        return algebra.are_equal(expected, written) or is_rounded_from(expected, written, algebra)

    def but_for_constant(self, result: MoveResult) -> Finding | None:
        """A constant may go after a ∝, into a letter such as C, or on a card that allows it."""
        source, up_to = result.source, self.algebra.setting.rules.up_to
        has_letter = (names(self.written) - names(source.value)) & _ARBITRARY
        keeps_scale = result.move == fair.DERIVATIVE or (result.move == REWRITING and not self.link)
        inherits = keeps_scale and source.scale_free and not source.is_logarithm
        may_scale = self.link == "∝" or inherits or has_letter or up_to in ("factor", "multiple")
        if may_scale and self.differs_by("multiple", result):
            return FOLLOWS
        may_shift = has_letter or up_to == "constant"
        is_logarithm = result.expression().is_logarithm
        if not (may_shift or is_logarithm) or not self.differs_by("constant", result):
            return None
        if may_shift or source.scale_free or self.link == "∝":
            return FOLLOWS
        return _DROPS_A_CONSTANT if _has_no_constant_term(self.written) else None

    def differs_by(self, how: str, result: MoveResult) -> bool:
        shared = names(result.value) & names(self.written)
        return any(
            self.algebra.differ_by(how, result.value, self.written, name)
            for name in fair.variables_of(result.source.value, self.variable, self.algebra)
            if name in shared
        )

    def is_integral_of(self, integrand: Node) -> bool:
        letters = fair.variables_of(self.written, self.variable, self.algebra)
        slopes = (self.algebra.derivative(self.written, x) for x in letters if x not in _ARBITRARY)
        return any(self.algebra.are_equal(slope, integrand) for slope in slopes)

    def blame(self, candidates: Sequence[MoveResult]) -> Finding:
        """The slip that gives the expression, and a value that shows it is wrong."""
        expected, slip, algebra = candidates[0], None, self.algebra
        if expected.move == INTEGRAL:
            return Finding("wrong", "Its derivative is not what was integrated.")
        for result in (each for each in candidates if each.move != INTEGRAL):
            if slip := slip_giving(result.wrong_moves(algebra), self.is_equal_to, algebra):
                expected = result
                break
        reason = "It is not equal to the line before."
        if self.link == "∝":
            reason = "It is not a constant multiple of the line before."
        elif example := counterexample(expected.value, self.written, algebra.evaluator):
            reason = example
        if expected.move != REWRITING:
            reason = f"The move was read as {expected.move.words}. {reason}"
        return Finding("wrong", reason).naming(slip)


def _has_no_constant_term(tree: Node) -> bool:
    if tree.op in ("add", "neg"):
        return all(map(_has_no_constant_term, tree.args))
    return bool(names(tree))
