"""The text of a unit, such as `kg m/s^2`, to the units that it may mean.

`ms^-1` may be a metre per second or the inverse of a millisecond, and in `J/mol K` the kelvin may
be above the line or below it. Every meaning is given, and the key's dimension picks among them.
"""

import re
from functools import lru_cache
from itertools import islice, product

from trainer.marking.units.definitions import Unit, unit_named
from trainer.maths.errors import TooLargeError
from trainer.maths.syntax.respelling import LETTER, Respelling

MAX_LENGTH = 80
MAX_MEANINGS = 32

_RUN_TOGETHER = re.compile("mol|Pa|Hz|[kc]m|k[gWVN]|m[AL]|[msghLNJWAVCKΩ]")
"""The symbols that people write with nothing between them, as in `Nm` or `kgms^-2`."""
_respelt = Respelling(
    (r"(?i)(?:°|\bdeg(?:ree)?s?) ?(?:(c)(?:elsius|entigrade)?|(f)(?:ahrenheit)?)\b", r"°\1\2"),
    (r"°c", "°C"),
    (r"°f", "°F"),
    (rf"(?<!{LETTER})μ +", "μ"),
    (r"\b([kM]) +Ω", r"\1Ω"),
    (r"\bper\b", "/"),
    (rf"\b(?:square|sq) ({LETTER}+)", r"\1^2"),
    (rf"\bcubic ({LETTER}+)", r"\1^3"),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r"\bmm Hg\b", "mmHg"),
)
_TOKEN = re.compile(
    r"""\ *(?:(?P<word>°?[^\W\d_]+|°|%)
    |(?P<power>(?:\^|\*\*)\ *(?:[({]\ *[-+]?\d\d?\ *[)}]|[-+]?\d\d?)
        |(?<=[^\W\d])-?[1-9])(?!\.?\d)
    |(?P<sign>[*/()]|[-.](?=[^\W\d])|1(?=\ */)))""",
    re.VERBOSE,
)
_ALSO = {"°": ["degree"], "%": ["percent"], "C": ["C", "°C"], "F": ["F", "°F"]}


class _NotAUnitError(Exception):
    pass


@lru_cache(maxsize=4096)
def meanings(text: str) -> list[Unit]:
    """None of them, if the text is no unit."""
    if len(text) > MAX_LENGTH:
        return []
    try:
        parser = _Parser(_respelt(text).strip())
        found = parser.quotient()
    except (_NotAUnitError, TooLargeError):
        return []
    return [] if parser.tokens else list(dict.fromkeys(found))


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[tuple[str | None, str]] = []
        """Those that are left, with the next one last."""
        position = 0
        while position < len(text):
            if not (token := _TOKEN.match(text, position)):
                raise _NotAUnitError
            self.tokens.insert(0, (token.lastgroup, token[0].strip()))
            position = token.end()

    def accept(self, *signs: str) -> bool:
        if found := bool(self.tokens) and self.tokens[-1][1] in signs:
            self.tokens.pop()
        return found

    def quotient(self) -> list[Unit]:
        is_reciprocal = self.accept("1") or self.tokens[-1:] == [("sign", "/")]
        found = [Unit()] if is_reciprocal else self.factor()
        below = False
        while self.tokens and self.tokens[-1][1] != ")":
            if self.accept("/"):
                below, powers = True, [-1]
            else:
                self.accept("*", ".", "-")
                powers = [-1, 1] if below else [1]
            choices = product(found, self.factor(), powers)
            found = [a.times(b, power) for a, b, power in islice(choices, MAX_MEANINGS)]
        return found

    def factor(self) -> list[Unit]:
        if self.accept("("):
            inner = self.quotient()
            if not self.accept(")"):
                raise _NotAUnitError
            power = self.power()
            return [_raised(each, power) for each in inner]
        kind, word = self.tokens.pop() if self.tokens else (None, "")
        if kind != "word" or not (found := _word(word, self.power())):
            raise _NotAUnitError
        return found

    def power(self) -> int:
        if self.tokens and self.tokens[-1][0] == "power":
            return int(re.sub(r"[^-\d]", "", self.tokens.pop()[1]))
        return 1


def _word(word: str, power: int) -> list[Unit]:
    """A word that is a unit is only that, unless it has a power: `mN` is never m N."""
    named = filter(None, map(unit_named, _ALSO.get(word, [word])))
    whole = [_raised(unit, power) for unit in named]
    symbols = _RUN_TOGETHER.findall(word)
    is_product = "".join(symbols) == word and 1 < len(symbols) == len(set(symbols))
    if not is_product or (whole and power == 1):
        return whole
    together = Unit()
    for symbol in symbols:
        unit = unit_named(symbol) or Unit()
        together = together.times(unit, power if symbol == symbols[-1] else 1)
    return [*whole, together]


def _raised(unit: Unit, power: int) -> Unit:
    return unit if power == 1 else Unit().times(unit, power)
