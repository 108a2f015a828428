"""Where a formula needs brackets once it loses its second dimension."""

from trainer.display.latex.lettering import bare
from trainer.display.latex.tree import (
    Accent,
    Array,
    Atom,
    Captioned,
    Fenced,
    Fraction,
    Group,
    Node,
    Root,
    Row,
    Scripts,
    is_operand,
    kind,
)

_FUNCTION_LETTERS = frozenset("BEFGLNPfgpqΓΦℓℙ")
_LOOSE = ("binary", "relation", "comma", "bar", "slash", "big", "open", "close")


def trimmed(row: Row) -> Row:
    """The row without its explicit spaces."""
    return tuple(node for node in row if kind(node) != "space")


def is_unit(row: Row) -> bool:
    """Whether the row reads as one thing after a slash: 12, x², (a+b), n! or P(D), but not 2x."""
    match trimmed(row):
        case (Fraction() | Captioned() | Array(),):
            return False
        case (Atom(text, "word"),):
            return bare(text).isidentifier()
        case (Scripts(base),):
            return not is_base(base) or is_unit((base,))
        case (Root(_, degree),):
            return not degree
        case (Accent(body) | Group(body),):
            return is_unit(body)
        case (Fenced(left, _, right),):
            return bool(left and right)
        case (only,):
            return is_operand(only)
        case (Atom() | Fenced() | Scripts() as first, Atom(_, "postfix")):
            return is_unit((first,))
        case (head, Fenced("(" | "[", body, ")" | "]")):
            return _is_call(head, body)
    return False


def _is_call(head: Node, arguments: Row) -> bool:
    """Tells P(D) and log(1−p) from the product p(1−p)."""
    if isinstance(head, Scripts):
        return (kind(head) == "function" or not head.above) and _is_call(head.base, arguments)
    if kind(head) == "function":
        return True
    named = isinstance(head, Atom) and (head.kind == "word" or bare(head.text) in _FUNCTION_LETTERS)
    return named and not any(
        kind(node) == "binary" or isinstance(node, Fraction) for node in arguments
    )


def is_product(row: Row) -> bool:
    """Whether the row can stand before a slash as it is: 2x or −log(x), but not a+b or log x."""
    row = trimmed(row)
    for index, node in enumerate(row):
        if kind(node) in _LOOSE or isinstance(node, Fraction | Array):
            return False
        if (kind(node) == "word" and not is_unit((node,))) or (kind(node) == "sign" and index):
            return False
        if isinstance(node, Accent | Captioned) and not is_product(node.body):
            return False
        if kind(node) == "function" and not any(
            isinstance(following, Fenced) for following in row[index + 1 : index + 2]
        ):
            return False
    return bool(row)


def is_derivative(fraction: Fraction) -> bool:
    """Whether this is dy/dx or ∂²f/∂x², whose denominator needs no brackets."""
    top, bottom = trimmed(fraction.top), trimmed(fraction.bottom)
    if not top or len(bottom) != 2 or not is_unit(bottom[1:]):
        return False
    first = top[0].base if isinstance(top[0], Scripts) else top[0]
    return isinstance(first, Atom) and bare(first.text) in ("d", "∂") and first == bottom[0]


def is_mixed_number(whole: Node, part: Node) -> bool:
    """Whether these are like the 2 and the ½ of 2½, which is a sum and no product."""
    match whole, part:
        case Atom(units, "number"), Fraction((Atom(top, "number"),), (Atom(bottom, "number"),)):
            return (units + top + bottom).isdecimal() and (len(top), top) < (len(bottom), bottom)
    return False


def is_base(node: Node) -> bool:
    """Whether an exponent written after the node applies to all of it."""
    match node:
        case Group((Scripts(base, _, above),)):
            return not above and is_base(base)
        case Group(body):
            return is_product(body) and kind(body[0]) != "sign" and is_base(body[-1])
        case Accent(body):
            return is_unit(body)
    return not isinstance(node, Fraction | Root | Captioned | Array)


def touches(row: Row, index: int, step: int) -> bool:
    """Whether the neighbour on one side (step −1 or 1) would bind to part of a flattened a/b."""
    signed = spaced = False
    for position in range(index + step, len(row) if step > 0 else -1, step):
        node = row[position]
        role = kind(node)
        text = node.text if isinstance(node, Atom) else ""
        if role == "space" and len(text) < 2:
            spaced = True
        elif role == "sign" and step < 0:
            signed = True
        elif role in ("slash", "function") or text == "÷":
            return step > 0 or not (isinstance(node, Scripts) and node.limits)
        elif role in ("big", "open"):
            return step > 0
        elif signed or text == "." or (role == "close" and step > 0):
            return False
        else:
            return is_operand(node) and not (spaced and _is_prose(row, position))
    return False


def _is_prose(row: Row, index: int) -> bool:
    """Whether this is a word such as `if` or `kg`, and not a factor such as Var(X)."""
    node = row[index]
    called = any(isinstance(following, Fenced) for following in row[index + 1 : index + 2])
    return isinstance(node, Atom) and node.kind == "word" and node.text[:1] != "\\" and not called
