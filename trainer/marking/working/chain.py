"""Whether each link within one line is true, and which link, if any, makes it an equation."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.marking.kinds.by_kind import matcher_for
from trainer.marking.kinds.contents import is_region
from trainer.marking.kinds.ranges import ends
from trainer.marking.kinds.rounding import Fit
from trainer.marking.kinds.shape import is_constant, shape_of
from trainer.marking.reading.line import Link
from trainer.marking.working.arithmetic import Arithmetic
from trainer.marking.working.expressions import REWRITING, Comparison, Quantity, Result
from trainer.marking.working.finding import FOLLOWS, UNDECIDED, Finding, Setting
from trainer.maths.distributions import FAMILIES
from trainer.maths.equivalence.expressions import decide
from trainer.maths.errors import UndefinedError
from trainer.maths.rules import Rules
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    LOGIC,
    RELATIONS,
    STATEMENTS,
    Node,
    names,
    signs_chosen,
    walk,
)

_NOT_SCALAR = {"pm", *COLLECTIONS, *STATEMENTS, *FAMILIES}


class Chain(NamedTuple):
    finding: Finding = FOLLOWS
    equation_at: int | None = None
    """The position of the value that is the right side of an equation."""


def check_chain(
    values: Sequence[Node],
    links: Sequence[Link],
    may_solve: bool,
    earlier: Sequence[Node],
    setting: Setting,
) -> Chain:
    """With `may_solve`, one link that is not an identity is an equation, and so no fault.

    A calculation in decimals may stand for any of the `earlier` values.
    """
    finding, equation_at, start = FOLLOWS, None, 0
    for index in range(1, len(values)):
        left, right, link = values[index - 1], values[index], links[index]
        if link == "∝" and not names(left, right):
            start, found = index, FOLLOWS if setting.rules.up_to else UNDECIDED
        elif is_constant(left) and is_constant(right):
            after = index + 1
            if after < len(values) and is_constant(values[after]) and links[after] != "∝":
                continue  # A run of numbers is checked as a whole, at its end.
            run = slice(start, index + 1)
            found = numbers_finding(values[run], links[run], Arithmetic(setting, earlier))
        else:
            start = index
            solves = may_solve and equation_at is None and link != "∝" and bool(names(left, right))
            found = FOLLOWS if solves else link_finding(left, right, link, setting)
            if solves and not _is_identity(left, right, setting):
                equation_at = index
        if found.status == "wrong":
            return Chain(found, equation_at)
        if found.status == "unchecked":
            finding = found
    return Chain(finding, equation_at)


def is_scalar(tree: Node) -> bool:
    """Whether it is one number or expression, and not a collection, a statement or a ±."""
    return all(node.op not in _NOT_SCALAR for node in walk(tree))


def is_about_numbers(statement: Node) -> bool:
    """Whether each of its relations is between numbers, and not sets or distributions."""
    if statement.op in RELATIONS:
        return all(map(is_scalar, statement.args))
    if statement.op == "in":
        return is_scalar(statement.args[0]) and is_region(statement.args[1])
    return statement.op in LOGIC and all(map(is_about_numbers, statement.args))


def _is_identity(left: Node, right: Node, setting: Setting) -> bool:
    if not (is_scalar(left) and is_scalar(right)):
        return False
    try:
        return bool(decide(left, right, setting.evaluator()).same)
    except UndefinedError:
        return False


def numbers_finding(
    values: Sequence[Node], links: Sequence[Link], arithmetic: Arithmetic
) -> Finding:
    try:
        false = arithmetic.first_false(values, links)
    except UndefinedError as error:
        return Finding("wrong", f"It has no value: {error}.")
    if false is None:
        return FOLLOWS
    return Finding("wrong", arithmetic.difference(*false)).naming(arithmetic.slip(*false))


def link_finding(left: Node, right: Node, link: Link, setting: Setting) -> Finding:
    if is_scalar(left) and is_scalar(right):
        comparison = Comparison(right, link, variables_of(left, setting), setting)
        result = Result(REWRITING, Quantity(left), "", left)
        found = comparison.finding(iter([result]))
        return found or comparison.blame([result])
    if setting.wanted.kind == "range" and len(ends(left)) == len(ends(right)) == 2:
        left, right = (Node("{}", tuple(ends(each))) for each in (left, right))
    elif len(signs_chosen(left)) > 1 and len(signs_chosen(right)) > 1:
        left, right = (Node("{}", tuple(signs_chosen(each))) for each in (left, right))
    elif (
        link == "∝"
        or shape_of(left) != shape_of(right)
        or left.op == "or"
        or names(left) != names(right)
    ):
        return UNDECIDED
    matcher = matcher_for(Rules(), setting.evaluator())
    try:
        if max(matcher.item(left, right, True), matcher.item(right, left, True)) >= Fit.COARSE:
            return FOLLOWS
    except UndefinedError:
        return UNDECIDED
    return Finding("wrong", f"{text_of(left)} is not {text_of(right)}.")


def variables_of(tree: Node, setting: Setting) -> list[str]:
    """The letters with respect to which a derivative or a proportion may be meant."""
    letters = names(tree)
    named = {setting.rules.variable, setting.wanted.subject} & letters
    return sorted(filter(None, named)) or sorted(letters, key=lambda name: -len(name))[:6]
