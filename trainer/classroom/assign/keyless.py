"""A printed question as the data that a sheet may carry: no more than can be seen on the page."""

import math

from msgspec.structs import replace

from trainer.classroom.assign.printed import Printed
from trainer.classroom.hand_in.sheet_data import Notation
from trainer.classroom.unseen_text import everywhere, without_file_names
from trainer.deck.variants.data_plots import Point, Shapes
from trainer.deck.variants.figure import Figure, Span, Trace
from trainer.deck.variants.paper import PaperQuestion, box_number, paper_question
from trainer.deck.variants.variant import Variant
from trainer.marking.reading.wanted import wanted_by
from trainer.maths.evaluate.convert import tree_of

FIGURES_BY_EYE = 2
"""How finely a picture is kept, in decimal places below the leading figure of its extent."""


def keyless_question(number: int, shown: Printed) -> PaperQuestion:
    figure = shown.figure and _by_eye(shown.figure)
    prompts = [replace(p, figure=p.figure and _by_eye(p.figure)) for p in shown.face.prompts]
    face = replace(shown.face, prompts=prompts)
    return everywhere(without_file_names, paper_question(number, face, figure))


def notations(number: int, variant: Variant) -> dict[str, Notation]:
    """By box. Declared symbols and the key's are listed together, in alphabetical order."""
    card, found = variant.card, {}
    for at, part in enumerate(card.asked):
        if part.traits.formula:
            wanted = wanted_by(tree_of(variant.key(part)), part)
            box = box_number(number, at if card.parts else None)
            symbols, functions = sorted(set(wanted.symbols)), sorted(wanted.functions)
            found[box] = Notation(wanted.kind, symbols, part.subject, functions, wanted.has_unit)
    return found


def _by_eye(figure: Figure) -> Figure:
    """Exact positions would let a program read a key from a marker or a curve."""

    def across(x: float) -> float:
        return _rounded(x, figure.span)

    def up(y: float) -> float:
        return _rounded(y, figure.heights)

    def rough(trace: Trace) -> Trace:
        shade = trace.shade and (across(trace.shade[0]), across(trace.shade[1]))
        tangent = trace.tangent and (
            across(trace.tangent[0]),
            up(trace.tangent[1]),
            float(f"{trace.tangent[2]:.2g}"),
        )
        return replace(trace, heights=[*map(up, trace.heights)], shade=shade, tangent=tangent)

    def near(point: Point) -> Point:
        return across(point[0]), up(point[1])

    def rough_shapes(shapes: Shapes) -> Shapes:
        lines = [(near(start), near(end)) for start, end in shapes.lines]
        boxes = [(near(start), near(end)) for start, end in shapes.boxes]
        return replace(shapes, points=[*map(near, shapes.points)], lines=lines, boxes=boxes)

    longest = (0.0, max((abs(bar.value) for bar in figure.bars), default=1.0))
    return replace(
        figure,
        response="",
        span=(across(figure.span[0]), across(figure.span[1])),
        heights=(up(figure.heights[0]), up(figure.heights[1])),
        traces=[*map(rough, figure.traces)],
        shapes=[*map(rough_shapes, figure.shapes)],
        panels={heading: _by_eye(panel) for heading, panel in figure.panels.items()},
        markers=[replace(each, value=across(each.value)) for each in figure.markers],
        bars=[replace(each, value=_rounded(each.value, longest)) for each in figure.bars],
    )


def _rounded(value: float, extent: Span) -> float:
    size = abs(extent[1] - extent[0]) or 1
    return round(value, FIGURES_BY_EYE - math.floor(math.log10(size)))
