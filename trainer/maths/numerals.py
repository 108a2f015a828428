"""Digits to exact numbers, with the separators that people put among them."""

import re
from fractions import Fraction

from trainer.maths.errors import UnreadableError
from trainer.maths.rationals import MAX_DIGITS, tidy
from trainer.maths.tree import Node


def numeral(typed: str) -> Node:
    """From `12`, `1.5e-3`, `0.69...` or the recurring `0.1(6)...`."""
    if typed.isdigit():
        return Node("number", (), int(typed), typed)
    if "(" in typed:
        start, period = typed.removesuffix(")...").split("(")
        places = len(start.partition(".")[2])
        tail = Fraction(int(period), 10**places * (10 ** len(period) - 1))
        return Node("number", (), tidy(Fraction(start + "0") + tail))
    digits, _, exponent = typed.removesuffix("...").lower().partition("e")
    whole, _, decimals = digits.partition(".")
    shift = int(exponent or 0) - len(decimals)
    if abs(shift) + len(digits) > MAX_DIGITS:
        raise UnreadableError(f"a number may have {MAX_DIGITS:,} digits")
    figures = int(whole + decimals)
    value = figures * 10**shift if shift >= 0 else tidy(Fraction(figures, 10**-shift))
    return Node("number", (), value, typed)


_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([,. ])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?([eE].*)?")
_DECIMAL_COMMA = re.compile(r"\d+,\d+(?:[eE].*|\.\.\.)?")


def separated(typed: str) -> list[str]:
    """Each plain numeral that digits with separators may mean: two for `1,234`, one for `0,692`."""
    meanings = []
    if grouped := _THOUSANDS.fullmatch(typed):
        meanings.append(typed.replace(grouped[1], "").replace(",", "."))
    if _DECIMAL_COMMA.fullmatch(typed):
        meanings.append(typed.replace(",", "."))
    if re.fullmatch(r"\d+\.\d{3}(?: \d{3})* \d{1,3}", typed):
        meanings.append(typed.replace(" ", ""))
    return meanings
