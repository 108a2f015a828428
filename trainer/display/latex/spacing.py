"""The spaces between neighbours in a row, after TeX's table, for both printers."""

from typing import Literal, TypeAlias

from trainer.display.latex.lettering import bare
from trainer.display.latex.tree import Atom, Binomial, Fenced, Node, Row, Scripts, is_operand, kind

# In a script only words are spaced; `snug` spaces everything but + and −.
Density: TypeAlias = Literal["open", "snug", "script"]

_REACH = 40  # nodes; looking no further keeps a long row from costing its length squared


def gaps(row: Row, density: Density) -> list[bool]:
    """For each node, whether a space goes before it."""
    return [index > 0 and _parted(row, index, density) for index in range(len(row))]


def _parted(row: Row, index: int, density: Density) -> bool:
    left, right = row[index - 1], row[index]
    before, after = kind(left), kind(right)
    if "space" in (before, after) or before in ("open", "slash") or after in ("close", "comma"):
        return False
    if "relation" in (before, after):
        relation = left if before == "relation" else right
        return density != "script" or (isinstance(relation, Atom) and relation.text.isalpha())
    if before == "comma":
        return density != "script"
    if "binary" in (before, after):
        operator = left if before == "binary" else right
        additive = isinstance(operator, Atom) and operator.text in "+−"
        return density == "open" or (density == "snug" and not additive)
    if any(isinstance(node, Atom) and node.kind == "bar" for node in (left, right)):
        nearby = row[max(0, index - _REACH) : index + _REACH]  # P(A|B), but {x | x > 0}
        return density != "script" and any(kind(node) == "relation" for node in nearby)
    if after in ("postfix", "slash", "bar") or before in ("sign", "bar"):
        return False
    if before in ("function", "big"):
        return not _opens(right) or before == "big" or (isinstance(left, Scripts) and left.limits)
    if after in ("function", "big"):
        return True
    if before == "word":
        return not _opens(right)
    binomial = isinstance(left, Binomial) or isinstance(right, Binomial)
    return is_operand(left) and (after == "word" or binomial or _is_differential(row, index))


def _opens(node: Node) -> bool:
    base = node.base if isinstance(node, Scripts) else node
    return isinstance(base, Fenced) or kind(base) == "open"


def _is_differential(row: Row, index: int) -> bool:
    """Whether this is the d of an integral's dx."""
    node = row[index]
    return (
        isinstance(node, Atom)
        and bare(node.text) == "d"
        and index + 1 < len(row)
        and kind(row[index + 1]) == "symbol"
        and any(kind(earlier) == "big" for earlier in row[max(0, index - _REACH) : index])
    )
