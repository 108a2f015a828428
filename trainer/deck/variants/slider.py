"""Where a step's sliders stand, and the variant that follows from moving one."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from trainer.deck.model.lesson import Slider
from trainer.deck.problem import Place, Placed
from trainer.deck.variants.variant import Variant
from trainer.errors import did_you_mean

MAX_SLIDERS = 6
MAX_VALUES = 200


class Dial(Struct, frozen=True):
    """A slider as it stands. Its texts are Markdown."""

    label: str
    text: str
    share: float
    """How far along it is, from 0 to 1."""


def slide(
    variant: Variant, sliders: Sequence[Slider], moves: Mapping[int, int]
) -> tuple[Variant, list[Dial]]:
    """Move sliders, by index, so many stops. Those below are then kept within their bounds."""
    shares = []
    for index, slider in enumerate(sliders):
        stops = _Stops(variant, slider, ("sliders", index))
        position = min(max(stops.current() + moves.get(index, 0), 0), stops.last)
        value = stops.value(position)
        variant = variant.supposing({slider.name: int(value) if value % 1 == 0 else value})
        shares.append(position / (stops.last or 1))
    return variant, [
        Dial(
            variant.fill(slider.label or slider.name, ("sliders", index, "label")),
            variant.fill(slider.text or f"<<{slider.name}>>", ("sliders", index, "text")),
            shares[index],
        )
        for index, slider in enumerate(sliders)
    ]


def slider_misfits(sliders: Sequence[Slider], names: Sequence[str]) -> Placed:
    if len(sliders) > MAX_SLIDERS:
        yield ("sliders",), f"a step may have {MAX_SLIDERS} sliders."
        return
    for index, slider in enumerate(sliders):
        place, name = ("sliders", index), slider.name
        if name not in names:
            mend = did_you_mean(name, names) or " Give it a first value there."
            yield place, f"the slider '{name}' is not among this step's `vars`.{mend}"
        elif name in (above.name for above in sliders[:index]):
            yield place, f"'{name}' has a slider already. Remove one."
        if bool(slider.high) == bool(slider.values):
            yield place, "a slider needs either `to` or `values`."
        elif len(slider.values) > MAX_VALUES:
            yield place, f"a slider may list {MAX_VALUES} values."


class _Stops:
    """The values that one slider can take. A range is never listed, so it may be any length."""

    def __init__(self, variant: Variant, slider: Slider, place: Place) -> None:
        self.variant, self.place = variant, place
        self.now = self._number(slider.name, "name")
        self.listed = [self._number(source, "values") for source in slider.values]
        if self.listed:
            self.last = len(self.listed) - 1
            if any(left >= right for left, right in pairwise(self.listed)):
                raise self._fault("the values do not rise", "values")
            return
        self.low, self.step = self._number(slider.low, "from"), self._number(slider.step, "step")
        if self.step <= 0:
            raise self._fault("`step` is not above 0", "step")
        self.last = math.floor((self._number(slider.high, "to") - self.low) / self.step)
        if self.last < 0:
            raise self._fault("`to` is below `from`", "to")

    def current(self) -> int:
        if self.listed:
            return min(range(self.last + 1), key=lambda i: abs(self.listed[i] - self.now))
        return round((self.now - self.low) / self.step)

    def value(self, position: int) -> Fraction:
        return self.listed[position] if self.listed else self.low + position * self.step

    def _number(self, source: str, key: str) -> Fraction:
        value = self.variant.evaluate(source, (*self.place, key))
        if isinstance(value, bool) or not isinstance(value, int | Fraction):
            raise self._fault(f"'{source}' is not a whole number, fraction or decimal", key)
        return Fraction(value)

    def _fault(self, reason: str, key: str) -> Exception:
        return self.variant.fault(reason, (*self.place, key))
