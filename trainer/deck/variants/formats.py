"""Writing a value for people: typeset, or as a decimal or a percentage rounded half up."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import Any

from trainer.maths.errors import FormulaError
from trainer.maths.evaluate.convert import exact_text, latex
from trainer.maths.evaluate.values import Value

FORMATS = ("decimal", "figures", "fraction", "percent", "thousands")


def written(
    value: Value, maths: bool, name: str = "", digits: int | None = None, decimal: bool = False
) -> str:
    """A value as LaTeX, or as Markdown. `decimal` prefers 0.25 to 1/4 when no format is named."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value):
        return ", ".join(written(item, maths, name, digits, decimal) for item in value)
    if name not in ("", "fraction"):
        text = _formatted(_number(value), name, digits)
        return text.replace(",", "{,}").replace("%", r"\%") if maths else text
    if isinstance(value, Fraction) and decimal and not name and _terminates(value):
        return as_decimal(value)
    if maths:
        return latex(value)
    return exact_text(value) if isinstance(value, int | Fraction) else f"${latex(value)}$"


def as_decimal(value: Value, figures: int = 3) -> str:
    """Exact if that is short; otherwise to these figures, or more if it would look whole."""
    number = _number(value)
    if _terminates(number):
        return f"{_decimal(number):f}"
    places = max(1, figures - 1 - _decimal(number).adjusted())
    while places < 30 and round(number, places).denominator == 1:
        places += 1
    return f"{_decimal(number, places):f}"


def _formatted(number: Fraction, name: str, digits: int | None) -> str:
    if name == "percent":
        return _formatted(number * 100, "decimal", digits) + "%"
    if name == "figures":
        digits = (digits or 3) - 1 - _decimal(number).adjusted()
    rounded = Decimal(as_decimal(number)) if digits is None else _decimal(number, digits)
    return format(rounded, ",f" if name == "thousands" else "f")


def _decimal(number: Fraction, places: int | None = None) -> Decimal:
    with localcontext(prec=number.numerator.bit_length() // 3 + 120, rounding=ROUND_HALF_UP):
        value = Decimal(number.numerator) / number.denominator
        rounded = value if places is None else value.quantize(Decimal((0, (1,), -places)))
        return rounded or abs(rounded)


def _number(value: Any) -> Fraction:
    try:
        return Fraction(value if isinstance(value, int | Fraction) else float(value))
    except (TypeError, ValueError, OverflowError):
        raise FormulaError(f"only a real number takes a format, not {exact_text(value)}") from None


def _terminates(number: Fraction) -> bool:
    return 10**12 % number.denominator == 0
