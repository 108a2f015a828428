"""Marking short typed text, for `text` and `cloze` cards."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from trainer.deck.model import cloze
from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.marking.verdict import Status, Verdict
from trainer.maths.errors import UnreadableError
from trainer.maths.syntax.cursor import Dialect
from trainer.maths.syntax.parser import parse
from trainer.maths.syntax.printing import text_of

MAX_LENGTH = 10_000
BLANK = Verdict("blank", 0.0, "No answer was given.")

_LOOKALIKES = str.maketrans("‘’ʼ´“”„–—−‐‑", "''''\"\"\"-----")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")  # CO₂ is CO2, but 10² is not 102.
_MARKDOWN = re.compile(r"\\([^\w\s]|_)|(?<!\w)(\*\*|__|[*_`$])(?=\S)(.{1,500}?)(?<=\S)\2(?!\w)")
_LATEX = re.compile(r"\\[A-Za-z]|\^|^\$.+\$$")
_LOST_IN_READING = re.compile(r"\\(?:times|cdot|math|bold|\$)")  # a × b is not a · b
_LOOSE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_WORD = r"[^\W\d_]{2,}(?:['-][^\W\d_]+)*"
_AFTER_AN_ARTICLE = re.compile(rf"the (\w.*)|an? ({_WORD}(?: {_WORD})*\.?)", re.IGNORECASE)
# Before these words, "a" is a note, a grade, a blood group, a coefficient or part of a phrase.
_NO_ARTICLE = re.compile(
    r"a (?:major|minor|flat|sharp|natural|plus|minus|positive|negative|few|little|lot)\.?$"
    r"|a (?:priori|posteriori|fortiori|sin|cos|tan|log|ln|exp|times|over|squared|and|or)\b",
    re.IGNORECASE,
)
_SHORTEST_WITH_A_TYPO = 5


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
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    return unicodedata.normalize("NFC", text)


@lru_cache(256)  # A class's responses are all compared with the same few answers.
def canonical(text: str) -> str:
    """Equal for texts that differ only in case, spacing, hidden characters or a last full stop."""
    text = _LOOSE_SPACE.sub("", tidied(text).replace("İ", "i").casefold().translate(_SUBSCRIPTS))
    return text.removesuffix(".") or text


def spellings(answer: str) -> set[str]:
    """An author's text as it may be typed: with its Markdown, or without."""
    return {canonical(answer), canonical(_MARKDOWN.sub(r"\1\3", answer))}


def _without_article(text: str) -> str:
    """The text after a leading "the", "a" or "an", or all of it if that may be something else."""
    found = _AFTER_AN_ARTICLE.fullmatch(text)
    if not found or _NO_ARTICLE.match(text):
        return text
    return found[1] or found[2]


def _same_but_for_an_article(answer: str, typed: str) -> bool:
    """One has an article that the other lacks. "A cat" for "the cat" may be what a card tests."""
    if canonical(_without_article(typed)) == canonical(answer):
        return True
    may_be_a_name = answer.startswith("A ")  # as in "A record"
    return not may_be_a_name and canonical(_without_article(answer)) == canonical(typed)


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
    typed = canonical(response)
    if not typed:
        return BLANK
    accepted = _accepted(variant, part)
    if any(typed in spellings(text) or same_formula(text, response) for text in accepted):
        return Verdict("correct", 1.0, read_as=tidied(response))
    return listed_mistake(variant, part, response)


def listed_mistake(variant: Variant, part: Part, response: str) -> Verdict | None:
    for index, mistake in enumerate(part.mistakes):
        at = (*variant.card.place_of(part), "mistakes", index)
        if spellings(response) & spellings(variant.fill(mistake.answer, at)):
            feedback = variant.fill(mistake.feedback, at)
            status: Status = "partial" if mistake.score else "incorrect"
            return Verdict(status, mistake.score, feedback, tidied(response), mistake.id)
    return None


def mark(variant: Variant, part: Part, response: str) -> Verdict:
    if verdict := listed(variant, part, response):
        return verdict
    typed = tidied(response)
    answers = [tidied(_MARKDOWN.sub(r"\1\3", answer)) for answer in _accepted(variant, part)]
    if any(_same_but_for_an_article(answer, typed) for answer in answers):
        return Verdict("correct", 1.0, read_as=typed)
    bare = _without_article(typed)
    if mistaken := listed_mistake(variant, part, bare):
        return mistaken
    if any(canonical(bare) in spellings(text) for text in _other_blanks(variant, part)):
        return Verdict("incorrect", 0.0, read_as=typed)
    for answer in answers:
        if is_typo(bare, _without_article(answer)):
            return Verdict("incorrect", 0.0, _difference(typed, answer), typed, typo=True)
    near = (_difference(typed, answer) for answer in answers)
    return Verdict("incorrect", 0.0, next(filter(None, near), ""), typed)


def _accepted(variant: Variant, part: Part) -> list[str]:
    """Every right response, the key first."""
    at = (*variant.card.place_of(part), "accept")
    return _joined(variant.answers(part)) + [variant.fill(text, at) for text in part.accept]


def _other_blanks(variant: Variant, part: Part) -> list[str]:
    """What a cloze card's siblings hide. However alike it is spelt, it is a different answer."""
    if not part.traits.blanks:
        return []
    return cloze.hidden(variant.fill(part.question), "")


def _joined(pieces: list[str]) -> list[str]:
    """Several blanks are answered in order, in one line; the same word twice may be typed once."""
    joined = dict.fromkeys(mark.join(pieces) for mark in (", ", "; ", " ", " and "))
    return [*joined, pieces[0]] if len(set(pieces)) == 1 else [*joined]


def is_typo(typed: str, answer: str) -> bool:
    """One letter of a longer word is added, left out or changed, or two neighbours are swapped."""
    typed, answer = typed.casefold().removesuffix("."), answer.casefold().removesuffix(".")
    start = _shared_start(typed, answer)
    end = _shared_start(typed[start:][::-1], answer[start:][::-1])
    yours, right = typed[start : len(typed) - end], answer[start : len(answer) - end]
    swapped = len(yours) == 2 and yours == right[::-1]
    one_slip = swapped or max(len(yours), len(right)) == 1
    word = re.split(r"\W", answer[:start])[-1] + re.split(r"\W", answer[start:])[0]
    return one_slip and (yours + right).isalpha() and len(word) >= _SHORTEST_WITH_A_TYPO


def _shared_start(one: str, other: str) -> int:
    """How many characters the two have in common before they first differ."""
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)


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
