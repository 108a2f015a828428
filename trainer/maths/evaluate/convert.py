"""A value as a tree, as text that reads back the same, and as LaTeX."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from msgspec import DecodeError, json

from trainer.maths.distributions import FAMILIES
from trainer.maths.errors import UndefinedError
from trainer.maths.evaluate.decimals import decimal_latex, decimal_text, decimal_tree, to_figures
from trainer.maths.evaluate.values import NO_VALUE, Compound, Value, bounded, is_scalar
from trainer.maths.rationals import EXACT, Rational, tidy
from trainer.maths.syntax.printing import BRACKETS, text_of
from trainer.maths.syntax.tree import Node, names, number

SHOWN_FIGURES, STORED_FIGURES = 4, 15
"""Of a value with no closed form, for people and for programs."""
_LONGEST_KEY = 1900
"""A little less than the longest response, to leave room for a label and a unit."""
_RATIONAL = re.compile(r"-?[0-9]{1,50}(?:/[0-9]{1,50})?")
_LONGEST_LIST = 10**6
_LATEX = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "union": r"\cup", "intersect": r"\cap"}
_LATEX |= {"without": r"\setminus", "and": r"\text{ and }", "or": r"\text{ or }"}


def tree_of(value: Value) -> Node:
    kind = type(value)
    if kind is int or kind is Fraction:
        return number(value)
    if kind is Node:
        return value  # type: ignore[no-any-return]
    if kind is Decimal:
        return decimal_tree(value)
    if kind is bool:
        return Node("constant", (), str(value).lower())
    if kind is str:
        return Node("text", (), value)
    if kind is tuple:
        return Node("[]", tuple(map(tree_of, value)))
    if kind is Compound:
        return Node(value.op, tuple(map(tree_of, value.items)))
    from trainer.maths.evaluate.symbolic import tree_of_expression

    return tree_of_expression(value)


def as_rational(value: Value) -> Rational:
    """A real number, to many places if it is irrational."""
    if type(value) in EXACT:
        return value  # type: ignore[no-any-return]
    from trainer.maths.evaluate.numeric import approximate

    if not is_scalar(value) or names(tree_of(value)):
        raise UndefinedError("a number is needed")
    return approximate(tree_of(value))


def with_scalars(value: Value, change: Callable[[Value], Value]) -> Value:
    """With `change` applied to each number and expression that the value holds."""
    if isinstance(value, tuple):
        return tuple([with_scalars(item, change) for item in value])
    if isinstance(value, Compound):
        return Compound(value.op, with_scalars(value.items, change))
    return change(value) if is_scalar(value) else value


def exact_text(value: Value) -> str:
    """Text that the marker reads back. What has no closed form, or is too long, is rounded."""
    if type(value) in EXACT and len(text := str(value)) <= _LONGEST_KEY:
        return text
    return value if isinstance(value, str) else literal(with_scalars(value, _typeable))


def _typeable(scalar: Value) -> Value:
    if isinstance(scalar, int | Decimal | Node):
        return scalar
    is_short = len(literal(scalar)) <= _LONGEST_KEY
    if isinstance(scalar, Fraction):
        return scalar if is_short else to_figures(scalar, STORED_FIGURES)
    from trainer.maths.evaluate.symbolic import has_closed_form

    return scalar if is_short and has_closed_form(scalar) else _in_decimals(scalar, STORED_FIGURES)


def _in_decimals(expression: Value, figures: int) -> Value:
    from trainer.maths.evaluate.symbolic import with_constants

    def rounded(constant: Value) -> Value:
        return constant if type(constant) in EXACT else to_figures(as_rational(constant), figures)

    return with_constants(expression, rounded)


def literal(value: Value) -> str:
    """Text that a formula reads back as an equal value."""
    if type(value) in EXACT:
        return str(value)
    return decimal_text(value) if type(value) is Decimal else text_of(tree_of(value))


def number_list(text: str) -> Value | None:
    """The list of rationals, or of lists of them, that `literal` wrote. None for any other text.

    A drawn sample may be far longer than the longest formula, so it is read without the parser.
    """
    if (
        not text.startswith("[")
        or len(text) > _LONGEST_LIST
        or _RATIONAL.sub("", text).strip("[], ")
    ):
        return None
    try:
        return bounded(_from_json(json.decode(_RATIONAL.sub(r'"\g<0>"', text))))
    except (DecodeError, RecursionError, ZeroDivisionError):
        return None


def _from_json(item: Any) -> Value:
    return tidy(Fraction(item)) if isinstance(item, str) else tuple(map(_from_json, item))


def latex(value: Value) -> str:
    if isinstance(value, bool | str):
        return rf"\text{{{exact_text(value)}}}"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Decimal):
        return decimal_latex(value)
    if isinstance(value, Fraction):
        sign = "-" if value < 0 else ""
        return rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    if isinstance(value, tuple):
        if not value or not all(isinstance(row, tuple) for row in value):
            return _compound_latex("[]", value)
        rows = r" \\ ".join(" & ".join(map(latex, row)) for row in value)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if isinstance(value, Compound):
        return _compound_latex(value.op, value.items)
    from trainer.maths.evaluate.symbolic import is_legible, latex_of

    shown = value if is_legible(value) else _in_decimals(value, SHOWN_FIGURES)
    return decimal_latex(shown) if isinstance(shown, Decimal) else latex_of(shown)


def _compound_latex(op: str, items: tuple[Value, ...]) -> str:
    listed = ", ".join(map(latex, items))
    if op == NO_VALUE.op:
        return r"\text{does not exist}"
    if op in FAMILIES:
        return (FAMILIES[op].latex or rf"\text{{{op}}}") + f"({listed})"
    if op in BRACKETS:
        return rf"\{{{listed}\}}" if op == "{}" else op[0] + listed + op[1]
    if op == "chain":
        links = (f" {_LATEX.get(link.op, link.op)} {latex(link.items[1])}" for link in items)
        return latex(items[0].items[0]) + "".join(links)
    if op == "not":
        return rf"\neg ({listed})"
    parts = (
        f"({latex(item)})" if getattr(item, "op", "") in ("and", "or") else latex(item)
        for item in items
    )
    return f" {_LATEX.get(op, op)} ".join(parts)
