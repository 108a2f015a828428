"""The kind of answer that a key asks for, which its shape sets."""

from trainer.maths.answer_kinds import ANSWER_KINDS, AnswerKind
from trainer.maths.distributions import FAMILIES
from trainer.maths.equivalence.statements import atoms
from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import tree_of
from trainer.maths.evaluate.values import NO_VALUE, Value
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    INTERVALS,
    SEQUENCES,
    SET_OPERATIONS,
    STATEMENTS,
    Node,
    infinite_sign,
    names,
    walk,
)

SCALARS = ("number", "expression")
RELATIONAL = ("equation", "inequality")
_NOT_NUMBERS = STATEMENTS | COLLECTIONS | {"name", NO_VALUE.op, *FAMILIES}


def kind_of(key: Value, declared: AnswerKind | None = None) -> AnswerKind:
    tree = tree_of(key)
    if tree.op == "text" or tree.value in ("true", "false"):
        raise FormulaError("the key is a text or a truth, not maths. Use `type: text` or `choice`")
    shape = shape_of(tree)
    if declared is None or declared == shape:
        return shape
    needs_pair = declared == "range" or (shape, declared) == ("tuple", "interval")
    if shape not in ANSWER_KINDS[declared].declared_on or (needs_pair and len(tree.args) != 2):
        raise FormulaError(f"the key is {described(shape)}, but its `kind` is {declared}")
    return "interval" if (shape, declared) == ("interval", "set") else declared


def shape_of(tree: Node) -> AnswerKind:
    op, args = tree.op, tree.args
    if op == "number":
        return "number"
    if op in STATEMENTS:
        signs = {atom.op for atom in atoms(tree)}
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


def is_constant(tree: Node) -> bool:
    """Whether it is one finite number, with no symbol or ± in it."""
    if tree.op in _NOT_NUMBERS or infinite_sign(tree):
        return False
    return not tree.args or all(node.op not in ("name", "pm") for node in walk(tree))


def described(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
