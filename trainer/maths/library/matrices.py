"""Vectors (lists) and matrices (lists of rows), by SymPy."""

from functools import reduce
from typing import Any

import sympy

from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.symbolic import budgeted, expression, value_of
from trainer.maths.evaluate.values import Value, items_of
from trainer.maths.library.comparison import set_of
from trainer.maths.rationals import whole

MAX_SIDE = 20


def _matrix(value: Value, square: bool = False) -> Any:
    """A plain list is a column."""
    rows = [row if isinstance(row, tuple) else (row,) for row in items_of(value)]
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise UndefinedError("a matrix needs rows of one length, such as [[1, 2], [3, 4]]")
    if square and len(rows) != len(rows[0]):
        raise UndefinedError("a square matrix is needed")
    return sympy.Matrix([list(map(expression, row)) for row in rows])


def _rows(matrix: Any, flat: bool = False) -> Value:
    if flat and matrix.cols == 1:
        return tuple(map(value_of, matrix))
    return tuple(tuple(map(value_of, row)) for row in matrix.tolist())


def _is_flat(value: Value) -> bool:
    return isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value)


@budgeted
def add(terms: list[Value]) -> Value:
    if not all(isinstance(term, tuple) for term in terms):
        raise UndefinedError("a list and a number cannot be added. Use each(x + 1, x, list)")
    matrices = list(map(_matrix, terms))
    if len({matrix.shape for matrix in matrices}) > 1:
        raise UndefinedError("lists of different sizes cannot be added")
    return _rows(sum(matrices[1:], matrices[0]), _is_flat(terms[0]))


@budgeted
def multiply(factors: list[Value]) -> Value:
    operands = [_matrix(f) if isinstance(f, tuple) else expression(f) for f in factors]
    try:
        return _rows(reduce(lambda a, b: a * b, operands), any(map(_is_flat, factors)))
    except sympy.ShapeError:
        raise UndefinedError("the sizes do not fit a product. For two lists, use dot") from None


@budgeted
def power(operands: list[Value]) -> Value:
    base, exponent = operands
    if abs(whole(exponent)) > 100:
        raise UndefinedError("a matrix may be raised to a power of at most 100")
    return _rows(_matrix(inverse(base) if exponent < 0 else base, square=True) ** abs(exponent))


@budgeted
def det(matrix: Value) -> Value:
    return value_of(_matrix(matrix, square=True).det())


@budgeted
def inverse(matrix: Value) -> Value:
    if det(matrix) == 0:
        raise UndefinedError("the matrix has no inverse. Require that det(…) != 0")
    return _rows(_matrix(matrix).inv())


def transpose(matrix: Value) -> Value:
    return _rows(_matrix(matrix).T)


def trace(matrix: Value) -> Value:
    return value_of(_matrix(matrix, square=True).trace())


@budgeted
def rank(matrix: Value) -> Value:
    return int(_matrix(matrix).rank())


@budgeted
def rref(matrix: Value) -> Value:
    return _rows(_matrix(matrix).rref()[0])


@budgeted
def eigenvalues(matrix: Value) -> Value:
    return set_of(
        map(value_of, _matrix(matrix, square=True).eigenvals(error_when_incomplete=False))
    )


def identity(size: Value) -> Value:
    if not 1 <= whole(size) <= MAX_SIDE:
        raise UndefinedError(f"an identity matrix has from 1 to {MAX_SIDE} rows")
    return _rows(sympy.eye(size))


@budgeted
def cross(u: Value, v: Value) -> Value:
    return _rows(_matrix(u).cross(_matrix(v)), flat=True)


@budgeted
def norm(vector: Value) -> Value:
    return value_of(_matrix(vector).norm())
