"""The kind of answer that a key asks for, which its shape sets."""

from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import FormulaError
from trainer.maths.rules import Kind
from trainer.maths.tree import (
    INTERVALS,
    RELATIONS,
    SEQUENCES,
    SET_OPERATIONS,
    STATEMENTS,
    Node,
    infinite_sign,
    names,
    walk,
)
from trainer.maths.values import Value, tree_of

SCALARS = ("number", "expression")
RELATIONAL = ("equation", "inequality")
_SHARED = {
    "number": SCALARS,
    "expression": SCALARS,
    "equation": RELATIONAL,
    "inequality": RELATIONAL,
    "tuple": ("tuple", "interval", "set", "matrix"),
    "matrix": ("matrix", "tuple"),
    "interval": ("interval", "set"),
    "set": ("set", "interval"),
    "distribution": ("distribution",),
}


def kind_of(key: Value, declared: Kind | None = None) -> Kind:
    tree = tree_of(key)
    if tree.op == "text" or tree.value in ("true", "false"):
        raise FormulaError("the key is a text or a truth, not maths. Use `type: text` or `choice`")
    shape = shape_of(tree)
    if declared is None or declared == shape:
        return shape
    if declared not in _SHARED[shape] or (
        (shape, declared) == ("tuple", "interval") and len(tree.args) != 2
    ):
        raise FormulaError(f"the key is {described(shape)}, but its `kind` is {declared}")
    return "interval" if shape == "interval" else declared


def shape_of(tree: Node) -> Kind:
    op, args = tree.op, tree.args
    if op == "number":
        return "number"
    if op in STATEMENTS:
        signs = {node.op for node in walk(tree) if node.op in RELATIONS}
        return "equation" if signs == {"="} else "inequality"
    if op in FAMILIES:
        return "distribution"
    if op in SET_OPERATIONS or (op in INTERVALS and op not in SEQUENCES):
        return "interval"
    if op in INTERVALS and len(args) == 2 and any(map(infinite_sign, args)):
        return "interval"
    if op in SEQUENCES:
        return "matrix" if args and all(arg.op == "[]" for arg in args) else "tuple"
    if op == "{}":
        return "set"
    return "expression" if names(tree) else "number"


def described(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def subject_of(statement: Node) -> tuple[str, Node] | None:
    """For `x = 2`, `2 = x` or `y < 3x`: the symbol that stands alone, and the other side."""
    if statement.op in RELATIONS:
        for alone, other in (statement.args, statement.args[::-1]):
            if alone.op == "name" and alone.value not in names(other):
                return alone.value, other
    return None


def is_solved(key: Value) -> bool:
    """Whether each of its relations has a symbol alone on one side."""
    atoms = [node for node in walk(tree_of(key)) if node.op in RELATIONS]
    return bool(atoms) and all(map(subject_of, atoms))
