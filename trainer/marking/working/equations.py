"""Whether an equation in one unknown keeps the solutions of the one before it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import (
    decimal_of,
    is_rounding_of,
    is_true_rounding,
    reach,
    rounded_decimals,
)
from trainer.marking.reading.line import Link
from trainer.marking.working.finding import Finding
from trainer.marking.working.solving import (
    NO_SOLUTION,
    Solution,
    are_close,
    holds_at,
    roots,
    size,
    solution_text,
)
from trainer.marking.working.wrong_moves import WrongMove, anywhere
from trainer.maths.domain import Domain
from trainer.maths.equivalence.expressions import decide
from trainer.maths.equivalence.statements import atoms
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, apply, minus, names, number, substituted, symbol, walk

MAX_CONFIRMATIONS = 12
"""How many wrong moves that pass a look in floats are then solved exactly."""
_KEEPS = Finding("follows", "It keeps the solutions.")
_GAINS = Finding("follows", "This may have gained solutions, so check them at the end.")


class Known(NamedTuple):
    """What the earlier lines say of the unknown."""

    previous: Node
    """The equation that this one is worked from."""
    before: Sequence[Node]
    """Its solutions."""
    genuine: Sequence[Node]
    """The values that solve the problem as it was first stated."""
    needed: Sequence[Node]
    """Those of them that may not be dropped."""
    is_secret: bool
    """Whether they are the key, which feedback must not give away."""


class Equation:
    """A written equation or choice of equations, in one unknown, and its solutions."""

    def __init__(self, statement: Node, name: str, found: Sequence[Node], link: Link) -> None:
        self.statement, self.name, self.roots, self.link = statement, name, found, link
        self.is_solved = bool(stated_solutions(statement))
        is_rounded = link == "≈" or _has_decimals(statement)
        self.closeness = 0.1 if is_rounded else 0.006 if self.is_solved else 1e-6
        """How far, as a share of its size, a solution may lie from the one that it stands for."""

    def finding(self, known: Known, roundings: dict[Rational, Rational], is_last: bool) -> Finding:
        """`roundings` maps a rounded solution to the value that it stands for, and is added to."""
        earlier = [*known.before, *known.genuine]
        meant, gained = [], []
        for root in self.roots:
            source = self.source_of(root, earlier, known.previous)
            if source is None:
                gained.append(root)
                continue
            value = roundings.get(size(source), size(source))
            meant.append(value)
            if not are_close(value, size(root)):
                roundings[size(root)] = value
        lost = [root for root in known.needed if not _is_among(size(root), meant)]
        for root in gained:
            if lost or not self.may_gain(root, known.previous):
                return Finding("wrong", f"{self.at(root)} fits this line, but not the one before.")
        if lost:
            smallest = min(lost, key=lambda root: abs(size(root)))
            reason = f"{self.at(smallest)} fits the line before, but not this one."
            return Finding("wrong", "" if known.is_secret else reason, "lost-root")
        genuine = list(map(size, known.genuine))
        extra = [*gained, *(number(value) for value in meant if not _is_among(value, genuine))]
        if extra and self.is_solved and is_last:
            return Finding("wrong", f"{self.at(extra[0])} fails the first equation.", "extra-root")
        return _GAINS if gained else _KEEPS

    def may_gain(self, root: Node, previous: Node) -> bool:
        """Whether a fair move gains this solution."""
        if _is_gained_by_squaring_or_clearing(previous, self.name, root):
            return True
        if not previous.op == self.statement.op == "=":
            return False
        value = self.statement.args[1]
        if stated_solutions(previous) and not names(value) and value.value != 0:
            return True  # The solution is put in, as in `p(1 - p) = 0.21` after `p = 0.3`.
        # Multiplying both sides by the unknown gains 0.
        sides = (apply("mul", symbol(self.name), side) for side in previous.args)
        return self.has_sides_of(apply("=", *sides))

    def has_sides_of(self, other: Node) -> bool:
        if not other.op == self.statement.op == "=":
            return False
        pairs = zip(other.args, self.statement.args, strict=True)
        return all(decide(theirs, ours, Evaluator({})).same for theirs, ours in pairs)

    def at(self, root: Node) -> str:
        return solution_text({self.name: root})

    def source_of(self, root: Node, earlier: Sequence[Node], previous: Node) -> Node | None:
        """The earlier solution that this one is, or else the nearest that it is a rounding of."""
        nearest = min(earlier, key=lambda each: abs(size(each) - size(root)), default=None)
        if nearest is None or are_close(size(nearest), size(root)):
            return nearest
        by_distance = sorted(earlier, key=lambda each: abs(size(each) - size(root)))
        return next((each for each in by_distance if self.rounds(root, each, previous)), None)

    def rounds(self, root: Node, exact: Node, previous: Node) -> bool:
        if self.is_solved and decimal_of(root):
            return is_true_rounding(size(exact), root, self.link == "≈")
        if abs(size(root) - size(exact)) * 10 > abs(size(exact)):
            return False
        return any(
            self.fits_within_rounding(each, exact, previous) for each in atoms(self.statement)
        )

    def fits_within_rounding(self, equation: Node, value: Node, previous: Node) -> bool:
        """Only a side that has changed in value can have been rounded, and only in new decimals."""
        point = {self.name: number(size(value))}
        try:
            heights = [size(substituted(s, point)) for each in atoms(previous) for s in each.args]
            changed = [
                side
                for side in equation.args
                if not _is_among(size(substituted(side, point)), heights)
            ]
            kept = rounded_decimals(previous)
            found = rounded_decimals(Node(",", tuple(changed)))
            margins = {node: margin for node, margin in found.items() if node not in kept}
            if not margins:
                return False
            low, high = reach(substituted(minus(*equation.args), point), margins, approximate)
        except UndefinedError:
            return False
        return low <= 0 <= high

    def slip(
        self, moves: Iterator[WrongMove], pins: Mapping[str, Node], domain: Domain
    ) -> WrongMove | None:
        """The first wrong move whose result has just the solutions of this equation."""
        tries = 0
        for move in moves if self.roots else ():
            result = substituted(move.result, pins) if pins else move.result
            if not all(self.may_solve(result)):
                continue
            found = roots(result, self.name) or ()
            given = [[each for each in found if self.reproduces(each, root)] for root in self.roots]
            left_over = set(found).difference(*given)
            if all(given) and not any(domain.holds(size(root)) for root in left_over):
                return move
            if (tries := tries + 1) == MAX_CONFIRMATIONS:
                break
        return None

    def slip_in_sides(
        self, moves: Iterator[WrongMove], pins: Mapping[str, Node]
    ) -> WrongMove | None:
        """For an equation with no solution, which has none by which to know its slip."""
        for move in islice(moves, MAX_CONFIRMATIONS):
            with suppress(UndefinedError):
                if self.has_sides_of(substituted(move.result, pins)):
                    return move
        return None

    def reproduces(self, exact: Node, root: Node) -> bool:
        """Exactly, or to the decimals of a solved line. Three figures may have been cut short."""
        typed = decimal_of(root) if self.is_solved else None
        if typed is None or typed.whole or typed.figures < 2:
            return are_close(size(exact), size(root))
        is_cut_short = typed.figures > 2 and is_rounding_of(
            size(exact), typed._replace(cut_short=True)
        )
        return is_cut_short or is_rounding_of(size(exact), typed)

    def may_solve(self, statement: Node) -> Iterator[bool]:
        """For each of our solutions, a quick look in floats for one of the statement's near it."""
        is_ours = statement.op == "=" and names(statement) <= {self.name}
        try:
            gap = fast(lowered(minus(*statement.args))) if is_ours else None
        except (UndefinedError, UndecidedError):
            gap = None
        for root in self.roots:
            x = as_float(size(root))
            step = self.closeness * abs(x) + 1e-12
            if gap is None:
                yield True
                continue
            left, middle, right = (gap({self.name: x + shift}) for shift in (-step, 0, step))
            touches = abs(middle) <= 1e-9 * (abs(left) + abs(right)) or abs(middle) < 1e-14
            yield left * right <= 0 or touches or math.isinf(middle)


def holds_if_rounded(claim: Node, solution: Solution, link: Link = "=") -> bool:
    """Whether the solution fits, with the claim's rounded decimals allowed for."""
    if claim.op != "=":
        parts = (holds_if_rounded(part, solution, link) for part in claim.args)
        return any(parts) if claim.op == "or" else all(parts)
    if holds_at(claim, solution):
        return True
    if not names(claim) or not _has_decimals(claim):
        return False
    name, *others = sorted(names(claim))
    rest = substituted(claim, {other: number(size(solution[other])) for other in others})
    equation = Equation(rest, name, roots(rest, name) or (), link)
    return any(equation.rounds(root, solution[name], NO_SOLUTION) for root in equation.roots)


def _has_decimals(tree: Node) -> bool:
    return any("." in node.typed for node in walk(tree))


def _is_among(value: Rational, others: Sequence[Rational]) -> bool:
    return any(are_close(value, other) for other in others)


def _is_gained_by_squaring_or_clearing(previous: Node, name: str, root: Node) -> bool:
    """Squaring gains the solutions of the other sign, and clearing a denominator gains its zeros.

    Joining two logarithms or roots gains those at which both are of negative numbers.
    """
    point = {name: root}
    for equation in map(_of_sizes, atoms(previous)):
        if holds_at(equation, point) is not False:
            return True
        left, right = equation.args
        others = [apply("=", left, apply("neg", right)), *anywhere(equation, _other_root)]
        if any(holds_at(other, point) for other in others):
            return True
    return False


def _of_sizes(tree: Node) -> Node:
    args = tuple(map(_of_sizes, tree.args))
    if tree.op in ("log", "sqrt") and names(args[0]):
        args = (apply("abs", args[0]), *args[1:])
    return Node(tree.op, args) if args else tree


def _other_root(node: Node) -> Iterator[Node]:
    if node.op in ("sqrt", "abs") and names(node):
        yield apply("neg", node)
