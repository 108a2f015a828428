"""Marking short typed text, for `text` and `cloze` cards."""

import re
import unicodedata
from difflib import SequenceMatcher

from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.marking.verdict import Verdict
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.printing import text_of

MAX_LENGTH = 10_000
BLANK = Verdict("blank", 0.0, "No answer was given.")

_LOOKALIKES = str.maketrans("‘’ʼ´“”„–—−‐‑", "''''\"\"\"-----")
_MARKDOWN = re.compile(r"\\([^\w\s]|_)|(?<!\w)(\*\*|__|[*_`$])(?=\S)(.{1,500}?)(?<=\S)\2(?!\w)")
_LATEX = re.compile(r"\\[A-Za-z]|\^|^\$.+\$$")
_LOST_IN_READING = re.compile(r"\\(?:times|cdot|math|bold|\$)")  # a × b is not a · b
_LOOSE_SPACE = re.compile(r"(?<!\d) | (?!\d)")


def tidied(text: str) -> str:
    """Without hidden characters, wide forms or runs of space; x² and ½ stay as they are."""
    if not text.isascii():
        text = "".join(
            unicodedata.normalize("NFKC", c)
            if unicodedata.decomposition(c).startswith(("<wide", "<narrow", "<compat"))
            else c
            for c in text.translate(_LOOKALIKES)
            if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f"
        )
    visible = "".join(c for c in " ".join(text.split()) if c.isprintable())
    return unicodedata.normalize("NFC", visible)


def canonical(text: str) -> str:
    """Equal for texts that differ only in case, spacing, hidden characters or a last full stop."""
    text = _LOOSE_SPACE.sub("", tidied(text).replace("İ", "i").casefold())
    return text.removesuffix(".") or text


def spellings(answer: str) -> set[str]:
    """An author's text as it may be typed: with its Markdown, or without."""
    return {canonical(answer), canonical(_MARKDOWN.sub(r"\1\3", answer))}


def same_formula(answer: str, response: str) -> bool:
    """Whether an author's LaTeX and a response are one formula, as are `\\frac{1}{2}` and 1/2."""
    if not _LATEX.search(answer) or _LOST_IN_READING.search(answer):
        return False
    try:
        (ours, _), (theirs, doubts) = (parse(each, Dialect()) for each in (answer, response))
    except UnreadableError:
        return False
    return not doubts and text_of(ours) == text_of(theirs)


def listed(variant: Variant, part: Part, response: str) -> Verdict | None:
    """The verdict on a response that is blank, too long, or one that the author lists."""
    if len(response) > MAX_LENGTH:
        return Verdict("invalid", 0.0, f"An answer may have {MAX_LENGTH:,} characters.")
    typed, at = canonical(response), variant.card.place_of(part)
    if not typed:
        return BLANK
    accepted = [variant.fill(text, (*at, "accept")) for text in part.accept]
    accepted += _joined(variant.answers(part))
    if any(typed in spellings(text) or same_formula(text, response) for text in accepted):
        return Verdict("correct", 1.0, read_as=tidied(response))
    return listed_mistake(variant, part, response)


def listed_mistake(variant: Variant, part: Part, response: str) -> Verdict | None:
    for index, mistake in enumerate(part.mistakes):
        at = (*variant.card.place_of(part), "mistakes", index)
        if spellings(response) & spellings(variant.fill(mistake.answer, at)):
            feedback = variant.fill(mistake.feedback, at)
            status = "partial" if mistake.score else "incorrect"
            return Verdict(status, mistake.score, feedback, tidied(response), mistake.id)  # type: ignore[arg-type]
    return None


def mark(variant: Variant, part: Part, response: str) -> Verdict:
    if verdict := listed(variant, part, response):
        return verdict
    typed = tidied(response)
    answers = [", ".join(variant.answers(part)), *map(variant.fill, part.accept)]
    near = (_difference(typed, tidied(_MARKDOWN.sub(r"\1\3", answer))) for answer in answers)
    return Verdict("incorrect", 0.0, next(filter(None, near), ""), typed)


def _joined(pieces: list[str]) -> list[str]:
    """Several blanks are answered in order, in one line; the same word twice may be typed once."""
    joined = {mark.join(pieces) for mark in (", ", "; ", " ", " and ")}
    return [*joined, *pieces[: len(set(pieces)) == 1]]


def _difference(typed: str, answer: str) -> str:
    """For a near miss, both spellings with what differs in brackets."""
    if max(len(typed), len(answer)) > 200:
        return ""
    matcher = SequenceMatcher(None, [c.lower() for c in typed], [c.lower() for c in answer], False)
    if matcher.ratio() < 0.7:
        return ""
    yours, right = "", ""
    for change, i, j, k, m in matcher.get_opcodes():
        yours += typed[i:j] if change == "equal" or i == j else f"[{typed[i:j]}]"
        right += answer[k:m] if change == "equal" or k == m else f"[{answer[k:m]}]"
    return f"Close: you typed “{yours}”, and the answer is “{right}”."
