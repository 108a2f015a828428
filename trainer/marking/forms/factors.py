"""Questions about factors, by SymPy, for the forms `factored` and `simplified`."""

import math

import sympy

from trainer.maths.domain import REAL
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.evaluate.symbolic import budgeted, expression
from trainer.maths.evaluate.values import Value
from trainer.maths.formula import Formula
from trainer.maths.syntax.tree import Node, names, walk

MAX_DEGREE, MAX_TERMS = 80, 1000
"""SymPy can spend minutes inside one call, where no count of calls stops it."""


def _polynomials(tree: Node) -> tuple[Value, Value]:
    """Numerator and denominator."""
    powers = (node for node in walk(tree) if node.op == "pow" and node.args[0].op == "add")
    terms = (math.comb(_degree(power) + len(names(power)), len(names(power))) for power in powers)
    if _degree(tree) > MAX_DEGREE or max(terms, default=0) > MAX_TERMS:
        raise UndefinedError
    value = Formula("", tree, (), dict.fromkeys(names(tree), REAL)).evaluate({})
    return expression(value).as_numer_denom()  # type: ignore[no-any-return]


def _degree(tree: Node) -> int:
    """At least the degree that it has when multiplied out."""
    if not tree.args:
        return int(tree.op != "number")
    inner = list(map(_degree, tree.args))
    if tree.op == "pow":
        if names(tree.args[1]):  # x^(n + 5) holds x^5
            exponent = max([1, *(n.value for n in walk(tree.args[1]) if n.op == "number")])
        else:
            exponent = approximate(tree.args[1])
        return math.ceil(max(exponent, -exponent)) * inner[0] + inner[1]
    if tree.op == "mul" or (tree.op == "add" and any(node.op == "inv" for node in walk(tree))):
        return sum(inner)
    return max(inner) if tree.op in ("add", "neg", "inv") else max(1, *inner)


def _decided(question: Value, *trees: Node) -> bool:
    try:
        return bool(budgeted(question)(*trees))
    except (FormulaError, UndefinedError):
        raise UndecidedError("its form cannot be checked") from None


def is_irreducible(total: Node) -> bool:
    """Whether a sum has no factor over the rationals, not even a whole number."""

    def question(tree: Node) -> bool:
        top, bottom = _polynomials(tree)
        content, factors = sympy.factor_list(sympy.expand(top))
        single = sum(times for factor, times in factors if factor.free_symbols) == 1
        return single and not bottom.free_symbols and (abs(content) == 1 or bottom != 1)

    return _decided(question, total)


def share(above: list[Node], below: list[Node]) -> bool:
    """Whether two products have a factor in common."""

    def question(top: Node, bottom: Node) -> bool:
        return bool(sympy.gcd(_polynomials(top)[0], _polynomials(bottom)[0]).free_symbols)

    return _decided(question, Node("mul", tuple(above)), Node("mul", tuple(below)))


def is_prime(value: Value) -> bool:
    """1 counts, because it has no other way to be written."""
    return type(value) is int and value < 10**100 and (value == 1 or bool(sympy.isprime(value)))
