"""Whether an equation or a system keeps the solutions of the equations before it.

Those are solved, with any letters to spare pinned to arbitrary values. The line must hold at each
solution that may not be dropped, and any other that it has must be gained by a fair move.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import agrees_to
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra, Solution, linear_parts
from trainer.marking.working.claims.decimals import fits
from trainer.marking.working.claims.inequalities import by_solution_sets
from trainer.marking.working.finding import FOLLOWS, UNDECIDED, Finding, worst
from trainer.marking.working.moves.fair import may_gain
from trainer.marking.working.solving import (
    NO_SOLUTION,
    WHOLE_SETS,
    Solver,
    arbitrary_values,
    solution_text,
)
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.errors import UndecidedError
from trainer.maths.syntax.tree import ZERO, Node, names, substituted

_USUAL_UNKNOWNS = ("theta", "mu", "lambda", "x", "y", "z", "p")
KEEPS = Finding("follows", "It keeps the solutions.")
_GAINS = Finding("follows", "This may have gained solutions, so check them at the end.")


class Givens(NamedTuple):
    """What the earlier lines say of the letters of an equation."""

    premises: Sequence[Node]
    """The equations as they were first stated."""
    previous: Node
    """The one that the line is worked from."""
    conditions: Sequence[Node] = ()
    """A solution may be dropped where one of these is false."""


class Deduction:
    """The check of one written equation, or system, against what was given."""

    def __init__(self, claim: Node, link: Link, givens: Givens, algebra: Algebra) -> None:
        self.claim, self.link, self.givens, self.algebra = claim, link, givens, algebra
        self.setting = algebra.setting
        self.letters = names(*givens.premises)
        self.unknown = unknown_of(claim if names(claim) else givens.previous, algebra)
        self.is_solved = bool(stated_solutions(claim))
        self.is_underdetermined = False
        """Whether the premises had letters to spare. `finding` sets it."""

    def finding(self) -> Finding:
        """The only slips that it names are a lost root and an extra one."""
        # `A sin θ = B` has endless solutions for θ, and only one for B.
        linear = [name for name in sorted(names(self.claim)) if linear_parts(self.claim, name)]
        for unknown in dict.fromkeys([self.unknown, *linear[-1:]]):
            self.unknown = unknown
            with suppress(UndecidedError):
                return self.by_listing_solutions()
        if self.claim == NO_SOLUTION:
            return UNDECIDED
        premises, previous = self.givens.premises, self.givens.previous
        if len(premises) > 1 and self.algebra.implies(Node("and", tuple(premises)), self.claim):
            return FOLLOWS
        return by_solution_sets(previous, self.claim, (), self.algebra)

    def by_listing_solutions(self) -> Finding:
        telling = []
        for arbitrary in arbitrary_values(self.letters, self.setting):
            solver = Solver(self.unknown, arbitrary, self.algebra)
            solutions = solver.solutions(self.givens.premises)
            found = self.against(solutions, solver.pins)
            self.is_underdetermined = bool(solver.pins)
            # Values for which the premises have no solution cannot show that a line is right.
            if found and (solutions or not solver.pins or found.status == "wrong"):
                telling.append(found)
            if not solver.pins or len(telling) == WHOLE_SETS:
                break
        if not telling:
            return self.without_real_solutions()
        found = worst(*telling, self.lost_zero())
        # A root that is only lost for some of the values is a coincidence.
        is_agreed = all(each.slip == found.slip for each in telling if each.status == "wrong")
        return found if is_agreed else found._replace(slip=None)

    def against(self, solutions: list[Solution], pins: Solution) -> Finding | None:
        """None if neither the line nor those before it have a solution."""
        claim, previous = (substituted(each, pins) for each in (self.claim, self.givens.previous))
        earlier = Node("and", (*self.givens.premises, previous))
        ours, before = self.listed(claim), []
        with suppress(UndecidedError):
            before = self.listed(previous) if names(previous) == names(claim) else []
        if not (ours or before or solutions):
            return None

        def is_fitted(solution: Solution) -> bool:
            return fits(self.claim, pins | solution, self.link, earlier, self.algebra)

        def is_kept(solution: Solution) -> bool:
            """The line before may have rounded it, and this line may have rounded that."""
            rounded = self.nearest(before, solution)
            is_near = before and self.distance(rounded, solution) < Fraction(1, 10)
            return is_fitted(solution) or (bool(is_near) and is_fitted(rounded))

        kept = list(filter(is_kept, solutions))
        lost = [each for each in self.needed(solutions, kept) if each not in kept]
        genuine = [self.nearest(ours, each) for each in kept]
        inherited = [self.nearest(ours, each) for each in before if is_fitted(each)]
        extra = [each for each in ours if each not in genuine]
        gained = [each for each in extra if each not in inherited]
        given = f"With {self.text(pins)}: " if pins else ""
        for each in gained:
            if lost or not self.is_fair_gain(each, claim, previous):
                reason = f"{given}{self.text(each)} fits this line, but not the one before."
                return Finding("wrong", reason)
        if lost:
            values = self.text({name: x for name, x in lost[0].items() if name not in pins})
            reason = f"{given}{values} fits the line before, but not this one."
            slip = "lost-root" if ours or claim == NO_SOLUTION else None
            # Under a key, that solution may be the answer, so it is not given.
            return Finding("wrong", "" if self.setting.key else reason, slip)
        if self.is_solved and self.setting.is_last:
            return self.as_answer(ours, extra)
        if not (kept or ours or claim == NO_SOLUTION):
            return UNDECIDED
        return _GAINS if gained else KEEPS

    def listed(self, statement: Node) -> list[Solution]:
        """Its own solutions. None are listed for one equation of a system, which has no end."""
        if not names(statement) or (statement.op == "=" and len(names(statement)) > 1):
            return []
        solver = Solver(
            self.unknown, next(arbitrary_values(self.letters, self.setting)), self.algebra
        )
        solutions = solver.solutions([statement])
        return [] if solver.pins else solutions

    def nearest(self, solutions: list[Solution], other: Solution) -> Solution:
        return min(solutions, key=lambda each: self.distance(each, other), default={})

    def distance(self, one: Solution, other: Solution) -> Fraction:
        """As a share of their size."""
        pairs = [(self.algebra.value(one[name]), self.algebra.value(other[name])) for name in one]
        return max(abs(a - b) / (max(abs(a), abs(b)) or 1) for a, b in pairs)

    def as_answer(self, solutions: list[Solution], extra: list[Solution]) -> Finding:
        """A solved last line may keep no solution that was gained, or that the card rules out."""
        outside = [each for each in solutions if not self.is_in_domain(each)]
        if extra:
            return Finding(
                "wrong", f"{self.text(extra[0])} fails the first equation.", "extra-root"
            )
        if self.setting.key and 0 < len(outside) < len(solutions):
            reason = f"{self.text(outside[0])} is outside the question's range."
            return Finding("wrong", reason, "extra-root")
        return KEEPS

    def needed(self, solutions: list[Solution], kept: list[Solution]) -> list[Solution]:
        """Those that may not be dropped. The key may choose among them, if the line keeps one."""
        allowed = [each for each in solutions if self.is_in_domain(each) and self.is_possible(each)]
        keeps_one = any(each in kept for each in allowed)
        return list(filter(self.fits_key, allowed)) if keeps_one else allowed

    def is_in_domain(self, solution: Solution) -> bool:
        domain, value = self.setting.domain, self.algebra.value
        return all(domain(name).holds(value(x)) for name, x in solution.items())

    def is_possible(self, solution: Solution) -> bool:
        conditions = (each for each in self.givens.conditions if names(each) <= {*solution})
        return all(self.algebra.holds(each, solution) is not False for each in conditions)

    def fits_key(self, solution: Solution) -> bool:
        key, value = self.setting.key, self.algebra.value
        if key is None:
            return True
        if self.setting.wanted.kind not in ("number", "expression"):
            is_about_them = names(key) and names(key) <= {*solution}
            return not is_about_them or self.algebra.holds(key, solution) is not False
        if not names(key) <= {*solution}:
            return False
        return agrees_to(3, value(substituted(key, solution)), value(solution[self.unknown]))

    def is_fair_gain(self, solution: Solution, claim: Node, previous: Node) -> bool:
        if not names(previous) == solution.keys() == {self.unknown}:
            return False
        if stated_solutions(previous) and previous.op == claim.op == "=":
            value = claim.args[1]
            if not names(value) and value.value != 0:
                return True  # The solution is put in, as in `p(1 - p) = 0.21` after `p = 0.3`.
        return may_gain(previous, claim, solution, self.algebra)

    def without_real_solutions(self) -> Finding:
        """Two equations with no real solution may still differ in their complex ones."""
        if self.claim == NO_SOLUTION:
            return UNDECIDED if self.is_underdetermined else KEEPS
        if len(self.givens.premises) > 1 or self.claim.op != "=":
            return UNDECIDED
        if self.algebra.compare_solutions(self.givens.previous, self.claim).same:
            return KEEPS
        return Finding("wrong", "Its solutions are not those of the line before.")

    def lost_zero(self) -> Finding:
        """`a = 0` after `ab = 0` loses b = 0. A parameter, as the a of `ax = ab`, may cancel."""
        previous = self.givens.previous
        if self.setting.key or len(self.givens.premises) > 1 or previous.op != "=":
            return FOLLOWS
        for letter in sorted(names(previous) - names(self.claim) - {self.unknown}):
            is_parameter = self.unknown in _USUAL_UNKNOWNS and letter not in _USUAL_UNKNOWNS
            point = {**next(arbitrary_values(names(previous), self.setting)), letter: ZERO}
            may_be_zero = not is_parameter and self.setting.domain(letter).holds(0)
            if may_be_zero and self.algebra.holds(previous, point):
                reason = f"{self.text({letter: ZERO})} fits the line before, but not this one."
                return Finding("wrong", reason, "lost-root")
        return FOLLOWS

    def text(self, solution: Solution) -> str:
        return solution_text(solution, self.algebra)


def unknown_of(claim: Node, algebra: Algebra) -> str:
    """The letter that an equation is likeliest to be solved for."""
    alone = [found[0] for found in map(subject_of, atoms(claim)) if found]
    likely = (*alone, algebra.setting.wanted.subject, *_USUAL_UNKNOWNS)
    return next((name for name in likely if name in names(claim)), min(names(claim)))
