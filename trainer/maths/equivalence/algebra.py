"""A tree as a SymPy expression with the same value, wherever the tree has one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeAlias

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from trainer.maths.domain import REAL, Domains
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate import symbolic
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.floats import as_float
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.functions import FUNCTIONS
from trainer.maths.syntax.tree import I, Node, substituted, walk

Expr: TypeAlias = Any

MAX_NODES, MAX_DEPTH = 1500, 24
MAX_BITS = 40_000
"""Of any number that SymPy may work out, as it does 2^n for (2x)^n."""
MAX_FACTORED_BITS = 600
"""Of a number under a root or in a function, whose factors SymPy looks for."""
_MAX_ARGUMENT = 10**15
"""Of an irrational exponent or angle, since SymPy sorts terms by their values."""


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
    level, count = [tree], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        level = [arg for node in level for arg in node.args]
    if level or count > MAX_NODES:
        raise TooInvolvedError
    return tree


@lru_cache(maxsize=1024)
def bounded(function: Expr, *args: Expr) -> Expr:
    """Every power and call is built here, since nothing can stop SymPy inside one long number.

    It works out 2^n for (2x)^n and for e^(n ln 2), 3^q for (2/3)^(p/q), and about n^n for n!.
    """
    constants = (term for term in sympy.Add.make_args(args[-1]) if term.is_number)
    if any(not c.is_Rational and abs(c.evalf(5)) > _MAX_ARGUMENT for c in constants):
        raise TooInvolvedError
    raised = args
    exponents: tuple[Expr, ...] = ()
    if function is sympy.Pow:
        raised, exponents = args[:1], args[1:]
    elif function is sympy.exp:
        raised = tuple(args[0].atoms(sympy.log))
        exponents = tuple(term for term in sympy.Add.make_args(args[0]) if term.has(sympy.log))
    elif function in (sympy.gamma, sympy.binomial):
        exponents = args
    length = _largest(raised).bit_length() - 1
    is_factored = not (function is sympy.Pow and args[1].is_Integer)
    if length * _largest(exponents) > MAX_BITS or (is_factored and length > MAX_FACTORED_BITS):
        raise TooInvolvedError
    return function(*args)


def _largest(exprs: Iterable[Expr]) -> int:
    """Of the numerators and denominators in them."""
    numbers = (n for e in exprs for n in ([e] if e.is_Rational else e.atoms(sympy.Rational)))
    return max((int(max(abs(n.p), n.q)) for n in numbers), default=1)


def with_values(expr: Expr, values: dict[Expr, Expr]) -> Expr:
    """SymPy's `xreplace`, within bounds."""
    if not expr.args or not values or isinstance(expr, sympy.CRootOf):
        return values.get(expr, expr)
    args = [with_values(arg, values) for arg in expr.args]
    return expr.func(*args) if expr.is_Add or expr.is_Mul else bounded(expr.func, *args)


class Translator:
    """Builds the expression for a lowered tree. SymPy puts it in its canonical form as it goes."""

    def __init__(self, domains: Domains, imaginary: bool) -> None:
        self.domains, self.imaginary = domains, imaginary

    def expression(self, tree: Node) -> Expr:
        result = self.built(tree)
        is_call = tree.args and tree.op not in ("add", "mul", "neg")
        unreal = (sympy.zoo, sympy.nan) if self.imaginary else (sympy.zoo, sympy.nan, sympy.I)
        if is_call and result.is_number and result.has(*unreal):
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
            return sympy.sign(base) ** (exponent.p % 2) * bounded(sympy.Pow, abs(base), exponent)
        return bounded(sympy.Pow, base, exponent)

    def call(self, name: str, args: list[Expr]) -> Expr:
        """A function that SymPy does not have is one of which it knows nothing."""
        if name in FUNCTIONS and hasattr(sympy, FUNCTIONS[name].sympy):
            return bounded(getattr(sympy, FUNCTIONS[name].sympy), *args)
        return sympy.Function(name)(*args)
