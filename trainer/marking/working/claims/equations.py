"""Whether an equation or a system keeps the solutions of the equations before it.

Those are solved, with any letters to spare pinned to arbitrary values. A line that is then in one
unknown must have just the same solutions, and any other must hold at each of them.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import agrees_to, decimal_of
from trainer.marking.reading.line import Link
from trainer.marking.working.algebra import Algebra, Solution, are_close, linear_parts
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
from trainer.maths.syntax.tree import ZERO, Node, apply, names, substituted, symbol

_USUAL_UNKNOWNS = ("theta", "mu", "lambda", "x", "y", "z", "p")
KEEPS = Finding("follows", "It keeps the solutions.")
_GAINS = Finding("follows", "This may have gained solutions, so check them at the end.")


class Problem(NamedTuple):
    """What the earlier lines say of the letters of an equation."""

    premises: Sequence[Node]
    """The equations as they were first stated."""
    previous: Node
    """The one that the line is worked from."""
    conditions: Sequence[Node] = ()
    """A solution may be dropped where one of these is false."""


class Deduction:
    """The check of one written equation, or system, against one problem."""

    def __init__(self, claim: Node, link: Link, problem: Problem, algebra: Algebra) -> None:
        self.claim, self.link, self.problem, self.algebra = claim, link, problem, algebra
        self.setting = algebra.setting
        self.letters = names(*problem.premises)
        self.unknown = unknown_of(claim if names(claim) else problem.previous, algebra)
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
        premises, previous = self.problem.premises, self.problem.previous
        if len(premises) > 1 and self.algebra.implies(Node("and", tuple(premises)), self.claim):
            return FOLLOWS
        return by_solution_sets(previous, self.claim, (), self.algebra)

    def by_listing_solutions(self) -> Finding:
        telling = []
        for arbitrary in arbitrary_values(self.letters, self.setting):
            solver = Solver(self.unknown, arbitrary, self.algebra)
            solutions = solver.solutions(self.problem.premises)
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
        claim = substituted(self.claim, pins)
        are_pinned = all(pins.items() <= solution.items() for solution in solutions)
        if names(claim) - {self.unknown} or self.unknown in pins or not are_pinned:
            return self.at_each(solutions)
        found = self.in_one_unknown(claim, solutions, pins)
        if pins and found and found.status == "wrong" and found.reason:
            return found._replace(reason=f"With {self.text(pins)}: {found.reason}")
        return found

    def in_one_unknown(
        self, claim: Node, solutions: list[Solution], pins: Solution
    ) -> Finding | None:
        unknown, value = self.unknown, self.algebra.value
        previous = substituted(self.problem.previous, pins)
        roots = self.algebra.roots(claim, unknown)
        if roots is None:
            raise UndecidedError("its solutions cannot be listed")
        genuine = [value(solution[unknown]) for solution in solutions]
        before = []
        if names(previous) == {unknown}:
            before = self.algebra.roots(previous, unknown) or []
        if not (roots or solutions or before):
            return None
        stands_for = _stand_ins(list(map(value, before)), genuine)

        # A root is genuine and kept, or is gained on this line, or is an extra from an earlier one.
        kept, gained, extra = [], [], []
        earlier = [*before, *(solution[unknown] for solution in solutions)]
        for root in roots:
            source = self.source_of(root, claim, earlier, previous)
            if source is None:
                gained.append(root)
            elif (meant := stands_for.get(value(source))) is not None:
                kept.append(meant)
            else:
                extra.append(root)
        needed = self.needed(solutions, lambda solution: value(solution[unknown]) in kept)
        lost = [each[unknown] for each in needed if value(each[unknown]) not in kept]

        for root in gained:
            if lost or not self.is_fair_gain(root, claim, previous):
                return Finding("wrong", f"{self.at(root)} fits this line, but not the one before.")
        if lost:
            smallest = min(lost, key=lambda root: abs(value(root)))
            reason = f"{self.at(smallest)} fits the line before, but not this one."
            slip = "lost-root" if roots or claim == NO_SOLUTION else None
            return Finding("wrong", "" if self.setting.key else reason, slip)
        if self.is_solved and self.setting.is_last:
            return self.as_answer(roots, [*gained, *extra])
        return _GAINS if gained else KEEPS

    def as_answer(self, roots: list[Node], extra: list[Node]) -> Finding:
        """A solved last line may keep no solution that was gained, or that the card rules out."""
        if extra:
            return Finding("wrong", f"{self.at(extra[0])} fails the first equation.", "extra-root")
        domain = self.setting.domain(self.unknown)
        outside = [root for root in roots if not domain.holds(self.algebra.value(root))]
        if self.setting.key and 0 < len(outside) < len(roots):
            reason = f"{self.at(outside[0])} is outside the question's range."
            return Finding("wrong", reason, "extra-root")
        return KEEPS

    def at_each(self, solutions: list[Solution]) -> Finding | None:
        """For a line in several unknowns, which may be only one of the equations of a system."""
        earlier = Node("and", (*self.problem.premises, self.problem.previous))

        def is_kept(solution: Solution) -> bool:
            return fits(self.claim, solution, self.link, earlier, self.algebra)

        if not solutions:
            return None
        for solution in self.needed(solutions, is_kept):
            if not is_kept(solution):
                values = self.text({name: solution[name] for name in sorted(names(self.claim))})
                reason = f"{values} fits the lines before, but not this one."
                if self.setting.key:
                    reason = "The solution of the lines before does not fit it."
                is_lost = self.is_solved and any(map(is_kept, solutions))
                return Finding("wrong", reason, "lost-root" if is_lost else None)
        if len(stated_solutions(self.claim)) > len(solutions):
            return Finding("wrong", "A solution here fails the first equations.", "extra-root")
        is_whole_system = self.claim.op == self.problem.previous.op == "and"
        if is_whole_system and not self.is_solved and self.restates_previous() is False:
            return Finding("wrong", "It has solutions that the line before does not.")
        return FOLLOWS if any(map(is_kept, solutions)) else UNDECIDED

    def needed(
        self, solutions: list[Solution], is_kept: Callable[[Solution], bool]
    ) -> list[Solution]:
        """Those that may not be dropped. The key may choose among them, if the line keeps one."""
        allowed = list(filter(self.is_allowed, solutions))
        return list(filter(self.fits_key, allowed)) if any(map(is_kept, allowed)) else allowed

    def is_allowed(self, solution: Solution) -> bool:
        domain, value = self.setting.domain, self.algebra.value
        conditions = (each for each in self.problem.conditions if names(each) <= {*solution})
        if any(self.algebra.holds(condition, solution) is False for condition in conditions):
            return False
        return all(domain(name).holds(value(x)) for name, x in solution.items())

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

    def source_of(
        self, root: Node, claim: Node, earlier: list[Node], previous: Node
    ) -> Node | None:
        """The earlier solution that this one is, or else the nearest that it is a rounding of."""
        value = self.algebra.value
        is_lone_decimal = self.is_solved and decimal_of(root)
        case = apply("=", symbol(self.unknown), root) if self.is_solved else claim
        for each in sorted(earlier, key=lambda each: abs(value(each) - value(root))):
            if are_close(value(each), value(root)):
                return each
            may_round = is_lone_decimal or abs(value(each) - value(root)) <= abs(value(each)) / 10
            if may_round and fits(case, {self.unknown: each}, self.link, previous, self.algebra):
                return each
        return None

    def is_fair_gain(self, root: Node, claim: Node, previous: Node) -> bool:
        if names(previous) != {self.unknown}:
            return False
        if stated_solutions(previous) and previous.op == claim.op == "=":
            value = claim.args[1]
            if not names(value) and value.value != 0:
                return True  # The solution is put in, as in `p(1 - p) = 0.21` after `p = 0.3`.
        return may_gain(previous, claim, self.unknown, root, self.algebra)

    def without_real_solutions(self) -> Finding:
        """Two equations with no real solution may still differ in their complex ones."""
        if self.claim == NO_SOLUTION:
            return UNDECIDED if self.is_underdetermined else KEEPS
        same = self.restates_previous()
        if same is False and self.claim.op == "=":
            return Finding("wrong", "Its solutions are not those of the line before.")
        return KEEPS if same or len(self.letters) == 1 else UNDECIDED

    def restates_previous(self) -> bool | None:
        previous = self.problem.previous
        if names(previous) != names(self.claim):
            return None
        return self.algebra.compare_solutions(previous, self.claim).same

    def lost_zero(self) -> Finding:
        """`a = 0` after `ab = 0` loses b = 0. A parameter, as the a of `ax = ab`, may cancel."""
        previous = self.problem.previous
        if self.setting.key or len(self.problem.premises) > 1 or previous.op != "=":
            return FOLLOWS
        for letter in sorted(names(previous) - names(self.claim) - {self.unknown}):
            is_parameter = self.unknown in _USUAL_UNKNOWNS and letter not in _USUAL_UNKNOWNS
            point = {**next(arbitrary_values(names(previous), self.setting)), letter: ZERO}
            may_be_zero = not is_parameter and self.setting.domain(letter).holds(0)
            if may_be_zero and self.algebra.holds(previous, point):
                reason = f"{self.text({letter: ZERO})} fits the line before, but not this one."
                return Finding("wrong", reason, "lost-root")
        return FOLLOWS

    def at(self, root: Node) -> str:
        return self.text({self.unknown: root})

    def text(self, solution: Solution) -> str:
        return solution_text(solution, self.algebra)


def _stand_ins(before: list[Fraction], genuine: list[Fraction]) -> dict[Fraction, Fraction]:
    """The genuine solution that each value stands for: itself, or one that a line rounded."""
    found = {value: value for value in genuine}
    for value in before if genuine else ():
        nearest = min(genuine, key=lambda each: abs(each - value))
        gap = abs(nearest - value)
        is_mutual = all(gap <= abs(nearest - other) for other in before)
        if is_mutual and (3 * gap <= abs(nearest) or are_close(nearest, value)):
            found[value] = nearest
    return found


def unknown_of(claim: Node, algebra: Algebra) -> str:
    """The letter that an equation is likeliest to be solved for."""
    alone = [found[0] for found in map(subject_of, atoms(claim)) if found]
    likely = (*alone, algebra.setting.wanted.subject, *_USUAL_UNKNOWNS)
    return next((name for name in likely if name in names(claim)), min(names(claim)))
