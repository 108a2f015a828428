"""Whether an inequality follows, or an equation whose solutions cannot be listed."""

from collections.abc import Sequence
from itertools import islice

from trainer.marking.counterexample import plain_points
from trainer.marking.kinds.rounding import is_true_rounding
from trainer.marking.working.algebra import Algebra, Solution
from trainer.marking.working.claims.decimals import new_decimals
from trainer.marking.working.finding import NEW_FACT, UNDECIDED, Finding
from trainer.marking.working.moves.fair import have_equal_sides
from trainer.marking.working.moves.wrong import slip_giving, wrong_moves
from trainer.marking.working.solving import solution_text
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.evaluate.points import Point, scattered
from trainer.maths.syntax.tree import Node, apply, names, number

_SAME = Finding("follows", "It has the same solutions.")


def is_equation(statement: Node) -> bool:
    return all(atom.op == "=" for atom in atoms(statement)) and statement.op != "in"


def by_solution_sets(
    previous: Node, claim: Node, premises: Sequence[Node], algebra: Algebra
) -> Finding:
    """`premises` are the statements that were given. The claim may join them up."""
    is_rounded = bool(new_decimals(claim, previous))
    if is_rounded and not is_equation(claim) and all(map(subject_of, atoms(claim))):
        claim, is_rounded = _unrounded(claim, _boundaries(previous, algebra), algebra), False
    ruling = algebra.compare_solutions(previous, claim)
    given = Node("and", tuple(premises))
    if ruling.same or (len(premises) > 1 and algebra.compare_solutions(given, claim).same):
        return _SAME

    points = _points(names(previous, claim), ruling.point, algebra)
    truths = [(point, bool(algebra.holds(claim, point))) for point in points]

    def is_the_claim(result: Node) -> bool:
        if is_equation(claim):  # which few points would satisfy
            return have_equal_sides(result, claim, algebra)
        agrees = all(bool(algebra.holds(result, point)) == truth for point, truth in truths)
        return agrees and algebra.compare_solutions(result, claim).same

    wrong = Finding("wrong", _witness(previous, claim, truths, algebra))
    if slip := slip_giving(wrong_moves(previous), is_the_claim, algebra):
        return wrong.naming(slip)
    if is_rounded:
        return UNDECIDED
    if names(claim) != names(previous):
        return NEW_FACT
    if claim.op == previous.op == "and" and is_equation(claim):
        return wrong  # The whole system is written again, so it may gain no solution.
    if not is_equation(claim):
        return NEW_FACT if _may_be_condition(previous, claim, premises) else wrong
    if len(names(claim)) > 1:
        return NEW_FACT  # It may be the next equation of a system.
    if algebra.implies(previous, claim):
        return UNDECIDED  # It gains solutions, perhaps by a fair move.
    if algebra.implies(claim, previous):
        return UNDECIDED if algebra.setting.key else wrong._replace(slip="lost-root")
    return wrong


def _points(letters: set[str], differing: Point | None, algebra: Algebra) -> list[Solution]:
    """Values that are easy to check by hand come first."""
    ordered, domains = sorted(letters), algebra.setting.domains
    points = [*islice(plain_points(ordered, domains), 14), *filter(None, [differing])]
    points += (scattered(index, ordered, domains) for index in range(8))
    return [
        {name: x if isinstance(x, Node) else number(x) for name, x in point.items()}
        for point in points
        if point.keys() == letters
    ]


def _witness(
    previous: Node, claim: Node, truths: list[tuple[Solution, bool]], algebra: Algebra
) -> str:
    may_be_key = algebra.setting.key and is_equation(claim)
    for point, fits_claim in truths:
        fits_previous = algebra.holds(previous, point)
        if fits_claim and not fits_previous:
            return f"{solution_text(point, algebra)} fits this line, but not the one before."
        if fits_previous and not fits_claim and not may_be_key:
            return f"{solution_text(point, algebra)} fits the line before, but not this one."
    return "Its solutions are not those of the line before."


def _may_be_condition(previous: Node, claim: Node, premises: Sequence[Node]) -> bool:
    """As `x > 0` is beside an equation, or `x < 5` after `x > 0`."""
    are_bounds = subject_of(previous) and subject_of(claim)
    return any(map(is_equation, premises)) or bool(are_bounds and previous.op != claim.op)


def _boundaries(inequality: Node, algebra: Algebra) -> list[Node]:
    letters = names(inequality)
    equations = [apply("=", *atom.args) for atom in atoms(inequality) if len(letters) == 1]
    return [root for each in equations for root in algebra.roots(each, min(letters)) or ()]


def _unrounded(tree: Node, exact: Sequence[Node], algebra: Algebra) -> Node:
    """With each decimal that is a rounding of one of the exact values put back to that value."""
    for value in exact:
        if is_true_rounding(algebra.value(value), tree):
            return value
    args = tuple(_unrounded(arg, exact, algebra) for arg in tree.args)
    return Node(tree.op, args) if args else tree
