"""A tree as a SymPy expression with the same value, wherever the tree has one."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from trainer.maths.domain import REAL, Domains
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate import symbolic
from trainer.maths.evaluate.desugar import BY_ORDER, lowered, whole_number
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import bits
from trainer.maths.syntax.tree import I, Node, names, substituted, walk

Expr: TypeAlias = Any

MAX_NODES, MAX_DEPTH = 1500, 24
MAX_BITS = 40_000
"""Of any number that SymPy may work out, as it does 2^n for (2x)^n."""
MAX_FACTORED_BITS = 600
"""Of a number under a root or a logarithm, whose factors SymPy looks for."""
_GROWING = ("pow", "power", "exp", "gamma", "binomial")


class TooInvolvedError(UndecidedError):
    def __init__(self) -> None:
        super().__init__("it is too involved to be worked through")


def to_sympy(tree: Node, domains: Domains) -> Expr:
    """Raises `UndecidedError` for a tree that is too large to be handed to SymPy."""
    translator = Translator(domains, imaginary=I in walk(tree))
    with sympy_may_fail():
        return translator.expression(within_limits(lowered(tree)))


def from_sympy(expr: Expr) -> Node:
    """A root that has no formula is a constant, which is shown as a decimal."""
    roots = {root: sympy.Symbol(f"root {i}") for i, root in enumerate(expr.atoms(sympy.CRootOf))}
    if expr.has(sympy.nan, sympy.zoo):
        raise UndefinedError("it is not a finite number")
    try:
        tree = symbolic.tree_of_expression(expr.xreplace(roots))
    except KeyError:  # a function that is not in our table
        raise TooInvolvedError from None
    return substituted(tree, {x.name: _constant(root) for root, x in roots.items()})


def _constant(root: Expr) -> Node:
    value = Evaluator({}).constant(Node("constant", (), root))
    return Node("constant", (), root, typed=f"{as_float(value):.6g}")


@contextmanager
def sympy_may_fail() -> Iterator[None]:
    """SymPy raises these for what it cannot do, such as ordering two complex numbers."""
    try:
        yield
    except (NotImplementedError, ValueError, TypeError, RecursionError, BasePolynomialError):
        raise TooInvolvedError from None


def counted(work: Callable[..., Any], *args: Any) -> Any:
    """For an algorithm whose work its input's size does not bound. Counting halves its speed."""
    try:
        return symbolic.budgeted(work)(*args)
    except UndefinedError:
        raise TooInvolvedError from None


def within_limits(tree: Node) -> Node:
    if sum(1 for _ in walk(tree)) > MAX_NODES or _bits_needed(tree, 0) > MAX_BITS:
        raise TooInvolvedError
    return tree


def _bits_needed(tree: Node, depth: int) -> float:
    """About the length of the longest number that SymPy could meet in building the tree."""
    if depth > MAX_DEPTH:
        raise TooInvolvedError
    op = tree.op
    if not tree.args:
        return bits(tree.value) if op == "number" else 1
    inner = [_bits_needed(arg, depth + 1) for arg in tree.args]
    if op in ("add", "mul"):
        return sum(inner) if op == "mul" else max(inner) + math.log2(len(inner))
    if op in ("neg", "inv"):
        return inner[0]
    if op == "pow" and (exponent := whole_number(tree.args[1])) is not None:
        return inner[0] * min(abs(exponent), MAX_BITS + 1)
    if max(inner) > MAX_FACTORED_BITS:
        raise TooInvolvedError
    growing = tree.args[0] if op == "binomial" else tree.args[-1]
    if op in _GROWING and (op != "exp" or any(node.op == "log" for node in walk(growing))):
        return max(*inner, inner[0] * _reach(growing))
    return max(inner)


def _reach(exponent: Node) -> float:
    """About the largest numerator or denominator in an exponent, once it is multiplied out."""
    has_log = any(node.op == "log" for node in walk(exponent))  # n ln 2 becomes ln 2^n
    if not has_log and not names(exponent):
        value = Evaluator({}, imaginary=True).constant(exponent)
        return as_float(max(abs(value), getattr(value, "denominator", 1)))
    inner = [_reach(arg) for arg in exponent.args]
    if exponent.op == "pow" and (whole := whole_number(exponent.args[1])):
        return float(min(inner[0], 1e6) ** min(max(whole, 0), 20))
    if exponent.op == "mul":
        return math.prod(inner)
    carries = exponent.op in ("add", "neg", *BY_ORDER) or (has_log and exponent.op != "log")
    return sum(inner) if carries else 1


class Translator:
    """Builds the expression for a lowered tree. SymPy puts it in its canonical form as it goes."""

    def __init__(self, domains: Domains, imaginary: bool) -> None:
        self.domains, self.imaginary = domains, imaginary

    def expression(self, tree: Node) -> Expr:
        result = self.built(tree)
        is_call = tree.args and tree.op not in ("add", "mul", "neg")
        if is_call and result.is_number and not result.is_Rational:
            is_complex = not self.imaginary and result.is_extended_real is False
            if is_complex or result.has(sympy.zoo, sympy.nan):
                raise UndefinedError("it has no real value")
        return result

    def built(self, tree: Node) -> Expr:
        op = tree.op
        if op == "number":
            return symbolic.expression(tree.value)
        if op == "name":
            return symbolic.symbol(tree.value, self.domains.get(tree.value, REAL))
        if op == "constant" and tree.value in ("pi", "i"):
            return symbolic.constant(tree.value)
        if op == "constant" and not isinstance(tree.value, str):
            return tree.value
        args = [self.expression(arg) for arg in tree.args]
        if op == "applied":
            return self.call(f"{tree.args[0].value} of", args[1:])
        if op in ("add", "mul"):
            return sympy.Add(*args) if op == "add" else sympy.Mul(*args)
        if op == "neg":
            return -args[0]
        if op == "inv":
            return self.power(args[0], sympy.S.NegativeOne)
        if op in ("pow", "power"):
            return self.power(*args)
        if op not in FUNCTIONS or not args:
            raise UndefinedError("it is not a finite number")
        return self.call(op, args)

    def power(self, base: Expr, exponent: Expr) -> Expr:
        """An odd root of a negative number is real, where SymPy's would be complex."""
        is_odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2 == 1
        if is_odd_root and not base.is_nonnegative and not base.has(sympy.I):
            return sympy.sign(base) ** (exponent.p % 2) * abs(base) ** exponent
        return base**exponent

    def call(self, name: str, args: list[Expr]) -> Expr:
        """A function that SymPy does not have is one of which it knows nothing."""
        if name in FUNCTIONS and hasattr(sympy, FUNCTIONS[name].sympy):
            return getattr(sympy, FUNCTIONS[name].sympy)(*args)
        return sympy.Function(name)(*args)
