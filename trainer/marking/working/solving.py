"""The real solutions of equations, as numbers that can be compared and quoted."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from trainer.marking.counterexample import point_text, shown
from trainer.marking.kinds.contents import solutions as stated_solutions
from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.equivalence.statements import atoms, holds, normal
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import Evaluator, approximate
from trainer.maths.evaluate.points import scattered
from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import Node, minus, names, number, substituted, symbol

Solution = Mapping[str, Node]
NO_SOLUTION = Node("or")
MAX_UNKNOWNS = 4
_PRIMES = (3, 11, 7, 19, 5, 13, 29, 17, 23, 31)


@lru_cache(maxsize=1024)
def size(value: Node) -> Fraction:
    """Exact for a rational, and otherwise to over 50 figures."""
    return Fraction(approximate(value))


def are_close(one: Rational, other: Rational) -> bool:
    return one == other or abs(Fraction(one - other)) * 10**35 <= max(one, -one, Fraction(1, 10**9))


def solution_text(solution: Solution) -> str:
    """Such as "x = 3/2, y = 1.414"."""
    values = {name: value.typed or shown(size(value), 5) for name, value in solution.items()}
    return point_text({name: symbol(text) for name, text in values.items()})


@lru_cache(maxsize=1024)
def roots(statement: Node, name: str, domain: Domain = REAL) -> tuple[Node, ...] | None:
    """Of an equation in one unknown, or a choice of them. None unless they can all be listed."""
    if statement.op == "or":
        cases = [roots(case, name, domain) for case in statement.args]
        if None in cases:
            return None
        return tuple({size(root): root for case in cases for root in case or ()}.values())
    try:
        if stated := stated_solutions(statement):
            value = stated[0][name]
            return (value,) if domain.holds(size(value)) else ()
        if name not in names(statement):
            return None if holds_at(statement, {}) else ()
        from trainer.maths.equivalence.solutions import real_solutions

        return tuple(real_solutions(statement, name, Evaluator({name: domain})))
    except UndefinedError:
        return ()
    except UndecidedError:
        return None


def pinned(letters: Sequence[str], domains: Domains) -> Iterator[Solution]:
    """Three sets of unrelated values: positive, negative and mixed, where the domains allow.

    They are whole where they can be, since a fraction in an exponent makes solving slow.
    """
    for turn, signs in enumerate(((1, 1), (-1, -1), (1, -1))):
        inside = scattered(turn, list(letters), domains)
        pins = {}
        for place, name in enumerate(letters):
            prime = _PRIMES[(3 * turn + place) % len(_PRIMES)]
            values: list[Rational] = [prime * signs[place % 2], prime, Fraction(2, prime)]
            pins[name] = number(next(filter(domains.get(name, REAL).holds, values), inside[name]))
        yield pins


def holds_at(statement: Node, solution: Solution) -> bool | None:
    """None where it has no value. Raises `UndecidedError` if that cannot be told."""
    if not names(statement) <= solution.keys():
        raise UndecidedError("it has a letter with no value")
    try:
        return holds(normal(substituted(statement, solution)), {}, Evaluator({}))
    except UndefinedError:
        return None


@lru_cache(maxsize=256)
def system_solutions(statement: Node) -> tuple[Solution, ...] | None:
    """Of equations in several unknowns, joined by `and` and `or`. None unless they are few."""
    unknowns = sorted(names(statement))
    if len(unknowns) > MAX_UNKNOWNS or any(atom.op != "=" for atom in atoms(statement)):
        return None
    found: list[Solution] = []
    for equations in _cases(statement):
        are_equations = all(each.op == "=" for each in equations)  # and none is negated
        if not are_equations or (solved := _solved(equations, unknowns)) is None:
            return None
        found += solved
    return tuple(found)


def _cases(statement: Node) -> list[tuple[Node, ...]]:
    """The alternatives, each as the equations that must all hold."""
    if statement.op == "or":
        return [case for part in statement.args for case in _cases(part)]
    if statement.op not in ("and", "chain"):
        return [(statement,)]
    cases: list[tuple[Node, ...]] = [()]
    for part in statement.args:
        cases = [case + more for case in cases for more in _cases(part)]
        if len(cases) > 16:
            raise UndecidedError("it has too many cases")
    return cases


def _solved(equations: tuple[Node, ...], unknowns: list[str]) -> list[Solution] | None:
    """An unknown is found from an equation that has no other, or else is eliminated."""
    open_equations = [each for each in equations if names(each)]
    if not all(holds_at(each, {}) for each in equations if not names(each)):
        return []
    if not unknowns:
        return [{}]
    if len(open_equations) < len(unknowns):
        return None
    for equation in open_equations:
        name, *others = names(equation)
        if not others and (values := roots(equation, name)) is not None:
            return _substituting(name, values, equation, open_equations, unknowns)
    for equation in open_equations:
        for name in sorted(names(equation)):
            if value := _isolated(equation, name):
                return _substituting(name, (value,), equation, open_equations, unknowns)
    return None


def _substituting(
    name: str, values: tuple[Node, ...], used: Node, equations: list[Node], unknowns: list[str]
) -> list[Solution] | None:
    found: list[Solution] = []
    for value in values:
        rest = tuple(substituted(each, {name: value}) for each in equations if each is not used)
        solved = _solved(rest, [other for other in unknowns if other != name])
        if solved is None:
            return None
        found += ({**others, name: substituted(value, others)} for others in solved)
    return found


def _isolated(equation: Node, name: str) -> Node | None:
    """The symbol in terms of the others, if it stands alone or with a constant multiplier."""
    from trainer.maths.equivalence.algebra import to_sympy
    from trainer.maths.evaluate.symbolic import tree_of_expression

    zero: Any = to_sympy(minus(*equation.args), {})
    unknown = to_sympy(symbol(name), {})
    slope = zero.diff(unknown)
    if not slope.is_number or slope.is_zero:
        return None
    try:
        return tree_of_expression(-zero.subs(unknown, 0) / slope)
    except KeyError:  # It has a function that we cannot write, or no value at 0.
        return None
