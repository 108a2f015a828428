"""A range of numbers laid over dots, with round ticks."""

import math
from decimal import Decimal
from typing import NamedTuple


class Axis(NamedTuple):
    low: float
    high: float
    dots: int

    def dot(self, value: float) -> int:
        """The nearest dot. Beyond either end, the one just outside."""
        position = (value - self.low) / (self.high - self.low) * (self.dots - 1)
        return round(min(max(-1, position), self.dots))

    def value(self, dot: int) -> float:
        return self.low + (self.high - self.low) * dot / (self.dots - 1)

    def ticks(self, most: int, whole: bool = False) -> dict[int, str]:
        """Dot to label, for multiples of 1, 2 or 5 times a power of ten, at most `most` gaps."""
        least = max((self.high - self.low) / max(most, 1), 1 if whole else 0)
        unit = Decimal(10) ** math.floor(math.log10(least))
        step = next(unit * m for m in (1, 2, 5, 10) if float(unit * m) >= least * (1 - 1e-9))
        first = math.ceil(self.low / float(step) - 1e-9)
        last = math.floor(self.high / float(step) + 1e-9)
        return {self.dot(float(step * i)): _label(step * i) for i in range(first, last + 1)}


def _label(tick: Decimal) -> str:
    tick = tick.normalize()
    return format(tick, "f" if -5 < tick.adjusted() < 6 else "e").replace("+", "").replace("-", "−")
