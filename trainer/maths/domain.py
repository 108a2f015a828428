"""The values that a symbol may take."""

from collections.abc import Mapping
from typing import NamedTuple

from trainer.maths.rationals import Rational
from trainer.maths.syntax.tree import I, Node, names, walk


class Domain(NamedTuple):
    """An end of None is infinite. An irrational end is held to many places."""

    low: Rational | None = None
    high: Rational | None = None
    brackets: str = "()"
    whole: bool = False
    complex: bool = False

    def holds(self, value: Rational | float) -> bool:
        low, high = self.low, self.high
        return (
            (low is None or value > low or (value == low and self.brackets[0] == "["))
            and (high is None or value < high or (value == high and self.brackets[1] == "]"))
            and not (self.whole and value % 1)
        )


Domains = Mapping[str, Domain]
REAL, COMPLEX = Domain(), Domain(complex=True)


def is_locus(statement: Node, domains: Domains) -> bool:
    """Whether it is about a complex z, as `|z - i| = 1` is. For a real z that would be `z = 0`."""
    parts = (node for node in walk(statement) if node.op in ("abs", "re", "im", "conj"))
    return I in walk(statement) and "z" in names(*parts) and domains.get("z", REAL) == REAL
