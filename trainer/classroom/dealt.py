"""A variant as it is stored, and drawing it again."""

from functools import lru_cache

from msgspec import Struct

from trainer.deck.model.card import Card
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Variant
from trainer.errors import InputError

_generators: dict[str, Generator] = {}


class Dealt(Struct, frozen=True, omit_defaults=True, gc=False):
    """One student's variant of one card. Without `values`, the seed draws them."""

    seed: int | None
    values: dict[str, str] = {}
    choices: dict[str, dict[str, str]] = {}
    """For each part that has choices, their labels on the sheet."""


def generator_for(card: Card) -> Generator:
    """One for each card, for the life of the process."""
    known = _generators.get(card.name)
    if known is None or known.card != card:
        known = _generators[card.name] = Generator(card)
    return known


def variant_of(generator: Generator, dealt: Dealt) -> Variant:
    """The parts of a card share one variant, so that each of its values is worked out once."""
    return _drawn(generator, dealt.seed, *dealt.values.items())


@lru_cache(256)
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
