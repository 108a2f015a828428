"""The values that a symbol may take."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from trainer.errors import did_you_mean
from trainer.maths.cursor import Dialect
from trainer.maths.errors import FormulaError, UndefinedError, UnreadableError
from trainer.maths.parser import parse
from trainer.maths.rationals import Rational
from trainer.maths.tree import INTERVALS, infinite_sign, names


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
_NAMED = {
    "real": REAL,
    "positive": Domain(0),
    "negative": Domain(None, 0),
    "nonnegative": Domain(0, None, "[)"),
    "integer": Domain(whole=True),
    "positive integer": Domain(0, whole=True),
    "nonnegative integer": Domain(0, None, "[)", whole=True),
}


@lru_cache(maxsize=256)
def parse_domain(text: str) -> Domain:
    words = re.sub("non[- ]", "non", " ".join(text.lower().split())) or "real"
    if words in _NAMED:
        return _NAMED[words]
    from trainer.maths.numeric import approximate

    try:
        tree, _ = parse(text, Dialect())
        if tree.op in INTERVALS and len(tree.args) == 2 and not names(tree):
            low, high = (
                None if infinite_sign(end) == side else approximate(end)
                for end, side in zip(tree.args, (-1, 1), strict=True)
            )
            if low is None or high is None or low < high:
                return Domain(low, high, tree.op)
    except (UnreadableError, UndefinedError):
        pass
    hint = did_you_mean(words, _NAMED)
    mend = hint or " Use real, positive, integer, positive integer or an interval such as '(0, 1)'"
    raise FormulaError(f"'{text}' is not a domain.{mend}")


def parse_domains(symbols: Mapping[str, str]) -> Domains:
    return {name: parse_domain(text) for name, text in symbols.items()}
