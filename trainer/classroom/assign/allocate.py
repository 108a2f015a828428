"""Dealing each student a variant that nobody else has, for as long as the card has any left."""

import hmac
from collections import Counter

from msgspec.structs import replace

from trainer.classroom.dealt import Dealt, generator_for, variant_of
from trainer.deck.model.card import Card
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Variant

DRAWS_PER_VARIANT = 12
"""Draws for each variant in use. If one is left, that finds it all but once in 160,000 times."""


def deal(card: Card, secret: str, students: list[str], earlier: list[Dealt]) -> list[Dealt]:
    """One for each student. Once all variants are in use, each is used again, evenly."""
    generator = generator_for(card)
    uses = Counter(tuple(dealt.values.values()) for dealt in earlier)
    allowed = max(uses.values(), default=1)
    dealt = []
    for student in students:
        while not (variant := _unused(generator, secret, student, uses, allowed)):
            allowed += 1
        values = variant.drawn()
        uses[tuple(values.values())] += 1
        dealt.append(Dealt(variant.seed, values, _labelled(variant)))
    return dealt


def deal_again(card: Card, secret: str, new: list[str], held: dict[str, Dealt]) -> dict[str, Dealt]:
    """Everyone's variant. One that is `held` stays, with its choices labelled as they are today."""
    generator = generator_for(card)
    kept = {
        student: replace(dealt, choices=_labelled(variant_of(generator, dealt)))
        for student, dealt in held.items()
    }
    return kept | dict(zip(new, deal(card, secret, new, [*held.values()]), strict=True))


def _labelled(variant: Variant) -> dict[str, dict[str, str]]:
    card = variant.card
    asked = (part for part in card.asked if part.choices)
    return {part.id if card.parts else "": variant.choices(part) for part in asked}


def _unused(
    generator: Generator, secret: str, student: str, uses: Counter[tuple[str, ...]], allowed: int
) -> Variant | None:
    for attempt in range(DRAWS_PER_VARIANT * (len(uses) + 1)):
        label = f"{generator.first_name}\n{student}\n{attempt}"
        digest = hmac.digest(secret.encode(), label.encode(), "sha256")
        variant = generator.draw(int.from_bytes(digest[:6]))  # a spreadsheet keeps 15 digits
        if uses[tuple(variant.drawn().values())] < allowed:
            return variant
    return None
