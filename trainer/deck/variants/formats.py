"""Writing a value for people: typeset, as a decimal or a percentage, or as a table."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from trainer.maths.errors import FormulaError, UndecidedError, UndefinedError
from trainer.maths.evaluate.convert import as_rational, exact_text, latex
from trainer.maths.evaluate.decimals import (
    SHORT,
    exact_places,
    scientific_latex,
    to_figures,
    to_places,
    usual_places,
)
from trainer.maths.evaluate.values import Compound, Value
from trainer.maths.rationals import EXACT, Rational


def _decimal(number: Rational, places: int | None = None) -> Decimal:
    if places is None:
        places = exact_places(number, SHORT)
    return to_places(number, usual_places(number) if places is None else places)


_NUMBER_FORMATS: dict[str, Callable[[Rational, int | None], str]] = {
    "decimal": lambda number, places: f"{_decimal(number, places):f}",
    "figures": lambda number, figures: f"{to_figures(number, figures or 3):f}",
    "percent": lambda number, places: f"{_decimal(number * 100, places):f}%",
    "thousands": lambda number, places: f"{_decimal(number, places):,f}",
    "scientific": lambda number, figures: scientific_latex(to_figures(number, figures or 3)),
}
_TABLE_FORMATS = ("rows", "columns")
FORMATS = (*_NUMBER_FORMATS, *_TABLE_FORMATS, "fraction")


def written(
    value: Value, maths: bool, name: str = "", digits: int | None = None, decimal: bool = False
) -> str:
    """A value as LaTeX, or as Markdown. `decimal` prefers 0.25 to 1/4 when no format is named."""
    if name in _TABLE_FORMATS:
        return _table(value, maths, name, digits, decimal)
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value):
        return ", ".join(written(item, maths, name, digits, decimal) for item in value)
    if name in _NUMBER_FORMATS:
        text = _NUMBER_FORMATS[name](_number(value), digits)
        if name == "scientific":
            return text if maths else f"${text}$"
        return text.replace(",", "{,}").replace("%", r"\%") if maths else text
    if decimal and not name and _is_short(value):
        return f"{_decimal(value):f}"
    if maths:
        return latex(value)
    return exact_text(value) if isinstance(value, int | Fraction) else f"${latex(value)}$"


def _table(lists: Value, maths: bool, name: str, places: int | None, decimal: bool) -> str:
    """A Markdown table in a paragraph of its own. Its first row is its heading."""
    if maths:
        raise FormulaError("a table cannot stand between dollar signs")
    if not (isinstance(lists, tuple) and lists and all(isinstance(each, tuple) for each in lists)):
        raise FormulaError(f'`{name}` needs a list of lists, such as [["x", xs], ["y", ys]]')
    lines = [_cells(each, places, decimal) for each in lists]
    length = max(1, *map(len, lines))
    lines = [line + [""] * (length - len(line)) for line in lines]
    rows = lines if name == "rows" else [list(row) for row in zip(*lines, strict=True)]
    rule = ["---" if name == "rows" else "--:", *["--:"] * (len(rows[0]) - 1)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))
    return f"\n\n{table}\n\n"


def _cells(line: tuple[Value, ...], places: int | None, decimal: bool) -> list[str]:
    """A list within the line is spread out. Its decimals have one number of places."""
    items = [item for each in line for item in (each if isinstance(each, tuple) else (each,))]
    numbers = [item for item in items if not isinstance(item, str | Compound)]
    if places is None and decimal and all(map(_is_short, numbers)):
        places = max((exact_places(number, SHORT) or 0 for number in numbers), default=0)
    name = "" if places is None else "decimal"
    texts = (written(item, False, name, places, decimal) for item in items)
    return [" ".join(text.split()).replace("|", r"\|") for text in texts]


def _number(value: Value) -> Rational:
    try:
        return as_rational(value)
    except (UndefinedError, UndecidedError):
        raise FormulaError(f"only a real number takes a format, not {exact_text(value)}") from None


def _is_short(value: Value) -> bool:
    return type(value) in EXACT and exact_places(value, SHORT) is not None
