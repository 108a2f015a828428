"""How many items of a set, a tuple or a matrix are right, for a card that credits each."""

from collections.abc import Sequence

from trainer.marking.kinds.contents import entries, matrix_rows, members
from trainer.marking.kinds.matcher import Matcher
from trainer.marking.kinds.rounding import Fit
from trainer.maths.answer_kinds import AnswerKind
from trainer.maths.syntax.tree import Node


def right_items(matcher: Matcher, key: Node, response: Node, kind: AnswerKind) -> tuple[int, int]:
    """How many are right, and out of how many. Extra members of a set count against it."""
    if kind == "set":
        wanted, given = members(key) or key.args, members(response) or []
        unused = list(given)
        for member in wanted:
            if found := next((each for each in unused if _is_right(matcher, member, each)), None):
                unused.remove(found)
        return len(given) - len(unused), max(len(wanted), len(given))
    ours, theirs = (_rows(tree, key, kind) for tree in (key, response))
    total = sum(map(len, ours))
    if list(map(len, ours)) != list(map(len, theirs)):
        return 0, total
    pairs = (pair for rows in zip(ours, theirs, strict=True) for pair in zip(*rows, strict=True))
    return sum(_is_right(matcher, *pair) for pair in pairs), total


def _rows(tree: Node, key: Node, kind: AnswerKind) -> list[Sequence[Node]]:
    return (matrix_rows(tree, len(key.args) == 1) or []) if kind == "matrix" else [entries(tree)]


def _is_right(matcher: Matcher, key: Node, response: Node) -> bool:
    return matcher.item(key, response) >= Fit.ROUNDED
