"""Working out a card's picture for one variant."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import get_args

from msgspec.structs import replace

from trainer.deck.model.card import Part
from trainer.deck.model.picture import Amount, Curve, Drawn, Marker, Picture, Role
from trainer.deck.problem import Place
from trainer.deck.variants.data_plots import DATA_PLOTS, Shapes
from trainer.deck.variants.figure import SAMPLES, Figure, Labelled, Span, Trace
from trainer.deck.variants.formats import written
from trainer.deck.variants.variant import Variant
from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import as_rational
from trainer.maths.evaluate.values import Value

LARGEST = 1e290
"""Sizes beyond this, or ranges narrower than its inverse, would overflow when scaled."""


def figure(variant: Variant) -> Figure | None:
    """Raises `DeckError`, with the line, for whatever stops the picture from being drawn."""
    picture = variant.card.picture
    return _Drawing(variant, picture, ("picture",)).figure() if picture else None


def figure_of_choices(variant: Variant, part: Part) -> Figure | None:
    """The choices that are pictures, each headed by the text that stands for it."""
    panels, options = {}, part.options
    for choice in variant.shown_choices(part).values() if options else ():
        if picture := options[choice.position].picture:
            at = (*variant.card.place_of(part), "choices", choice.position, "picture")
            panels[choice.text] = _Drawing(variant, picture, at).figure()
    return Figure(panels=panels) if panels else None


class _Drawing:
    """`place` arguments are within the picture, which stands `at` a place in the card."""

    def __init__(self, variant: Variant, picture: Picture, at: Place) -> None:
        self.variant, self.picture, self.at = variant, picture, at
        variant.formulas.check_picture(picture, at)
        self.shapes = list(self._shapes())
        self.corners = [corner for shapes in self.shapes for corner in shapes.corners]
        fitted = _padded([x for x, _ in self.corners]) if self.corners else (0, 1)
        self.span = self._span((picture.low, picture.high), ("to",), fitted)

    def figure(self) -> Figure:
        picture, fill = self.picture, self._fill
        traces = [self._trace(index, curve) for index, curve in enumerate(picture.curves)]
        people = self._labelled("people", picture.people)
        if people and (min(g.value for g in people) < 0 or sum(g.value for g in people) < 1):
            reason = "a crowd needs at least one person, and no group below zero"
            raise self._fault(reason, ("people",))
        return Figure(
            variable=picture.variable,
            span=self.span,
            heights=self._heights(traces),
            equal_height=picture.equal_height,
            traces=traces,
            markers=self._labelled("markers", picture.markers),
            response=picture.response,
            bars=self._labelled("bars", picture.bars),
            people=people,
            table=[
                [fill(cell, ("table", index)) for cell in row]
                for index, row in enumerate(picture.table)
            ],
            caption=fill(picture.caption, ("caption",)),
            shapes=self.shapes,
            categories=[shapes.label for shapes in self.shapes] if picture.boxes else [],
            whole_heights=bool(picture.histogram),
            x_label=fill(picture.x_label, ("x_label",)),
            y_label=fill(picture.y_label, ("y_label",)),
        )

    def _heights(self, traces: list[Trace]) -> Span:
        picture = self.picture
        if picture.boxes:
            return -len(picture.boxes), 0
        found = [height for trace in traces for height in filter(math.isfinite, trace.heights)]
        found += (y for _, y in self.corners)
        fitted = _padded(found) if picture.scatter and not picture.histogram else _extent(found)
        return self._span(picture.heights or ("", ""), ("heights",), fitted)

    def _shapes(self) -> Iterator[Shapes]:
        for key, shapes_of in DATA_PLOTS.items():
            for index, plot in enumerate(getattr(self.picture, key)):
                place = (key, index)
                try:
                    shapes = shapes_of(plot, partial(self._numbers, place=place), index)
                except FormulaError as error:
                    raise self._fault(error, place) from None
                yield replace(shapes, label=self._fill(plot.label, place), role=_role(plot, index))

    def _numbers(self, source: str, place: Place) -> list[Fraction]:
        value = self._evaluate(source, place)
        items = value if isinstance(value, tuple) else (value,)
        try:
            numbers = [Fraction(as_rational(item)) for item in items]
        except (UndefinedError, UndecidedError):
            numbers = []
        if not numbers or max(map(abs, numbers)) >= LARGEST:
            raise self._fault(f"'{source}' is not a list of numbers that can be drawn", place)
        return numbers

    def _trace(self, index: int, curve: Curve) -> Trace:
        place, (low, high) = ("curves", index), self.span
        points = [low + (high - low) * i / (SAMPLES - 1) for i in range(SAMPLES)]
        heights = self._sample(curve.formula, points, place)
        peak = max(map(abs, filter(math.isfinite, heights)), default=0)
        if self.picture.equal_height and not 1e-200 < peak < 1e200:
            # Such as the likelihood of 2,000 flips, which a float holds only once it is scaled.
            logs = self._sample(f"log(abs({curve.formula}))", points, place)
            power = round(max(filter(math.isfinite, logs), default=0))
            curve = replace(curve, formula=f"({curve.formula}) * exp({-power})")
            heights = self._sample(curve.formula, points, place)
        finite = list(filter(math.isfinite, heights))
        if not finite:
            reason = "this curve has no real value. Check `from`, `to` and `variable`"
            raise self._fault(reason, (*place, "formula"))
        base, size = 0.0, 1.0
        if self.picture.equal_height:
            base = min(0, min(finite))
            size = max(finite) - base or 1
        tangent = None
        if curve.tangent:
            x, y, slope = self._tangent(curve, place)
            tangent = x, (y - base) / size, slope / size
        shade = None
        if curve.shade:
            start, end = sorted(self._number(end, (*place, "shade")) for end in curve.shade)
            shade = start, end
        label = self._fill(curve.label, (*place, "label"))
        scaled = [(height - base) / size for height in heights]
        return Trace(label, _role(curve, len(self.shapes) + index), scaled, shade, tangent)

    def _tangent(self, curve: Curve, place: Place) -> tuple[float, float, float]:
        """By differences: on both sides, or on one where the curve ends."""
        x = self._number(curve.tangent, (*place, "tangent"))
        h = (self.span[1] - self.span[0]) * 1e-6
        left, y, right = self._sample(curve.formula, [x - h, x, x + h], place)
        for slope in ((right - left) / (2 * h), (right - y) / h, (y - left) / h):
            if math.isfinite(slope + y):
                return x, y, slope
        raise self._fault(f"the curve has no tangent at {x:g}", (*place, "tangent"))

    def _sample(self, source: str, points: list[float], place: Place) -> list[float]:
        place = (*place, "formula")
        formula = self.variant.formulas.formula(source, (*self.at, *place))
        try:
            heights = formula.sample(self.variant.values, self.picture.variable, points)
        except FormulaError as error:
            raise self._fault(error, place) from None
        return [height if abs(height) < LARGEST else math.nan for height in heights]

    def _labelled(self, key: str, items: Sequence[Marker | Amount]) -> list[Labelled]:
        found = []
        for index, item in enumerate(items):
            place = (key, index)
            source = item.at if isinstance(item, Marker) else item.value
            value, text = self._number(source, place), ""
            if isinstance(item, Amount):
                style = "thousands" if key == "people" else "decimal"
                text = self._fill(item.text, place)
                text = text or written(self._evaluate(source, place), False, style)
            label = self._fill(item.label, place)
            found.append(Labelled(label, _role(item, index), value, text.replace("-", "−")))
        return found

    def _span(self, ends: tuple[str, str], place: Place, fitted: Span) -> Span:
        """An end that the author leaves out is the one that is `fitted`."""
        low, high = (self._number(ends[i], place) if ends[i] else fitted[i] for i in (0, 1))
        if not _has_room(low, high):
            raise self._fault(f"an axis cannot run from {low:g} to {high:g}", place)
        return low, high

    def _number(self, source: str, place: Place) -> float:
        value = self._evaluate(source, place)
        try:
            number = math.nan if isinstance(value, str | bool) else float(value)  # type: ignore[arg-type,unused-ignore]
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) < LARGEST:
            raise self._fault(f"'{source}' is not a number that can be drawn", place)
        return number

    def _evaluate(self, source: str, place: Place) -> Value:
        return self.variant.evaluate(source, (*self.at, *place))

    def _fill(self, text: str, place: Place) -> str:
        return self.variant.fill(text, (*self.at, *place))

    def _fault(self, reason: object, place: Place) -> Exception:
        return self.variant.fault(reason, (*self.at, *place))


def _role(item: Drawn, index: int) -> Role:
    roles: tuple[Role, ...] = get_args(Role)
    return item.colour or roles[index % len(roles)]


def _has_room(low: float, high: float) -> bool:
    return high - low > max(abs(low) * 1e-9, 1 / LARGEST)


def _padded(values: list[float]) -> Span:
    """A range that keeps the outermost values off its edges."""
    low, high = min(values), max(values)
    margin = (high - low) / 20 if _has_room(low, high) else max(1, abs(low) / 10)
    return low - margin, high + margin


def _extent(finite: list[float]) -> Span:
    """A vertical range for the curves. It takes in zero, unless that would flatten them."""
    low, high = min(finite, default=0), max(finite, default=0)
    if low > 0 and (low < high / 2 or not _has_room(low, high)):
        low = 0
    return (low, high) if _has_room(low, high) else (low, low + max(1, abs(low)))
