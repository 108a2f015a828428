"""The variants of a generator that `check` tries: all when there are few, else a seeded sample."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from trainer.authoring.patience import tried, within
from trainer.deck.chance import Below, seeded
from trainer.deck.generator import Generator
from trainer.deck.problem import DeckError, Problem
from trainer.deck.variant import Variant

SMALL_SPACE = 1000
SAMPLE = 300
EDGES = 30
MAX_ATTEMPTS = 20_000


class _LargeSpaceError(Exception):
    pass


@dataclass
class Sample:
    variants: list[Variant] = field(default_factory=list)
    """Those that meet `require`, in an order in which any first few are a fair sample."""
    edges: list[Variant] = field(default_factory=list)
    """More of them, drawn at the ends of their ranges, where formulas tend to break."""
    whole: bool = False
    """Whether `variants` is every one there is."""
    unmet: list[int] = field(default_factory=list)
    """For each draw that was ruled out, the position of the condition that did it."""
    faults: list[Problem] = field(default_factory=list)
    """One for each draw that could not be made."""


def sample(generator: Generator, seconds: float) -> Sample:
    below = seeded(generator.first_name)
    try:
        found = _drawn(generator, _every_draw(), seconds, SMALL_SPACE)
    except _LargeSpaceError:
        found = _drawn(generator, iter([below] * MAX_ATTEMPTS), seconds, SAMPLE)
        found.whole = False
        edges = islice(_edge_draws(below), EDGES * 10)
        at_edges = _drawn(generator, edges, seconds / 4, EDGES)
        found.edges, found.faults = at_edges.variants, found.faults + at_edges.faults
        return found
    found.variants.sort(key=lambda _: below(2**32))
    return found


def _drawn(generator: Generator, draws: Iterator[Below], seconds: float, wanted: int) -> Sample:
    found = Sample()
    for below in within(seconds, draws):
        outcome = tried(generator.card, ("vars",), _attempt, generator, below)
        if isinstance(outcome, DeckError):
            found.faults += outcome.problems
        elif isinstance(outcome, Variant):
            found.variants.append(outcome)
        else:
            found.unmet.append(outcome)
        if len(found.variants) + len(found.faults) >= wanted:
            break
    found.whole = next(draws, None) is None
    return found


def _attempt(generator: Generator, below: Below) -> Variant | int:
    variant = generator.attempt(below, 0)
    condition = generator.unmet(variant)
    return variant if condition is None else condition


def _every_draw() -> Iterator[Below]:
    """Counts through the choices like an odometer whose wheels depend on those before them."""
    chosen: list[int] = []
    limits: list[int] = []
    ways = 1

    def below(limit: int) -> int:
        nonlocal ways
        ways *= limit
        if ways > SMALL_SPACE:
            raise _LargeSpaceError
        limits.append(limit)
        if len(chosen) < len(limits):
            chosen.append(0)
        return chosen[len(limits) - 1]

    while True:
        ways = 1
        limits.clear()
        yield below
        while chosen and chosen[-1] + 1 == limits[len(chosen) - 1]:
            chosen.pop()
        if not chosen:
            return
        chosen[-1] += 1


def _edge_draws(fair: Below) -> Iterator[Below]:
    while True:
        yield lambda limit: (0, limit - 1, fair(limit))[fair(3)]
