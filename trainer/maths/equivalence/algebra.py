"""A tree as a SymPy expression with the same value, wherever the tree has one."""

from typing import Any, TypeAlias

import sympy

from trainer.maths.domain import REAL, Domains
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate import symbolic
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import bits
from trainer.maths.syntax.tree import Node, names, walk

Expr: TypeAlias = Any

MAX_NODES, MAX_DEPTH = 1500, 24
MAX_BITS = 4000
"""Of any number that SymPy may work out, as it does 2^n for (2x)^n."""
_GROWING = ("pow", "power", "exp", "gamma", "binomial")


class TooInvolvedError(UndecidedError):
    def __init__(self) -> None:
        super().__init__("it is too involved to be worked through")


def to_sympy(tree: Node, domains: Domains) -> Expr:
    """Raises `UndecidedError` for a tree that is too large to be handed to SymPy."""
    return Translator(domains).expression(within_limits(lowered(tree)))


def within_limits(tree: Node) -> Node:
    if sum(1 for _ in walk(tree)) > MAX_NODES or _bits_needed(tree, 0) > MAX_BITS:
        raise TooInvolvedError
    return tree


def _bits_needed(tree: Node, depth: int) -> float:
    """About the length of the longest number that SymPy could meet in building the tree."""
    if depth > MAX_DEPTH:
        raise TooInvolvedError
    if not tree.args:
        return bits(tree.value) - 1 if tree.op == "number" else 0
    inner = [_bits_needed(arg, depth + 1) for arg in tree.args]
    if tree.op not in _GROWING:
        return sum(inner) if tree.op == "mul" else max(inner)
    last = tree.args[-1] if tree.op != "binomial" else tree.args[0]
    if names(last) or tree.op == "exp":
        reach = 2 ** min(inner[-1] + 1, 60)
    else:
        reach = abs(as_float(abs(Evaluator({}, imaginary=True).constant(last))))
    if tree.op == "exp" and all(node.op != "log" for node in walk(last)):
        return inner[0]
    return max(*inner, inner[0] * reach)


class Translator:
    """Builds the expression for a lowered tree. SymPy puts it in its canonical form as it goes."""

    def __init__(self, domains: Domains) -> None:
        self.domains = domains

    def expression(self, tree: Node) -> Expr:
        op = tree.op
        if op == "number":
            return symbolic.expression(tree.value)
        if op == "name":
            return symbolic.symbol(tree.value, self.domains.get(tree.value, REAL))
        if op == "constant" and tree.value in ("pi", "i"):
            return symbolic.constant(tree.value)
        args = [self.expression(arg) for arg in tree.args]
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
        known = FUNCTIONS[name].sympy
        return getattr(sympy, known)(*args) if known else sympy.Function(name)(*args)
