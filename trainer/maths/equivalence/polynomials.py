"""Expressions as quotients of SymPy's polynomials, in which an identity is a comparison with zero.

Whatever is not a sum, a product or a whole power is an atom, and is treated as one more symbol.
Multiplying out is counted, so that `(x - a)^6000` is refused before it is begun.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any, TypeAlias

import flint
import sympy
from sympy.polys.rings import PolyRing

from trainer.maths.equivalence.algebra import MAX_BITS, MAX_FACTORED_BITS, Expr, TooInvolvedError
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.desugar import ARITHMETIC, whole_number
from trainer.maths.syntax.tree import Node

Polynomial: TypeAlias = Any
Quotient = tuple[Polynomial, Polynomial]

MAX_ATOMS, MAX_PRODUCTS = 40, 20_000
MAX_DEGREE, MAX_TERMS = 80, 1000
"""Of a polynomial that is to be factorised, which is done in steps that cannot be counted."""
_SMALL_PRIME_BITS = 10


@lru_cache
def _ring(size: int) -> Any:
    if size > MAX_ATOMS:
        raise TooInvolvedError
    return PolyRing([f"atom{index}" for index in range(size or 1)], sympy.QQ)


class _Arithmetic:
    """Quotients are never cancelled, since only the numerator matters and a gcd is slow."""

    def __init__(self, atoms: Sequence[Any]) -> None:
        self.ring = _ring(len(atoms))
        self.generators = dict(zip(atoms, self.ring.gens, strict=False))
        self.one, self.products = self.ring.one, 0

    def number(self, top: int, bottom: int) -> Quotient:
        return self.ring.ground_new(sympy.QQ(top, bottom)), self.one

    def times(self, p: Polynomial, q: Polynomial) -> Polynomial:
        if p is self.one or q is self.one:
            return q if p is self.one else p
        self.products += len(p) * len(q)
        if self.products > MAX_PRODUCTS:
            raise TooInvolvedError
        return p * q

    def add(self, a: Quotient, b: Quotient) -> Quotient:
        if a[1] is b[1] or a[1] == b[1]:
            return a[0] + b[0], a[1]
        return self.times(a[0], b[1]) + self.times(b[0], a[1]), self.times(a[1], b[1])

    def multiply(self, a: Quotient, b: Quotient) -> Quotient:
        return self.times(a[0], b[0]), self.times(a[1], b[1])

    def power(self, base: Quotient, exponent: int) -> Quotient:
        top, bottom = base if exponent >= 0 else base[::-1]
        if not bottom:
            raise UndefinedError("division by zero")
        top, bottom = self.raised(top, abs(exponent)), self.raised(bottom, abs(exponent))
        if bottom.is_ground and bottom is not self.one:
            return top.quo_ground(bottom.LC), self.one
        return top, bottom

    def raised(self, p: Polynomial, exponent: int) -> Polynomial:
        if exponent == 0 or p is self.one:
            return self.one
        if exponent == 1:
            return p
        longest = max((int(abs(c.numerator) * c.denominator) for c in p.values()), default=1)
        if (longest.bit_length() - 1) * exponent > MAX_BITS or exponent.bit_length() > MAX_BITS:
            raise TooInvolvedError
        if len(p) <= 1:
            return p**exponent
        if exponent**2 > MAX_PRODUCTS:
            raise TooInvolvedError
        return reduce(self.times, [p] * exponent)


class TreeRing(_Arithmetic):
    """For lowered trees as they stand. It is many times quicker than building expressions."""

    def __init__(self, *trees: Node) -> None:
        super().__init__(atoms_of(*trees))
        self.divisors: list[Polynomial] = []
        """All but numbers. A quotient may hide one, as that of 1/(1/x) does."""

    def quotient(self, tree: Node) -> Quotient:
        op, args = tree.op, tree.args
        if op == "number":
            return self.number(*tree.value.as_integer_ratio())
        if op in ("add", "mul"):
            return reduce(self.add if op == "add" else self.multiply, map(self.quotient, args))
        if op == "neg":
            top, bottom = self.quotient(args[0])
            return -top, bottom
        exponent = -1 if op == "inv" else whole_number(args[1]) if op == "pow" else None
        if exponent is None:
            return self.generators[tree], self.one
        base = self.quotient(args[0])
        if exponent < 0 and not base[0].is_ground:
            self.divisors.append(base[0])
        return self.power(base, exponent)


def atoms_of(*trees: Node) -> list[Node]:
    found, waiting = [], list(trees)
    for node in waiting:
        if node.op in ARITHMETIC or (node.op == "pow" and whole_number(node.args[1]) is not None):
            waiting += node.args
        elif node.op != "number":
            found.append(node)
    return list(dict.fromkeys(found))


class Ring(_Arithmetic):
    """For SymPy's expressions. Powers of one base share an atom: with √x, x is its square."""

    def __init__(self, *exprs: Expr) -> None:
        self.orders: dict[tuple[Expr, Expr], int] = {}
        """For the atom `base^(unit/order)`. Those inside another come before it."""
        for expr in exprs:
            self.collect(expr)
        super().__init__(list(self.orders))

    def collect(self, expr: Expr) -> None:
        if expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
            for arg in expr.args:
                self.collect(arg)
        elif not expr.is_Rational:
            for base, unit, times in _powers(expr):
                if _is_root(base, unit):
                    self.collect(base)
                self.orders[base, unit] = math.lcm(self.orders.get((base, unit), 1), times.q)

    def quotient(self, expr: Expr) -> Quotient:
        if expr.is_Rational:
            return self.number(expr.p, expr.q)
        if expr.is_Add or expr.is_Mul:
            return reduce(self.add if expr.is_Add else self.multiply, map(self.quotient, expr.args))
        if expr.is_Pow and expr.exp.is_Integer:
            return self.power(self.quotient(expr.base), int(expr.exp))
        powers = (
            self.power((self.generators[base, unit], self.one), int(n * self.orders[base, unit]))
            for base, unit, n in _powers(expr)
        )
        return reduce(self.multiply, powers)

    def reduced(self, p: Polynomial) -> Polynomial:
        """With (√u)² replaced by u, and likewise for every root of a polynomial or a number."""
        for index, ((base, unit), order) in reversed(list(enumerate(self.orders.items()))):
            if not _is_root(base, unit) or not p or p.degree(index) < order:
                continue
            radicand, bottom = self.quotient(base)
            if bottom is not self.one:
                continue
            groups: defaultdict[int, Polynomial] = defaultdict(lambda: self.ring.zero)
            for powers, coefficient in p.items():
                times, left = divmod(powers[index], order)
                groups[times][(*powers[:index], left, *powers[index + 1 :])] = coefficient
            terms = (self.times(group, self.raised(radicand, n)) for n, group in groups.items())
            p = sum(terms, self.ring.zero)
        return p

    def root_equations(self) -> list[Polynomial]:
        """What is zero by the meaning of each root, as (√3)² - 3 and i² + 1 are."""
        roots = ((base, n) for (base, unit), n in self.orders.items() if _is_root(base, unit))
        return [self.generators[base, 1] ** n - self.quotient(base)[0] for base, n in roots]

    def atoms(self) -> list[Expr]:
        return [base ** (unit / order) for (base, unit), order in self.orders.items()]

    def expression(self, p: Polynomial) -> Expr:
        return p.as_expr(*self.atoms() or [sympy.S.One])


def _is_root(base: Expr, unit: Expr) -> bool:
    return unit is sympy.S.One and bool(base.is_Rational or base.is_Add or base.is_Mul)


@lru_cache(maxsize=1024)
def _powers(atom: Expr) -> list[tuple[Expr, Expr, Expr]]:
    """12^(x/2 + 1) is 2^x · 2^2 · 3^(x/2) · 3: each as a base, a unit and a rational multiple."""
    if atom in (sympy.nan, sympy.zoo, sympy.oo, -sympy.oo):
        raise UndefinedError("it is not a finite number")
    base, exponent = atom.as_base_exp()
    bases = small_factors(base) if base.is_Rational and base > 0 else {base: 1}
    terms = [term.as_coeff_Mul() for term in sympy.Add.make_args(exponent)]
    return [(each, unit, n * times) for each, times in bases.items() for n, unit in terms]


def small_factors(number: Expr) -> dict[Expr, int]:
    """Of a positive rational. Those over a thousand may not be prime."""
    if int(number.p * number.q).bit_length() > MAX_FACTORED_BITS:
        raise TooInvolvedError
    return {
        sympy.Integer(int(factor)): sign * times
        for whole, sign in ((number.p, 1), (number.q, -1))
        for factor, times in flint.fmpz(whole).factor_smooth(_SMALL_PRIME_BITS)
    }


def is_zero(expr: Expr) -> bool:
    """Whether it is so as a rational function of its atoms."""
    if expr.is_Rational:
        return bool(expr.is_zero)
    ring = Ring(expr)
    top, bottom = ring.quotient(expr)
    return not ring.reduced(top) and bool(ring.reduced(bottom))


@lru_cache(maxsize=1024)
def factorised(expr: Expr) -> tuple[Expr, dict[Expr, int]]:
    """A rational number, and the power of each irreducible factor, which may be negative."""
    if expr.is_Rational or expr.is_Symbol:
        return (expr, {}) if expr.is_Rational else (sympy.S.One, {expr: 1})
    if expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
        pieces = [(arg, 1) for arg in expr.args] if expr.is_Mul else [(expr.base, int(expr.exp))]
        parts = [(*factorised(piece), times) for piece, times in pieces]
    else:
        ring = Ring(expr)
        top, bottom = ring.quotient(expr)
        parts = [(*_factor_list(ring.reduced(top), ring), 1), (*_factor_list(bottom, ring), -1)]
    number, powers = sympy.S.One, defaultdict[Expr, int](int)
    for content, factors, times in parts:
        number *= content**times
        for factor, power in factors.items():
            powers[factor] += power * times
    if not number.is_Rational:
        raise UndefinedError("division by zero")
    return number, {factor: power for factor, power in powers.items() if power}


def irreducible_factors(p: Polynomial) -> tuple[Any, list[tuple[Any, int]]]:
    """A number, and FLINT's polynomials with their powers. SymPy's own way can take minutes."""
    spans = [max(powers) - min(powers) for powers in zip(*p, strict=True)]
    is_solved = len(p) == 2 and 1 in spans  # as x - e^2.917 is, of degree 2917 in e^0.001
    if len(p) > MAX_TERMS or max(spans) > (MAX_DEGREE**2 if is_solved else MAX_DEGREE):
        raise TooInvolvedError
    terms = {powers: flint.fmpq(c.numerator, c.denominator) for powers, c in p.items()}
    ring = flint.fmpq_mpoly_ctx.get(("atom", len(spans)))
    return ring.from_dict(terms).factor()  # type: ignore[no-any-return]


def _factor_list(p: Polynomial, ring: Ring) -> tuple[Expr, dict[Expr, int]]:
    if p.is_ground:
        return sympy.QQ.to_sympy(p.LC), {}
    unit, irreducible = irreducible_factors(p)
    content, factors = sympy.Rational(int(unit.p), int(unit.q)), defaultdict[Expr, int](int)
    for each, power in irreducible:
        whole = {tuple(map(int, powers)): int(c) for powers, c in each.terms()}
        factor = ring.expression(ring.ring.from_dict(whole))
        if factor.could_extract_minus_sign():  # so that a - b and b - a are one factor
            factor, content = -factor, content * (-1) ** int(power)
        factors[factor] += int(power)
    return content, factors


def multiplied_out(expr: Expr) -> Expr:
    """As a sum of terms, each over the one denominator that is left after cancelling."""
    if expr.is_Atom:
        return expr
    number, factors = factorised(expr)
    above = sympy.Mul(number, *(factor**power for factor, power in factors.items() if power > 0))
    below = sympy.Mul(*(factor**power for factor, power in factors.items() if power < 0))
    ring = Ring(above)
    top, bottom = ring.quotient(above)
    terms = sympy.Add.make_args(ring.expression(top))
    return sympy.Add(*(term * below / ring.expression(bottom) for term in terms))
