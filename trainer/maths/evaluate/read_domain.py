"""A symbol's domain, from the words or the interval that an author writes."""

import re
from collections.abc import Mapping
from functools import lru_cache

from trainer.errors import did_you_mean
from trainer.maths.domain import REAL, Domain, Domains
from trainer.maths.errors import FormulaError, UndefinedError, UnreadableError
from trainer.maths.evaluate.numeric import approximate
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.tree import INTERVALS, infinite_sign, names

_NAMED = {
    "real": REAL,
    "function": REAL,
    "constant": REAL,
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


def functions_among(symbols: Mapping[str, str]) -> tuple[str, ...]:
    """The symbols that stand for an arbitrary function, such as `F` or `Var`."""
    return tuple(name for name, text in symbols.items() if text.strip().lower() == "function")


def constants_among(symbols: Mapping[str, str]) -> tuple[str, ...]:
    """The symbols that stand for an arbitrary constant, which a response may rename."""
    return tuple(name for name, text in symbols.items() if text.strip().lower() == "constant")
