"""Prose is final only when it is blank or listed. Similarity is for suggestions, never marks."""

import re

from trainer.deck.card import Part
from trainer.deck.variant import Variant
from trainer.marking.text import listed, tidied
from trainer.marking.verdict import Verdict


def mark_prose(variant: Variant, part: Part, response: str) -> Verdict:
    if verdict := listed(variant, part, response):
        return verdict
    feedback = "Prose needs a person to mark it."
    if part.ideas:
        found = sum(mentions(response, variant.fill(idea)) for idea in part.ideas)
        feedback += f" It seems to mention {found} of {len(part.ideas)} ideas."
    return Verdict("review", None, feedback, tidied(response))


def mentions(response: str, idea: str) -> bool:
    """Whether the response has half of the idea's words. It cannot see a negation."""
    wanted = _stems(idea)
    return bool(wanted) and 2 * len(wanted & _stems(response)) >= len(wanted)


def _stems(text: str) -> set[str]:
    words = re.findall(r"\d+(?:\.\d+)?|\w{3,}", text.casefold().replace("θ", " theta "))
    return {word[:5] for word in words if word not in ("the", "and", "its", "that", "has", "with")}
