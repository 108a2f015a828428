"""Whether a question shows its own answer.

A question may well hold its answer's words: "Lima or Quito?", "The plural of sheep". It gives the
answer away only where it states it, as a line or a sentence, with no alternative beside it.
A word that translates as itself does state it, and only the cards around it show that to be fair.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from trainer.deck.model import cloze

_BREAK = re.compile(r"\s*\n\s*|(?<=\w\w[.?!。？])\s+|(?<=\?)\s*")
"""After a line or a sentence, but not after an initial."""
_EMPHASIS = re.compile(r"(?<!\w)[*_]{1,3}(?=\w)|(?<=[\w.?!:])[*_]{1,3}(?!\w)")
"""Stars or underscores just before a word, or just after one."""
_LABEL = re.compile(r"^(?:the )?answer(?: is|:) ")
_OPTION = re.compile(r"(?:[-*+•|]|\(?\w[.)]) ")  # a bullet, `a)` or `1.`
_CHOICE = re.compile(r"\b(?:which|choose|pick|select)\b")
_WORD = re.compile(r"[^\W_]+")
_TERM = re.compile(r"[^\W\d_][\w'’-]*(?: [\w'’-]+){0,2}")
"""Up to three words, as in a list of vocabulary."""


def gives_away(question: str, answer: str) -> bool:
    folded = question.casefold()
    for word in _WORD.finditer(answer):
        if word[0].casefold() not in folded:
            return False  # as for most cards, at little cost
    asked, told = _statements(question), _statements(answer)
    if not told:
        return False
    bare, wanted = ([each.removesuffix(".") for each in side] for side in (asked, told))
    if wanted[0] in bare:
        start = bare.index(wanted[0])
        if bare[start : start + len(wanted)] == wanted:
            others = [*asked[:start], *asked[start + len(wanted) :]][1:]  # The first one asks.
            if others and _CHOICE.search(asked[0]):
                return False
            return not any(_are_alike(asked[start], other) for other in others)
    # Or its only statement of fact ends in the answer, as "The capital of Peru is Lima." does.
    is_a_word = len(wanted) == 1 and len(wanted[0]) > 3 and not wanted[0][0].isdigit()
    claims = sum(bool(re.search(r" (?:is|are|was|were) .*\.$", each)) for each in asked)
    stated = tuple(f" {verb} {wanted[0]}." for verb in ("is", "are", "was", "were"))
    return is_a_word and claims == 1 and any(each.endswith(stated) for each in asked)


def cognates(cards: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Among a deck's questions and answers, those such as `hotel` and `hotel` that are fair.

    They have their answer on a line where most cards, and at least two, have a term that is not
    theirs. So the learner cannot know that this term translates as itself.
    """
    same: dict[int, set[tuple[str, str]]] = defaultdict(set)
    others: dict[int, set[str]] = defaultdict(set)
    for question, answer in cards:
        told = _statements(answer)[:1]
        for line, asked in enumerate(_statements(question)):
            if _TERM.fullmatch(asked) and [asked] == told:
                same[line].add((question, answer))
            elif _TERM.fullmatch(asked):
                others[line].add(asked)
    fair = (found for line, found in same.items() if len(others[line]) >= max(2, len(found)))
    return set().union(*fair)


def blank_gives_away(question: str, sibling: str) -> bool:
    """Whether a cloze card's hint, or the text around its blanks, is what they hide."""
    own = [each for each in cloze.deletions(question) if sibling in ("", each.sibling)]
    if any(each.hint and _statements(each.hint) == _statements(each.text) for each in own):
        return True
    front = revealed = question
    for each in own:
        written = f"{{{{{each.sibling}::{each.text}{each.hint and '::' + each.hint}}}}}"
        front, revealed = front.replace(written, "[…]"), revealed.replace(written, each.text)
    if front != revealed and _lines(revealed) <= _lines(front):
        return True
    hidden = "\n".join(each.text for each in own)
    ends_a_statement = any(hidden + end in f"{front}\n" for end in (".", "\n", "*", "  \n"))
    return ends_a_statement and gives_away(front, hidden)


def _lines(text: str) -> set[str]:
    return set(map(str.strip, text.split("\n")))


def _statements(text: str) -> list[str]:
    """Its lines and sentences, without emphasis. Case counts only in a lone letter."""
    pieces = (" ".join(each.split()) for each in _BREAK.split(_EMPHASIS.sub("", text)))
    folded = (each.casefold() if len(each) > 1 else each for each in pieces)
    return [_LABEL.sub("", each) for each in folded if each.strip("-")]


def _are_alike(statement: str, other: str) -> bool:
    """Whether they could be two options."""
    if _OPTION.match(statement):
        return bool(_OPTION.match(other))
    ends = [each[-1] if each[-1] in ".?:" else "" for each in (statement, other)]
    return ends[0] == ends[1] and statement.startswith("![") == other.startswith("![")
