"""`<<formula>>` in a generator's text, and how its value is written to suit where it stands."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from trainer.deck.spans import in_maths
from trainer.errors import did_you_mean
from trainer.maths.errors import FormulaError
from trainer.maths.printing import exact_text, latex
from trainer.maths.values import Value

FORMATS = ("decimal", "figures", "fraction", "percent", "thousands")
_INSERTION = re.compile(r"(?<!\\)<<((?:(?!<<).)*?)>>(?!>)", re.DOTALL)
_FORMAT = re.compile(r"\|\s*([a-z]{3,})(?:\s+(\d{1,2}))?\s*$")
_IN_TEXT_COMMAND = re.compile(r"\\text[a-z]*\{[^{}]*$")
_PLAIN_NUMBER = re.compile(r"[\d.]+|\\?[A-Za-z]+")
_MULTIPLIES_BEFORE = re.compile(r"(?:[-−*/×·\d)]|\\cdot|\\times|\\div|(?<![A-Za-z\\])[A-Za-z])$")
_MULTIPLIES_AFTER = re.compile(r"[*/×·(\w]|\\(?:cdot|times|div|left|log|ln|theta|mu)\b")


class Insertion(NamedTuple):
    before: str
    """The text since the last insertion."""
    source: str
    format: str
    digits: int | None
    maths: bool
    following: str
    """The next few characters, which decide whether the value needs brackets."""


def split(text: str) -> tuple[list[Insertion], str]:
    """The insertions of a text, and what follows the last one."""
    masked = _INSERTION.sub(lambda found: "0" * len(found[0]), text)
    if re.search(r"(?<!\\)<<", masked):
        raise FormulaError(r"a << is never closed. End it with >>, or write \<< for the signs")
    insertions, position, is_maths = [], 0, in_maths(masked)
    for found in _INSERTION.finditer(text):
        source, name, digits = found[1], "", None
        if asked := _FORMAT.search(source):
            source, name = source[: asked.start()], asked[1]
            digits = int(asked[2]) if asked[2] else None
            if name not in FORMATS:
                raise FormulaError(f"unknown format '{name}'.{did_you_mean(name, FORMATS)}")
        start = found.start()
        maths = is_maths(start) and not _IN_TEXT_COMMAND.search(masked, max(0, start - 200), start)
        following = masked[found.end() : found.end() + 20].lstrip()
        before = text[position:start].replace(r"\<<", "<<")
        insertions.append(Insertion(before, source, name, digits, maths, following))
        position = found.end()
    return insertions, text[position:].replace(r"\<<", "<<")


def insert(so_far: str, value: Value, insertion: Insertion, decimal: bool) -> str:
    """`so_far` with the value added. `decimal` says that the author wrote its inputs that way."""
    text = written(value, insertion.maths, insertion.format, insertion.digits, decimal)
    if not insertion.maths or isinstance(value, str | tuple):
        return so_far + text
    lead, following = so_far.rstrip(), insertion.following
    if lead.endswith(("^", "_")):
        return f"{so_far}{{{text}}}"
    negative, is_sum = text.startswith("-"), bool(getattr(value, "is_Add", False))
    multiplied = _MULTIPLIES_BEFORE.search(lead[-8:])
    if (
        (following.startswith(("^", "!")) and not _PLAIN_NUMBER.fullmatch(text))
        or (multiplied and (negative or is_sum))
        or (is_sum and _MULTIPLIES_AFTER.match(following))
        or (lead[-1:].isdigit() and re.match(r"\d|\\frac", text))
    ):
        return rf"{so_far}\left({text}\right)"
    if negative and lead.endswith("+"):
        return f"{lead[:-1]}- {text[1:].lstrip()}"
    return so_far + " " * (so_far[-1:].isalpha() and text[:1].isalpha()) + text


def written(
    value: Value, maths: bool, name: str = "", digits: int | None = None, decimal: bool = False
) -> str:
    """A value as LaTeX, or as Markdown."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value):
        return ", ".join(written(item, maths, name, digits, decimal) for item in value)
    if name not in ("", "fraction"):
        text = _formatted(_number(value), name, digits)
        return text.replace(",", "{,}").replace("%", r"\%") if maths else text
    if isinstance(value, Fraction) and decimal and not name and _terminates(value):
        return _formatted(value, "decimal", None)
    if maths:
        return latex(value)
    return exact_text(value) if isinstance(value, int | Fraction) else f"${latex(value)}$"


def _number(value: Value) -> Fraction:
    if isinstance(value, int | Fraction):
        return Fraction(value)
    try:
        return Fraction(float(value))  # type: ignore[arg-type,unused-ignore]
    except (TypeError, ValueError, OverflowError):
        raise FormulaError(f"only a real number takes a format, not {exact_text(value)}") from None


def _terminates(number: Fraction) -> bool:
    return 10**12 % number.denominator == 0


def _formatted(number: Fraction, name: str, digits: int | None) -> str:
    """Rounded half up. Without `digits`: exact if it is short, otherwise to three figures."""
    if name == "percent":
        return _formatted(number * 100, "decimal", digits) + "%"
    with localcontext(prec=number.numerator.bit_length() // 3 + 120, rounding=ROUND_HALF_UP):
        value = Decimal(number.numerator) / number.denominator
        if name == "figures" or (digits is None and not _terminates(number)):
            places = (digits or 3) - 1 - value.adjusted()
            value = value.quantize(
                Decimal(10) ** -(places if name == "figures" else max(places, 0))
            )
        elif digits is not None:
            value = value.quantize(Decimal(10) ** -digits)
        return format(value + 0, ",f" if name == "thousands" else "f")
