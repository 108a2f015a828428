"""Whether an inequality follows, or an equation whose solutions cannot be listed."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from trainer.marking.counterexample import plain_points
from trainer.marking.kinds.rounding import is_true_rounding, rounded_decimals
from trainer.marking.working.finding import NEW_FACT, UNDECIDED, Finding, Setting
from trainer.marking.working.solving import Solution, holds_at, roots, size, solution_text
from trainer.marking.working.wrong_moves import WrongMove, wrong_moves
from trainer.maths.equivalence.relations import decide_relations, implies
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.evaluate.points import Point, scattered
from trainer.maths.syntax.tree import Node, apply, names, number

MAX_SLIPS_TRIED, MAX_SLIPS_CONFIRMED = 80, 6
_SLIP_BUDGET = 40_000
"""The steps of arithmetic that confirming all the slips of one line may take."""
_SAME = Finding("follows", "It has the same solutions.")


def is_equation(statement: Node) -> bool:
    return all(atom.op == "=" for atom in atoms(statement)) and statement.op != "in"


def by_solution_sets(
    previous: Node, claim: Node, premises: Sequence[Node], setting: Setting
) -> Finding:
    """`premises` are the statements that were given. The claim may join them up."""
    is_rounded = bool(rounded_decimals(claim).keys() - rounded_decimals(previous).keys())
    if is_rounded and not is_equation(claim) and all(map(subject_of, atoms(claim))):
        claim, is_rounded = _unrounded(claim, _boundaries(previous)), False
    decision = decide_relations(previous, claim, setting.evaluator())
    if decision.same is not False:
        return _SAME if decision.same else UNDECIDED
    given = Node("and", tuple(premises))
    if len(premises) > 1 and decide_relations(given, claim, setting.evaluator()).same:
        return _SAME
    wrong = Finding("wrong", _witness(previous, claim, decision.point, setting))
    evaluator = setting.evaluator(_SLIP_BUDGET)
    for move in islice(_likely_slips(previous, claim, setting), MAX_SLIPS_CONFIRMED):
        if decide_relations(move.result, claim, evaluator).same:
            return wrong.naming(move)
    if is_rounded:
        return UNDECIDED
    if names(claim) != names(previous):
        return NEW_FACT
    if not is_equation(claim):
        return NEW_FACT if _may_be_condition(previous, claim, premises) else wrong
    if implies(previous, claim, setting.evaluator()).same is not False:
        return UNDECIDED
    if implies(claim, previous, setting.evaluator()).same:
        return wrong._replace(slip="lost-root") if setting.key is None else UNDECIDED
    return wrong


def _likely_slips(previous: Node, claim: Node, setting: Setting) -> Iterator[WrongMove]:
    """The wrong moves on an inequality that agree with the claim at a score of points."""
    letters = sorted(names(previous, claim))
    if is_equation(claim):  # which few points would satisfy
        return
    points = [*islice(plain_points(letters, setting.domains), 14)]
    points += (scattered(index, letters, setting.domains) for index in range(8))
    values = map(_as_trees, points)
    truths = [(each, bool(holds_at(claim, each))) for each in values]
    for move in islice(wrong_moves(previous), MAX_SLIPS_TRIED):
        if all(bool(holds_at(move.result, each)) == truth for each, truth in truths):
            yield move


def _as_trees(point: Point) -> Solution:
    return {name: x if isinstance(x, Node) else number(x) for name, x in point.items()}


def _may_be_condition(previous: Node, claim: Node, premises: Sequence[Node]) -> bool:
    """As `x > 0` is beside an equation, or `x < 5` after `x > 0`."""
    are_bounds = subject_of(previous) and subject_of(claim)
    return any(map(is_equation, premises)) or bool(are_bounds and previous.op != claim.op)


def _boundaries(inequality: Node) -> list[Node]:
    letters = names(inequality)
    found = (roots(apply("=", *atom.args), min(letters)) for atom in atoms(inequality))
    return [root for each in found for root in each or ()] if len(letters) == 1 else []


def _unrounded(tree: Node, exact: Sequence[Node]) -> Node:
    """With each decimal that is a rounding of one of the exact values put back to that value."""
    for value in exact:
        if is_true_rounding(size(value), tree):
            return value
    return Node(tree.op, tuple(_unrounded(arg, exact) for arg in tree.args)) if tree.args else tree


def _witness(previous: Node, claim: Node, point: Point | None, setting: Setting) -> str:
    """Values that are easy to check by hand come first."""
    plain = islice(plain_points(sorted(names(previous, claim)), setting.domains), 14)
    for each in chain(plain, [point] if point else []):
        values = _as_trees(each)
        ours, theirs = (bool(holds_at(statement, values)) for statement in (claim, previous))
        if ours and not theirs:
            return f"{solution_text(values)} fits this line, but not the one before."
        if theirs and not ours and not (setting.key and is_equation(claim)):
            return f"{solution_text(values)} fits the line before, but not this one."
    return "Its solutions are not those of the line before."
