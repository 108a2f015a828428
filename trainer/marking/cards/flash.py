"""Prose is final only when it is blank or listed. Similarity is for suggestions, never marks."""

import re
from functools import lru_cache

from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.marking.cards.text import listed, tidied
from trainer.marking.verdict import Verdict

_SIGNS = str.maketrans({"θ": " theta ", "μ": " mu ", "σ": " sigma ", "λ": " lambda "})
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "a an as at be by in is it of on or so to we"
        " the and its that has with does for are was from this both gives because",
    )
)
_NEGATION = re.compile(r"\b(?:no|not|never|without|cannot|\w+n['’]t)\b", re.IGNORECASE)
_NUMBER_OR_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]{3,}")
_ENDING = re.compile(r"(?<=...)(?:ing|e[sd]?|s)$")
_CLAUSE = re.compile(r"[.,;:]\s|\b(?:because|since|so)\b", re.IGNORECASE)


def mark(variant: Variant, part: Part, response: str) -> Verdict:
    if verdict := listed(variant, part, response):
        return verdict
    feedback = "Prose needs a person to mark it."
    if part.ideas:
        found = sum(mentions(response, variant.fill(idea)) for idea in part.ideas)
        feedback += f" It seems to mention {found} of {len(part.ideas)} ideas."
    return Verdict("review", None, feedback, tidied(response))


def suggested_score(variant: Variant, part: Part, response: str) -> float:
    """1 if it states every idea; a half if it touches on them; 0 for a bare list of keywords."""
    answers = variant.answers(part)
    ideas = [variant.fill(idea) for idea in part.ideas] or answers
    if _is_word_list(response) and not any(map(_is_word_list, answers)):
        return 0.0
    if all(any(_states(response, each) for each in _wordings(idea)) for idea in ideas):
        return 1.0
    shared = {*stems(response)} & {*stems(" ".join(ideas + answers))}
    return 0.5 if len(shared) > 1 or any(mentions(response, idea) for idea in ideas) else 0.0


def mentions(response: str, idea: str) -> bool:
    """Whether the response has half of the idea's words, whatever it says with them."""
    given = {*stems(response)}
    wordings = ({*stems(wording)} for wording in _wordings(idea))
    return any(wanted and 2 * len(wanted & given) >= len(wanted) for wanted in wordings)


def _wordings(idea: str) -> list[str]:
    """Words in brackets, as in `maximum likelihood (MLE)`, are another way to say it."""
    return re.split(r" \((.+?)\)", idea)


def _states(response: str, idea: str) -> bool:
    """It mentions the idea with all its numbers, in its order, and negated only if it is."""
    wanted, given = stems(idea), stems(response)
    kept = [word for word in wanted if word in given or word[0].isdigit()]
    unread = iter(given)
    closest = max(_CLAUSE.split(response), key=lambda clause: len({*stems(clause)} & {*wanted}))
    return (
        mentions(response, idea)
        and all(word in unread for word in kept)
        and bool(_NEGATION.search(closest)) == bool(_NEGATION.search(idea))
    )


def _is_word_list(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.casefold())
    return sum(len(word) > 2 for word in words) > 5 and _FILLERS.isdisjoint(words)


@lru_cache(256)  # Each of a card's ideas is compared with each response, several times over.
def stems(text: str) -> tuple[str, ...]:
    """Its numbers, and the beginnings of the words that carry its meaning."""
    text = _NEGATION.sub(" ", text).casefold().translate(_SIGNS)
    words = (word for word in _NUMBER_OR_WORD.findall(text) if word not in _FILLERS)
    return tuple(word if word[0].isdigit() else _ENDING.sub("", word)[:5] for word in words)
