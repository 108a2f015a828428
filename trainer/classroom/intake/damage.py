"""What spreadsheets do to answers. A response that may not be what was typed is for review."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Self

from trainer.deck.model.card import Part
from trainer.marking.cards.text import tidied
from trainer.marking.verdict import Status, Verdict

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:[a-z]*(?:ary|ch|il|ust|ber)|[ety])?\.?"
_CLOCK = r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\d{{4}}(?P<mark>[-/])(?P<a>\d\d?)(?P=mark)(?P<b>\d\d?){_CLOCK}",  # 2027-09-13
        rf"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?:19|20)\d\d{_CLOCK}",  # 9-13-2027
        rf"(?P<a>\d\d?)(?P<mark>[/.])(?P<b>\d\d?)(?P=mark)\d\d{_CLOCK}",  # 9/13/27
        rf"(?P<b>\d\d?)(?:[-/ ]|\. ?){_MONTH}(?:[-/ ]\d{{2,4}})?",  # 13-Sep
        rf"{_MONTH}[-/ ](?:19|20)?(?P<b>\d\d?)(?:,? \d{{4}})?",  # Sep-13
    )
]
_TIME = re.compile(r"(\d{1,4}):(\d\d):00(?: ?[AP]M)?")
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|VALUE!|DIV/0!|REF!|NUM!|N/A|##+)|Err:\d+")
_CELL_OR_FUNCTION = re.compile(r"=.*?(?:[A-Z]\$?\d|[A-Z]{2}\()")
_DECIMAL = re.compile(r"(-?\d+)\.?(\d*)(%?)")
_FIFTEEN_FIGURES = re.compile(r"-?(?:\d{15}0+|\d\.\d{11,14}e\+\d+)")
_CLUE = re.compile(r"[#=]|Err|[A-Za-z]{3,9}\.?[-/ ]\d|\d+(?:[-/.:]\d+[-/.:]|[-/. ]+[A-Za-z]{3})")
"""How a date, a time or a formula starts. Most responses are cleared by this alone."""


class NotText(str):
    """A cell that a spreadsheet did not keep as text. A formula reads as its result."""

    typed: str
    """The formula, or else the same text."""

    def __new__(cls, shown: str, formula: str = "") -> Self:
        cell = super().__new__(cls, shown or formula)
        cell.typed = formula or shown
        return cell


def shown(cell: str) -> str:
    """A cell that holds a name or an id, which some exports protect as `="007"`."""
    text = cell.strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def label(cell: str) -> str:
    """The same, tidied so that it can be matched."""
    text = shown(cell)
    return text if text.isascii() and text.isprintable() else tidied(text)


def mark_cell(mark: Callable[[str], Verdict], part: Part, text: str, converted: bool) -> Verdict:
    verdict = mark(text)
    if not converted and not _CLUE.match(text.lstrip()):
        return verdict
    text = text.strip()
    if readings := undated(text):
        marked = [(reading, mark(reading).status) for reading in readings]
        suspect = converted or any(status == "correct" for _, status in marked)
        if part.traits.formula or (suspect and verdict.status != "correct"):
            kind = "time" if _TIME.fullmatch(text) else "date"
            return _review(f"A spreadsheet seems to have made this a {kind}.", marked)
    if verdict.status in ("correct", "review"):
        return verdict
    if _FORMULA_ERROR.fullmatch(text) or (converted and _CELL_OR_FUNCTION.match(text)):
        return Verdict("review", None, "A spreadsheet took this answer for a formula.", text)
    if part.traits.formula and _FIFTEEN_FIGURES.fullmatch(text) and converted:
        return Verdict("review", None, "A spreadsheet kept only 15 figures of this.", text)
    for typed, harm in _originals(text, part) if converted else ():
        restored = mark(typed)
        if restored.score is None or restored.score > (verdict.score or 0):
            marked = [(text, verdict.status), (typed, restored.status)]
            return _review(f"A spreadsheet may have {harm}.", marked)
    return verdict


def undated(text: str) -> list[str]:
    """The fractions, or the odds, that a spreadsheet would show as this text."""
    if found := _TIME.fullmatch(text):
        return [f"{int(found[1])}:{int(found[2])}"]
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            month = found.groupdict().get("month")
            a = _MONTHS.index(month.lower()) + 1 if month else int(found["a"])
            b = int(found["b"])
            if 1 <= min(a, b) <= 12:
                return list(dict.fromkeys([f"{a}/{b}", f"{b}/{a}"]))
    return []


def _originals(text: str, part: Part) -> Iterator[tuple[str, str]]:
    """What a stored number may have been, and what was then done to it."""
    found = _DECIMAL.fullmatch(text)
    if not found:
        return
    whole, decimals, percent = found.groups()
    dropped, misread = "dropped a 0 from this", "mixed up a point and a comma in this"
    if not part.traits.formula:
        yield from ((f"{whole}.{decimals}{'0' * count}{percent}", dropped) for count in (1, 2))
        yield from (("0" * count + text, dropped) for count in (1, 2, 3))
        return
    if (lacking := part.digits - len((whole + decimals).lstrip("-0"))) > 0:
        yield f"{whole}.{decimals}{'0' * lacking}{percent}", dropped
    if decimals:  # where the decimal mark is a comma, the pair 1,2 becomes 1.2
        yield f"{whole}, {decimals}", misread
    elif not percent and abs(int(whole)) >= 10:  # and 0.692 becomes 692
        yield str(Decimal(whole).scaleb(-3)), misread


def _review(cause: str, marked: list[tuple[str, Status]]) -> Verdict:
    readings = tuple(reading for reading, _ in marked)
    either = " or ".join(f"{reading} ({status})" for reading, status in marked)
    feedback = f"{cause} It was {either}."
    return Verdict("review", None, feedback, " or ".join(readings), readings=readings)
