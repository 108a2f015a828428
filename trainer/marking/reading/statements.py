"""Lists of solutions and systems, however they are written, as statements with "and" and "or"."""

import re
from collections.abc import Callable, Collection
from itertools import zip_longest

from trainer.marking.kinds.rounding import is_true_rounding
from trainer.marking.kinds.shape import is_constant
from trainer.marking.reading.labels import is_name
from trainer.maths.errors import UndecidedError, UndefinedError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.tree import (
    COLLECTIONS,
    STATEMENTS,
    Node,
    apply,
    names,
    signs_chosen,
    substituted,
    symbol,
)

TakesOther = Callable[[str], bool]
"""Records a doubt, and says whether to settle it the less usual way."""

_LISTS = (",", "or", "and")


def unlabelled(tree: Node, takes_other: TakesOther) -> Node:
    """`x = 1, y = 2` as a tuple. Labels out of alphabetical order leave its order in doubt."""
    if tree.op not in (",", "and"):
        return tree
    if any(item.op != "=" or not is_name(item.args[0]) for item in tree.args):
        return tree
    items = list(tree.args)
    by_label = sorted(items, key=lambda item: str(item.args[0].value))
    are_axes = names(*(item.args[0] for item in items)) <= set("xyz")
    if by_label != items and (are_axes or takes_other("order")):
        items = by_label
    return Node(",", tuple(item.args[1] for item in items))


def flattened(tree: Node) -> Node:
    """`2, 5 and 7` and `x = 1, 2 or 3` as plain lists."""
    last = tree.args[-1] if tree.op == "," else tree
    if last is not tree and last.op in ("and", "or") and last.args[-1].op not in STATEMENTS:
        return Node(",", (*tree.args[:-1], *last.args))
    return tree


def as_statement(
    tree: Node, variables: Collection[str] = (), takes_other: TakesOther = lambda doubt: False
) -> Node:
    """With `x = ±2`, `x = 2 or 3` and `x = 2, x = 3` spelt out as alternatives."""
    tree = flattened(tree)
    if tree.op == "or" and all(map(_equates_tuples, tree.args)):  # (x, y) = (3, 4) or …
        return Node("or", tuple(map(as_statement, tree.args)))
    if tree.op == "=" and tree.args[1].op in _LISTS:  # a label, and the list `2 or 3`
        first, *others = tree.args[1].args
        tree = Node(tree.args[1].op, (apply("=", tree.args[0], first), *others))
    if tree.op in _LISTS and len(variables) <= 1:
        tree = _unnumbered(tree, variables)
    if _equates_tuples(tree):  # (x, y) = (3, 4)
        pairs = zip_longest(*(side.args for side in tree.args), fillvalue=apply("()"))
        return Node("and", tuple(apply("=", *pair) for pair in pairs))
    if tree.op in _LISTS and tree.args[0].op in ("=", "!="):
        tree = _listed(tree)
    if tree.op == "," and all(item.op in STATEMENTS for item in tree.args):
        tree = Node(_comma_means(tree, takes_other), tree.args)
    gives_symbol = tree.op == "=" and tree.args[0].op == "name"
    if gives_symbol and tree.args[1].op in COLLECTIONS - {"()", "[]"}:  # x = {1, 2}
        return Node("in", tree.args)
    cases = signs_chosen(tree) if tree.op in STATEMENTS else [tree]
    return Node("and" if tree.op == "!=" else "or", tuple(cases)) if len(cases) > 1 else tree


def _equates_tuples(tree: Node) -> bool:
    return tree.op == "=" and all(side.op == "()" for side in tree.args)


def _listed(tree: Node) -> Node:
    """Each bare value belongs to the first one's symbol. "And" between its values lists them."""
    sign, subject = tree.args[0].op, tree.args[0].args[0]
    items = tuple(i if i.op in STATEMENTS else apply(sign, subject, i) for i in tree.args)
    if sign == "!=" and items != tree.args:
        return Node("and", items)
    gives_values = subject.op == "name" and all(
        item.op == "=" and item.args[0] == subject and not names(item.args[1]) for item in items
    )
    return Node("or" if gives_values else tree.op, items)


def _unnumbered(tree: Node, variables: Collection[str]) -> Node:
    """`x_1 = 2 and x_2 = 3` lists two values of x."""
    numbered = {name: symbol(name[:-2]) for name in names(tree) if re.fullmatch(r".+_\d", name)}
    unknowns = names(*numbered.values())
    lists_values = all(item.op == "=" and item.args[0].op == "name" for item in tree.args)
    if lists_values and len(numbered) > 1 and len(unknowns) == 1 and unknowns >= set(variables):
        return Node("or", substituted(tree, numbered).args)
    return tree


def _comma_means(tree: Node, takes_other: TakesOther) -> str:
    """It is "and" in `x = 1, y = 2`, "or" in `x = 1, x = 2`, and in doubt in `x < 1, x > 2`."""
    signs = {item.op for item in tree.args}
    if signs == {"="}:
        several = len({item.args[0] for item in tree.args}) > 1 and len(names(tree)) > 1
        return "and" if several else "or"
    if len(names(tree)) > 1 or "!=" in signs:
        return "and"
    return "or" if takes_other("list") else "and"


def without_roundings(statement: Node) -> Node:
    """`x = 1/3 ≈ 0.33 or x = 2` says no more than `x = 1/3 or x = 2`."""
    if statement.op in _LISTS:
        return Node(statement.op, tuple(map(without_roundings, statement.args)))
    if statement.op != "chain" or any(link.op != "=" for link in statement.args):
        return statement
    first, *others = (link.args[1] for link in statement.args)
    return statement.args[0] if all(is_restatement(first, each) for each in others) else statement


def is_restatement(one: Node, other: Node, rounded: bool = True) -> bool:
    """Whether two numbers are equal or, with `rounded`, either is a true rounding of the other."""
    if not (is_constant(one) and is_constant(other)):
        return False
    try:
        first, second = approximate(one), approximate(other)
    except (UndefinedError, UndecidedError):
        return False
    is_rounding = is_true_rounding(first, other) or is_true_rounding(second, one)
    return first == second or (rounded and is_rounding)
