"""Whether an equation, a system or an inequality follows from the statements before it.

Each is brought down to one unknown where it can be: a system is solved for each of its letters in
turn, and the other letters of a lone equation are pinned to a few arbitrary values.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import agrees_to
from trainer.marking.reading.line import Link
from trainer.marking.working.equations import Equation, Known, holds_if_rounded
from trainer.marking.working.finding import FOLLOWS, NEW_FACT, UNDECIDED, Finding, Setting, worse
from trainer.marking.working.solution_sets import by_solution_sets, is_equation
from trainer.marking.working.solving import (
    MAX_UNKNOWNS,
    NO_SOLUTION,
    Solution,
    holds_at,
    pinned,
    roots,
    size,
    solution_text,
    system_solutions,
)
from trainer.marking.working.wrong_moves import WrongMove, no_slips, wrong_moves
from trainer.maths.domain import REAL
from trainer.maths.equivalence.relations import decide_relations, implies
from trainer.maths.equivalence.statements import atoms, subject_of
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import ZERO, Node, names, substituted, walk

_USUAL_UNKNOWNS = ("theta", "mu", "lambda", "x", "y", "z", "p")


class Statement(NamedTuple):
    """One that an earlier line holds."""

    tree: Node
    is_premise: bool
    """Whether it was not worked from the lines before it."""
    spare: Node | None = None
    """A solution may be dropped where this holds, as where a likelihood is zero."""


class Deduction:
    """The check of one written statement."""

    def __init__(
        self,
        claim: Node,
        link: Link,
        is_last: bool,
        roundings: dict[Rational, Rational],
        setting: Setting,
    ) -> None:
        self.claim, self.link, self.is_last = claim, link, is_last
        self.roundings, self.setting = roundings, setting
        self.conditions: list[Node] = []
        """The inequalities among the earlier lines, which may rule a solution out."""
        self.spare: list[Node] = []
        """Where one of these holds, a solution may be dropped."""
        self.is_guess = False
        self.slips: Callable[[], Iterator[WrongMove]] = no_slips

    def finding(
        self, earlier: Sequence[Statement], slips: Callable[[], Iterator[WrongMove]] | None = None
    ) -> Finding:
        """With `slips`, `earlier` is a guess at what the line means, and lists its slips."""
        earlier = self.with_known_values(earlier)
        letters = names(self.claim) or names(*(each.tree for each in earlier[-1:]))
        related = _connected(earlier, letters)
        alike = [each for each in related if is_equation(each.tree) == is_equation(self.claim)]
        if not alike or not letters <= names(*(each.tree for each in alike)):
            return FOLLOWS if related and self.restates(related[-1].tree) else NEW_FACT
        previous = next(
            each for each in reversed(alike) if not letters.isdisjoint(names(each.tree))
        )
        if not is_equation(self.claim) or self.setting.imaginary:
            premises = [each.tree for each in related if each.is_premise]
            return by_solution_sets(previous.tree, self.claim, premises, self.setting)
        premises = [each.tree for each in alike if each.is_premise] or [previous.tree]
        self.conditions = [each.tree for each in related if not is_equation(each.tree)]
        self.spare = [each.spare for each in alike if each.spare]
        self.is_guess = slips is not None
        self.slips = slips or partial(wrong_moves, previous.tree)
        system = Node("and", tuple(premises))
        if len(names(system, previous.tree, self.claim)) == 1:
            return self.in_one_unknown(min(letters), premises[-1], previous.tree, {})
        if letters <= names(system) and (solved := system_solutions(system)) is not None:
            return self.in_system(solved, previous.tree)
        is_small = len(atoms(system)) > 1 and len(names(system)) <= MAX_UNKNOWNS
        if is_small and implies(system, self.claim, self.setting.evaluator()).same:
            return FOLLOWS
        return self.with_parameters(premises, previous.tree)

    def restates(self, other: Node) -> bool | None:
        """Whether it has the same solutions, in the same letters. None if that cannot be told."""
        if names(other) != names(self.claim):
            return None
        return decide_relations(other, self.claim, self.setting.evaluator()).same

    def with_known_values(self, earlier: Sequence[Statement]) -> Sequence[Statement]:
        """With the numbers that were given to letters put in, here and in the claim."""
        given = [stated_solutions(each.tree) for each in earlier if each.is_premise]
        values = {name: x for each in given if len(each) == 1 for name, x in each[0].items()}
        if names(self.claim) <= values.keys():  # the claim is about those very numbers
            return earlier
        self.claim = substituted(self.claim, values)
        filled = (each._replace(tree=substituted(each.tree, values)) for each in earlier)
        return [each for each in filled if names(each.tree)]

    def in_one_unknown(self, name: str, first: Node, previous: Node, pins: Solution) -> Finding:
        claim, first, previous = (substituted(each, pins) for each in (self.claim, first, previous))
        for domain in dict.fromkeys((REAL, self.setting.domains.get(name, REAL))):
            if (after := roots(claim, name, domain)) is None:
                continue
            equation = Equation(claim, name, after, self.link)
            if self.is_guess and not any(equation.may_solve(previous)):
                # Nothing here fits, so the guess need not be solved, which may be slow.
                reason = (
                    f"{equation.at(after[0])} fits this line, but not the one before."
                    if after and not pins
                    else ""
                )
                return self.named(Finding("wrong", reason), equation, pins)
            before, genuine = roots(previous, name, domain), roots(first, name, domain)
            if before is not None and genuine is not None:
                return self.compared(equation, previous, before, genuine, pins)
        return by_solution_sets(previous, claim, (), self.setting)

    def named(self, found: Finding, equation: Equation, pins: Solution) -> Finding:
        slip = equation.slip(self.slips(), pins, self.setting.domains.get(equation.name, REAL))
        return found.naming(slip)

    def compared(
        self,
        equation: Equation,
        previous: Node,
        before: Sequence[Node],
        genuine: Sequence[Node],
        pins: Solution,
    ) -> Finding:
        name = equation.name
        still_there = [self.roundings.get(size(root), size(root)) for root in before]
        needed = [
            root
            for root in genuine
            if any(agrees_to(30, size(root), value) for value in still_there)
            and self.is_needed(name, root, pins)
        ]
        known = Known(previous, before, genuine, needed, self.setting.key is not None)
        found = equation.finding(known, self.roundings, self.is_last)
        if found.status == "follows" and (outside := self.outside_domain(equation)):
            return Finding("wrong", f"{outside} is outside the question's range.", "extra-root")
        # Two equations with no real solution may still differ in their complex ones.
        are_empty = not (before or equation.roots or pins) and self.claim.op == "="
        if are_empty and self.restates(previous) is False:
            return Finding("wrong", "Its solutions are not those of the line before.")
        if found.status != "wrong":
            return found
        if pins and found.reason:
            found = found._replace(reason=f"With {solution_text(pins)}: {found.reason}")
        if found.slip == "lost-root" and not equation.roots and self.claim != NO_SOLUTION:
            return found._replace(slip=None).naming(equation.slip_in_sides(self.slips(), pins))
        if found.slip == "lost-root":
            return found
        keeps_the_rest = found.slip == "extra-root" and len(equation.roots) > 1
        if found.slip == "extra-root" and (keeps_the_rest or not needed):
            return found
        return self.named(found, equation, pins)

    def outside_domain(self, equation: Equation) -> str:
        """A solution that an answer may not keep beside the others, since the card rules it out."""
        is_answer = self.setting.key and self.is_last and equation.is_solved
        domain = self.setting.domains.get(equation.name, REAL)
        outside = [root for root in equation.roots if not domain.holds(size(root))]
        return (
            equation.at(outside[0]) if is_answer and 0 < len(outside) < len(equation.roots) else ""
        )

    def is_needed(self, name: str, root: Node, pins: Solution) -> bool:
        """A solution may be dropped if the domain, a condition or the key rules it out."""
        point = {**pins, name: root}
        if not self.setting.domains.get(name, REAL).holds(size(root)):
            return False
        if any(
            holds_at(each, point) is False for each in self.conditions if names(each) <= {*point}
        ):
            return False
        if any(holds_at(each, point) for each in self.spare if names(each) <= {*point}):
            return False
        key = self.setting.key
        if key is None:
            return True
        if self.setting.wanted.kind in ("number", "expression"):
            return names(key) <= {*pins} and _is_near(substituted(key, pins), root)
        return names(key) != {name} or holds_at(key, point) is not False

    def in_system(self, solved: Sequence[Solution], previous: Node) -> Finding:
        letters = names(self.claim)
        if len(letters) == 1:
            name = min(letters)
            genuine = [solution[name] for solution in solved]
            after = roots(self.claim, name)
            before = roots(previous, name) if names(previous) == letters else None
            if after is None:
                return UNDECIDED
            if before is None:  # no earlier line has just this unknown, so no slip can be named
                self.slips, previous = no_slips, NO_SOLUTION
            equation = Equation(self.claim, name, after, self.link)
            return self.compared(equation, previous, before or genuine, genuine, {})
        kept = [each for each in solved if all(self.is_needed(n, each[n], {}) for n in letters)]
        if self.setting.key is not None and len(solved) == 1:
            kept = list(solved)
        fits = partial(holds_if_rounded, self.claim, link=self.link)
        for solution in kept:
            if not fits(solution):
                values = solution_text({name: solution[name] for name in sorted(letters)})
                reason = f"{values} fits the lines before, but not this one."
                if self.setting.key:
                    reason = "The solution of the lines before does not fit it."
                is_solved = stated_solutions(self.claim) and len(solved) > 1
                lost = is_solved and any(map(fits, solved))
                return Finding("wrong", reason, "lost-root" if lost else None)
        is_whole_system = self.claim.op == previous.op == "and"
        if (
            is_whole_system
            and system_solutions(self.claim) is None
            and self.restates(previous) is False
        ):
            return Finding("wrong", "It has solutions that the line before does not.")
        stated = stated_solutions(self.claim)
        if len(stated) > len(solved):
            return Finding("wrong", "A solution here fails the first equations.", "extra-root")
        return FOLLOWS if any(map(fits, solved)) else UNDECIDED

    def with_parameters(self, premises: Sequence[Node], previous: Node) -> Finding:
        """For equations with more letters than they can settle."""
        if len(atoms(self.claim)) > 2 or self.claim.op == "and":
            return by_solution_sets(previous, self.claim, (), self.setting)
        letters = names(self.claim)
        if not letters or not letters <= names(previous):
            return NEW_FACT
        name = self.unknown_among(letters)
        first = premises[0] if len(premises) == 1 else previous
        findings = [
            self.in_one_unknown(name, first, previous, pins)
            for pins in pinned(sorted(names(first, previous) - {name}), self.setting.domains)
        ]
        wrong = [found for found in findings if found.status == "wrong"]
        if not wrong:
            return self.lost_zero(name, previous) or reduce(worse, findings)
        # A slip that fits at only some of the values is a coincidence.
        found = wrong[0]
        if any(each.slip != found.slip for each in wrong):
            found = found._replace(slip=None, words="")
        return NEW_FACT if self.may_be_new(previous, found, len(premises)) else found

    def lost_zero(self, name: str, previous: Node) -> Finding | None:
        """`a = 0` after `ab = 0` loses b = 0. A parameter, as the a of `ax = ab`, may cancel."""
        if self.setting.key is not None or self.is_guess or previous.op != "=":
            return None
        for letter in sorted(names(previous) - names(self.claim)):
            is_parameter = name in _USUAL_UNKNOWNS and letter not in _USUAL_UNKNOWNS
            if is_parameter or not self.setting.domains.get(letter, REAL).holds(0):
                continue
            others = next(pinned(sorted(names(previous)), self.setting.domains))
            if holds_at(previous, {**others, letter: ZERO}):
                reason = f"{solution_text({letter: ZERO})} fits the line before, but not this one."
                return Finding("wrong", reason, "lost-root")
        return None

    def unknown_among(self, letters: set[str]) -> str:
        solved = [found[0] for found in map(subject_of, atoms(self.claim)) if found]
        likely = (*solved, self.setting.wanted.subject, *_USUAL_UNKNOWNS)
        return next((name for name in likely if name in letters), min(letters))

    def may_be_new(self, previous: Node, found: Finding, premises: int) -> bool:
        """Whether it may be the next equation of a system, or a value given to a letter."""
        may_be_system = self.setting.eliminates or self.setting.key is not None
        if premises > 1 or (found.slip is None and may_be_system and not self.is_guess):
            return True
        if names(self.claim) != names(previous):
            is_value = stated_solutions(self.claim) and found.slip != "lost-root"
            return found.slip is None or bool(is_value)
        in_columns = all(
            each.op == "=" and each.args[0].op == "add" and not names(each.args[1])
            for each in (self.claim, previous)
        )
        is_linear = all(node.op != "pow" for node in walk(previous))
        return in_columns and is_linear and found.slip in ("sign", None)


def _connected(earlier: Sequence[Statement], letters: set[str]) -> list[Statement]:
    """The statements that share a letter with these, or with one that does."""
    earlier = [each for each in earlier if not _only_defines(each, earlier, letters)]
    letters, count = set(letters), 0
    while count != len(letters):
        count = len(letters)
        letters.update(*(names(each.tree) for each in earlier if names(each.tree) & letters))
    return [each for each in earlier if names(each.tree) & letters]


def _only_defines(statement: Statement, earlier: Sequence[Statement], letters: set[str]) -> bool:
    """As `y = 2x` does, while nothing else is said of y."""
    solved = subject_of(statement.tree) if statement.tree.op == "=" else None
    if not solved or solved[0] in letters:
        return False
    return not any(solved[0] in names(each.tree) for each in earlier if each is not statement)


def _is_near(key: Node, root: Node) -> bool:
    return agrees_to(3, size(key), size(root))
