"""What a set, a list of solutions, a matrix or a distribution holds, however it is written."""

from collections.abc import Sequence

from trainer.marking.kinds.shape import SCALARS, shape_of
from trainer.maths.equivalence.statements import subject_of
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    INTERVALS,
    ONE,
    SEQUENCES,
    SET_OPERATIONS,
    STATEMENTS,
    ZERO,
    I,
    Node,
    apply,
    signs_chosen,
    walk,
)

Solution = dict[str, Node]


def solutions(statement: Node) -> list[Solution]:
    """For `x = 1 or x = 2` or `x = 1 and y = 2`, each as symbol to constant. Otherwise none."""
    if statement.op == "or":
        cases = [solutions(case) for case in statement.args]
        return [solution for case in cases for solution in case] if all(cases) else []
    equations = statement.args if statement.op == "and" else [statement]
    solved = (subject_of(equation) for equation in equations if equation.op == "=")
    solution = dict(pair for pair in solved if pair and shape_of(pair[1]) == "number")
    return [solution] if len(solution) == len(equations) else []


def members(tree: Node) -> list[Node] | None:
    """Of `{1, 2}`, `1 and 2`, `±1` or `x = 1 or x = 2`. None if it is not a set."""
    op, args = tree.op, tree.args
    if op in ("{}", ",") or (op in ("and", "or") and all(shape_of(a) in SCALARS for a in args)):
        return [case for item in args for case in signs_chosen(item)]
    if op == "in" and args[0].op == "name":
        return members(args[1])
    if op == "union" and all(part.op == "{}" for part in args):
        return [item for part in args for item in part.args]
    if op in STATEMENTS:
        found = [pair for solution in solutions(tree) for pair in solution.items()]
        return [value for _, value in found] if len(dict(found)) == 1 else None
    cases = signs_chosen(tree)
    return cases if shape_of(tree) == "number" or len(cases) > 1 else None


def is_region(tree: Node) -> bool:
    """Whether it can be read as a set of real numbers."""
    if tree.op in SET_OPERATIONS:
        return all(map(is_region, tree.args))
    pair = tree.op in INTERVALS and len(tree.args) == 2
    return (pair or tree.op == "{}") and all(shape_of(arg) in SCALARS for arg in tree.args)


def entries(vector: Node) -> Sequence[Node]:
    """Of a tuple, or of a matrix with one row or one column."""
    rows = vector.args
    if shape_of(vector) == "matrix" and (len(rows) == 1 or {len(r.args) for r in rows} == {1}):
        return [item for row in rows for item in row.args]
    return rows


def matrix_rows(matrix: Node, one_row: bool) -> list[Sequence[Node]] | None:
    """A plain list is a column, unless one row is wanted. None if it is not a matrix."""
    rows = matrix.args
    if len(rows) == 1 and matrix.op == "[]" and shape_of(rows[0]) == "matrix":
        return matrix_rows(rows[0], one_row)
    if matrix.op not in SEQUENCES and {matrix.op, *(row.op for row in rows)} != {"{}"}:
        return None
    if one_row and not any(row.op in COLLECTIONS for row in rows):
        return [rows]
    return [row.args if row.op in COLLECTIONS else (row,) for row in rows]


def real_and_imaginary(value: Node) -> list[Node]:
    """The two parts of `0.5 - 0.87i` as they were typed. None of them, for any other layout."""
    terms = value.args if value.op == "add" else (value,)
    real = [term for term in terms if I not in walk(term)]
    imaginary = [_without_i(term) for term in terms if I in walk(term)]
    if len(real) > 1 or len(imaginary) != 1 or I in walk(imaginary[0]):
        return []
    return [real[0] if real else ZERO, imaginary[0]]


def _without_i(term: Node) -> Node:
    if term.op == "neg":
        return apply("neg", _without_i(term.args[0]))
    if term.op == "mul" and len(term.args) == 2 and I in term.args:
        return term.args[1] if term.args[0] == I else term.args[0]
    return ONE if term == I else term
