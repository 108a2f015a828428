"""Text in a CSV cell, written so that no spreadsheet runs it and it can be read back unchanged."""

import re

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")
_NUMBER = re.compile(r"[-+]?[0-9]*\.?[0-9]+")


def _needs_guard(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)


def guarded(text: str) -> str:
    """With a leading apostrophe if it could run as a formula. A plain number stays a number."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else cell
