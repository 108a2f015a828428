"""Working as a school calculator means it, with angles in degrees or `log` to base 10."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from trainer.marking.reading.line import Line
from trainer.maths.syntax.tree import PI, Node, apply, number, over, walk

_DEGREE = over(PI, number(180))
_TRIGONOMETRY = ("sin", "cos", "tan", "sec", "csc", "cot")


def other_conventions(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines under each convention that changes them. `ln` and `log` have the same tree."""
    in_degrees = [_converted(line, _in_degrees) for line in lines]
    to_base_10 = [line if "ln" in line.text else _converted(line, _to_base_10) for line in lines]
    return (other for other in (in_degrees, to_base_10) if other != list(lines))


def _converted(line: Line, change: Callable[[Node], Node]) -> Line:
    def throughout(tree: Node) -> Node:
        return change(replace(tree, args=tuple(map(throughout, tree.args))))

    label = line.label
    if label and label.side:
        label = replace(label, side=throughout(label.side))
    return replace(line, label=label, values=tuple(map(throughout, line.values)))


def _in_degrees(node: Node) -> Node:
    if node.op in _TRIGONOMETRY and PI not in walk(node):  # `sin 30°` is read with a π in it.
        return apply(node.op, apply("mul", node.args[0], _DEGREE))
    return over(node, _DEGREE) if node.op in ("asin", "acos", "atan") else node


def _to_base_10(node: Node) -> Node:
    return apply("log", *node.args, number(10)) if node.op == "log" and not node.args[1:] else node
