"""The bridge to SymPy: values in and out, within limits of size and work. No text crosses it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, wraps
from inspect import CO_GENERATOR
from itertools import islice
from types import FrameType
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter

from trainer.maths.domain import Domain
from trainer.maths.errors import OverworkError, TooLargeError, UndefinedError
from trainer.maths.evaluate.decimals import decimal_latex, decimal_tree
from trainer.maths.evaluate.special_values import SPECIAL, Special
from trainer.maths.evaluate.values import Compound, Value, is_scalar
from trainer.maths.functions import FUNCTIONS
from trainer.maths.rationals import MAX_BITS, limited
from trainer.maths.syntax import tree
from trainer.maths.syntax.tree import RELATIONS, Node, apply, number

MAX_NODES = 2000
MAX_CALLS = 4_000_000
_LARGEST_ARGUMENT = {"gamma": 4000, "factorial": 4000, "binomial": 4000}
_LARGEST_ARGUMENT |= dict.fromkeys(("floor", "ceiling", "Mod"), 10**100)
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I, "inf": sympy.oo}
_CONSTANT_TREES = {value: Node("constant", (), name) for name, value in _CONSTANTS.items()}
_CONSTANT_TREES |= {-sympy.oo: apply("neg", tree.INFINITY)}
_LOGIC = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not, "chain": sympy.And}
_OPS = {getattr(sympy, f.sympy): name for name, f in FUNCTIONS.items() if f.sympy}
_OPS |= {function: name for name, function in SPECIAL.items()}
_OPS |= {sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.Eq: "=", sympy.Ne: "!="}
_OPS |= {sympy.Lt: "<", sympy.Le: "<=", sympy.Gt: ">", sympy.Ge: ">="}


class _OutOfWork(BaseException):
    """Not an Exception, so that SymPy's own handlers cannot swallow it."""


def budgeted(work: Callable[..., Value]) -> Callable[..., Value]:
    """Stop SymPy after a number of calls, and report what it cannot do as undefined."""

    @wraps(work)
    def within_budget(*args: Value) -> Value:
        calls, tracer = iter(range(MAX_CALLS)), sys.gettrace()

        def count(frame: FrameType, *_: object) -> None:
            # A generator may be closing, and would swallow the exception and end the count.
            if next(calls, None) is None and not frame.f_code.co_flags & CO_GENERATOR:
                raise _OutOfWork

        sys.settrace(count)
        try:
            return work(*args)
        except (_OutOfWork, RecursionError):
            raise OverworkError("this takes too much work. Write out the result") from None
        except (NotImplementedError, ValueError, TypeError, sympy.PolynomialError, sympy.PoleError):
            raise UndefinedError(f"{work.__name__} cannot work this out") from None
        finally:
            sys.settrace(tracer)

    return within_budget


@lru_cache(maxsize=1024)
def symbol(name: str, domain: Domain) -> Value:
    if domain.complex:
        return sympy.Symbol(name)
    facts = {"integer" if domain.whole else "real": True}
    if domain.low is not None and domain.low >= 0:
        facts["nonnegative" if domain.holds(0) else "positive"] = True
    if domain.high is not None and domain.high <= 0:
        facts["nonpositive" if domain.holds(0) else "negative"] = True
    return sympy.Symbol(name, **facts)


def constant(name: str) -> Value:
    return _CONSTANTS[name]


def expression(value: Value) -> Any:
    if type(value) is int or type(value) is Fraction:
        return sympy.Rational(value.numerator, value.denominator)
    if not is_scalar(value):
        raise UndefinedError("a number or an expression is needed")
    return value


def condition(value: Value) -> Any:
    if type(value) is bool:
        return sympy.true if value else sympy.false
    if value.op not in (*RELATIONS, *_LOGIC):
        raise UndefinedError("an equation or an inequality is needed")
    if value.op in RELATIONS:
        return sympy.Rel(*map(expression, value.items), "==" if value.op == "=" else value.op)
    return _LOGIC[value.op](*map(condition, value.items))


def value_of(result: Any) -> Value:
    """A result of SymPy's as a value, if it is defined, small enough and in our notation."""
    if result.is_Rational:
        return limited(Fraction(int(result.p), int(result.q)))
    if result in (sympy.true, sympy.false):
        return bool(result)
    if result.is_Relational or isinstance(result, sympy.And | sympy.Or | sympy.Not):
        return Compound(_OPS[result.func], tuple(map(value_of, result.args)))
    parts = list(islice(sympy.preorder_traversal(result), MAX_NODES + 1))
    if len(parts) > MAX_NODES:
        raise UndefinedError("the expression is too long")
    for part in parts:
        if part is sympy.nan or part is sympy.zoo:
            raise UndefinedError("the value is undefined")
        if part.is_Rational:
            value_of(part)
        elif not (part.is_Add or part.is_Mul or part.is_Pow or part.is_Symbol or _known(part)):
            raise UndefinedError("the result has no closed form that a learner could type")
    return result


def _known(part: Any) -> bool:
    pieces = sympy.Piecewise | sympy.Tuple
    return (
        part.func in _OPS
        or part in _CONSTANT_TREES
        or isinstance(part, pieces | AppliedUndef)
        or part is sympy.true
    )


def applied(name: str, args: Iterable[Value]) -> Value:
    """An arbitrary function of the arguments."""
    return value_of(sympy.Function(name, real=True)(*map(expression, args)))


def add(terms: Iterable[Value]) -> Value:
    return value_of(sympy.Add(*map(expression, terms)))


def multiply(factors: Iterable[Value]) -> Value:
    """SymPy would multiply out 2*(x + 1), which an author may be asking about."""
    split = [expression(factor).as_coeff_Mul() for factor in factors]
    coefficient = sympy.Mul(*(first for first, _ in split))
    rest = sympy.Mul(*(rest for _, rest in split))
    if (
        rest.is_Add
        and rest.free_symbols
        and coefficient.is_Rational
        and abs(coefficient) not in (0, 1)
    ):
        return value_of(sympy.Mul(coefficient, rest, evaluate=False))
    return value_of(coefficient * rest)


def power(operands: Sequence[Value]) -> Value:
    base, exponent = map(expression, operands)
    _check_power(base, exponent)
    if base.is_number and base.is_negative and exponent.is_Rational and exponent.q > 1:
        if exponent.q % 2 == 0:
            raise UndefinedError("a negative number has no real square root")
        return value_of((-1) ** (exponent.p % 2) * (-base) ** exponent)
    return value_of(base**exponent)


def _check_power(base: Any, exponent: Any) -> None:
    sizes = [max(abs(n.p), n.q).bit_length() for n in base.atoms(sympy.Rational)]
    reach = max((abs(n) for n in exponent.atoms(sympy.Rational)), default=1)
    if max(sizes, default=1) * reach > 20 * MAX_BITS:
        raise TooLargeError


def call(name: str, args: tuple[Value, ...]) -> Value:
    given = [expression(arg) for arg in args]
    if name == "exp" and given[0].has(sympy.log):
        _check_power(given[0], given[0])
    largest = _LARGEST_ARGUMENT.get(name)
    if largest and any(abs(arg.evalf(3)) > largest for arg in given if arg.is_number):
        raise TooLargeError
    try:
        result = getattr(sympy, name)(*given)
    except (ValueError, TypeError, ZeroDivisionError):
        raise UndefinedError(f"{name.lower()} is undefined here") from None
    if result.is_number and result.is_real is False and all(arg.is_real for arg in given):
        raise UndefinedError(f"{name} has no real value here")
    return value_of(result)


def special_call(name: str, args: tuple[Value, ...]) -> Value:
    result = SPECIAL[name](*map(expression, args))
    if result.is_number and not result.evalf(15).is_Float:
        raise UndefinedError(f"{name} cannot be worked out for these values")
    return result


def has_closed_form(value: Any) -> bool:
    return not value.has(Special)


def is_legible(value: Any) -> bool:
    """Whether its exact form means something to a reader, as `1/2 - erf(3√2/4)/2` does not."""
    return has_closed_form(value) and not (value.is_number and value.has(sympy.erf))


def with_constants(value: Any, change: Callable[[Value], Value]) -> Value:
    """The expression with `change` applied to each real constant, but not to an exponent."""
    if value.is_number and not value.has(sympy.I):
        return value if value.is_infinite else change(value_of(value))

    def changed(piece: Any) -> Any:
        result = with_constants(piece, change)
        if isinstance(result, Decimal):  # A Float's precision keeps the last zeros.
            return sympy.Float(str(result), len(result.as_tuple().digits))
        return expression(result)

    if value.is_number:
        real, imaginary = value.as_real_imag()
        return changed(real) + changed(imaginary) * sympy.I
    pieces = value.args
    if value.is_Add or value.is_Mul:
        constant, rest = value.as_independent(*value.free_symbols, as_Add=value.is_Add)
        pieces = [p for p in (constant, *value.func.make_args(rest)) if p != value.func.identity]
    elif value.is_Pow:
        base = changed(value.base)
        return value if base == value.base else sympy.Pow(base, value.exp, evaluate=False)
    elif value.is_Symbol or value.is_Piecewise:
        return value
    new = [changed(piece) for piece in pieces]
    return value if new == list(pieces) else value.func(*new, evaluate=False)


@budgeted
def piecewise(holds: Value, then: Value, otherwise: Value) -> Value:
    pieces = (expression(then), condition(holds)), (expression(otherwise), True)
    return value_of(sympy.Piecewise(*pieces))


@lru_cache(maxsize=4096)
def tree_of_expression(value: Any) -> Node:
    if value.is_Rational:
        return number(value_of(value))
    if value.is_Float:
        return decimal_tree(Decimal(str(value)))
    if value.is_Symbol:
        return tree.symbol(value.name)
    if value in _CONSTANT_TREES:
        return _CONSTANT_TREES[value]
    if value.is_Add:
        return Node("add", tuple(map(tree_of_expression, _terms(value))))
    if value.is_Mul or (value.is_Pow and value.exp.is_Rational and value.exp < 0):
        return _product(value)
    if isinstance(value, sympy.Piecewise):
        rest = tree.over(tree.ZERO, tree.ZERO)  # It has no value where no piece holds.
        for piece, holds in reversed(value.args):
            then = tree_of_expression(piece)
            is_last = holds is sympy.true
            rest = then if is_last else apply("if", tree_of_expression(holds), then, rest)
        return rest
    args = tuple(map(tree_of_expression, value.args))
    if value.is_Pow:
        return apply("sqrt", args[0]) if value.exp is sympy.S.Half else Node("pow", args)
    if isinstance(value, AppliedUndef):
        return Node("applied", (tree.symbol(value.name), *args))
    return Node(_OPS[value.func], args)


def _terms(total: Any) -> list[Any]:
    """In SymPy's order, but `1 - x` rather than `-x + 1`, unless it is a longer polynomial."""
    terms = list(total.as_ordered_terms())
    added = [term for term in terms if term.as_coeff_Mul()[0] > 0]
    if added and (len(terms) == 2 or not total.is_polynomial()):
        terms.remove(added[0])
        terms.insert(0, added[0])
    return terms


class _Latex(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: Any, order: object = None) -> list[Any]:
        return _terms(expr)

    def _print_Float(self, expr: Any) -> str:  # noqa: N802
        return decimal_latex(Decimal(str(expr)))


def latex_of(value: Any) -> str:
    return str(_Latex({"inv_trig_style": "full"}).doprint(value))


def _product(value: Any) -> Node:
    decimal, rest = value.as_coeff_Mul()
    if decimal.is_Float:
        product = apply("mul", tree_of_expression(abs(decimal)), tree_of_expression(rest))
        return apply("neg", product) if decimal < 0 else product
    coefficient, rest = value.as_coeff_Mul(rational=True)
    above = [number(abs(int(coefficient.p)))] if abs(coefficient.p) != 1 else []
    below = [number(int(coefficient.q))] if coefficient.q != 1 else []
    for factor in rest.as_ordered_factors():
        if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            turned = sympy.Pow(factor.base, -factor.exp, evaluate=False)
            below.append(tree_of_expression(factor.base if factor.exp == -1 else turned))
        else:
            above.append(tree_of_expression(factor))
    factors = above or [tree.ONE]
    if below:
        factors.append(apply("inv", below[0] if len(below) == 1 else Node("mul", tuple(below))))
    product = factors[0] if len(factors) == 1 else Node("mul", tuple(factors))
    return apply("neg", product) if coefficient < 0 else product
