"""Algebra and calculus for authors, by SymPy. Each function first takes the symbols' domains."""

from collections.abc import Callable
from typing import Any

import sympy

from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.symbolic import budgeted, condition, expression, value_of
from trainer.maths.evaluate.values import Compound, Value, items_of
from trainer.maths.library.comparison import ascending, order, set_of
from trainer.maths.rationals import whole


def _symbol(value: Value) -> Any:
    if not isinstance(value, sympy.Symbol):
        raise UndefinedError("a symbol is needed. List it in `symbols`")
    return value


def _itemwise(change: Callable[[Any], Any], value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(_itemwise(change, item) for item in value)
    if isinstance(value, Compound):
        return Compound(value.op, _itemwise(change, value.items))
    return value_of(change(expression(value)))


@budgeted
def expand(_: Domains, f: Value) -> Value:
    def expanded(item: Any) -> Any:
        return sympy.expand(sympy.expand_log(item, force=True), power_exp=False)

    return _itemwise(expanded, f)


@budgeted
def factor(_: Domains, f: Value) -> Value:
    return _itemwise(sympy.factor, f)


@budgeted
def simplify(_: Domains, f: Value) -> Value:
    return _itemwise(sympy.simplify, f)


@budgeted
def atan2(_: Domains, y: Value, x: Value) -> Value:
    return value_of(sympy.atan2(expression(y), expression(x)))


@budgeted
def apart(_: Domains, f: Value, x: Value) -> Value:
    return value_of(sympy.apart(expression(f), _symbol(x)))


@budgeted
def diff(_: Domains, f: Value, x: Value, times: Value = 1) -> Value:
    return _itemwise(lambda item: sympy.diff(item, _symbol(x), whole(times)), f)


@budgeted
def integrate(_: Domains, f: Value, x: Value, *ends: Value) -> Value:
    if len(ends) == 1:
        raise UndefinedError("integrate needs both ends, or neither")
    over = (_symbol(x), *map(expression, ends))
    return value_of(sympy.integrate(expression(f), over))


@budgeted
def limit(_: Domains, f: Value, x: Value, point: Value, side: Value = 0) -> Value:
    f, x, point = expression(f), _symbol(x), expression(point)
    if point.is_infinite or whole(side) > 0:
        sides = ["+"]
    elif side:
        sides = ["-"]
    else:
        sides = ["+", "-"]
    found = {sympy.limit(f, x, point, direction) for direction in sides}
    if len(found) > 1:
        raise UndefinedError("the limits from the two sides differ. Give a side, or write DNE")
    return value_of(found.pop())


@budgeted
def taylor(_: Domains, f: Value, x: Value, point: Value, degree: Value) -> Value:
    found = sympy.series(expression(f), _symbol(x), expression(point), whole(degree) + 1)
    return value_of(found.removeO())


@budgeted
def series(op: str, term: Callable[[Value], Value], low: Value, high: Value) -> Value:
    index = sympy.Dummy("index", integer=True)
    total = sympy.summation if op == "sum" else sympy.product
    return value_of(total(expression(term(index)), (index, expression(low), expression(high))))


@budgeted
def solve(domains: Domains, relation: Value, x: Value) -> Value:
    if isinstance(x, tuple | Compound):
        unknowns = [_symbol(item) for item in items_of(x)]
        found = sympy.solve([_zero(item) for item in items_of(relation)], unknowns, dict=True)
        if len(found) != 1 or len(found[0]) != len(unknowns):
            raise UndefinedError("the equations have no single solution")
        return Compound("()", tuple(value_of(found[0][unknown]) for unknown in unknowns))
    if isinstance(relation, Compound) and relation.op != "=":
        where = condition(relation).as_set().as_relational(_symbol(x))
        return value_of(where)
    solutions = _solutions(_zero(relation), _symbol(x), domains.get(x.name, REAL))
    return solutions[0] if len(solutions) == 1 else set_of(solutions)


@budgeted
def roots(domains: Domains, relation: Value, x: Value) -> Value:
    return set_of(_solutions(_zero(relation), _symbol(x), domains.get(x.name, REAL)))


def _zero(relation: Value) -> Any:
    """The expression that an equation sets to zero."""
    if isinstance(relation, Compound) and relation.op == "=":
        return expression(relation.items[0]) - expression(relation.items[1])
    return expression(relation)


def _solutions(zero: Any, x: Any, domain: Domain) -> list[Value]:
    if zero.has(sympy.sin, sympy.cos, sympy.tan) and zero.free_symbols == {x}:
        found = sympy.solveset(zero, x, sympy.Interval(*_ends(domain)))
        if not found.is_FiniteSet and found is not sympy.S.EmptySet:
            raise UndefinedError("the solutions cannot be listed. Give the symbol an interval")
    else:
        found = sympy.solve(zero, x)
    return [value for value in map(value_of, found) if _inside(value, domain)]


def _inside(value: Value, domain: Domain) -> bool:
    if expression(value).free_symbols:
        return True
    low, high = map(value_of, _ends(domain))
    above, below = order(value, low), order(high, value)
    is_above = above > 0 if domain.brackets[0] == "(" else above >= 0
    return is_above and (below > 0 if domain.brackets[1] == ")" else below >= 0)


def _ends(domain: Domain) -> tuple[Any, Any]:
    low = -sympy.oo if domain.low is None else expression(domain.low)
    return low, sympy.oo if domain.high is None else expression(domain.high)


@budgeted
def argmax(domains: Domains, f: Value, x: Value, *ends: Value) -> Value:
    """Among the stationary points, the corners and the ends."""
    if len(ends) == 1:
        raise UndefinedError("give both ends of the interval, or neither")
    f, x, domain = expression(f), _symbol(x), domains.get(_symbol(x).name, REAL)
    low, high = ends or map(value_of, _ends(domain))
    inner = [p for p in _turning_points(f, x) if _between(low, p, high)]
    if f.free_symbols != {x}:
        if len(inner) != 1:
            raise UndefinedError("with other symbols in it, there must be one stationary point")
        return inner[0]
    heights = {point: _height(f, x, point, "+") for point in (*inner, low)}
    heights[high] = _height(f, x, high, "-")
    greatest = ascending(heights.values())[-1]
    best = [point for point, height in heights.items() if order(height, greatest) == 0]
    if len(best) > 1 or expression(best[0]).is_infinite:
        raise UndefinedError("there is no single best point")
    return best[0]


def argmin(domains: Domains, f: Value, x: Value, *ends: Value) -> Value:
    return argmax(domains, -expression(f), x, *ends)


def _turning_points(f: Any, x: Any) -> list[Value]:
    corner = next((part for part in f.atoms(sympy.Abs) if part.has(x)), None)
    if corner is not None:
        inside = corner.args[0]
        sides = [_turning_points(f.xreplace({corner: sign * inside}), x) for sign in (1, -1)]
        return [*sides[0], *sides[1], *map(value_of, sympy.solve(inside, x))]
    slope = sympy.together(sympy.diff(f, x))
    return list(map(value_of, sympy.solve(sympy.factor_terms(slope), x, simplify=False)))


def _between(low: Value, point: Value, high: Value) -> bool:
    return bool(expression(point).free_symbols) or order(low, point) < 0 < order(high, point)


def _height(f: Any, x: Any, point: Value, side: str) -> Value:
    at = expression(point)
    height = sympy.nan if at.is_infinite else f.xreplace({x: at})
    if height.has(sympy.nan, sympy.zoo):
        height = sympy.limit(f, x, at, side)
    return value_of(height)
