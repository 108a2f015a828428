"""Prints a formula in two dimensions. Whatever is as clear on one line is left to that printer."""

from trainer.display.latex import boxes, precedence
from trainer.display.latex.boxes import Box, beside, blank, flat, padded, stacked
from trainer.display.latex.line import aligned_row, continued, line, piece, small_scripts
from trainer.display.latex.spacing import gaps
from trainer.display.latex.tree import (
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

_INTEGRALS = {"∫": 1, "∬": 2, "∭": 3}
_COLUMN_GAPS = {"matrix": 2, "cases": 3, "aligned": 4, "lines": 2}


def display(row: Row) -> Box:
    return beside(*spaced_boxes(row))


def spaced_boxes(row: Row) -> list[Box]:
    """A box for each node of the row, with the space before it."""
    return _spaced(row, [_node(node) for node in row])


def _if_tall(row: Row) -> Box | None:
    tall = [_node(node) for node in row]
    return beside(*_spaced(row, tall)) if any(tall) else None


def _spaced(row: Row, tall: list[Box | None]) -> list[Box]:
    result: list[Box] = []
    for index, (node, gap) in enumerate(zip(row, gaps(row, "open"), strict=True)):
        box = tall[index] or flat(piece(row, index))
        if index and kind(row[index - 1]) != "space" and kind(node) not in ("space", "comma"):
            # Two rules side by side would read as one, and a minus sign would join a rule.
            gap = gap or _needs_room(node, box) or _needs_room(row[index - 1], result[-1])
        result.append(beside(blank(1), box) if gap else box)
    return result


def _needs_room(node: Node, box: Box) -> bool:
    if isinstance(node, Scripts):
        return box.height > 2 and not isinstance(node.base, Atom)
    return box.height > 1 and not (isinstance(node, Fenced) and node.left and node.right)


def _node(node: Node) -> Box | None:
    """The node's box; None if it is best set as it would be on one line."""
    match node:
        case Atom(text, "big") if text in _INTEGRALS:
            return beside(*[boxes.bracket("∫", 3, 1)] * _INTEGRALS[text])
        case Group(body):
            return _if_tall(body)
        case Fraction(top, bottom):
            return _fraction(display(_low(top)), display(_low(bottom)))
        case Binomial(top, bottom):
            return _fenced("(", stacked([display(top), blank(0), display(bottom)], on=1), ")")
        case Fenced(left, (Array() as table,), right):
            box = _table(table, centred=True)
            return _fenced(
                left, beside(blank(1), box, blank(1 if right else 0)), right, always=True
            )
        case Fenced(left, body, right) if inside := _if_tall(body):
            return _fenced(left, inside, right)
        case Root(body, degree) if inside := _if_tall(body):
            return boxes.under_radical(inside, line(degree, "script"))
        case Accent(body, "overline") if not precedence.is_unit(body):
            box = display(body)
            return stacked([flat("_" * box.width), box], on=1)
        case Scripts():
            return _scripts(node)
        case Captioned():
            return _labelled(node)
        case Boxed(body):
            return boxes.framed(display(body))
        case Array():
            return _table(node)
    return None


def _low(row: Row) -> Row:
    """Within a fraction, as in TeX, a sum has its limits beside it: ∑ᵢ."""
    return tuple(
        node._replace(limits=False) if isinstance(node, Scripts) and kind(node) == "big" else node
        for node in row
    )


def _fraction(top: Box, bottom: Box) -> Box:
    width = max(top.width, bottom.width)
    if width > 2 or top.height + bottom.height > 2:
        width += 2  # the bar overhangs by one column at each end
    return stacked([top, flat("─" * max(width, 1)), bottom], on=1)


def _fenced(left: str, box: Box, right: str, always: bool = False) -> Box:
    """A box in brackets, which do not grow for a mere subscript or superscript."""
    height = box.height if always or box.height > 2 else 1
    opening, closing = (boxes.bracket(side, height, box.baseline) for side in (left, right))
    return beside(opening, box, closing)


def _script(row: Row) -> Box:
    match row:
        case (Array(rows, "lines"),):
            return stacked([flat(line(aligned_row(cells), "script")) for cells in rows])
    return flat(line(row, "script"))


def _scripts(node: Scripts) -> Box | None:
    tall = _node(node.base)
    (below, small_below), (above, small_above) = small_scripts(node)
    if not (tall or node.limits or small_below is None or small_above is None):
        return None
    base = tall or flat(line((node.base,)))
    if node.limits:
        over, under = ([_script(row)] if row else [] for row in (node.above, node.below))
        return stacked([*over, base, *under], on=len(over))
    if not precedence.is_base(node.base) and not isinstance(node.base, Captioned):
        base = _fenced("(", base, ")")
    if isinstance(node.base, Atom) and node.base.text == "|":  # evaluated between limits
        base = boxes.bracket("|", 3, 1)
    if base.height > 2:
        column = [flat(above), blank(0, base.height - 2), flat(below)]
        return beside(base, stacked(column, align="l")._replace(baseline=base.baseline))
    over = [flat(above)] if small_above is None else []
    under = [flat(below)] if small_below is None else []
    level = flat((small_below or "") + (small_above or ""))
    return beside(base, stacked([*over, level, *under], on=len(over), align="l"))


def _labelled(node: Captioned) -> Box:
    body = display(node.body)
    parts = [body]
    if node.brace:
        parts.append(boxes.brace(body.width, node.over))
    if node.label:
        parts.append(flat(line(node.label)))
    return stacked(parts[::-1], on=len(parts) - 1) if node.over else stacked(parts, on=0)


def _table(table: Array, centred: bool = False) -> Box:
    """Rows and columns. Two rows in brackets get a line between them, to give them a middle."""
    aligned = table.layout == "aligned"
    grid = [
        [_cell(cell, aligned and column % 2 == 1) for column, cell in enumerate(cells)]
        for cells in table.rows
    ]
    widths = [0] * max(map(len, grid))
    for cells in grid:
        widths[: len(cells)] = (max(box.width, at) for box, at in zip(cells, widths, strict=False))
    airy = any(box.height > 1 for cells in grid for box in cells) or (centred and len(grid) == 2)
    rows = []
    for index, cells in enumerate(grid):
        if index and airy and cells and grid[index - 1]:
            rows.append(_table_row(table, [], widths))
        rows.append(_table_row(table, cells, widths) if cells else _horizontal_line(table, widths))
    return stacked(rows, on=0 if len(rows) == 1 else None, align="l")


def _horizontal_line(table: Array, widths: list[int]) -> Box:
    [text] = _table_row(table, [blank(0)] * len(widths), widths).lines
    return flat(text.replace(" ", "─").replace("│", "┼"))


def _cell(cell: Row, continues: bool) -> Box:
    if not continues:
        return display(cell)
    cell = continued(cell)
    parted = bool(cell) and kind(cell[0]) in ("relation", "binary")
    return beside(blank(1 if parted else 0), display(cell))


def _table_row(table: Array, cells: list[Box], widths: list[int]) -> Box:
    extent = beside(*cells)
    parts = []
    for column, width in enumerate(widths if table.rules else widths[: len(cells)]):
        if column and column in table.rules:
            parts += [blank(1), Box(("│",) * extent.height, 1, extent.baseline), blank(1)]
        elif column and not (table.layout == "aligned" and column % 2):
            parts.append(blank(_COLUMN_GAPS[table.layout]))
        cell = cells[column] if column < len(cells) else blank(0)
        align = table.columns[column % len(table.columns)]
        parts.append(padded(cell, width, align))
    return beside(*parts)
