"""The values that a symbol may take."""

from collections.abc import Mapping
from typing import NamedTuple

from trainer.maths.rationals import Rational


class Domain(NamedTuple):
    """An end of None is infinite. An irrational end is held to many places."""

    low: Rational | None = None
    high: Rational | None = None
    brackets: str = "()"
    whole: bool = False

    def holds(self, value: Rational | float) -> bool:
        low, high = self.low, self.high
        return (
            (low is None or value > low or (value == low and self.brackets[0] == "["))
            and (high is None or value < high or (value == high and self.brackets[1] == "]"))
            and not (self.whole and value % 1)
        )


Domains = Mapping[str, Domain]
REAL = Domain()
