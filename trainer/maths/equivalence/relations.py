"""Whether two relations have the same solutions. Where a side is undefined, it does not hold.

A point at which only one holds refutes them. They are proved the same if one side is a multiple of
the other, if they agree for every sign of their factors, or if they agree at a point in each piece
into which their factors' roots cut space.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from trainer.maths.domain import REAL, is_locus
from trainer.maths.equivalence.cuts import Cuts, plain
from trainer.maths.equivalence.expressions import agree, decide
from trainer.maths.equivalence.pieces import divisors, restrictions
from trainer.maths.equivalence.ruling import PROVED, SAMPLED, Ruling, refuted_at
from trainer.maths.equivalence.statements import atoms, holds, normal, subject_of
from trainer.maths.errors import TooLargeError, UndecidedError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.exact import rational_value
from trainer.maths.evaluate.numeric import Evaluator, OutOfBudgetError, as_fraction
from trainer.maths.evaluate.points import Point, scattered
from trainer.maths.rationals import EXACT, Rational
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import (
    ONE,
    RELATIONS,
    ZERO,
    Node,
    apply,
    minus,
    names,
    number,
    over,
    substituted,
    symbol,
)

_QUICK_ATOMS = 12
_ROUND_NUMBERS = (0, 1, 2, 3, 4, -1, -2)
_TRANSCENDENTAL = ("sin", "cos", "log", "exp", "asin", "acos", "atan")
_DOUBT = "its solutions cannot be compared with the key's"
_RATIO_POINTS = range(2, 8)
"""Not the first two, at which `decide` will test the ratio."""


def decide_relations(key: Node, response: Node, evaluator: Evaluator) -> Ruling:
    """Raises `UndecidedError` if that cannot be told."""
    both = apply("and", key, response)
    if evaluator.imaginary and names(both) == {"z"} and is_locus(both, evaluator.domains):
        from trainer.maths.equivalence.systems import in_plane

        ours, theirs = (in_plane(normal(each)) for each in (key, response))
        return decide_relations(ours, theirs, Evaluator({}))._replace(point=None)
    if ruling := _as_graphs(key, response, evaluator):
        return ruling
    key, response = _with_calls_named([normal(key), normal(response)], ("applied",), evaluator)
    try:
        return _Trial(key, response, evaluator).ruling()
    except UndecidedError:
        if _is_same_for_any_calls(key, response, evaluator):
            return PROVED
        raise


def _is_same_for_any_calls(key: Node, response: Node, evaluator: Evaluator) -> bool:
    """`y³ = sin x` is `y = ∛(sin x)` whatever sin x may be, if both use the same calls."""
    ours, theirs = _with_calls_named([key, response], _TRANSCENDENTAL, evaluator)
    calls = names(ours) - names(key)
    if not calls or calls != names(theirs) - names(response) or len(atoms(key, response)) != 2:
        return False
    trial = _Trial(ours, theirs, evaluator)
    trial.holes = False  # Otherwise x = 0 and sin x = 0 would count as two conditions.
    ruling = trial.ruling()
    return ruling.same and ruling.proved


def _as_graphs(key: Node, response: Node, evaluator: Evaluator) -> Ruling | None:
    """`y = A` and `y = B` are the same curve, but for holes, if A and B are equal."""
    ours, theirs = (subject_of(each) if each.op == "=" else None for each in (key, response))
    if ours and theirs and ours[0] == theirs[0] and names(ours[1]) and names(theirs[1]):
        return _if_equal(lowered(ours[1]), lowered(theirs[1]), evaluator)
    return None


def _if_equal(one: Node, other: Node, evaluator: Evaluator) -> Ruling | None:
    """None unless they are equal, and have values over the same stretches."""
    if restrictions(one, evaluator.domains) == restrictions(other, evaluator.domains):
        with suppress(UndecidedError):
            ruling = decide(one, other, evaluator)
            return ruling if ruling.same else None
    return None


def _with_calls_named(trees: list[Node], ops: tuple[str, ...], evaluator: Evaluator) -> list[Node]:
    """With a symbol, which may take any value, for each call. `f(2x/2)` shares `f(x)`'s."""
    calls: dict[Node, Node] = {}

    def named(tree: Node) -> Node:
        if tree.op not in ops or not names(tree):
            return Node(tree.op, tuple([named(arg) for arg in tree.args])) if tree.args else tree
        if tree not in calls:
            arbitrary = (call for call in calls if call.op == "applied")
            same = (calls[call] for call in arbitrary if agree(call, tree, evaluator))
            calls[tree] = next(same, None) or symbol(text_of(tree))
        return calls[tree]

    return list(map(named, trees))


class _Trial:
    def __init__(self, key: Node, response: Node, evaluator: Evaluator) -> None:
        self.sides, self.evaluator = (key, response), evaluator
        self.symbols = sorted(names(key, response))
        self.atoms = list(dict.fromkeys(atoms(key, response)))
        self.holes = len(self.symbols) > 1 and all(atom.op == "=" for atom in self.atoms)
        """Whether they are curves, which are the same but for a hole: `F = ma` and `a = F/m`."""
        self.outcomes: set[bool] = set()
        """What the two have been found to be, at the points where they agreed."""
        self.obstacle: Exception | None = None

    def base(self, index: int) -> dict[str, Rational]:
        return scattered(index, self.symbols, self.evaluator.domains)

    def ruling(self) -> Ruling:
        key, response = self.sides
        if key == response:
            return PROVED
        if ruling := self.by_sign_chart() or self.by_multiple():
            return ruling
        if (point := self.difference_at(self.quick_points())) is not None:
            return refuted_at(point)
        if isinstance(self.obstacle, TooLargeError) and not self.outcomes:
            raise self.obstacle
        if not (self.symbols or self.obstacle):
            is_exact = all(rational_value(atom.args[0]) is not None for atom in self.atoms)
            return Ruling(True, proved=is_exact)
        from trainer.maths.equivalence.algebra import TooInvolvedError
        from trainer.maths.equivalence.proofs import proves_same_truth
        from trainer.maths.equivalence.systems import is_linear, same_complex_solutions

        with suppress(TooInvolvedError, UndefinedError):
            if proves_same_truth(key, response, self.evaluator, self.holes):
                return PROVED
        same_complex = same_complex_solutions(key, response, self.evaluator.domains)
        both = apply("and", key, response)
        if same_complex is not None and not divisors(both):
            is_free = all(self.evaluator.domains.get(x, REAL) == REAL for x in self.symbols)
            if same_complex or (is_free and is_linear(both)):
                return Ruling(same_complex, proved=True)
        if not self.evaluator.imaginary and (ruling := self.by_cells()):
            return ruling
        if same_complex is None:
            raise UndecidedError(_DOUBT)
        return Ruling(same_complex, proved=True)

    def by_multiple(self) -> Ruling | None:
        """For one side that is a number times the other. The number is found at a point."""
        key, response = self.sides
        if key.op != response.op or key.op not in RELATIONS or not self.symbols:
            return None
        (ours,), (theirs,) = key.args, response.args
        if divisors(ours) != divisors(theirs):
            return None
        for index in _RATIO_POINTS:
            with suppress(UndefinedError, UndecidedError):
                value = self.evaluator.value(over(ours, theirs), self.base(index))
                ratio = Fraction(as_fraction(value)).limit_denominator(10**12)
                if ratio == 0 or (ratio < 0 and key.op[0] == "<"):
                    return None
                return _if_equal(ours, apply("mul", number(ratio), theirs), self.evaluator)
        return None

    def by_sign_chart(self) -> Ruling | None:
        """For rational functions of one symbol: at each zero or pole, and between them."""
        if len(self.symbols) != 1 or self.evaluator.imaginary:
            return None
        from trainer.maths.equivalence.sign_chart import zeros_and_poles

        (name,) = self.symbols
        if (roots := zeros_and_poles([atom.args[0] for atom in self.atoms], name)) is None:
            return None
        cuts = Cuts(self.evaluator.domains.get(name, REAL), self.evaluator)
        for root in dict.fromkeys(roots):
            cuts.add(root)
        points = (({name: x}, 0) for x in (*cuts.between(plain), *cuts.in_domain()))
        if (point := self.difference_at(points)) is not None:
            return refuted_at(point)
        is_certain = cuts.complete and not self.obstacle
        return PROVED if is_certain and not self.never_hold() else None

    def never_hold(self) -> bool:
        """Having no solution does not make equations the same: `x² = -1` is not `x² = -2`."""
        return True not in self.outcomes and all(atom.op == "=" for atom in self.atoms)

    def quick_points(self) -> Iterator[tuple[Point, int]]:
        """Arbitrary points, and those at which a side would be zero if it were linear.

        Each rational root is kept for the next, which leads to the point `x = 1 and y = 2`.
        """
        base, solved = self.base(0), set()
        yield base, 0
        for side in (atom.args[0] for atom in self.atoms[:_QUICK_ATOMS] if names(atom)):
            with suppress(UndefinedError, UndecidedError):
                name, root = self.linear_root(side, base)
                value = self.evaluator.constant(root)
                if not self.evaluator.domains.get(name, REAL).holds(as_fraction(value)):
                    continue
                solved.add(name)
                if type(value) in EXACT:
                    base = {**base, name: value}
                yield {**base, name: value if type(value) in EXACT else root}, len(solved)
        yield self.base(1), 0

    def linear_root(self, side: Node, base: Mapping[str, Rational]) -> tuple[str, Node]:
        """In a symbol that is a whole term, as v is in `v - √(2gh)`, or else in the last."""
        terms = (term.args[0] if term.op == "neg" else term for term in side.args)
        name = next((term.value for term in terms if term.op == "name"), max(names(side)))
        fixed = {each: number(value) for each, value in base.items()}
        at_0, at_1 = (substituted(side, {**fixed, name: x}) for x in (ZERO, ONE))
        return name, over(at_0, minus(at_0, at_1))

    def by_cells(self) -> Ruling | None:
        from trainer.maths.equivalence.cells import Cells

        cells = Cells([atom.args[0] for atom in self.atoms], self.evaluator, with_zeros=True)
        point = self.difference_at(cells.everywhere(self.symbols))
        if point is None and not (cells.complete and cells.exhaustive):
            point = self.difference_at(self.other_points())
        if point is not None:
            return refuted_at(point)
        if self.obstacle or not cells.complete:
            raise UndecidedError(_DOUBT)
        if self.never_hold():
            return None
        if cells.exhaustive:
            return PROVED
        if len(self.outcomes) == 2 and len(self.symbols) == 1:  # The roots repeat.
            return SAMPLED
        raise UndecidedError(_DOUBT)

    def other_points(self) -> Iterator[tuple[Point, int]]:
        """Where roots that have no formula are most likely to be, and then anywhere."""
        for name in self.symbols:
            inside = filter(self.evaluator.domains.get(name, REAL).holds, _ROUND_NUMBERS)
            yield from (({**self.base(0), name: x}, 1) for x in inside)
        yield from ((self.base(index), 0) for index in range(2, 32))

    def difference_at(self, points: Iterable[tuple[Point, int]]) -> Point | None:
        """Each point comes with the number of conditions that single it out. A hole has two."""
        for point, conditions in points:
            try:
                ours, theirs = [holds(side, point, self.evaluator) for side in self.sides]
            except OutOfBudgetError:
                raise
            except (TooLargeError, UndecidedError) as error:
                self.obstacle = error
                continue
            if self.holes and conditions > 1 and None in (ours, theirs):
                continue
            if bool(ours) != bool(theirs):
                return point
            self.outcomes.add(bool(ours))
        return None
