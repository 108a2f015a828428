"""The maths that the check of a line may ask for, all paid from one budget of counted work.

Any method raises `UndecidedError` once the budget is spent, or if it cannot tell.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction

from msgspec import Struct

from trainer.marking.reading.wanted import Wanted
from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.equivalence.expressions import agree, agree_up_to
from trainer.maths.equivalence.relations import decide_relations
from trainer.maths.equivalence.ruling import Ruling
from trainer.maths.equivalence.statements import holds, normal
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import Evaluator, as_fraction
from trainer.maths.rationals import EXACT, tidy
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import (
    ONE,
    ZERO,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    substituted,
    symbol,
    walk,
)

Solution = dict[str, Node]
Solved = Mapping[Node, list[Node] | None]
"""The roots of each equation that earlier lines have paid to solve."""

# An evaluator counts its own arithmetic. These pay for the rest, for each node of the trees.
GLANCE, COMPARISON, SOLVING, DERIVATIVE = 6, 10, 80, 100
_ATTEMPT = 25_000
"""The steps for solving an equation, or for comparing two statements, in each letter."""


class Setting(Struct, frozen=True):
    """What the card says, and what is known of the response as a whole."""

    wanted: Wanted
    rules: Rules
    domains: Domains
    imaginary: bool
    key: Node | None
    eliminates: bool
    """Whether some line has fewer letters than one before it, as in solving a system."""
    readings: int
    """How many meanings the response has. They share the work that it is allowed."""
    is_last: bool = True
    """Whether the line being checked ends the response."""

    def __hash__(self) -> int:
        return hash(self.key)  # The rules and the domains are mappings, which have no hash.

    def domain(self, name: str) -> Domain:
        return self.domains.get(name, REAL)


class Algebra:
    def __init__(self, setting: Setting, budget: int, solved: Solved) -> None:
        self.setting, self.solved = setting, dict(solved)
        self.evaluator = Evaluator(setting.domains, setting.imaginary)
        self.evaluator.left = budget
        self.evaluator.needs_proof = False  # The answer itself is proved against the key.

    def pay(self, rate: int, *trees: Node) -> None:
        self.evaluator.spend(rate * sum(1 for tree in trees for _ in walk(tree)))

    def value(self, constant: Node) -> Fraction:
        """Exact for a rational, and otherwise to over 50 figures."""
        return Fraction(as_fraction(self.evaluator.constant(constant)))

    def are_equal(self, left: Node, right: Node) -> bool:
        if not names(left, right):
            one, other = self.evaluator.constant(left), self.evaluator.constant(right)
            if type(one) in EXACT and type(other) in EXACT:
                return bool(one == other)
        self.pay(COMPARISON, left, right)
        return agree(left, right, self.evaluator)

    def differ_by(self, how: str, left: Node, right: Node, variable: str) -> bool:
        """By an added `constant` or a `multiple` that is free of the variable."""
        self.pay(2 * COMPARISON, left, right)
        return agree_up_to(how, left, right, [variable], self.evaluator)

    def compare_solutions(self, one: Node, other: Node) -> Ruling:
        with self._attempt(self.setting.domains, one, other) as evaluator:
            return decide_relations(one, other, evaluator)

    def implies(self, premise: Node, claim: Node) -> bool:
        return self.compare_solutions(premise, apply("and", premise, claim)).same

    def holds(self, statement: Node, solution: Solution) -> bool | None:
        """None where it has no value."""
        if not names(statement) <= solution.keys():
            raise UndecidedError("it has a letter with no value")
        filled = substituted(statement, solution)
        self.pay(GLANCE, filled)
        try:
            return holds(normal(filled), {}, self.evaluator)
        except UndefinedError:
            return None

    def derivative(self, tree: Node, variable: str) -> Node:
        from trainer.maths.equivalence.algebra import from_sympy, to_sympy

        self.pay(DERIVATIVE, tree)
        slope = to_sympy(tree, {}).diff(to_sympy(symbol(variable), {}))
        return from_sympy(slope)

    def roots(self, statement: Node, unknown: str) -> list[Node] | None:
        """Of an equation in one unknown, or a choice of them. None unless all can be listed.

        If it has endless real ones, as `sin x = 1` does, those in the unknown's domain will do.
        """
        if statement.op == "or":
            cases = [self.roots(case, unknown) for case in statement.args]
            found = {self.value(root): root for case in cases for root in case or ()}
            return None if None in cases else list(found.values())
        if unknown not in names(statement):
            return None if self.holds(statement, {}) else []
        if statement not in self.solved:
            try:
                self.solved[statement] = self._solve(statement, unknown)
            except UndefinedError:
                return []
        return self.solved[statement]

    def _solve(self, equation: Node, unknown: str) -> list[Node] | None:
        if parts := linear_parts(equation, unknown):
            self.pay(GLANCE, *parts)
            slope, height = parts
            if not self.value(slope):
                return [] if self.value(height) else None
            root = apply("neg", over(height, slope))
            is_rational = type(self.evaluator.constant(root)) in EXACT
            value = self.value(root)
            return [number(tidy(value)) if is_rational else root]
        from trainer.maths.equivalence.solutions import real_solutions

        for domain in dict.fromkeys((REAL, self.setting.domain(unknown))):
            with suppress(UndecidedError), self._attempt({unknown: domain}, equation) as evaluator:
                return real_solutions(equation, unknown, evaluator)
        self.evaluator.spend(0)  # This raises if the budget, and not the equation, was at fault.
        return None

    @contextmanager
    def _attempt(self, domains: Domains, *statements: Node) -> Iterator[Evaluator]:
        """In solving, SymPy does work that goes uncounted, so each letter multiplies the cost.

        It does the most where it fails, so a failure costs all that the attempt was allowed.
        """
        self.pay(SOLVING, *statements)
        letters = max(len(names(*statements)), 1)
        evaluator = Evaluator(domains, self.setting.imaginary)
        evaluator.left = allowed = min(_ATTEMPT * letters, self.evaluator.left // letters)
        try:
            yield evaluator
        except UndecidedError:
            evaluator.left = 0
            raise
        finally:
            self.evaluator.spend((allowed - evaluator.left) * letters)


def linear_parts(equation: Node, name: str) -> tuple[Node, Node] | None:
    """The a and the b of an equation that is plainly `a·name + b = 0`, as most are."""
    if equation.op != "=" or _degree(minus(*equation.args), name) != 1:
        return None
    at_0, at_1 = (substituted(minus(*equation.args), {name: x}) for x in (ZERO, ONE))
    return minus(at_1, at_0), at_0


def _degree(tree: Node, name: str) -> int:
    """2 or more for anything that is not built by adding and scaling."""
    degrees = [_degree(arg, name) for arg in tree.args]
    if not any(degrees):
        return int(tree.op == "name" and tree.value == name)
    if tree.op in ("add", "neg"):
        return max(degrees)
    return sum(degrees) if tree.op == "mul" else 2
