"""Finding, among the results of many moves, the equation that a learner wrote."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import decimal_of
from trainer.marking.working.algebra import Algebra, Solution
from trainer.marking.working.claims.decimals import new_decimals
from trainer.marking.working.claims.equations import KEEPS, Deduction, Givens, unknown_of
from trainer.marking.working.moves.fair import have_equal_sides
from trainer.marking.working.moves.wrong import WrongMove, slip_giving
from trainer.marking.working.slips import Slip
from trainer.marking.working.solving import Solver, arbitrary_values
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import Node, names, number


class WrittenEquation:
    """It is solved once, and then known by its solutions."""

    def __init__(self, claim: Node, letters: set[str], algebra: Algebra) -> None:
        """`letters` are those of the equations that it will be held against."""
        self.claim, self.algebra = claim, algebra
        self.solutions: list[Solution] = []
        """Some of its own, with arbitrary values for the letters other than its unknown."""
        arbitrary = next(arbitrary_values(letters | names(claim), algebra.setting))
        with suppress(UndecidedError):
            solver = Solver(unknown_of(claim, algebra), arbitrary, algebra)
            self.solutions = [arbitrary | each for each in solver.solutions([claim])]

    def may_solve(self, equation: Node) -> list[bool]:
        """For each of our solutions. This quick look saves solving most that are tried."""
        if not self.solutions or new_decimals(self.claim, equation):
            return [True]
        return [bool(self.algebra.holds(equation, each)) for each in self.solutions]

    def slip(self, moves: Iterable[WrongMove]) -> Slip | None:
        return slip_giving(moves, self.is_same_as, self.algebra)

    def is_same_as(self, result: Node) -> bool:
        if not self.solutions:  # so it can only be known by its sides
            return have_equal_sides(result, self.claim, self.algebra)
        if not (names(self.claim) <= names(result) and all(self.may_solve(result))):
            return False
        keyless = copy(self.algebra)  # The key is no reason for a slip to drop a solution.
        keyless.setting = replace(keyless.setting, key=None, is_last=False)
        givens = Givens([result], result)
        claim = _with_telling_decimals(self.claim, 2 if stated_solutions(self.claim) else 3)
        return Deduction(claim, "=", givens, keyless).by_listing_solutions() == KEEPS


def _with_telling_decimals(tree: Node, fewest_figures: int) -> Node:
    """A short decimal is taken as exact, since some slip or other would round to it.

    One of three figures or more may have been copied from a calculator, and so cut short.
    """
    typed = decimal_of(tree) if "." in tree.typed else None
    if typed and typed.figures < fewest_figures:
        return number(tree.value)
    if typed and typed.figures > 2 and not typed.cut_short:
        return replace(tree, typed=tree.typed + "...")
    return replace(tree, args=tuple(_with_telling_decimals(x, fewest_figures) for x in tree.args))
