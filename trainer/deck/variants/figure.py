"""A picture worked out for one variant: plain numbers and Markdown, free of SymPy and NumPy."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from trainer.deck.model.picture import Amount, Curve, Marker, Picture, Role
from trainer.deck.problem import Place
from trainer.deck.variants.formats import written
from trainer.deck.variants.variant import Variant
from trainer.maths.errors import FormulaError

SAMPLES = 481
LARGEST = 1e290
"""Sizes beyond this, or ranges narrower than its inverse, would overflow when scaled."""

Span = tuple[float, float]


class Trace(Struct, frozen=True):
    """A curve's heights, evenly spaced over the range, with NaN where it has none."""

    label: str
    role: Role
    heights: list[float]
    shade: Span | None = None
    tangent: tuple[float, float, float] | None = None
    """The point of contact, and the slope there."""


class Quantity(Struct, frozen=True):
    """A marker, a bar or a group of people."""

    label: str
    role: Role
    value: float
    text: str = ""


class Figure(Struct, frozen=True, kw_only=True):
    variable: str = "x"
    span: Span = (0, 1)
    heights: Span = (0, 1)
    equal_height: bool = False
    traces: list[Trace] = []
    markers: list[Quantity] = []
    response: str = ""
    bars: list[Quantity] = []
    people: list[Quantity] = []
    table: list[list[str]] = []
    caption: str = ""


def figure(variant: Variant) -> Figure | None:
    """Raises `DeckError`, with the line, for whatever stops the picture from being drawn."""
    picture = variant.card.picture
    if picture is None:
        return None
    variant.formulas.check_picture(picture)
    return _Drawing(variant, picture).figure()


class _Drawing:
    def __init__(self, variant: Variant, picture: Picture) -> None:
        self.variant, self.picture = variant, picture
        self.span = self._span((picture.low, picture.high), ("picture", "to"))

    def figure(self) -> Figure:
        picture, fill = self.picture, self.variant.fill
        traces = [self._trace(index, curve) for index, curve in enumerate(picture.curves)]
        people = self._quantities("people", picture.people)
        if people and (min(g.value for g in people) < 0 or sum(g.value for g in people) < 1):
            reason = "a crowd needs at least one person, and no group below zero"
            raise self._fault(reason, ("picture", "people"))
        heights = picture.heights and self._span(picture.heights, ("picture", "heights"))
        return Figure(
            variable=picture.variable,
            span=self.span,
            heights=heights or _extent(traces),
            equal_height=picture.equal_height,
            traces=traces,
            markers=self._quantities("markers", picture.markers),
            response=picture.response,
            bars=self._quantities("bars", picture.bars),
            people=people,
            table=[
                [fill(cell, ("picture", "table", index)) for cell in row]
                for index, row in enumerate(picture.table)
            ],
            caption=fill(picture.caption, ("picture", "caption")),
        )

    def _trace(self, index: int, curve: Curve) -> Trace:
        place, (low, high) = ("picture", "curves", index), self.span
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
        label = self.variant.fill(curve.label, (*place, "label"))
        scaled = [(height - base) / size for height in heights]
        return Trace(label, _role(curve, index), scaled, shade, tangent)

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
        formula = self.variant.formulas.formula(source, place)
        try:
            heights = formula.sample(self.variant.values, self.picture.variable, points)
        except FormulaError as error:
            raise self._fault(error, place) from None
        return [height if abs(height) < LARGEST else math.nan for height in heights]

    def _quantities(self, key: str, items: Sequence[Marker | Amount]) -> list[Quantity]:
        variant, quantities = self.variant, []
        for index, item in enumerate(items):
            place = ("picture", key, index)
            source = item.at if isinstance(item, Marker) else item.value
            value, text = self._number(source, place), ""
            if isinstance(item, Amount):
                style = "thousands" if key == "people" else "decimal"
                text = variant.fill(item.text, place)
                text = text or written(variant.evaluate(source, place), False, style)
            label = variant.fill(item.label, place)
            quantities.append(Quantity(label, _role(item, index), value, text.replace("-", "−")))
        return quantities

    def _span(self, ends: tuple[str, str], place: Place) -> Span:
        low, high = (self._number(end, place) for end in ends)
        if not _has_room(low, high):
            raise self._fault(f"an axis cannot run from {low:g} to {high:g}", place)
        return low, high

    def _number(self, source: str, place: Place) -> float:
        value = self.variant.evaluate(source, place)
        try:
            number = math.nan if isinstance(value, str | bool) else float(value)  # type: ignore[arg-type,unused-ignore]
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not abs(number) < LARGEST:
            raise self._fault(f"'{source}' is not a number that can be drawn", place)
        return number

    def _fault(self, reason: object, place: Place) -> Exception:
        return self.variant.formulas.fault(reason, place, self.variant.values)


def _role(item: Curve | Marker | Amount, index: int) -> Role:
    roles: tuple[Role, ...] = get_args(Role)
    return item.colour or roles[index % len(roles)]


def _has_room(low: float, high: float) -> bool:
    return high - low > max(abs(low) * 1e-9, 1 / LARGEST)


def _extent(traces: list[Trace]) -> Span:
    """A vertical range for the curves. It takes in zero, unless that would flatten them."""
    finite = [height for trace in traces for height in filter(math.isfinite, trace.heights)]
    low, high = min(finite, default=0), max(finite, default=0)
    if low > 0 and (low < high / 2 or not _has_room(low, high)):
        low = 0
    return (low, high) if _has_room(low, high) else (low, low + max(1, abs(low)))
