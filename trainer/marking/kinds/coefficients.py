"""Expressions whose coefficients may each be off by the card's tolerance. This loads SymPy."""

from collections import defaultdict
from fractions import Fraction
from itertools import permutations
from typing import Any

import sympy

from trainer.maths.domain import Domains
from trainer.maths.equivalence.algebra import counted, to_sympy
from trainer.maths.syntax.tree import Node

_DIGITS = 50


def are_close(
    key: Node, response: Node, tolerance: tuple[Fraction, bool], domains: Domains
) -> bool:
    """Both are multiplied out, and then compared term by term, down into their functions."""
    margin, relative = sympy.Rational(*tolerance[0].as_integer_ratio()), tolerance[1]

    def numbers_close(wanted: Any, given: Any) -> bool:
        allowed = margin * abs(wanted) if relative else margin
        return bool((allowed - abs(given - wanted)).evalf(_DIGITS, chop=True) >= 0)

    def sums_close(wanted: Any, given: Any) -> bool:
        unpaired = _coefficients(given)
        for term, coefficient in _coefficients(wanted).items():
            partner = term if term in unpaired else None
            partner = partner or next((each for each in unpaired if terms_close(term, each)), None)
            if not numbers_close(coefficient, unpaired.pop(partner, 0)):
                return False
        return not unpaired

    def terms_close(wanted: Any, given: Any) -> bool:
        if wanted.func != given.func or len(wanted.args) != len(given.args) or not wanted.args:
            return bool(wanted == given)
        if wanted.is_Mul:
            orders = permutations(given.args)
            return any(all(map(terms_close, wanted.args, order)) for order in orders)
        if wanted.is_Pow and wanted.exp.is_Integer and wanted.exp != given.exp:
            return False  # A whole power is no coefficient.
        return all(map(sums_close, wanted.args, given.args))

    wanted, given = (counted(sympy.expand, to_sympy(tree, domains)) for tree in (key, response))
    return bool(counted(sums_close, wanted, given))


def _coefficients(total: Any) -> dict[Any, Any]:
    """Each term's part with symbols in it, and the number that it is multiplied by."""
    found: dict[Any, Any] = defaultdict(int)
    for term in sympy.Add.make_args(total):
        coefficient, rest = term.as_independent(*total.free_symbols, as_Add=False)
        found[rest] += coefficient
    return {rest: coefficient for rest, coefficient in found.items() if coefficient != 0}
