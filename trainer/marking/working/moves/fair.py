"""The fair moves: what each makes of an expression, and which solutions one may gain."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trainer.marking.working.algebra import Algebra, Solution
from trainer.marking.working.moves.named import Wording
from trainer.marking.working.moves.patterns import rewritten
from trainer.marking.working.moves.wrong import WrongMove, without_chain_rule, wrong_moves
from trainer.maths.equivalence.statements import atoms
from trainer.maths.syntax.normalise import plain_name
from trainer.maths.syntax.tree import E, Node, apply, names, number, over, symbol


class FairMove(NamedTuple):
    words: str
    """They follow "By", in the feedback on a line."""
    takes_logs: bool = False
    negates: bool = False
    differentiates: bool = False


REWRITING = FairMove("rewriting")
LOGS = FairMove("taking logs", takes_logs=True)
NEGATIVE_LOGS = FairMove("taking negative logs", takes_logs=True, negates=True)
DERIVATIVE = FairMove("differentiating", differentiates=True)
LOG_DERIVATIVE = FairMove("taking logs and differentiating", takes_logs=True, differentiates=True)
INTEGRAL = FairMove("integrating")
"""It is checked by differentiating the line, so its result is only the integrand."""
FAIR_MOVES = (REWRITING, LOGS, DERIVATIVE, LOG_DERIVATIVE, NEGATIVE_LOGS, INTEGRAL)
"""A line that names no move is tried by each in turn."""
_SAME_SQUARES = ("a = b -> -a = b", "sqrt(x) -> -sqrt(x)", "abs(x) -> -abs(x)")
_MAX_VARIABLES = 6


class Expression(NamedTuple):
    """One that a line holds, and what is known of how it came about."""

    value: Node
    wording: Wording = Wording()
    scale_free: bool = False
    """Whether a ∝ came before it, so that it is known only up to a factor."""
    is_logarithm: bool = False
    is_derivative: bool = False


class MoveResult(NamedTuple):
    """What a fair move makes of an expression."""

    move: FairMove
    source: Expression
    value: Node
    variable: str = ""
    """For a derivative, the letter that it is with respect to."""

    def expression(self) -> Expression:
        move, source = self.move, self.source
        is_logarithm = not move.differentiates and (move.takes_logs or source.is_logarithm)
        is_derivative = move.differentiates or (move == REWRITING and source.is_derivative)
        return Expression(
            self.value, source.wording, source.scale_free, is_logarithm, is_derivative
        )

    def wrong_moves(self, algebra: Algebra) -> Iterator[WrongMove]:
        """What the move would have given, had it been made with one slip."""
        operand = _operand(self.move, self.source)
        if self.move.differentiates:
            yield from without_chain_rule(operand, self.variable, algebra)
        elif self.move.takes_logs:
            whole = apply("log", self.source.value)
            yield from (each for each in wrong_moves(whole) if each.slip.name == "log-rule")
        yield from wrong_moves(self.value if self.move.differentiates else operand)


def results(
    sources: Iterable[Expression], moves: Sequence[FairMove], variable: str, algebra: Algebra
) -> Iterator[MoveResult]:
    """Of each move on each expression. `variable` is the one that a label names, if any."""
    for source in sources:
        for move in moves:
            operand = _operand(move, source)
            if not move.differentiates:
                is_logged = move.takes_logs and not source.is_logarithm
                # The logarithm of the whole has a value where those of its factors may have none.
                value = apply("log", source.value) if is_logged else source.value
                yield MoveResult(move, source, apply("neg", value) if move.negates else value)
            elif not move.takes_logs or not (source.is_logarithm or operand.op == "log"):
                for name in variables_of(operand, variable, algebra):
                    yield MoveResult(move, source, algebra.derivative(operand, name), name)


def _operand(move: FairMove, source: Expression) -> Node:
    is_logged = move.takes_logs and not source.is_logarithm
    value = _logarithm(source.value) if is_logged else source.value
    return apply("neg", value) if move.negates else value


def _logarithm(tree: Node) -> Node:
    """With products, quotients and powers taken apart, as a learner would write it."""
    op, args = tree.op, tree.args
    if op == "mul":
        return Node("add", tuple(map(_logarithm, args)))
    if op == "inv":
        return apply("neg", _logarithm(args[0]))
    if op == "exp" or (op == "pow" and args[0] == E):
        return args[-1]
    if op == "pow":
        return apply("mul", args[1], _logarithm(args[0]))
    if op == "sqrt":
        return over(_logarithm(args[0]), number(2))
    return apply("log", tree)


def variables_of(tree: Node, labelled: str, algebra: Algebra) -> list[str]:
    """The letters in which a derivative or a proportion may be meant, the likeliest first."""
    letters, setting = sorted(names(tree)), algebra.setting
    of_label = [name for name in letters if plain_name(name) == labelled]
    of_card = [name for name in letters if name in (setting.rules.variable, setting.wanted.subject)]
    greek_first = sorted(letters, key=lambda name: -len(name))
    return of_label or of_card or greek_first[:_MAX_VARIABLES]


def products(expressions: Sequence[Expression]) -> Iterator[Expression]:
    """The latest times each of a few before it, as a likelihood is by a prior. Logs are added."""
    latest = expressions[-1]
    for other in reversed(expressions[-4:-1]):
        value = apply("add" if latest.is_logarithm else "mul", other.value, latest.value)
        scale_free = latest.scale_free or other.scale_free
        yield Expression(value, Wording(), scale_free, latest.is_logarithm)


def may_gain(before: Node, after: Node, point: Solution, algebra: Algebra) -> bool:
    """Whether a fair move from one equation to the next would gain this solution.

    | Move                    | It gains the values at which                 |
    |-------------------------|----------------------------------------------|
    | Clearing a denominator  | The equation had no value                    |
    | Joining logs or roots   | Two of them were of negative numbers         |
    | Squaring                | A side or a root had the other sign          |
    | Multiplying by x        | x is 0                                       |
    """
    for equation in map(_with_absolute_arguments, atoms(before)):
        if algebra.holds(equation, point) is not False:
            return True
        if any(algebra.holds(other, point) for other in rewritten(equation, *_SAME_SQUARES)):
            return True
    multiplied = Node(before.op, tuple(apply("mul", symbol(min(point)), x) for x in before.args))
    return have_equal_sides(multiplied, after, algebra)


def have_equal_sides(one: Node, other: Node, algebra: Algebra) -> bool:
    return one.op == other.op == "=" and all(map(algebra.are_equal, one.args, other.args))


def _with_absolute_arguments(tree: Node) -> Node:
    args = tuple(map(_with_absolute_arguments, tree.args))
    if tree.op in ("log", "sqrt") and names(args[0]):
        args = (apply("abs", args[0]), *args[1:])
    return Node(tree.op, args) if args else tree
