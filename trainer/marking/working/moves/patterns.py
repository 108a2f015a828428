"""Rules that rewrite a tree, written as text such as `a(b + c) -> a b + c`.

- `m` and `n` stand for numbers, `x` and `y` for parts that have a letter, and `a` to `d` for any.
- Terms and factors match in any order, and the last lone letter takes all that are left over.
- `=` stands for any of the signs of a relation, with its sides either way round.
- `ln` stands for a logarithm to any one base.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import RELATIONS, Node, apply, names, walk

Rule = str | Callable[[Node], Iterator[Node]]
"""A function gives everything that one node may become, where no pattern can say it."""
_Bindings = dict[str, Node]
_BASE = "the base"


def rewritten(tree: Node, *rules: Rule) -> Iterator[Node]:
    """The tree, with one of the rules used on one of its nodes."""
    present = {"=" if node.op in RELATIONS else node.op for node in walk(tree)}
    for rule in rules:
        if not isinstance(rule, str):
            yield from _anywhere(tree, rule)
            continue
        pattern, result, needed = _parsed(rule)
        if needed <= present:
            yield from _anywhere(tree, partial(_at_top, pattern, result))


def _anywhere(tree: Node, change: Callable[[Node], Iterator[Node]]) -> Iterator[Node]:
    yield from change(tree)
    for index, arg in enumerate(tree.args):
        for changed in _anywhere(arg, change):
            yield with_arg(tree, index, changed)


def with_arg(node: Node, index: int, arg: Node) -> Node:
    return Node(node.op, (*node.args[:index], arg, *node.args[index + 1 :]))


def without(items: Sequence[Node], index: int) -> tuple[Node, ...]:
    return (*items[:index], *items[index + 1 :])


def factors_of(node: Node) -> tuple[Node, ...]:
    """The minus sign of `-3x` goes with its first factor."""
    if node.op == "neg" and node.args[0].op == "mul":
        first, *others = node.args[0].args
        return apply("neg", first), *others
    return node.args if node.op == "mul" else (node,)


@cache
def _parsed(rule: str) -> tuple[Node, Node, set[str]]:
    """The pattern, its result, and the operations that a tree must have for it to match."""
    pattern, result = (parse(text, Dialect(tuple("abcdmnxy")))[0] for text in rule.split("->"))
    return pattern, result, {node.op for node in walk(pattern) if node.args}


def _at_top(pattern: Node, result: Node, node: Node) -> Iterator[Node]:
    if pattern.op == "=" and node.op in RELATIONS:
        for order in (1, -1):
            for found in _matches(pattern, Node("=", node.args[::order]), {}):
                yield Node(node.op, _filled(result, found).args[::order])
    elif pattern.op in ("add", "mul"):  # The terms or factors that it leaves over stay as they are.
        for found, rest in _in_any_order(pattern, _parts(pattern.op, node), {}):
            changed = _filled(result, found)
            yield apply(pattern.op, changed, *rest) if rest else changed
    else:
        yield from (_filled(result, found) for found in _matches(pattern, node, {}))


def _matches(pattern: Node, node: Node, found: _Bindings) -> Iterator[_Bindings]:
    if pattern.op == "name":
        letter = pattern.value
        is_of_kind = letter in "abcd" or bool(names(node)) == (letter in "xy")
        if is_of_kind and found.get(letter, node) == node:
            yield {**found, letter: node}
    elif pattern.op in ("add", "mul"):
        orders = _in_any_order(pattern, _parts(pattern.op, node), found)
        yield from (each for each, rest in orders if not rest)
    elif pattern.op == node.op and pattern.value == node.value:
        if node.op == "log" and len(node.args) > len(pattern.args):
            found = {**found, _BASE: node.args[1]}
        if len(pattern.args) <= len(node.args):
            yield from _in_order(pattern.args, node.args, found)


def _in_order(
    patterns: Sequence[Node], nodes: Sequence[Node], found: _Bindings
) -> Iterator[_Bindings]:
    if not patterns:
        yield found
    for more in _matches(patterns[0], nodes[0], found) if patterns else ():
        yield from _in_order(patterns[1:], nodes[1:], more)


def _parts(op: str, node: Node) -> tuple[Node, ...]:
    return factors_of(node) if op == "mul" else node.args if node.op == op else ()


def _in_any_order(
    pattern: Node, parts: tuple[Node, ...], found: _Bindings
) -> Iterator[tuple[_Bindings, tuple[Node, ...]]]:
    """Each way to match a sum or a product, with the parts that are left over."""
    if not pattern.args:
        yield found, parts
    elif len(parts) >= len(pattern.args):
        first, *others = sorted(pattern.args, key=lambda each: each.op == "name")
        if first.op == "name" and not others and len(parts) > 1:
            parts = (Node(pattern.op, parts),)
        for index, part in enumerate(parts):
            for more in _matches(first, part, found):
                yield from _in_any_order(apply(pattern.op, *others), without(parts, index), more)


def _filled(result: Node, found: _Bindings) -> Node:
    if result.op == "name":
        return found[result.value]
    args = [_filled(arg, found) for arg in result.args]
    if result.op == "log" and _BASE in found:
        args.append(found[_BASE])
    return apply(result.op, *args) if args else result
