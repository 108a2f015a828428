"""Taking a tree apart and putting it together, as the rules for moves do."""

from collections.abc import Callable, Iterator, Sequence

from trainer.maths.syntax.tree import ZERO, Node, apply

Rule = Callable[[Node], Iterator[Node]]
"""It gives everything that one node may become. Most nodes become nothing."""


def anywhere(tree: Node, rule: Rule) -> Iterator[Node]:
    """The tree, with the rule used on one of its nodes."""
    yield from rule(tree)
    for index, arg in enumerate(tree.args):
        for changed in anywhere(arg, rule):
            yield with_arg(tree, index, changed)


def with_arg(node: Node, index: int, arg: Node) -> Node:
    return Node(node.op, (*node.args[:index], arg, *node.args[index + 1 :]))


def without(items: Sequence[Node], index: int) -> tuple[Node, ...]:
    return (*items[:index], *items[index + 1 :])


def joined(op: str, items: Sequence[Node]) -> Node:
    return items[0] if len(items) == 1 else Node(op, tuple(items)) if items else ZERO


def negated(node: Node) -> Node:
    return node.args[0] if node.op == "neg" else apply("neg", node)


def terms_of(node: Node) -> tuple[Node, ...]:
    return node.args if node.op == "add" else (node,)


def fraction_of(node: Node) -> tuple[Node, Node] | None:
    """The top and the bottom."""
    if node.op == "neg" and (inner := fraction_of(node.args[0])):
        return negated(inner[0]), inner[1]
    if node.op == "mul" and node.args[-1].op == "inv":
        return joined("mul", node.args[:-1]), node.args[-1].args[0]
    return None


def term_by_term(total: Node, change: Callable[[Node], Node]) -> Node:
    """The sum of the changed terms, each with its own sign."""
    changed = (
        negated(change(term.args[0])) if term.op == "neg" else change(term)
        for term in terms_of(total)
    )
    return joined("add", list(changed))
