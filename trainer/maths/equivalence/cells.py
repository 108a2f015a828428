"""A point in each piece of space within which some expressions keep their formula and their sign.

The boundaries between the pieces are the zeros of the expressions' factors. On a line, the pieces
are those roots and the stretches between them. With more symbols, one is eliminated, the problem
is solved for the rest, and a line is drawn through each of its points. This is Collins's
cylindrical decomposition.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import combinations

import sympy

from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.algebra import (
    Expr,
    TooInvolvedError,
    from_sympy,
    sympy_may_fail,
    to_sympy,
    with_values,
    within_limits,
)
from trainer.maths.equivalence.cases import SignCase, in_each_case
from trainer.maths.equivalence.cuts import Cuts, irregular
from trainer.maths.equivalence.polynomials import factorised
from trainer.maths.equivalence.roots import Periodic, resultant, roots, without_radicals
from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate import symbolic
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.evaluate.points import Point, tree_at
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, apply, number

MAX_BOUNDARIES = 24
_LINE_COST = 1500
_REPEAT = 12
"""The most periods of a root that are followed until the pattern repeats."""


class Cells:
    """Points are worth trying even if some pieces are missed, so that is only noted."""

    def __init__(self, trees: list[Node], evaluator: Evaluator, with_zeros: bool) -> None:
        """The trees are lowered. `with_zeros` parts space where they are zero, too."""
        self.evaluator = evaluator
        self.complete = True
        """Whether every boundary has been found, on all the lines that were drawn."""
        self.exhaustive = True
        """Whether, besides, every piece of space has been visited."""
        self.boundaries: dict[Expr, None] = {}
        for tree in trees:
            try:
                self.add_boundaries(within_limits(tree), with_zeros)
            except TooInvolvedError:
                self.complete = False
        factors, self.boundaries = self.boundaries, {}
        for factor in factors:
            try:
                self.boundaries |= dict.fromkeys(without_radicals(factor, evaluator))
            except TooInvolvedError:  # it may be simpler along a line
                self.boundaries[factor] = None

    def add_boundaries(self, tree: Node, with_zeros: bool) -> None:
        """Every factor whose sign is needed to rewrite the tree is one."""

        def note(case: SignCase) -> None:
            try:
                with suppress(UndefinedError):
                    expr = case.expression(tree)
                    for floor in sympy.ordered(expr.atoms(sympy.floor)):
                        self.complete = False  # it has no end of steps
                        self.boundaries |= {floor.args[0] - n: None for n in range(-1, 4)}
                    for factor in factorised(expr)[1] if with_zeros else ():
                        if case.of_same_sign(factor) is None:
                            self.boundaries[factor] = None
                        else:
                            case.sign(factor)
            finally:
                self.boundaries |= dict.fromkeys(case.signs)

        for _ in in_each_case(note, self.evaluator, zeros=True):
            pass

    def symbol(self, name: str) -> Expr:
        return symbolic.symbol(name, self.evaluator.domains.get(name, REAL))

    def everywhere(self, names: list[str]) -> Iterator[tuple[Point, int]]:
        """Each point, and how many of its coordinates are roots."""
        if len(names) > 1 and any(self.evaluator.domains.get(n, REAL).whole for n in names):
            self.complete = False  # whole numbers may be anywhere along a curve
        return self._lifted(names, list(self.boundaries))

    def _lifted(self, names: list[str], boundaries: list[Expr]) -> Iterator[tuple[Point, int]]:
        if not names:
            yield {}, 0
            return
        *others, name = names
        x, domain = self.symbol(name), self.evaluator.domains.get(name, REAL)
        ends = [x - symbolic.expression(end) for end in domain[:2] if end]
        projection = self.projected([*boundaries, *ends], x) if others else []
        for base, on_roots in self._lifted(others, projection):
            cuts = self.cuts(name, base, boundaries)
            yield from (({**base, name: x}, on_roots + 1) for x in cuts.in_domain())
            yield from (({**base, name: x}, on_roots) for x in cuts.between(irregular))

    def projected(self, boundaries: list[Expr], x: Expr) -> list[Expr]:
        """Where the roots in x may cross, merge or go off to infinity."""
        projection = [each for each in boundaries if not each.has(x)]
        polynomials = [each for each in boundaries if each.has(x) and each.is_polynomial(x)]
        if len(projection) + len(polynomials) < len(boundaries):
            self.exhaustive = False
        try:
            for each in polynomials:
                projection += sympy.Poly(each, x).coeffs()
            pairs = [(p, p.diff(x)) for p in polynomials if p.diff(x).has(x)]
            for p, q in (*pairs, *combinations(polynomials, 2)):
                if len((p * q).free_symbols) > 1:
                    projection.append(resultant(p, q, x, self.evaluator))
            projection = [factor for each in projection for factor in factorised(each)[1]]
        except TooInvolvedError:
            self.exhaustive = False
        projection = [each for each in dict.fromkeys(projection) if each.free_symbols]
        self.exhaustive = self.exhaustive and len(projection) <= MAX_BOUNDARIES
        return projection[:MAX_BOUNDARIES]

    def cuts(self, name: str, base: Point, boundaries: Iterable[Expr]) -> Cuts:
        """On the line through the base point."""
        x, domain = self.symbol(name), self.evaluator.domains.get(name, REAL)
        fixed = {self.symbol(each): to_sympy(tree_at(base, each), {}) for each in base}
        self.evaluator.spend(_LINE_COST)
        found: list[Expr | Periodic] = []
        for boundary in (each for each in boundaries if each.has(x)):
            with self.may_be_missed():
                found += roots(with_values(boundary, fixed), x, self.evaluator)
        cuts = Cuts(domain, self.evaluator)
        periodic = [root for root in found if isinstance(root, Periodic)]
        for root in (root for root in found if not isinstance(root, Periodic)):
            with self.may_be_missed():
                cuts.add(from_sympy(root))
        landmarks = [0, *cuts.roots]
        for root in periodic:
            with self.may_be_missed():
                for member in self.repeats(root, periodic, landmarks, domain):
                    cuts.add(member)
        self.complete = self.complete and cuts.complete
        return cuts

    @contextmanager
    def may_be_missed(self) -> Iterator[None]:
        """Around the search for some roots. One that is not a real number is no loss."""
        try:
            with sympy_may_fail():
                yield
        except (TooLargeError, TooInvolvedError):
            self.complete = False
        except UndefinedError:
            return

    def repeats(
        self, root: Periodic, others: list[Periodic], landmarks: list[Rational], domain: Domain
    ) -> list[Node]:
        """A periodic root's members, for a period of all the roots on each side of a landmark."""
        ratios = [other.period / root.period for other in others]
        reach = math.lcm(*(ratio.p if ratio.is_Rational else _REPEAT + 1 for ratio in ratios))
        first, period = map(from_sympy, root)
        start, step = (Fraction(approximate(tree)) for tree in (first, period))
        low, high = domain.low, domain.high
        if low is None or high is None or high - low > 4 * abs(step):
            self.exhaustive = False
            self.complete = self.complete and reach <= _REPEAT
        reach = min(reach, _REPEAT) + 2
        nearest = {round((landmark - start) / step) for landmark in landmarks}
        turns = {n + k for n in nearest for k in range(-reach, reach + 1)}
        return [apply("add", first, apply("mul", number(n), period)) for n in sorted(turns)]
