"""Equations, inequalities and their combinations, and whether one holds at a point."""

from collections.abc import Callable

from trainer.maths.errors import TooLargeError, UndefinedError
from trainer.maths.evaluate.desugar import lowered
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.points import Point
from trainer.maths.syntax.tree import (
    HOLDS,
    INTERVALS,
    LOGIC,
    RELATIONS,
    Node,
    apply,
    infinite_sign,
    minus,
    names,
    number,
)


def atoms(*statements: Node) -> list[Node]:
    """The single equations and inequalities in them."""
    found, waiting = [], list(statements)
    for node in waiting:
        if node.op in RELATIONS:
            found.append(node)
        else:
            waiting += node.args
    return found


def subject_of(statement: Node) -> tuple[str, Node] | None:
    """For `x = 2`, `2 = x` or `y < 3x`: the symbol that stands alone, and the other side."""
    if statement.op in RELATIONS:
        for alone, other in (statement.args, statement.args[::-1]):
            if alone.op == "name" and alone.value not in names(other):
                return alone.value, other
    return None


def membership(item: Node, where: Node) -> Node:
    """The statement that the item lies in a set or an interval."""
    op, args = where.op, where.args
    if op in ("union", "intersect"):
        return Node("or" if op == "union" else "and", tuple(membership(item, arg) for arg in args))
    if op == "without":
        return apply("and", membership(item, args[0]), apply("not", membership(item, args[1])))
    if op == "{}":
        return Node("or", tuple(apply("=", item, arg) for arg in args))
    if op not in INTERVALS or len(args) != 2:
        raise UndefinedError("a set or an interval is needed")
    above = apply("<" if op[0] == "(" else "<=", args[0], item)
    return apply("and", above, apply("<" if op[1] == ")" else "<=", item, args[1]))


def normal(statement: Node) -> Node:
    """Only `and`, `or`, `not`, and signs that compare one lowered expression with zero."""
    op, args = statement.op, statement.args
    if op == "in":
        return normal(membership(*args))
    if op in LOGIC:
        return Node("and" if op == "chain" else op, tuple(map(normal, args)))
    if op not in RELATIONS:
        raise UndefinedError("each part must be an equation or an inequality")
    left, right = reversed(args) if op[0] == ">" else args
    if infinite_sign(left) or infinite_sign(right):
        left, right = number(infinite_sign(left)), number(infinite_sign(right))
    return apply(op.replace(">", "<"), lowered(minus(left, right)))


def truth(statement: Node, of_relation: Callable[[Node], bool | None]) -> bool | None:
    """Of a normal statement, from that of its relations. None where it is undefined."""
    if statement.op in RELATIONS:
        return of_relation(statement)
    if statement.op == "not":
        inner = truth(statement.args[0], of_relation)
        return None if inner is None else not inner
    decisive = statement.op == "or"
    result: bool | None = not decisive
    for part in statement.args:
        found = truth(part, of_relation)
        if found is decisive:
            return decisive
        if found is None:
            result = None
    return result


def holds(statement: Node, point: Point, evaluator: Evaluator) -> bool | None:
    """For a normal statement. None where it is undefined."""

    def at_point(relation: Node) -> bool | None:
        try:
            value = evaluator.value(relation.args[0], point)
        except TooLargeError:
            raise
        except UndefinedError:
            return None
        return None if value.imag and relation.op[0] == "<" else HOLDS[relation.op](value, 0)

    return truth(statement, at_point)
