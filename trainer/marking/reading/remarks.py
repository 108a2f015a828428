"""Words about the move that gave a line: a remark before its maths, and a reason after it."""

import re

from trainer.marking.reading import labels
from trainer.marking.reading.brackets import outside_brackets
from trainer.marking.reading.links import split_chain
from trainer.marking.reading.phrases import VERBS
from trainer.marking.reading.spellings import EVERYTHING, as_number, spoken
from trainer.marking.reading.wanted import Wanted
from trainer.marking.reading.words import RUN_OF_LETTERS, has_doubt, has_words, is_doubted, is_word
from trainer.maths.syntax.respelling import LETTER
from trainer.maths.syntax.tree import names

_REASON = re.compile(
    r""",?\ \(?(?:since|because|as|where)\ (?!well|.*\ or\ )  # x = 3, since x > 0
    | \ \|\ ?[-+*/:][^|=≈()]+$  # 2x = 6 | :2
    | \ \([^()]*\d\ (?:is\ )?(?:rejected|extraneous)\)$  # x = 3 (-2 is rejected)
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(r" [(\[](?P<words>(?P<first>[A-Za-z]{3,})\b[^()\[\]]*)[)\]]$")  # (add 2)
_EXCLUSION = re.compile(rf"(?:,|,? for) {LETTER}+ ?!=(?!.* or )[^=]+$")  # 1/x, x ≠ 0
_AT_A_POINT = re.compile(r"((?i:at|when) \w ?= ?-?[\w./]+), (.+)")  # At x = 2, y = 5
_LEADING_WORD = re.compile(r"(?P<word>[A-Za-z][A-Za-z'-]*|0(?=,))(?P<stop>[,.]?) ")
_ENDS_A_CLAUSE = re.compile(rf"(?i)(?:ing|\b(?:{VERBS}|set|let|now|then)|=.*)$")
"""Words such as `Solving`, `we get` and `Let`, after which a name is no part of them."""


def split_remark(text: str, wanted: Wanted) -> tuple[str, str]:
    """`Taking logs: 2 ln x (since x > 0)` gives `Taking logs` and `2 ln x`."""
    if wanted.kind == "expression" and "!=" in text:
        text = _EXCLUSION.sub("", text)
    may_have_remark = RUN_OF_LETTERS.search(text) or ":" in text or "|" in text
    if not may_have_remark or EVERYTHING.fullmatch(text):
        return "", text
    text = _without_reason(text, wanted)
    if (colon := outside_brackets(text).find(":")) > 0:
        before, after = text[:colon].strip(), text[colon + 1 :].strip()
        if after and after[0] != "=" and _is_heading(before, after, wanted):
            return before, after
    words, rest = _leading_words(text, wanted)
    if words and not is_doubted(words) and _starts_maths(words, rest, wanted):
        return words, rest
    return "", text


def _without_reason(text: str, wanted: Wanted) -> str:
    """Without the end of `x = 3, since x > 0` or `2x = 6 (divide by 2)`, unlike `6 (million)`."""
    if reason := _REASON.search(text):
        return text[: reason.start()]
    aside = _ASIDE.search(text)
    if not aside or not is_word(aside["first"], wanted.known):
        return text
    words = aside["words"]
    is_operation = words.isalpha() and not RUN_OF_LETTERS.search(as_number(spoken(f"1 {words}")))
    changes_value = is_operation or re.match("about|approx|rough|per ", words) or has_doubt(words)
    return text if changes_value else text[: aside.start()]


def _is_heading(before: str, after: str, wanted: Wanted) -> bool:
    """Whether a colon ends words or a name, and is not the sign of a ratio."""
    if is_doubted(before) or before in ("", "pi", "π", "e"):
        return False
    cites_equations = bool(re.search(r"\(\d\)", before))  # as `(1) + (2):` does
    if "=" in after and (cites_equations or has_words(before, wanted.known)):
        return True
    return "=" not in before and bool(labels.as_label(before, wanted))


def _leading_words(text: str, wanted: Wanted) -> tuple[str, str]:
    """`We get 2x + 1` and `At x = 2, y = 5`, as their words and the rest."""
    if point := _AT_A_POINT.fullmatch(text):
        return point[1], point[2]
    at = end = 0
    while found := _LEADING_WORD.match(text, at):
        at = found.end()
        if (end and found["stop"]) or is_word(re.sub("['-]", "", found["word"]), wanted.known):
            end = at
    return text[:end].strip(", "), text[end:]


def _starts_maths(words: str, rest: str, wanted: Wanted) -> bool:
    """In `variance of X = 3` the X is still part of the name, and `root 2` is all maths."""
    if spoken(f"{words} {rest}") != f"{words} {spoken(rest)}":
        return False
    first, *others = split_chain(rest)
    if first.link or has_words(first.text, wanted.known):
        return False
    tree = labels.usual_tree(first.text, wanted)
    if tree is None:
        return bool(others) and labels.DERIVATIVE_OF.fullmatch(first.text) is not None
    is_list = len(others) > 1 and re.search(",| and | or ", others[0].text)
    if others and not is_list and (tree.op == "name" or labels.may_be_name(first.text)):
        return bool(_ENDS_A_CLAUSE.search(words))
    return bool(names(tree))
