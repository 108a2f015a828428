"""A response in pieces: labels, the values of a chain, an aside, and steps of working."""

import re
from collections.abc import Callable

from trainer.marking.reading.phrases import without_lead

_RESTATED = (
    r"\b(?:(?:which|that) is|i\.e\.?,?|or (?=about|approx|roughly))"
    r"|(?<=[\d%)}],) (?=about|approx|roughly)"
)
_LINK = re.compile(
    r"[(\[{⦃]|[)\]}⦄]|(?<![<>!=/])=(?![<>/])=?|(?<=\d!)=|[≈~∝]=?|[→⇒]|->|:=?"
    rf"|\b(?:is|are|would be|will be)\b|{_RESTATED}"
)
_STEP = re.compile(r"[,;.]? ?(?:⇒|\b(?:so|thus|hence|therefore)\b,?)", re.IGNORECASE)
_ASIDE = re.compile(
    r"(.*[\d%)}!])( ?)[(\[] ?((?:[=≈~]|i\.e\.,?|(?:or )?(?:about|approx[a-z.]*|roughly)) ?)*"
    r"(-?[\d.,]*\d ?%?|-?\d+/\d+|\\frac ?\{\d+\}\{\d+\}) ?[)\]]"
)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_DOUBTING = (
    "not no never neither nor cannot isnt aint dont doubt wrong false incorrect impossible "
    "or and either maybe perhaps possibly but except unless unlike "
    "than least most above below under over bound half twice double"
)
_HEDGE = rf"\b(?:{_DOUBTING.replace(' ', '|')})\b|n't"
_NOT_A_LABEL = re.compile(
    rf"[-+*<>=,;±!]|^\W*\d|^□|\d\.\d|[/√] ?\d|\d[/%]|[^\w□'|.?\s]$|{_HEDGE}", re.IGNORECASE
)
_HIDES_A_VALUE = re.compile(
    rf"(?:√|\\frac ?(?:\{{[^{{}}]*\}})?) ?\{{[\d. ]+\}}"
    rf"| [(\[](?:(?:{_HEDGE}) ?[-\d.\\)\]]|-?\d*[./]\d)",
    re.IGNORECASE,
)


def links(text: str, is_label: Callable[[str], bool]) -> list[str]:
    """The pieces of a chain such as `P(X = 1) = 9/13 ≈ 0.69`. A colon may end a label."""
    if not re.search(r"[=≈~∝→⇒:>]|[a-z]{2} |, [ar]|i\.e", text):  # most responses
        return [text]
    pieces, depth, start = [], 0, 0
    for found in _LINK.finditer(text):
        sign = found[0]
        depth += (sign in "([{⦃") - (sign in ")]}⦄")
        if depth or sign in ")]}⦄":
            continue
        piece = without_lead(text[start : found.start()].strip(", "))
        if sign != ":" or not piece or (not re.search("^(?:pi|π|e)$|:", piece) and is_label(piece)):
            pieces.append(piece)
            start = found.end()
    return [*filter(None, pieces), without_lead(text[start:].strip())]


def steps(text: str) -> list[str]:
    """The statements of `3x = 6, so x = 2`."""
    if all("=" in step and not re.search("[<>]", step) for step in text.split("=>")):
        text = text.replace("=>", "⇒")
    return [step.strip() for step in _STEP.split(text)]


def aside(piece: str) -> tuple[str, str, bool] | None:
    """The two values of `9/13 (0.69)`, and whether they could not be a product, as `2 (0.5)` is."""
    if not (found := _ASIDE.fullmatch(piece)):
        return None
    value, spaced, marked, again = found.groups()
    first, second = (re.sub(r"[-\d\s()]", "", each) for each in (value, again))
    return value, again, bool(marked or (spaced and first and second and first != second))


def looks_like_label(piece: str) -> bool:
    """Such as `θ_MAP`, `P(ill|+)` or `posterior mean`: no sum, value or hedge outside brackets."""
    if _HIDES_A_VALUE.search(piece):
        return False
    count = 1
    while count:
        piece, count = _BRACKETED.subn("□", piece)
    piece = re.sub(
        r"(?<=[a-z]{2})(?:-(?=[a-z]{2})|,)|(?<=^\w)-(?=[a-z]{4})|\^?(?:\*|\\star)$", "", piece
    )
    return not _NOT_A_LABEL.search(piece)
