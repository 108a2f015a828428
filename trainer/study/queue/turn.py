"""One showing of a card, and drawing numbers for it that the learner has not just seen."""

from msgspec import Struct

from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, face
from trainer.study.scheduling.state import State

TRIES = 60


class Turn(Struct, frozen=True):
    """Plain data, so that a worker process can draw it."""

    card: Card
    seed: int
    recent: list[dict[str, str]]
    """The values of the card's last variants, newest first."""
    state: State


def draw(turn: Turn) -> Face:
    """When a generator has few variants, the one seen longest ago."""
    # A process that only queues cards need not load the maths.
    from trainer.deck.variants.generator import Generator

    generator, seen = Generator(turn.card), {}
    for seed in range(turn.seed, turn.seed + TRIES):
        variant = generator.draw(seed)
        if (drawn := variant.drawn()) not in turn.recent:
            return face(variant)
        seen[turn.recent.index(drawn)] = variant
    return face(seen[max(seen)])
