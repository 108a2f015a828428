"""The roots that cut a symbol's number line into intervals, and a test point in each interval."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, starmap

from trainer.maths.domain import Domain
from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.numeric import Evaluator, as_fraction, may_be_equal
from trainer.maths.rationals import Rational, bits
from trainer.maths.syntax.tree import Node, minus, number

_ROOT_COST = 100


class Cuts:
    def __init__(self, domain: Domain, evaluator: Evaluator) -> None:
        self.domain, self.evaluator = domain, evaluator
        self.roots = {end: number(end) for end in (domain.low, domain.high) if end is not None}
        """With the domain's ends. Each is under its value to 50 figures."""
        self.complete = True
        """False if a root was too large to place, or too near another."""

    def add(self, root: Node) -> None:
        """Unless it is another spelling of one that is there, or is not a real number."""
        self.evaluator.spend(_ROOT_COST)
        try:
            value = as_fraction(self.evaluator.constant(root))
            others = (x for x, other in self.roots.items() if not root.op == other.op == "number")
            if (twin := next((x for x in others if may_be_equal(value, x)), None)) is None:
                self.roots[value] = root
            elif twin in self.domain[:2] and bits(twin) > 100:  # an irrational end, as a decimal
                self.roots[twin] = root
            elif self.evaluator.constant(minus(root, self.roots[twin])):
                self.complete = False
        except TooLargeError:
            self.complete = False
        except UndefinedError:
            return

    def in_domain(self) -> list[Rational | Node]:
        roots = (self.roots[value] for value in sorted(self.roots) if self.domain.holds(value))
        return [root.value if root.op == "number" else root for root in roots]

    def between(self, inside: Callable[[Rational, Rational], Rational]) -> list[Rational]:
        """A point in each stretch. For whole numbers, those beside each cut."""
        posts = sorted(self.roots)
        if self.domain.whole:
            beside = {math.floor(post) + step for post in posts or [0] for step in (-1, 0, 1, 2)}
            return sorted(filter(self.domain.holds, beside - self.roots.keys()))
        posts = [2 * min([0, *posts]) - 3, *posts, 2 * max([0, *posts]) + 3]
        return list(filter(self.domain.holds, starmap(inside, pairwise(posts))))


def irregular(low: Rational, high: Rational) -> Rational:
    """A short fraction, away from the ends, the middle and round numbers."""
    grain = 101 * 2 ** math.floor(1 / Fraction(high - low)).bit_length()
    return Fraction(math.floor((low + (high - low) * Fraction(43, 101)) * grain), grain)


def plain(low: Rational, high: Rational) -> Rational:
    """A whole number if there is one, since it is quick to work with and to check by hand."""
    whole = (math.floor(low) + math.ceil(high)) // 2
    return whole if low < whole < high else irregular(low, high)
