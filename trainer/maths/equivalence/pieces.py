"""What a lowered tree shows on its face: whether it may break into pieces, or be negative."""

from trainer.maths.domain import REAL, Domains
from trainer.maths.evaluate.desugar import BY_ORDER, whole_number
from trainer.maths.syntax.tree import PI, Node, names, walk

_POWERS = ("pow", "power")
_ALWAYS_DEFINED = {*BY_ORDER, "floor", "atan"}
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


def is_always_defined(tree: Node, domains: Domains) -> bool:
    """But for single points."""
    return all(
        node.op in _ALWAYS_DEFINED
        or (node.op in (*_POWERS, "log") and is_never_negative(node.args[0], domains))
        for node in breaks(tree)
    )


def is_never_negative(tree: Node, domains: Domains) -> bool:
    """Among real numbers. False if that cannot be seen without algebra."""
    if tree.op == "number":
        return bool(tree.value >= 0)
    if tree.op == "name":
        low = domains.get(tree.value, REAL).low
        return low is not None and low >= 0
    if tree.op in ("add", "mul", "inv"):
        return all(is_never_negative(arg, domains) for arg in tree.args)
    if tree.op == "pow" and tree.args[1].op == "number":
        top, bottom = tree.args[1].value.as_integer_ratio()
        return top % 2 == 0 or bottom % 2 == 0 or is_never_negative(tree.args[0], domains)
    return tree.op in ("abs", "exp") or tree == PI
