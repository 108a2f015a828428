"""Digits to exact numbers, with the separators that people put among them."""

import re
from fractions import Fraction

from trainer.maths.errors import UnreadableError
from trainer.maths.rationals import MAX_DIGITS, tidy
from trainer.maths.syntax.cursor import Cursor
from trainer.maths.syntax.tree import Node, over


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


# 1,234,567.8 and 1.234.567,8 and 1 234
_THOUSANDS = re.compile(
    r"[1-9]\d{0,2}(?:([,. ])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?([eE][-+]?\d+)?"
)
_MIXED = (["#", "#", "/", "#"], ["#", "\\frac", "{", "#", "}", "{", "#", "}"])
"""The tokens of a mixed number, with # for a whole number."""
_LAKHS = re.compile(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?")  # 12,34,567
_DECIMAL_COMMA = re.compile(r"\d+,\d+(?:[eE][-+]?\d+|\.\.\.)?")


def take_number(cursor: Cursor) -> Node:
    """The next number, joined to those after it where a comma or a space is part of it."""
    first = cursor.take().text
    if cursor.next.kind not in ("number", ","):
        return numeral(first)
    joined, count = first, 0
    while len(joined) < 80:
        one, two = cursor.ahead(count), cursor.ahead(count + 1)
        if one.kind == "number":
            joined, count = joined + one.as_typed, count + 1
        elif one.kind == "," and two.kind == "number" and not (one.spaced or two.spaced):
            joined, count = f"{joined},{two.text}", count + 2
        else:
            break
    if not count or not (meanings := _separated(joined)):
        return numeral(first)
    cursor.take(count)
    is_other = len(meanings) > 1 and cursor.takes_other("comma")
    return numeral(meanings[1] if is_other else meanings[0])


def mixed_number(cursor: Cursor) -> Node | None:
    r"""Take `1 1/2` or `1\frac{1}{2}`, if that is next."""
    if cursor.ahead(1).kind not in ("number", "\\frac"):
        return None
    ahead = [cursor.ahead(count) for count in range(9)]
    shape = ["#" if t.kind == "number" and t.text.isdigit() else t.kind for t in ahead]
    length = next((len(each) for each in _MIXED if shape[: len(each)] == each), 0)
    if not length or ahead[length].kind in ("^", "!", "number"):
        return None
    whole, top, bottom = (numeral(t.text) for t in ahead[:length] if t.kind == "number")
    if top.value >= bottom.value or top.typed.startswith("0"):
        return None
    cursor.take(length)
    return Node("add", (whole, over(top, bottom)), typed="mixed")


def _separated(typed: str) -> list[str]:
    """Each plain numeral that digits with separators may mean: two for `1,234`, one for `0,692`."""
    meanings = []
    if grouped := _THOUSANDS.fullmatch(typed):
        meanings.append(typed.replace(grouped[1], "").replace(",", "."))
    if _LAKHS.fullmatch(typed):
        meanings.append(typed.replace(",", ""))
    if _DECIMAL_COMMA.fullmatch(typed):
        meanings.append(typed.replace(",", "."))
    if re.fullmatch(r"\d+[.,]\d{3}(?: \d{3})* \d{1,3}", typed):  # 0.692 307 7
        meanings.append(typed.replace(" ", "").replace(",", "."))
    return meanings
