"""Prints a formula on one line, with brackets wherever ordinary precedence would misread it."""

from trainer.display.latex import precedence, vocabulary
from trainer.display.latex.lettering import bare, characters, lowered, raised
from trainer.display.latex.precedence import is_unit, touches
from trainer.display.latex.spacing import Density, gaps
from trainer.display.latex.tree import (
    NOTHING,
    Accent,
    Array,
    Atom,
    Binomial,
    Boxed,
    Captioned,
    Fenced,
    Fraction,
    Group,
    Node,
    Root,
    Row,
    Scripts,
    kind,
)

_SNUG_WIDTH = 14  # (n+a+b−2) reads best unspaced; longer sums do not
_RADICALS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_STROKES = "\u0305\u0332\u0336"  # accents that join up across characters


class _Script(str):
    """Text that ends in a spelt-out script such as `^π`, which a neighbour must not run into."""


class _Subscript(_Script):
    """The same for `_X`, which a bracket may follow closely: f_X(x)."""


def line(row: Row, density: Density = "open") -> str:
    return _joined(row, _pieces(row, density), density).strip()


def piece(row: Row, index: int, density: Density = "open") -> str:
    """One node of a row, in brackets if its neighbours call for them."""
    node = row[index]
    text = _node(node, density)
    match node:
        case Fraction() | Captioned(label=()) | Array():
            loose = isinstance(node, Fraction) or text[:1] != "["
            exposed = loose and (touches(row, index, -1) or touches(row, index, 1))
        case Root(body):
            following = kind(row[index + 1]) if index + 1 < len(row) else None
            open_ended = following == "postfix" or (_is_radicand(body) and following != "slash")
            runs_on = open_ended and touches(row, index, 1)
            exposed = runs_on or (text[0] not in "√∛∜" and touches(row, index, -1))
        case _:
            exposed = False
    return f"({text})" if exposed else text


def _pieces(row: Row, density: Density) -> list[str]:
    pieces = [piece(row, index, density) for index in range(len(row))]
    for index in range(1, len(row)):
        if precedence.is_mixed_number(row[index - 1], row[index]):
            mixed = f"{pieces[index - 1]} {_node(row[index], density)}"
            exposed = touches(row, index - 1, -1) or touches(row, index, 1)
            pieces[index - 1 : index + 1] = f"({mixed})" if exposed else mixed, ""
    return pieces


def _joined(row: Row, pieces: list[str], density: Density) -> str:
    parts: list[str] = []
    for index, (text, gap) in enumerate(zip(pieces, gaps(row, density), strict=True)):
        node, last = row[index], parts[-1] if parts else " "
        if not text or (text == " " and last[-1] == " "):
            continue
        if isinstance(node, Fraction) and text[0] == "(" and kind(row[index - 1]) == "function":
            gap = gap and isinstance(row[index - 1], Scripts)  # log(a/b)
        prescript = isinstance(node, Scripts) and node.base == NOTHING
        if (gap or prescript or _runs_into(last, text, density)) and last[-1] != " ":
            parts.append(" ")
        parts.append(text)
    return "".join(parts)


def _runs_into(last: str, text: str, density: Density) -> bool:
    harmless = " ,;.)]/|(" if isinstance(last, _Subscript) else " ,;.)]/|"
    if density == "script":
        harmless += "+−="
    return isinstance(last, _Script) and text[0] not in harmless


def _enclosed(row: Row, density: Density) -> str:
    """A row between brackets, where a short sum closes up."""
    pieces = _pieces(row, density)
    snug = _joined(row, pieces, "script" if density == "script" else "snug").strip()
    if density == "script" or not (" " in snug or "/" in snug or len(bare(snug)) > _SNUG_WIDTH):
        return snug
    return _joined(row, pieces, "open").strip()


def _operand(row: Row, stands_alone: bool, density: Density) -> str:
    text = _enclosed(row, density)
    return text if stands_alone else f"({text})"


def _node(node: Node, density: Density) -> str:
    match node:
        case Atom(text):
            return text
        case Group(body):
            return _enclosed(body, density)
        case Binomial(top, bottom):
            return f"C({_enclosed(top, density)}, {_enclosed(bottom, density)})"
        case Fenced(left, (Array() as table,), right):
            closing = "}" if left == "{" and not right else right
            return f"{left}{_table(table, density)}{closing}"
        case Fenced(left, body, right):
            return left + _operand(body, bool(left) or is_unit(body), density) + right
        case Fraction(top, bottom):
            unit = is_unit(bottom) or precedence.is_derivative(node)
            numerator = _operand(top, precedence.is_product(top), density)
            return f"{numerator}/{_operand(bottom, unit, density)}"
        case Root(body, degree):
            return radical(degree) + _operand(body, _is_radicand(body) or _is_round(body), density)
        case Scripts():
            return _scripts(node, density)
        case Captioned(body, label):
            text = _enclosed(body, density)
            return _Script(f"[{text}]{_spelt('_', label, line(label))}") if label else text
        case Accent():
            return _accent(node, density)
        case Boxed(body):
            return f"[{line(body, density)}]"
        case Array(layout="matrix"):
            return f"[{_table(node, density)}]"
    return _table(node, density)


def _is_radicand(row: Row) -> bool:
    """Whether √ can take the row without brackets."""
    match row:
        case (Atom(_, "symbol" | "number") | Scripts(Atom(_, "symbol"), _, ()),):
            return True
    return False


def _is_round(row: Row) -> bool:
    return len(row) == 1 and isinstance(row[0], Fenced) and row[0].left + row[0].right == "()"


def radical(degree: Row) -> str:
    text = line(degree, "script")
    return _RADICALS.get(text) or f"{raised(text) or f'[{text}]'}√"


def small_scripts(node: Scripts) -> tuple[tuple[str, str | None], tuple[str, str | None]]:
    """The subscript and the superscript: each as text, and in small characters if it has them."""
    below, above = line(node.below, "script"), line(node.above, "script")
    return (below, None if _is_name(node.below) else lowered(below)), (above, raised(above))


def _is_name(subscript: Row) -> bool:
    """A word or an acronym, which reads best at full size where there is a line below for it."""
    letters = bare(line(subscript, "script"))
    is_acronym = len(letters) > 2 and letters.isalpha() and letters.isupper()
    return is_acronym or any(kind(part) == "word" for part in subscript)


def _scripts(node: Scripts, density: Density) -> str:
    base = _node(node.base, density)
    if not precedence.is_base(node.base):
        base = f"({base})"
    (below, small_below), (above, small_above) = small_scripts(node)
    if _is_name(node.below) and len(bare(below)) > 1:
        small_below = lowered(below.lower())  # Unicode has no capitals below the line
    if small_below is not None and small_above is not None:
        power_first = len(small_below) > 1 and kind(node) == "symbol" and len(characters(base)) == 1
        text = base + (small_above + small_below if power_first else small_below + small_above)
        return _Script(text) if small_above == "*" else text
    if small_below is None:
        base += (small_above or "") + _spelt("_", node.below, below)
    else:
        base += small_below
    if small_above is not None:
        return _Subscript(base)
    return _Script(base + _spelt("^", node.above, above))


def _spelt(mark: str, row: Row, text: str) -> str:
    """A script that has no small characters: `_ridge`, `^π`, `^(−x²/2)`."""
    single = len(row) == 1 and isinstance(row[0], Atom) and " " not in text
    name = mark == "_" and bare(text).isalnum() and all(isinstance(part, Atom) for part in row)
    return mark + text if single or name else f"{mark}({text})"


def _accent(node: Accent, density: Density) -> str:
    mark = vocabulary.ACCENTS[node.name]
    letters = characters(_enclosed(node.body, density))
    match node.body:
        case (Atom(text) | Scripts(Atom(text), _, ()) | Accent((Atom(text),)),) if (
            len(characters(text)) == 1 and letters
        ):
            return letters[0] + mark.replace("\u0305", "\u0304") + "".join(letters[1:])
    stroke = "\u0305" if node.name == "bar" else mark
    if stroke in _STROKES and not any(stroke in letter for letter in letters):
        return "".join(letter + stroke for letter in letters)
    name = node.name.removeprefix("wide").replace("overrightarrow", "vec")
    return f"{name}({''.join(letters)})"


def _table(table: Array, density: Density) -> str:
    if table.layout == "aligned":
        rows = [aligned_row(cells) for cells in table.rows if cells]
        pieces: list[str] = []
        for row in rows:
            if pieces:
                pieces.append(" " if continues(row) else "; ")
            pieces.append(line(row, density))
        return "".join(pieces)
    lines = []
    for cells in filter(None, table.rows):
        text = ""
        for column, cell in enumerate(cells):
            following = line(cell, density)
            if column in table.rules and column:
                text += " | "
            elif column:
                worded = table.layout == "cases" and bool(cell) and kind(cell[0]) == "word"
                text += " " if worded or text.endswith(",") else ", "
            text += following
        lines.append(text.rstrip(",;") if table.layout == "cases" else text)
    return "; ".join(lines)


def aligned_row(cells: tuple[Row, ...]) -> Row:
    """A row of an `aligned` without its alignment: `a &= b & c &= d` is two equations."""
    row: list[Node] = []
    for column, cell in enumerate(cells):
        if column and column % 2 == 0:
            row.append(vocabulary.SYMBOLS["quad"])
        row += continued(cell) if column % 2 else cell
    return tuple(row)


def continued(cell: Row) -> Row:
    """A cell that follows an alignment point, where a leading + or − is no sign."""
    for index, node in enumerate(cell):
        if isinstance(node, Atom) and node.kind == "sign" and node.text in "+−±×·":
            return (*cell[:index], node._replace(kind="binary"), *cell[index + 1 :])
        if kind(node) != "space":
            break
    return cell


def continues(row: Row) -> bool:
    """Whether the row carries on from the one above."""
    return any(kind(node) in ("relation", "binary") for node in precedence.trimmed(row)[:1])
