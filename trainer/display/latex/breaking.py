"""Fits a display formula to a width by breaking it before relations, then before operators."""

from itertools import pairwise

from trainer.display.latex.boxes import Box, beside, blank, stacked
from trainer.display.latex.display import display, spaced_boxes
from trainer.display.latex.line import aligned_row
from trainer.display.latex.tree import Array, Atom, Node, Row, kind

_INDENT = 2


def fitted(row: Row, width: int) -> Box | None:
    """The formula within the width; None if some part that cannot be broken is wider."""
    box = display(row)
    if box.width <= width:
        return box
    match row:
        case (Array(rows, "aligned" | "lines"),):
            parts = [fitted(aligned_row(cells), width) for cells in rows]
            return _lines([part for part in parts if part]) if all(parts) else None
    statements = _cut(row, [at for at, node in enumerate(row) if _is_wide_space(node)])
    lines: list[Box] = []
    for statement in statements:
        lines += _broken(statement[1:] if _is_wide_space(statement[0]) else statement, width)
    return _lines(lines) if lines and all(line.width <= width for line in lines) else None


def _is_wide_space(node: Node) -> bool:
    return isinstance(node, Atom) and node.kind == "space" and len(node.text) > 1


def _cut(row: Row, places: list[int]) -> list[Row]:
    return [row[start:end] for start, end in pairwise([0, *places, len(row)]) if start < end]


def _broken(row: Row, width: int) -> list[Box]:
    """A chain whose later lines start under its first relation, if there is room for that."""
    parts = spaced_boxes(row)
    if (whole := beside(*parts)).width <= width:
        return [whole] if row else []
    relations = [at for at, node in enumerate(row) if at and kind(node) == "relation"]
    spans = list(pairwise([0, *relations, len(row)]))
    first, *steps = (beside(*parts[start:end]) for start, end in spans)
    if steps and first.width + max(step.width for step in steps) <= width:
        lines = [first]
        for step in steps:
            if lines[-1].width + step.width > width:
                lines.append(blank(first.width))
            lines[-1] = beside(lines[-1], step)
        return lines
    lines = []
    for start, end in spans:
        operators = [at for at in range(start + 1, end) if kind(row[at]) == "binary"]
        terms = [beside(*parts[a:b]) for a, b in pairwise([start, *operators, end])]
        if len(lines) != 1 or start != relations[0] or lines[0].width > width // 4:
            lines.append(blank(_INDENT - 1 if start else 0))
        elif lines[0].width + terms[0].width > width:
            lines.append(blank(_INDENT - 1))
        for index, term in enumerate(terms):
            if index and lines[-1].width + term.width > width:
                lines.append(blank(_INDENT + 1))
            lines[-1] = beside(lines[-1], term)
    return lines


def _lines(lines: list[Box]) -> Box:
    if any(line.height > 1 for line in lines):
        lines = [box for line in lines for box in (blank(0), line)][1:]
    return stacked(lines, align="l")
