"""Polynomials in one symbol, as lists of coefficients from the constant up, and their roots."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, zip_longest

from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.numeric import ROOT_BITS, Evaluator
from trainer.maths.evaluate.precise import Calculation, Number, context, size
from trainer.maths.syntax.tree import Node

MAX_DEGREE = 24
Polynomial = list[Number]
Ratio = tuple[Polynomial, Polynomial]


class NotPolynomialError(Exception):
    pass


class Polynomials:
    def __init__(self, evaluator: Evaluator) -> None:
        self.spend = evaluator.spend
        self.exact = Calculation(ROOT_BITS, evaluator.imaginary)

    def ratio(self, node: Node) -> Ratio:
        """Numerator and denominator of a tree whose leaves are numbers and the one symbol."""
        op = node.op
        if op in ("number", "name"):
            return [0, 1] if op == "name" else [node.value], [1]
        if op == "pow" and node.args[1].value in range(-MAX_DEGREE, MAX_DEGREE + 1):
            exponent, base = int(node.args[1].value), self.ratio(node.args[0])
            return self.product([base if exponent > 0 else (base[1], base[0])] * abs(exponent))
        if op not in ("add", "mul", "neg", "inv"):
            raise NotPolynomialError
        parts = [self.ratio(arg) for arg in node.args]
        top, bottom = parts[0]
        if op == "add":
            for above, below in parts[1:]:
                if below != bottom:
                    top, above = self.times(top, below), self.times(above, bottom)
                    bottom = self.times(bottom, below)
                top = [self.exact.add(pair) for pair in zip_longest(top, above, fillvalue=0)]
        if op == "mul":
            return self.product(parts)
        return (bottom, top) if op == "inv" else ([-c for c in top] if op == "neg" else top, bottom)

    def product(self, factors: list[Ratio]) -> Ratio:
        top: Polynomial = [1]
        bottom: Polynomial = [1]
        for above, below in factors:
            top, bottom = self.times(top, above), self.times(bottom, below)
        return top, bottom

    def times(self, p: Polynomial, q: Polynomial) -> Polynomial:
        if p == [1] or q == [1]:
            return q if p == [1] else p
        if len(p) + len(q) - 2 > MAX_DEGREE:
            raise NotPolynomialError
        self.spend(3 * len(p) * len(q))
        terms: list[list[Number]] = [[] for _ in range(len(p) + len(q) - 1)]
        for i, a in enumerate(p):
            for j, b in enumerate(q):
                terms[i + j].append(self.exact.multiply([a, b]))
        return [self.exact.add(column) for column in terms]

    def at(self, p: Polynomial, x: Number) -> Number:
        self.spend(6 * len(p))
        total = p[-1]
        for coefficient in p[-2::-1]:
            total = self.exact.add([self.exact.multiply([total, x]), coefficient])
        return total

    def roots(self, p: Polynomial) -> tuple[list[Number], list[Number]]:
        """The roots, and the turning points that lie between them."""
        exact = self.exact
        while p and not p[-1]:
            p = p[:-1]
        if len(p) < 2:
            return [], []
        p = [exact.multiply([c, exact.invert(p[-1])]) for c in p[:-1]] + [1]
        if len(p) == 2:
            return [-p[0]], []
        if len(p) == 3:
            return self.quadratic_roots(p)
        if exact.imaginary:
            return self.complex_roots(p), []
        turns, _ = self.roots([exact.multiply([i, c]) for i, c in enumerate(p)][1:])
        bound = 2 ** max(
            [2 + size(c) // (len(p) - 1 - i) + 1 for i, c in enumerate(p[:-1]) if c] + [1]
        )
        posts = sorted([-bound, 0, bound, *turns], key=exact.inexact)
        heights = [(x, self.at(p, x)) for x in posts]
        found = [x for x, y in heights if not y]
        for (low, under), (high, above) in pairwise(heights):
            if under and above and (under < 0) != (above < 0):
                found.append(root_between(lambda x: self.at(p, x), low, high))
        return found, turns

    def quadratic_roots(self, p: Polynomial) -> tuple[list[Number], list[Number]]:
        exact = self.exact
        middle = exact.multiply([p[1], Fraction(-1, 2)])
        square = exact.add([exact.multiply([middle, middle]), -p[0]])
        if not exact.imaginary and square < 0:
            return [], [middle]
        half_gap = exact.power(square, Fraction(1, 2))
        return [exact.add([middle, side]) for side in (half_gap, -half_gap)], [middle]

    def complex_roots(self, p: Polynomial) -> list[Number]:
        mp = context(ROOT_BITS)
        self.spend(600 * len(p) ** 2)
        try:
            found = mp.polyroots([self.exact.inexact(c) for c in reversed(p)], 100, extraprec=64)
        except mp.NoConvergence:
            raise UndecidedError("its roots cannot be found") from None
        return [self.exact.checked(root) for root in found]


def root_between(f: Callable[[Number], Number], low: Number, high: Number) -> Number:
    """Secant steps while they close in, otherwise halving. The sign differs at the two ends."""
    inexact = Calculation(ROOT_BITS, imaginary=False).inexact
    other, x = inexact(low), inexact(high)
    before, height, y = other, inexact(f(other)), inexact(f(x))
    if height * y >= 0:
        return (other + x) / 2 if height * y else other if y else x
    steps, pole = [2 * abs(x - other)] * 2, 2 * max(abs(height), abs(y))
    while 0 < abs(y) < pole and steps[-1] * 2**700 > abs(x) and len(steps) < 300:
        step = (before - x) * y / (y - height) if y != height else other - x
        if not (0 < step / (other - x) < 1 and 2 * abs(step) < steps[-2]):
            step = (other - x) / 2
        steps.append(abs(step))
        before, height, x = x, y, x + step
        y = inexact(f(x))
        other = before if y * height < 0 else other
    return x
