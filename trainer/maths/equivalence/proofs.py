"""SymPy's proofs that two expressions, or two relations, are the same.

Each function says only whether it found a proof, or raises if the work is too involved. Finding
none shows nothing.
"""

import math
from contextlib import suppress
from functools import partial
from itertools import product

import sympy

from trainer.maths.domain import Domain
from trainer.maths.equivalence.algebra import Expr, TooInvolvedError, to_sympy, within_limits
from trainer.maths.equivalence.cases import SignCase, in_each_case
from trainer.maths.equivalence.pieces import plain_sign
from trainer.maths.equivalence.polynomials import TreeRing, is_zero
from trainer.maths.equivalence.statements import atoms, truth
from trainer.maths.equivalence.trigonometry import by_euler, half_angles
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.syntax.tree import HOLDS, Node, apply, minus, number, substituted, symbol, walk

Angles = dict[Expr, Expr]
_MAX_REMAINDERS = 36


def proves_zero(difference: Node, evaluator: Evaluator) -> bool:
    """Whether a lowered tree is zero wherever it is defined. The quickest ways come first."""
    ways = (_by_multiplying_out, _by_squaring, _by_rewriting, _by_half_angles, _by_remainders)
    for prove in ways:
        with suppress(TooInvolvedError, UndefinedError):
            if prove(difference, evaluator):
                return True
    return False


def _by_multiplying_out(difference: Node, _: Evaluator) -> bool:
    return not TreeRing(difference).quotient(difference)[0]


def _by_squaring(difference: Node, evaluator: Evaluator) -> bool:
    """Two sides of the same sign are equal if their squares are, as √8 and 2√2 are."""
    match difference:
        case Node("add", (left, Node("neg", (right,)))) if not evaluator.imaginary:
            if plain_sign(left, evaluator.domains) * plain_sign(right, evaluator.domains) > 0:
                return _by_multiplying_out(minus(_squared(left), _squared(right)), evaluator)
    return False


def _squared(tree: Node) -> Node:
    if tree.op == "neg":
        return _squared(tree.args[0])
    if tree.op in ("mul", "inv"):
        return Node(tree.op, tuple(map(_squared, tree.args)))
    if tree.op == "pow" and tree.args[1].op == "number":
        return apply("pow", tree.args[0], number(2 * tree.args[1].value))
    return apply("pow", tree.args[0] if tree.op == "abs" else tree, number(2))


def _by_rewriting(difference: Node, evaluator: Evaluator, angles: Angles | None = None) -> bool:
    def is_zero_in(case: SignCase) -> bool | None:
        case.angles = angles or {}
        try:
            expr = case.expression(difference)
        except UndefinedError:
            return None
        return is_zero(by_euler(expr)) or (0 in case.signs.values() and case.sign(expr) == 0)

    within_limits(difference)
    jumps = any(node.op == "sign" for node in walk(difference))
    is_defined = False
    for outcome in in_each_case(is_zero_in, evaluator, zeros=jumps and not angles):
        if outcome is False:
            return False
        is_defined = is_defined or outcome is True
    return is_defined


def _by_half_angles(difference: Node, evaluator: Evaluator) -> bool:
    """For sines and cosines inside a root or a logarithm, such as √(1 - cos²x)."""
    angles = half_angles(to_sympy(difference, evaluator.domains))
    return bool(angles) and _by_rewriting(difference, evaluator, angles)


def _by_remainders(difference: Node, evaluator: Evaluator) -> bool:
    """For floors of whole numbers: ⌊n/2⌋ + ⌈n/2⌉ is n both for n = 2k and for n = 2k + 1."""
    floors = to_sympy(difference, evaluator.domains).atoms(sympy.floor)
    modulus = math.lcm(*(n.q for floor in floors for n in floor.atoms(sympy.Rational)))
    wholes = sorted({x.name for floor in floors for x in floor.free_symbols if x.is_integer})
    if not 1 < modulus ** len(wholes) <= _MAX_REMAINDERS:
        return False
    quotients = {name: symbol(f"{name} divided") for name in wholes}
    domains = {quotient.value: Domain(whole=True) for quotient in quotients.values()}
    evaluator.domains = {**evaluator.domains, **domains}
    for remainders in product(range(modulus), repeat=len(wholes)):
        values = {
            name: apply("add", apply("mul", number(modulus), quotients[name]), number(remainder))
            for name, remainder in zip(wholes, remainders, strict=True)
        }
        if not _by_rewriting(substituted(difference, values), evaluator):
            return False
    return True


def proves_same_truth(key: Node, response: Node, evaluator: Evaluator, holes: bool) -> bool:
    """Whether two normal statements agree for every sign of their factors.

    Equations must also hold for some sign, since `x² = -1` is no way to write `x² = -2`. With
    `holes`, a point that one leaves undefined is passed over if two polynomials are zero there.
    Other factors might be zero along one and the same curve, as y - x and sin(y - x) are.
    """

    def truths(case: SignCase) -> tuple[bool, bool]:
        ours, theirs = (truth(each, partial(_holds, case)) for each in (key, response))
        if holes and None in (ours, theirs):
            zeros = [f for f, sign in case.signs.items() if sign == 0 and f.is_polynomial()]
            if len(zeros) > 1:
                return False, False
        return bool(ours), bool(theirs)

    for atom in atoms(key, response):
        within_limits(atom)
    ever_holds = any(atom.op != "=" for atom in atoms(key, response))
    for ours, theirs in in_each_case(truths, evaluator, zeros=True):
        if ours != theirs:
            return False
        ever_holds = ever_holds or ours
    return ever_holds


def _holds(case: SignCase, relation: Node) -> bool | None:
    try:
        side = case.expression(relation.args[0])
    except UndefinedError:
        return None
    return HOLDS[relation.op](case.sign(side), 0)
