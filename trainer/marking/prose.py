"""Prose is final only when it is blank or listed. Similarity is for suggestions, never marks."""

import re

from trainer.deck.card import Part
from trainer.deck.variant import Variant
from trainer.marking.text import listed, tidied
from trainer.marking.verdict import Verdict

_SIGNS = str.maketrans({"θ": " theta ", "μ": " mu ", "σ": " sigma ", "λ": " lambda "})
_FILLERS = frozenset(
    re.findall(r"\w+", "the and its that has with does for are was from this without both gives")
)


def mark_prose(variant: Variant, part: Part, response: str) -> Verdict:
    if verdict := listed(variant, part, response):
        return verdict
    feedback = "Prose needs a person to mark it."
    if part.ideas:
        found = sum(mentions(response, variant.fill(idea)) for idea in part.ideas)
        feedback += f" It seems to mention {found} of {len(part.ideas)} ideas."
    return Verdict("review", None, feedback, tidied(response))


def suggested_score(variant: Variant, part: Part, response: str) -> float:
    """1 for every idea; a half for some, or for a few of the answer's words."""
    ideas = [variant.fill(idea) for idea in part.ideas] or variant.answers(part)
    found = [mentions(response, idea) for idea in ideas]
    shared = stems(response) & stems(" ".join(ideas + variant.answers(part)))
    return 1.0 if all(found) else 0.5 if any(found) or len(shared) > 1 else 0.0


def mentions(response: str, idea: str) -> bool:
    """Whether the response has half of the idea's words. It cannot see a negation.

    Words in brackets, as in `maximum likelihood (MLE)`, are another way to say it.
    """
    given = stems(response)
    wordings = map(stems, re.split(r" \((.+?)\)", idea))
    return any(wanted and 2 * len(wanted & given) >= len(wanted) for wanted in wordings)


def stems(text: str) -> frozenset[str]:
    """Its numbers, and the beginnings of the words that carry its meaning."""
    text = re.sub(r"n['’]t\b", " not", text.casefold().translate(_SIGNS))
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]{3,}", text)
    return frozenset(
        word if word[0].isdigit() else re.sub(r"(?<=...)(?:ing|e[sd]?|s)$", "", word)[:5]
        for word in words
        if word not in _FILLERS
    )
