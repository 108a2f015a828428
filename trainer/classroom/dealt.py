"""The variant that a student was dealt, as an assignment stores it, and how to draw it again."""

from functools import lru_cache

from msgspec import Struct, msgpack

from trainer.deck.model.card import Card
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError


class Dealt(Struct, frozen=True, omit_defaults=True, gc=False):
    """One student's variant of one card. Without `values`, the seed draws them."""

    seed: int | None
    values: dict[str, str] = {}
    choices: dict[str, dict[str, str]] = {}
    """For each part that has choices, their labels on the sheet."""


def generator_for(card: Card) -> Generator:
    """A card is compiled once in each process, however many jobs bring a copy of it."""
    return unpacked(packed(card))


def packed(card: Card) -> bytes:
    return msgpack.encode(card)


@lru_cache(1024)
def unpacked(card: bytes) -> Generator:
    return Generator(msgpack.decode(card, type=Card))


def variant_of(generator: Generator, dealt: Dealt) -> Variant:
    """Everyone who was asked the same shares one, so that its values are worked out once."""
    card = generator.card
    seed_draws = card.generator and not dealt.values
    needs_seed = seed_draws or any(part.choices for part in card.asked)
    return _drawn(generator, dealt.seed if needs_seed else None, *dealt.values.items())


@lru_cache(1024)
def _drawn(generator: Generator, seed: int | None, *stored: tuple[str, str]) -> Variant:
    if not stored:
        return generator.draw(seed)
    values = {name: text for name, text in stored if name in generator.variables}
    if new := [name for name in generator.drawn if name not in values]:
        raise InputError(
            f"{generator.card.name} now draws '{new[0]}', which it did not when it was assigned."
            " Undo that edit."
        )
    return generator.draw(seed, values)
