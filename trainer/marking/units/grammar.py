"""The text of a unit, such as `kg m/s^2`, to the units that it may mean.

`ms^-1` may be a metre per second or the inverse of a millisecond, and in `J/mol K` the kelvin may
be above the line or below it. Every meaning is given, and the key's dimension picks among them.
A unit is respelt as algebra, in which each word is a symbol, and read by the one parser.
"""

import re
from functools import lru_cache
from itertools import islice, product

from trainer.marking.units.definitions import Unit, unit_named
from trainer.maths.errors import TooLargeError, UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse_plain
from trainer.maths.syntax.printing import text_of
from trainer.maths.syntax.respelling import LETTER, Respelling
from trainer.maths.syntax.tree import Node

MAX_LENGTH = 80
MAX_MEANINGS = 32

_RUN_TOGETHER = re.compile("mol|Pa|Hz|[kc]m|k[gWVN]|m[AL]|[msghLNJWAVCKΩ]")
"""The symbols that people write with nothing between them, as in `Nm` or `kgms^-2`."""
_as_algebra = Respelling(
    (r"(?i)(?:°|\bdeg(?:ree)?s?) ?c(?:elsius|entigrade)?\b", " degC"),
    (r"(?i)(?:°|\bdeg(?:ree)?s?) ?f(?:ahrenheit)?\b", " degF"),
    (r"°(?=[KR]\b)", " degree"),
    (rf"(?<!{LETTER})μ +", "μ"),
    (r"\b([kM]) +Ω", r"\1Ω"),
    (r"\bper\b", "/"),
    (rf"\b(?:square|sq) ({LETTER}+)", r"\1^2"),
    (rf"\bcubic ({LETTER}+)", r"\1^3"),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r"\bmm Hg\b", "mmHg"),
    (rf"(?<={LETTER})(-?[1-9])(?!\.?\d)", r"^\1"),  # cm3 and ms-2
    (rf"(?<=[\w)])[-.](?={LETTER})", "*"),  # N.m and N-m
    (r"(?<=[\^({*]) +", ""),
    (r"^ */", "1/"),
    (rf"°(?!{LETTER})", " degree"),
    (r"%", " percent"),
)
_SUM = re.compile(r"(?<![\^({])(?<!\*\*)[-+]")  # a sign that is no part of a power
_ALSO = {"C": ["C", "degC"], "F": ["F", "degF"]}


@lru_cache(maxsize=4096)
def meanings(text: str) -> list[Unit]:
    """None of them, if the text is no unit."""
    algebra = _as_algebra(text) if len(text) <= MAX_LENGTH else ""
    words = re.findall(f"{LETTER}+", algebra)
    if not words or _SUM.search(algebra) or not all(_word(word, 1) for word in words):
        return []
    try:
        return list(dict.fromkeys(_units(parse_plain(algebra, Dialect(words, deck=True))[0])))
    except (UnreadableError, TooLargeError):
        return []


def _units(tree: Node, power: int = 1) -> list[Unit]:
    """The meanings of a product of words, raised to a power."""
    if tree.op == "name":
        return _word(tree.value, power)
    if tree.op == "pow" and re.fullmatch(r"-?\d\d?", exponent := text_of(tree.args[1])):
        return [_raised(each, power) for each in _units(tree.args[0], int(exponent))]
    if tree.op != "mul":
        return []
    is_reciprocal = tree.args[0].typed == "1" and tree.args[1].op == "inv"
    found, signs = [Unit()], [1]
    for factor in tree.args[1:] if is_reciprocal else tree.args:
        if factor.op == "inv":
            choices = product(found, _units(factor.args[0]), [-1])
            signs = [-1, 1]  # A later factor may be below the line, or above it.
        else:
            choices = product(found, _units(factor), signs)
        found = [a.times(b, sign) for a, b, sign in islice(choices, MAX_MEANINGS)]
    return [_raised(each, power) for each in found]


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
