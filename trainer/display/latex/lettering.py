"""Bold, italic, raised and lowered characters.

The printers work on plain strings. A weightless mark after a character makes it bold or italic,
because monospace fonts lack 𝐱 and 𝔼; `styled` turns the marks into Rich styles at the very end.
"""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text

BOLD, ITALIC = "\ufe00", "\ufe01"  # variation selectors, which take no cell

_STYLE_MARKS = {"bold": BOLD, "italic": ITALIC}
_DOUBLE_STRUCK = dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))
_RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW⊤" + BOLD,
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵀ" + BOLD,
        strict=True,
    )
)
_RAISED_ALONE = dict(zip("∘∗⋆′″‴†°*", "°**′″‴†°*", strict=True))
_LOWERED = dict(
    zip(
        "0123456789+−=()aehijklmnoprstuvx," + BOLD,
        "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ," + BOLD,
        strict=True,
    )
)
_MARKS = "\u0300-\u036f\u20d0-\u20ff" + BOLD + ITALIC
_CHARACTER = re.compile(f"(?s).[{_MARKS}]*")


def in_font(text: str, font: str) -> str:
    """Letters and digits in one of: maths, upright, italic, bold, bold italic, double."""
    if font == "maths":
        return text + ITALIC if text.isascii() and text.isalpha() else text
    if font == "double":
        return "".join(_DOUBLE_STRUCK.get(letter, letter + BOLD) for letter in text)
    marks = "".join(mark for name, mark in _STYLE_MARKS.items() if name in font)
    return "".join(letter + marks for letter in text) if marks else text


def bare(text: str) -> str:
    return text.replace(BOLD, "").replace(ITALIC, "")


def characters(text: str) -> list[str]:
    """Each character with its accents and marks."""
    return _CHARACTER.findall(text)


def raised(text: str) -> str | None:
    """The text in superscript characters, if it has them all."""
    return _RAISED_ALONE.get(text) or _shifted(text, _RAISED)


def lowered(text: str) -> str | None:
    return _shifted(text, _LOWERED)


def _shifted(text: str, alphabet: dict[str, str]) -> str | None:
    text = text.replace(ITALIC, "")
    return "".join(map(alphabet.__getitem__, text)) if alphabet.keys() >= set(text) else None


def styled(line: str) -> Text:
    from rich.text import Span, Text

    pieces, spans, length = [], [], 0
    for character in characters(line):
        piece = unicodedata.normalize("NFC", bare(character))  # fonts draw ŷ better than y and ̂
        style = " ".join(name for name, mark in _STYLE_MARKS.items() if mark in character)
        if style:
            spans.append(Span(length, length + len(piece), style))
        pieces.append(piece)
        length += len(piece)
    return Text("".join(pieces), spans=spans)
