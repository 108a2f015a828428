"""Where along a line an expression can change its sign, its formula or whether it is defined.

Between two cuts nothing changes, so one point speaks for each stretch. A cut is only a place to
look: one too many does no harm.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.equivalence.polynomial import NotPolynomialError, Polynomials
from trainer.maths.equivalence.root_search import Scan
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.precise import Number, Point, as_fraction
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import ONE, Node, apply, minus, names, number, walk

_INVERSES = {"exp": "log", "log": "exp", "asin": "sin", "acos": "cos"}
_SPLITS = 4
_HALF = lowered(apply("sqrt", ONE)).args[1]


def is_positive(node: Node, domains: Domains) -> bool:
    """Whether it plainly is, wherever it is defined."""
    op = node.op
    if op == "name":
        domain = domains.get(node.value, REAL)
        return domain.low is not None and domain.low >= 0 and not domain.holds(0)
    if op == "add" and [arg.op for arg in node.args] == ["number", "neg"]:  # as in 1 - θ
        limit, taken = node.args[0].value, node.args[1].args[0]
        domain = domains.get(taken.value, REAL) if taken.op == "name" else REAL
        return domain.high is not None and domain.high <= limit and not domain.holds(limit)
    if op in ("add", "mul", "inv", "abs"):
        return all(is_positive(arg, domains) for arg in node.args)
    if op in ("pow", "power"):
        return is_positive(node.args[0], domains)
    return op == "exp" or (op == "number" and node.value > 0) or node.value == "pi"


def _is_whole(node: Node) -> bool:
    return _is_whole(node.args[0]) if node.op == "neg" else type(node.value) is int


def edges(tree: Node, domains: Domains) -> list[Node]:
    """The expressions at whose zeros a lowered tree may change its formula, poles aside."""
    found: list[Node] = []
    for node in walk(tree):
        op, args = node.op, node.args
        if op in ("abs", "sign", "log", "power") or (op == "pow" and not _is_whole(args[1])):
            found += [args[0]] * (not is_positive(args[0], domains))
        elif op in ("asin", "acos", "acosh", "atanh"):
            found += [minus(args[0], ONE), apply("add", args[0], ONE)]
        elif op == "atan":
            found.append(args[0])
        elif op in ("min", "max"):
            found += [minus(a, b) for a, b in combinations(args[:8], 2)]
        elif op in ("floor", "gcd", "lcm"):
            near = {int(n.value) for n in walk(tree) if n.op == "number"} | {0}
            steps = sorted(
                {sign * n + step for n in near for sign in (1, -1) for step in (-1, 0, 1)}
            )
            found += [minus(args[0], number(step)) for step in steps]
    return [edge for edge in dict.fromkeys(found) if names(edge)]


def radicands(tree: Node) -> Iterator[Node]:
    """What a lowered tree takes the logarithm or square root of: it is undefined below zero."""
    for node in walk(tree):
        if node.op == "log" or (node.op == "pow" and node.args[1] == _HALF):
            yield node.args[0]


def divides(tree: Node) -> bool:
    """Whether a lowered tree may divide by something that holds a symbol."""
    return any(
        names(node)
        for node in walk(tree)
        if node.op == "inv" or (node.op == "pow" and not is_positive(node.args[1], {}))
    )


def poles(tree: Node) -> list[Node]:
    """The expressions that a lowered tree may divide by. Any base may be, so all are given."""
    found = (node.args[0] for node in walk(tree) if node.op in ("inv", "pow"))
    return [pole for pole in dict.fromkeys(found) if names(pole)]


class Line:
    """The points that differ from `base` only in one symbol."""

    def __init__(self, name: str, base: Point, evaluator: Evaluator, refine: bool) -> None:
        """Without `refine`, a cut that has no formula is placed only to a float's precision."""
        self.name, self.base, self.evaluator, self.refine = name, base, evaluator, refine
        self.domain: Domain = evaluator.domains.get(name, REAL)
        self.polynomials = Polynomials(evaluator)
        self.exact = self.polynomials.exact
        self.turns: list[Number] = []

    def at(self, x: Number) -> Point:
        return {**self.base, self.name: x}

    def cuts(self, trees: Iterable[Node]) -> list[Number]:
        """The zeros of the trees, in order. Give inner expressions first."""
        found: list[Number] = []
        for tree in trees:
            with suppress(UndefinedError):
                found += self.solve(self.folded(tree), 0, found, _SPLITS)
        found = list(dict.fromkeys(found))
        if any(x.imag for x in found):
            return found
        return sorted((x for x in found if self.near_domain(x)), key=as_fraction)

    def near_domain(self, x: Number) -> bool:
        try:
            return self.domain._replace(whole=False).holds(as_fraction(x))
        except UndefinedError:
            return False

    def stretches(self, cuts: list[Number]) -> list[Rational]:
        """A point in each stretch that the cuts leave; for whole numbers, those beside each cut."""
        low, high = self.domain.low, self.domain.high
        real = (x for x in (low, *cuts, high) if x is not None and not x.imag)
        posts: list[Number] = [as_fraction(x) for x in real] or [0]
        if self.domain.whole:
            beside = {math.floor(post) + step for post in posts for step in (-1, 0, 1, 2)}
            return sorted(filter(self.domain.holds, beside))
        posts = [posts[0] - abs(posts[0]) - 3] * (low is None) + posts
        posts += [posts[-1] + abs(posts[-1]) + 3] * (high is None)
        return [_inside(a, b) for a, b in pairwise(posts) if (b - a) * 2**150 > abs(a) + abs(b)]

    def folded(self, node: Node) -> Node:
        """With everything that is constant along the line worked out."""
        self.evaluator.spend(2)
        if node.op == "number" or (node.op == "name" and node.value == self.name):
            return node
        args = tuple([self.folded(arg) for arg in node.args])
        node = Node(node.op, args, node.value)
        if any(arg.op != "number" for arg in args):
            return node
        return number(self.exact.value(node, self.base))

    def solve(self, node: Node, target: Number, known: list[Number], splits: int) -> list[Number]:
        """Where a folded tree has the target value."""
        op = node.op
        if op in ("number", "name"):
            return [target] * (op == "name")
        moving = [arg for arg in node.args if arg.op != "number"]
        if op == "mul" and not target:
            return [x for factor in moving for x in self.solve(factor, 0, known, splits)]
        try:
            inner = list(self.undone(node, target)) if len(moving) == 1 else []
        except UndefinedError:
            return []
        if inner:
            return [x for value in inner for x in self.solve(moving[0], value, known, splits)]
        zero = minus(node, number(target))
        with suppress(NotPolynomialError):
            roots, turns = self.polynomials.roots(self.polynomials.ratio(zero)[0])
            self.turns += turns
            return roots
        if splits and (cases := _cases(zero)):
            return [x for case in cases for x in self.solve(case, 0, known, splits - 1)]
        scan = Scan(zero, self.name, self.evaluator)
        return scan.zeros([*known, *self.turns], self.refine, thorough=len(self.base) == 1)

    def undone(self, node: Node, target: Number) -> Iterator[Number]:
        """The values of the one moving argument that give the target, if a formula finds them."""
        op, exact = node.op, self.exact
        fixed = [arg.value for arg in node.args if arg.op == "number"]
        self.evaluator.spend(10)
        if op == "add":
            yield exact.add([target, *(-value for value in fixed)])
        elif op == "mul":
            yield exact.multiply([target, exact.invert(exact.multiply(fixed))])
        elif op in ("neg", "inv"):
            yield -target if op == "neg" else exact.invert(target)
        elif op in ("abs", "sign"):
            yield from (target, -target) if op == "abs" else (0,)
        elif op in _INVERSES:
            yield exact.call(_INVERSES[op], [target])
        elif op in ("pow", "power") and node.args[0].op == "number":
            logs = exact.call("log", [target]), exact.call("log", [abs(fixed[0])])
            yield exact.multiply([logs[0], exact.invert(logs[1])])
        elif op in ("pow", "power") and not (exact.imaginary and target):
            root = exact.power(abs(target), exact.invert(fixed[0]))
            yield from (root, -root)


def _cases(tree: Node) -> list[Node]:
    """The tree with its first abs, min or max replaced by each thing that it may be."""
    corner = next((node for node in walk(tree) if node.op in ("abs", "min", "max")), None)
    if corner is None:
        return []

    def replaced(node: Node, piece: Node) -> Node:
        if node == corner:
            return piece
        return Node(node.op, tuple(replaced(a, piece) for a in node.args)) if node.args else node

    pieces = (corner.args[0], Node("neg", corner.args)) if corner.op == "abs" else corner.args
    return [replaced(tree, piece) for piece in pieces]


def _inside(low: Rational, high: Rational) -> Rational:
    """A short fraction, away from the ends, the middle and round numbers."""
    grain = 1009 * 2 ** max(0, math.floor(1 / Fraction(high - low)).bit_length())
    return Fraction(math.floor((low + (high - low) * Fraction(43, 101)) * grain), grain)
