"""Marking a `choice` card. A response gives choices by their text or by their labels."""

import re
from collections.abc import Iterable

from trainer.deck.model.card import Part
from trainer.deck.variants.variant import Variant
from trainer.errors import did_you_mean
from trainer.marking.cards.text import (
    BLANK,
    MAX_LENGTH,
    canonical,
    is_typo,
    listed_mistake,
    same_formula,
    spellings,
    tidied,
)
from trainer.marking.verdict import Verdict

_BETWEEN = re.compile(r"((?:[,;] ?| )and |[,;\n])")


def mark(variant: Variant, part: Part, response: str) -> Verdict:
    choices = variant.choices(part)
    right = _right(variant, part, list(choices.values()))
    if not canonical(response[:MAX_LENGTH]):
        return BLANK
    by_text = None if len(response) > MAX_LENGTH else _by_text(response, list(choices.values()))
    picked = _by_label(response, choices) if by_text is None else by_text
    by_label = by_text is None and bool(picked)
    if variant.seed is None and (why := _why_a_seed_is_needed(part, by_label)):
        return Verdict("review", None, why, tidied(response))
    if not picked:
        hint = _misspelling_hint(response, choices.values())
        return Verdict("invalid", 0.0, f"That is not one of the choices.{hint}")
    read_as = "; ".join(choice for choice in choices.values() if choice in picked)
    if picked == right:
        return Verdict("correct", 1.0, read_as=read_as)
    if len(picked) == 1 and (verdict := listed_mistake(variant, part, read_as)):
        return verdict
    for shown in variant.shown_choices(part).values():
        if shown.text in picked - right and (feedback := part.options[shown.position].feedback):
            place = (*variant.card.place_of(part), "choices", shown.position, "feedback")
            mistake = f"choice-{shown.position + 1}"
            return Verdict("incorrect", 0.0, variant.fill(feedback, place), read_as, mistake)
    if picked < right:
        return Verdict("partial", 0.5, "What you picked is right, and there is more.", read_as)
    return Verdict("incorrect", 0.0, read_as=read_as)


def _why_a_seed_is_needed(part: Part, by_label: bool) -> str:
    if part.pick:
        return "The choices are drawn from a pool, so this needs the seed that it was shown with."
    if part.shuffle and (by_label or any(option.picture for option in part.options)):
        return "The choices are shuffled, so a label needs the seed that it was shown with."
    return ""


def _misspelling_hint(response: str, choices: Iterable[str]) -> str:
    """Only for a slip of typing, since the choice that looks closest may mean the opposite."""
    typed = tidied(response[:200])
    start = typed[:1].casefold()  # "atypical" is no slip for "typical".
    meant = [each for each in choices if each.casefold().startswith(start) and is_typo(typed, each)]
    return f" Did you mean '{meant[0]}'?" if len(meant) == 1 else ""


def _right(variant: Variant, part: Part, choices: list[str]) -> set[str]:
    right = set()
    for answer in variant.answers(part):
        found = _named(answer, choices)
        if found is None:
            reason = f"'{answer}' is not one of the choices.{did_you_mean(answer, choices)}"
            place = (*variant.card.place_of(part), "answer")
            raise variant.formulas.fault(reason, place, variant.values)
        right.add(found)
    return right


def _named(text: str, choices: list[str]) -> str | None:
    """The choice with this text. Case counts only where it tells two choices apart."""
    if text.strip() in choices:
        return text.strip()
    typed = canonical(text)
    alike = {choice for choice in choices if typed in spellings(choice)}
    alike = alike or {choice for choice in choices if same_formula(choice, text)}
    return alike.pop() if len(alike) == 1 else None


def _by_text(response: str, choices: list[str]) -> set[str] | None:
    """Forms join several choices with commas, which a choice may hold too: the longest wins."""
    pieces, picked = _BETWEEN.split(response.strip().rstrip(",;")), set()
    span = 2 * max(len(_BETWEEN.findall(choice)) for choice in choices) + 1
    while pieces:
        for count in range(min(span, len(pieces)), 0, -2):
            if found := _named("".join(pieces[:count]), choices):
                picked.add(found)
                del pieces[: count + 1]
                break
        else:
            return None
    return picked


def _by_label(response: str, choices: dict[str, str]) -> set[str] | None:
    labels = re.sub(r"\band\b|[,;&().]", " ", tidied(response).lower()).split()
    return {choices[label] for label in labels} if set(labels) <= choices.keys() else None
