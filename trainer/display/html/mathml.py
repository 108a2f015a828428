"""A formula as MathML, from the same tree that the terminal's printers use."""

from functools import lru_cache

from markupsafe import Markup, escape

from trainer.display.latex import tree
from trainer.display.latex.lettering import BOLD, ITALIC, bare
from trainer.display.latex.parse import parse
from trainer.display.latex.tree import Atom, Node, Row, is_operand, kind
from trainer.display.latex.vocabulary import ACCENTS

_FREE_STANDING = dict(
    zip(
        "\u0302\u0304\u0303\u0307\u0308\u20db\u20d7\u20d6\u20e1\u030c\u0306\u0301\u0300\u030a",
        "ˆ¯˜˙¨…→←↔ˇ˘´`˚",
        strict=True,
    )
)
"""For each combining accent, the sign that MathML sets above a base."""
_LINED = {"\u0305": "overline", "\u0332": "underline", "\u0336": "struck"}
"""The accents that the stylesheet draws, since browsers cannot stretch them in every font."""
_ALIGNMENTS = {"l": "left", "c": "centre", "r": "right"}
_THIN_SPACE = '<mspace width="0.17em"></mspace>'


@lru_cache(8192)
def mathml(source: str, display: bool) -> Markup:
    layout = "block" if display else "inline"
    return Markup(_element("math", _row(parse(source).row), display=layout))


def _element(tag: str, *children: str, **attributes: str) -> str:
    """The children are MathML already, and the attributes are our own words.

    An attribute whose name is a Python keyword is given with an underscore after it.
    """
    named = [f' {name.rstrip("_")}="{value}"' for name, value in attributes.items() if value]
    return f"<{tag}{''.join(named)}>{''.join(children)}</{tag}>"


def _row(row: Row, **attributes: str) -> str:
    children = []
    for index, node in enumerate(row):
        if index and _needs_space(row[index - 1], node):
            children.append(_THIN_SPACE)
        children.append(_node(node))
    return _element("mrow", *children, **attributes)


def _needs_space(before: Node, after: Node) -> bool:
    """MathML spaces signs by itself, but not names such as the `log` of `2 log x`."""
    if kind(after) == "function":
        return is_operand(before) or kind(before) == "function"
    return kind(before) == "function" and is_operand(after) and not isinstance(after, tree.Fenced)


def _node(node: Node) -> str:
    match node:
        case Atom():
            return _atom(node)
        case tree.Group(body):
            return _row(body)
        case tree.Fenced(left, body, right):
            return _fenced(left, _row(body), right, _is_tall(body))
        case tree.Fraction(top, bottom):
            return _element("mfrac", _row(top), _row(bottom))
        case tree.Binomial(top, bottom):
            stack = _element("mfrac", _row(top), _row(bottom), linethickness="0")
            return _fenced("(", stack, ")", tall=True)
        case tree.Root(body, degree):
            if degree:
                return _element("mroot", _row(body), _row(degree))
            return _element("msqrt", _row(body))
        case tree.Scripts():
            return _scripts(node)
        case tree.Captioned():
            return _labelled(node)
        case tree.Accent(body, name):
            return _accented(body, ACCENTS[name])
        case tree.Boxed(body):
            return _row(body, class_="boxed")
        case tree.Array():
            return _table(node)


@lru_cache(4096)
def _atom(atom: Atom) -> str:
    text = escape(bare(atom.text))
    fonts = [font for mark, font in ((BOLD, "bold"), (ITALIC, "italic")) if mark in atom.text]
    match atom.kind:
        case "space":
            return _element("mspace", width=f"{len(bare(atom.text)) / 3:.2f}em")
        case "number":
            return _element("mn", text, class_=" ".join(fonts))
        case "word" | "function":
            return _element("mtext", text, class_=" ".join(fonts))
        case "symbol":
            slanted = "italic" in fonts or (text.islower() and not text.isascii())
            weight = "bold" if "bold" in fonts else ""
            return _element("mi", text, mathvariant="" if slanted else "normal", class_=weight)
        case "big":
            return _element("mo", text)
        case "binary" | "comma":
            return _element("mo", text, form="infix")
        case "relation":
            return _element("mo", text, lspace="0.28em", rspace="0.28em", stretchy="false")
        case _:
            return _element("mo", text, lspace="0", rspace="0", stretchy="false")


def _fenced(left: str, body: str, right: str, tall: bool) -> str:
    def bracket(sign: str, form: str) -> str:
        return _element("mo", escape(sign), form=form, stretchy="true" if tall else "false")

    return _element("mrow", bracket(left, "prefix"), body, bracket(right, "postfix"))


def _is_tall(row: Row) -> bool:
    for node in row:
        base = node.base if isinstance(node, tree.Scripts) else node
        if isinstance(base, tree.Fraction | tree.Binomial | tree.Array) or kind(base) == "big":
            return True
        if isinstance(base, tree.Group | tree.Fenced | tree.Root) and _is_tall(base.body):
            return True
    return False


def _scripts(node: tree.Scripts) -> str:
    below, above = ("under", "over") if node.limits else ("sub", "sup")
    scripts = {name: _row(row) for name, row in ((below, node.below), (above, node.above)) if row}
    if not scripts:
        return _node(node.base)
    return _element("m" + "".join(scripts), _node(node.base), *scripts.values())


def _labelled(node: tree.Captioned) -> str:
    tag, body = "mover" if node.over else "munder", _row(node.body)
    if node.brace:
        body = _element(tag, body, _element("mo", "⏞" if node.over else "⏟", stretchy="true"))
    return _element(tag, body, _row(node.label))


def _accented(body: Row, accent: str) -> str:
    if accent in _LINED:
        return _row(body, class_=_LINED[accent])
    sign = _element("mo", _FREE_STANDING[accent], stretchy="false")
    return _element("mover", _row(body), sign, accent="true")


def _table(table: tree.Array) -> str:
    rows, ruled = [], False
    for cells in table.rows:
        if cells:
            shown = (_cell(table, column, cell) for column, cell in enumerate(cells))
            rows.append(_element("mtr", *shown, class_="ruled" if ruled else ""))
        ruled = not cells
    displayed = "true" if table.layout == "aligned" else ""
    return _element("mtable", *rows, class_=table.layout, displaystyle=displayed)


def _cell(table: tree.Array, column: int, cell: Row) -> str:
    alignment = _ALIGNMENTS[table.columns[column % len(table.columns)]]
    classes = f"{alignment} ruled" if column in table.rules else alignment
    return _element("mtd", _row(cell), class_=classes)
