"""Whether an expression or an equation is right, once its rounded decimals are allowed for."""

from fractions import Fraction

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import decimal_of, is_true_rounding, reach, rounded_decimals
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra, Solution
from trainer.maths.equivalence.statements import atoms
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.points import scattered
from trainer.maths.syntax.tree import Node, minus, names, number, substituted


def new_decimals(written: Node, earlier: Node) -> dict[Node, Fraction]:
    """Those that may have been rounded on this line, each with its margin."""
    copied = rounded_decimals(earlier)
    return {node: gap for node, gap in rounded_decimals(written).items() if node not in copied}


def is_rounded_from(expected: Node, written: Node, algebra: Algebra) -> bool:
    """Whether an expression's new decimals are roundings, as in 0.333x for x/3."""
    margins = new_decimals(written, expected)
    if not margins or algebra.setting.imaginary:
        return False
    letters, tried = sorted(names(expected, written)), 0
    for index in range(10):
        point = scattered(index, letters, algebra.setting.domains)
        values = {name: number(Fraction(value)) for name, value in point.items()}
        try:
            low, high = reach(substituted(written, values), margins, algebra.value)
            if not low <= algebra.value(substituted(expected, values)) <= high:
                return False
        except UndefinedError:
            continue
        tried += 1
    return tried > 2


def fits(claim: Node, solution: Solution, link: Link, earlier: Node, algebra: Algebra) -> bool:
    """Whether the solution satisfies a claim that is worked from the `earlier` statement."""
    if claim.op != "=":
        parts = (fits(part, solution, link, earlier, algebra) for part in claim.args)
        return any(parts) if claim.op == "or" else all(parts)
    if algebra.holds(claim, solution):
        return True
    for stated in stated_solutions(claim):
        ((name, value),) = stated.items()
        if decimal_of(value):
            return is_true_rounding(algebra.value(solution[name]), value, link == "≈")
    if not rounded_decimals(claim):
        return False
    try:
        return _fits_within_rounding(claim, solution, earlier, algebra)
    except UndefinedError:
        return False


def _fits_within_rounding(claim: Node, solution: Solution, earlier: Node, algebra: Algebra) -> bool:
    """Only a side that has changed in value can have been rounded."""
    sides = [side for each in atoms(earlier) for side in each.args if names(side) <= {*solution}]

    def has_changed(side: Node) -> bool:
        height = substituted(side, solution)
        return not any(algebra.are_equal(height, substituted(other, solution)) for other in sides)

    margins = new_decimals(Node(",", tuple(filter(has_changed, claim.args))), earlier)
    if not margins:
        return False
    low, high = reach(substituted(minus(*claim.args), solution), margins, algebra.value)
    return low <= 0 <= high
