"""Whether an equation in one unknown keeps the solutions of the one before it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.marking.kinds.rounding import decimal_of, reach, rounded_decimals
from trainer.marking.reading.lines import Link
from trainer.marking.working.arithmetic import is_true_rounding
from trainer.marking.working.finding import FOLLOWS, Finding
from trainer.marking.working.solving import are_close, holds_at, roots, size, solution_text
from trainer.marking.working.wrong_moves import WrongMove, anywhere
from trainer.maths.domain import Domain
from trainer.maths.equivalence.statements import atoms
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float, fast
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, apply, minus, names, number, substituted

MAX_CONFIRMATIONS = 12
"""How many wrong moves that pass a look in floats are then solved exactly."""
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


class Equation:
    """A written equation or choice of equations, in one unknown, and its solutions."""

    def __init__(self, statement: Node, name: str, found: Sequence[Node], link: Link) -> None:
        self.statement, self.name, self.roots, self.link = statement, name, found, link
        self.is_solved = bool(stated_solutions(statement))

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
        for root in gained:
            if not _is_fairly_gained(known.previous, self.name, root):
                return Finding("wrong", f"{self.at(root)} fits this line, but not the one before.")
        for root in known.needed:
            if not _is_among(size(root), meant):
                reason = f"{self.at(root)} fits the line before, but not this one."
                return Finding("wrong", reason, None if gained else "lost-root")
        genuine = list(map(size, known.genuine))
        extra = [*gained, *(number(value) for value in meant if not _is_among(value, genuine))]
        if extra and self.is_solved and is_last:
            return Finding("wrong", f"{self.at(extra[0])} fails the first equation.", "extra-root")
        return _GAINS if gained else FOLLOWS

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
            return is_true_rounding(size(exact), root, self.link)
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
        for move in moves:
            result = substituted(move.result, pins) if pins else move.result
            if not self.may_solve(result):
                continue
            found = roots(result, self.name)
            if found is not None:
                sources = [self.source_of(root, found, result) for root in self.roots]
                left_over = (root for root in found if root not in sources)
                if None not in sources and not any(domain.holds(size(root)) for root in left_over):
                    return move
            if (tries := tries + 1) == MAX_CONFIRMATIONS:
                break
        return None

    def may_solve(self, statement: Node) -> bool:
        """A quick look in floats, at whether the statement has a solution near each of ours."""
        if statement.op != "=":
            return True
        try:
            gap = fast(lowered(minus(*statement.args)))
        except (UndefinedError, UndecidedError):
            return False
        closeness = 0.06 if "." in str(self.statement) else 1e-7
        for root in self.roots:
            x = as_float(size(root))
            step = closeness * abs(x) + 1e-12
            left, middle, right = (gap({self.name: x + shift}) for shift in (-step, 0, step))
            if not (left * right <= 0 or abs(middle) < 1e-9 or math.isinf(middle)):
                return False
        return True


def _is_among(value: Rational, others: Sequence[Rational]) -> bool:
    return any(are_close(value, other) for other in others)


def _is_fairly_gained(previous: Node, name: str, root: Node) -> bool:
    """Squaring gains the solutions of the other sign. Clearing gains those that had no value."""
    point = {name: root}
    for equation in atoms(previous):
        if holds_at(equation, point) is None:
            return True
        left, right = equation.args
        others = [apply("=", left, apply("neg", right)), *anywhere(equation, _other_root)]
        if any(holds_at(other, point) for other in others):
            return True
    return False


def _other_root(node: Node) -> Iterator[Node]:
    if node.op in ("sqrt", "abs") and names(node):
        yield apply("neg", node)
