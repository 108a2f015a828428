"""Whether an equation says that an earlier expression, or its derivative, is zero."""

from collections.abc import Iterator

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra
from trainer.marking.working.claims.equations import Deduction, Givens
from trainer.marking.working.claims.lookalikes import WrittenEquation
from trainer.marking.working.finding import NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.history import History, Statement
from trainer.marking.working.moves import fair
from trainer.marking.working.moves.fair import DERIVATIVE, LOG_DERIVATIVE, REWRITING, MoveResult
from trainer.marking.working.moves.wrong import WrongMove, wrong_moves
from trainer.marking.working.solving import solution_text
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import ZERO, Node, apply, names


def zero_slope(history: History, algebra: Algebra) -> Finding:
    """For a line such as `dy/dx = 0`. This adds the equation that it stands for to the history."""
    latest = history.expressions[-1]
    move = REWRITING if latest.is_derivative else DERIVATIVE
    for slope in fair.results([latest], [move], latest.wording.variable, algebra):
        history.statements = (*history.statements, _is_zero(slope))
        return Finding("follows", "By setting the derivative to zero.")
    return NEW_FACT


def zero_finding(claim: Node, link: Link, history: History, algebra: Algebra) -> Finding:
    """If the claim follows, this adds the equation that it is worked from to the history."""
    latest = history.expressions[-1]
    variables = fair.variables_of(latest.value, latest.wording.variable, algebra)
    if names(claim).isdisjoint(variables) or claim.op == "and":
        return NEW_FACT
    moves = [REWRITING] if latest.is_derivative else [LOG_DERIVATIVE, DERIVATIVE, REWRITING]
    sources = [latest, *fair.products(history.expressions)]
    written = WrittenEquation(claim, names(*(each.value for each in sources)), algebra)
    tried: dict[MoveResult, Finding] = {}
    for result in fair.results(sources, moves, latest.wording.variable, algebra):
        if names(claim) <= names(result.value):
            tried[result] = _against(_is_zero(result), written, link)
            if tried[result].status == "follows":
                history.statements = (*history.statements, _is_zero(result))
                moved = "" if result.move == REWRITING else f"{result.move.words} and "
                return Finding("follows", f"By {moved}setting to zero.")
    if UNDECIDED in tried.values():
        return UNDECIDED

    # `x = 3` may give x a value, and `x^2 + 1 = 5` may pose a problem.
    poses = claim.op == "=" and any(not names(side) and side.value != 0 for side in claim.args)
    if not latest.is_derivative and (poses or stated_solutions(claim)):
        return NEW_FACT
    return _blamed({each: found for each, found in tried.items() if each.source is latest}, written)


def _is_zero(result: MoveResult) -> Statement:
    """A likelihood has no peak where it is zero, so those solutions may be dropped."""
    source = result.source
    is_likelihood = source.scale_free or source.wording.names_a_likelihood
    has_zeros = result.move == DERIVATIVE and is_likelihood and not source.is_logarithm
    conditions = (apply("!=", source.value, ZERO),) if has_zeros else ()
    return Statement(apply("=", result.value, ZERO), is_premise=True, conditions=conditions)


def _against(premise: Statement, written: WrittenEquation, link: Link) -> Finding:
    if link != "≈" and not any(written.may_solve(premise.tree)):
        values = solution_text(written.solutions[0], written.algebra)
        return Finding("wrong", f"{values} fits this line, but not the one before.")
    givens = Givens([premise.tree], premise.tree, premise.conditions)
    try:
        return Deduction(written.claim, link, givens, written.algebra).finding()
    except UndecidedError:
        return UNDECIDED


def _blamed(tried: dict[MoveResult, Finding], written: WrittenEquation) -> Finding:
    """By the move that a slip explains, or else by the likeliest in the same letters."""
    wrong = {result: found for result, found in tried.items() if found.status == "wrong"}
    for result, found in wrong.items():
        if found.slip:
            return found
        if slip := written.slip(_slips(result, written.algebra)):
            return found.naming(slip)
    alike = (found for each, found in wrong.items() if names(each.value) == names(written.claim))
    return next(alike, NEW_FACT)


def _slips(result: MoveResult, algebra: Algebra) -> Iterator[WrongMove]:
    """The slip may be in the move, or in solving the equation."""
    for slip, slipped in result.wrong_moves(algebra):
        yield WrongMove(slip, apply("=", slipped, ZERO))
    yield from wrong_moves(apply("=", result.value, ZERO))
