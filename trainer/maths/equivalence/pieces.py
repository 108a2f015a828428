"""What can be read off an expression's tree: its sign, and where it may jump or be undefined."""

import math

from trainer.maths.domain import REAL, Domains
from trainer.maths.evaluate.desugar import whole_number
from trainer.maths.syntax.tree import PI, Node, names, walk

_POWERS = ("pow", "power")
_ALWAYS_DEFINED = {"abs", "sign", "min", "max", "floor", "atan"}
_WITH_POLES = {*_POWERS, "inv", "log", "gamma", "binomial"}
_PIECEWISE = {*_ALWAYS_DEFINED, *_POWERS, "log", "asin", "acos", "acosh", "atanh", "gcd", "lcm"}


def breaks(tree: Node) -> list[Node]:
    """The calls whose formula or domain may change from one stretch to the next."""
    return [node for node in walk(tree) if node.op in _PIECEWISE and _may_break(node)]


def _may_break(node: Node) -> bool:
    if node.op in _POWERS:
        return whole_number(node.args[1]) is None and bool(names(node.args[0]))
    return bool(names(node))


def is_smooth(tree: Node) -> bool:
    """Whether it has one formula throughout, but for poles."""
    return not breaks(tree)


def restrictions(tree: Node, domains: Domains) -> set[Node]:
    """The parts that may leave it with no value over a whole stretch, as ln x does."""
    found = {divisor for divisor in divisors(tree) if _may_stay_zero(divisor, domains)}
    for call in breaks(tree):
        if call.op in (*_POWERS, "log"):
            is_safe = plain_sign(call.args[0], domains) > 0
        else:
            is_safe = call.op in _ALWAYS_DEFINED
        if not is_safe:
            found.add(call)
    return found


def divisors(tree: Node) -> set[Node]:
    """What holds a symbol, and may leave the tree with no value by being zero."""
    calls = (node for node in walk(tree) if node.op in _WITH_POLES)
    risky = (call for call in calls if call.op != "pow" or plain_sign(call.args[1], {}) <= 0)
    return {call.args[0] for call in risky if names(call.args[0])}


def _may_stay_zero(tree: Node, domains: Domains) -> bool:
    """Over a stretch, as x + |x| does. A root with only positive parts inside it never breaks."""
    if tree.op in ("mul", "neg", "inv", "abs", "pow"):
        return any(_may_stay_zero(arg, domains) for arg in tree.args)
    return any(
        call.op != "pow" or any(plain_sign(part, domains) <= 0 for part in walk(call.args[0]))
        for call in breaks(tree)
    )


def plain_sign(tree: Node, domains: Domains) -> int:
    """1 if it is never negative, -1 if never positive, and 0 if neither shows without algebra."""
    op, args = tree.op, tree.args
    if op == "number":
        return 1 if tree.value >= 0 else -1
    if op == "name":
        low = domains.get(tree.value, REAL).low
        return int(low is not None and low >= 0)
    if op in ("mul", "inv", "neg"):
        return math.prod(plain_sign(arg, domains) for arg in args) * (-1 if op == "neg" else 1)
    if op == "add":
        return int(all(plain_sign(arg, domains) > 0 for arg in args))
    if op == "pow" and args[1].op == "number":
        top, bottom = args[1].value.as_integer_ratio()
        return 1 if top % 2 == 0 or bottom % 2 == 0 else plain_sign(args[0], domains)
    return int(op in ("abs", "exp") or tree == PI)
