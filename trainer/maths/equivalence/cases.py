"""Roots, logarithms and absolute values, rewritten for each sign that their factors may have.

√(x²y) is √|x²|·√|y| wherever it is real. So it is x√y in the case x > 0, it is -x√y in the case
x < 0, and the case y < 0 does not arise. A symbol's domain may leave only one case.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from typing import TypeVar

import sympy

from trainer.maths.domain import REAL, Domain
from trainer.maths.equivalence.algebra import (
    Expr,
    TooInvolvedError,
    Translator,
    bounded,
    sympy_may_fail,
)
from trainer.maths.equivalence.polynomials import factorised, multiplied_out, small_factors
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate import symbolic
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.syntax.tree import Node

MAX_CASES, MAX_STEPS = 250, 10_000
_CASE_COST, _STEP_COST = 300, 5
_LARGE_EXPONENT = 20
_ANY_SIGN = (1, -1, 0)
T = TypeVar("T")


class _SignNeededError(Exception):
    """The work cannot go on until the case gives a sign to the factor in `args[0]`."""


def in_each_case(work: Callable[["SignCase"], T], evaluator: Evaluator, zeros: bool) -> Iterator[T]:
    """Start with no signs, and split into cases whenever the work asks for one."""
    waiting: list[dict[Expr, int]] = [{}]
    steps = 0
    for _ in range(MAX_CASES):
        if not waiting:
            return
        case = SignCase(evaluator, waiting.pop(), zeros)
        try:
            with sympy_may_fail():
                outcome = work(case)
            yield outcome
        except _SignNeededError as needed:
            (factor,) = needed.args
            waiting += ({**case.signs, factor: sign} for sign in case.possible(factor)[::-1])
        evaluator.spend(_CASE_COST + _STEP_COST * case.steps)
        if (steps := steps + case.steps) > MAX_STEPS:
            break
    raise TooInvolvedError


class SignCase(Translator):
    """Raises `UndefinedError` for a tree that has no value in this case."""

    def __init__(self, evaluator: Evaluator, signs: dict[Expr, int], zeros: bool) -> None:
        """Without `zeros`, no factor is zero. That is enough for continuous functions."""
        super().__init__(evaluator.domains, evaluator.imaginary)
        self.signs, self.zeros = signs, zeros
        self.angles: dict[Expr, Expr] = {}
        """What to put for sines and cosines before factorising."""
        self.steps = 0

    def expression(self, tree: Node) -> Expr:
        self.steps += 1
        return super().expression(tree)

    def possible(self, factor: Expr) -> list[int]:
        domains = tuple((x, self.domains.get(x.name, REAL)) for x in factor.free_symbols)
        may_be_complex = self.imaginary and not factor.is_real
        signs = _ANY_SIGN if may_be_complex else _possible_signs(factor, frozenset(domains))
        return [sign for sign in signs if sign or self.zeros]

    def sign(self, expr: Expr) -> int:
        self.steps += 1
        number, factors = factorised(expr.xreplace(self.angles))
        result = (number.p > 0) - (number.p < 0)
        for factor, power in factors.items():
            if self.zeros or power % 2:
                sign = self.sign_of_factor(factor)
                result *= sign if power % 2 else abs(sign)
        return int(result)

    def sign_of_factor(self, factor: Expr) -> int:
        if factor.func is sympy.exp:
            return 1
        if factor.is_Pow and not self.imaginary and not factor.exp.is_integer:
            return abs(self.sign(factor.base))
        if (simpler := self.of_same_sign(factor)) is not None:
            return self.sign(simpler)
        if factor not in self.signs:
            if len(possible := self.possible(factor)) != 1:
                raise _SignNeededError(factor)
            self.signs[factor] = possible[0]
        return self.signs[factor]

    def of_same_sign(self, factor: Expr) -> Expr | None:
        """A simpler expression with the factor's sign, by taking logarithms or undoing them."""
        if self.imaginary or not _has_logarithm_or_exponential(factor):
            return None
        simpler = _without_logarithms(factor)
        return self.without_exponentials(factor) if simpler is None else simpler

    def without_exponentials(self, factor: Expr) -> Expr | None:
        """For positive a and b, a·e^u - b·e^v has the sign of ln a + u - ln b - v."""
        coefficients: defaultdict[Expr, Expr] = defaultdict(int)
        for term in sympy.Add.make_args(factor):
            powers = [each for each in sympy.Mul.make_args(term) if _is_exponential(each)]
            exponent = sum(u * self.log(base) for base, u in (p.as_base_exp() for p in powers))
            coefficients[exponent] += term / sympy.Mul(*powers) if powers else term
        if len(coefficients) != 2:
            return None
        (u, a), (v, b) = coefficients.items()
        first, second = self.sign(a), self.sign(b)
        if first * second >= 0:
            return sympy.Integer(first or second)
        return first * (self.log(first * a) + u - self.log(second * b) - v)

    def sizes(self, expr: Expr) -> Iterator[tuple[Expr, Expr]]:
        """Positive bases and their exponents, whose product is the absolute value."""
        number, factors = factorised(expr.xreplace(self.angles))
        yield from small_factors(abs(number)).items()
        for factor, power in factors.items():
            base, exponent = factor.as_base_exp()
            if exponent.is_integer and base is not sympy.E:
                yield factor * (self.sign_of_factor(factor) or 1), power
            else:
                yield base, exponent * power

    def power(self, base: Expr, exponent: Expr) -> Expr:
        if self.zeros and exponent.is_negative and self.sign(base) == 0:
            raise UndefinedError("division by zero")
        if exponent.is_Integer and abs(exponent) < _LARGE_EXPONENT:
            return super().power(base, exponent)
        exponent = multiplied_out(exponent)
        only_whole = all(x.is_integer for x in exponent.free_symbols)
        if exponent.is_integer:
            return self.whole_power(base, exponent)
        may_be_negative = exponent.free_symbols and only_whole and not base.is_positive
        if self.imaginary or base.is_zero or may_be_negative:
            return super().power(base, exponent)
        sign = self.sign(base)
        if exponent.is_Rational and (sign >= 0 or exponent.q % 2):
            size = _product(self.sizes(base), exponent)
            return -size if sign < 0 and exponent.p % 2 else size
        if sign == 0 or (sign < 0 and base.is_number and not exponent.is_Rational):
            raise TooInvolvedError
        return self.call("exp", [exponent * self.call("log", [base])])

    def whole_power(self, base: Expr, exponent: Expr) -> Expr:
        """Factor by factor, so that (a - x)^6000 and (x - a)^6000 are spelt alike.

        A factor of one sign is written as other powers are, so that λ^k is e^(k ln λ).
        """
        number, factors = factorised(base)
        powers = []
        for factor, times in [(number, 1), *factors.items()]:
            signs = self.possible(factor) if exponent.free_symbols and not self.imaginary else []
            if signs in ([1], [-1]):
                size = self.call("exp", [times * exponent * self.log(signs[0] * factor)])
                powers += [size, sympy.Pow(signs[0], times * exponent)]
            else:
                powers.append(bounded(sympy.Pow, factor, times * exponent))
        return sympy.Mul(*powers)

    def call(self, name: str, args: list[Expr]) -> Expr:
        u = args[0]
        if name in _REAL_RULES and not self.imaginary:
            return _REAL_RULES[name](self, *args)
        if name == "exp":
            return sympy.Mul(
                *(bounded(sympy.exp, term) for term in sympy.Add.make_args(multiplied_out(u)))
            )
        if name == "binomial":
            above, *below = (self.call("gamma", [x + 1]) for x in (u, args[1], u - args[1]))
            return above / sympy.Mul(*below)
        result = super().call(name, [multiplied_out(arg) for arg in args])
        if name == "gamma":
            if self.zeros and self.sign(u) <= 0:  # it may be at a pole
                raise TooInvolvedError
            shift = multiplied_out(u).as_coeff_Add()[0]
            return sympy.expand_func(result) if abs(shift) < 30 else result
        return result

    def root(self, expr: Expr) -> Expr:
        return self.power(expr, sympy.S.Half)

    def log(self, u: Expr) -> Expr:
        if self.sign(u) <= 0:
            raise UndefinedError("a logarithm needs a positive number")
        return sympy.Add(*(times * sympy.log(base) for base, times in self.sizes(u)))

    def asin(self, u: Expr) -> Expr:
        if self.zeros and self.sign(1 - u**2) < 0:
            raise UndefinedError("asin is undefined there")
        return sympy.asin(multiplied_out(u))

    def wave(self, function: Expr, u: Expr) -> Expr:
        """A sine or cosine. That of an inverse function is a root, which is rewritten too."""
        result = function(multiplied_out(u))
        if not u.has(sympy.asin, sympy.atan) or any(abs(n) > 8 for n in u.atoms(sympy.Integer)):
            return result
        result = sympy.expand_trig(result)
        return result.replace(lambda e: e.is_Pow and e.base.is_Add, lambda e: self.power(*e.args))

    def greatest(self, args: tuple[Expr, ...], side: int) -> Expr:
        return reduce(lambda a, b: a if self.sign(a - b) * side > 0 else b, args)


def _product(powers: Iterable[tuple[Expr, Expr]], exponent: Expr) -> Expr:
    return sympy.Mul(*(bounded(sympy.Pow, base, times * exponent) for base, times in powers))


def _without_logarithms(factor: Expr) -> Expr | None:
    """ln u - 2 ln v + c has the sign of u/v² - e^-c."""
    constant, rest = factor.as_independent(*factor.free_symbols, as_Add=True)
    scale, rest = rest.primitive()
    terms = [term.as_coeff_Mul() for term in sympy.Add.make_args(rest)]
    for times, call in terms:
        if call.func is not sympy.log or not times.is_Integer or abs(times) >= _LARGE_EXPONENT:
            return None
    inside = _product(((call.args[0], times) for times, call in terms), 1)
    return inside - bounded(sympy.exp, -constant / scale)


@lru_cache(maxsize=1024)
def _has_logarithm_or_exponential(factor: Expr) -> bool:
    parts = factor.atoms(sympy.log, sympy.exp, sympy.Pow)
    return any(_is_exponential(p) or (p.func is sympy.log and p.free_symbols) for p in parts)


def _is_exponential(factor: Expr) -> bool:
    base, exponent = factor.as_base_exp()
    return bool(exponent.free_symbols and base.is_number and base.is_positive)


_REAL_RULES: dict[str, Callable[..., Expr]] = {
    "abs": lambda case, u: u * (case.sign(u) or 1),
    "sign": lambda case, u: sympy.Integer(case.sign(u)) if case.zeros else sympy.sign(u),
    "max": lambda case, *args: case.greatest(args, 1),
    "min": lambda case, *args: case.greatest(args, -1),
    "log": SignCase.log,
    "sin": lambda case, u: case.wave(sympy.sin, u),
    "cos": lambda case, u: case.wave(sympy.cos, u),
    "asin": SignCase.asin,
    "acos": lambda case, u: sympy.pi / 2 - case.asin(u),
    "asinh": lambda case, u: case.log(u + case.root(u**2 + 1)),
    "acosh": lambda case, u: case.log(u + case.root(u**2 - 1)),
    "atanh": lambda case, u: case.log((1 + u) / (1 - u)) / 2,
    "re": lambda case, u: u,
    "im": lambda case, u: sympy.S.Zero,
}


@lru_cache(maxsize=1024)
def _possible_signs(factor: Expr, domains: frozenset[tuple[Expr, Domain]]) -> tuple[int, ...]:
    """SymPy knows only of positive and negative symbols, so each domain is mapped onto those."""
    tangents = {t: sympy.Dummy(real=True) for t in factor.atoms(sympy.tan)}
    factor, inside, closed = factor.xreplace(tangents), {}, False
    for symbol, domain in domains:
        low, high = (None if end is None else symbolic.expression(end) for end in domain[:2])
        closed = closed or any(end is not None and domain.holds(end) for end in domain[:2])
        t = sympy.Dummy(positive=True)
        if low is not None and high is not None:
            inside[symbol] = (low + high * t) / (1 + t)
        elif low or high:
            inside[symbol] = low + t if high is None else high - t
    if inside and factor.is_polynomial():
        factor = multiplied_out(factor.xreplace(inside))
    else:
        closed = False
    for sign, signed in ((1, factor), (-1, -factor)):
        if signed.is_nonnegative:
            return (sign,) if signed.is_positive and not closed else (sign, 0)
    return _ANY_SIGN
