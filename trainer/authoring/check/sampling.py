"""The variants of a generator that `check` tries. They depend on the card and on nothing else."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice
from random import Random

from trainer.authoring.check.risky_terms import risky_terms
from trainer.authoring.time_limits import Allowance, faults_of, limited
from trainer.deck.problem import DeckError, Problem
from trainer.deck.variants.generator import Generator
from trainer.deck.variants.variant import Values, Variant
from trainer.errors import InputError
from trainer.maths.formula import Formula
from trainer.maths.library.draws import Below

SMALL_SPACE = 1000
SAMPLE = 300
SAMPLE_WITH_SYMBOLS = 200
EDGES = 20
SWEEP = 1500
LISTED_VALUES = 6000
"""A sample or a sweep ends early once the lists that it has drawn hold this many values."""
FEWEST_WITH_LISTS = 20
MAX_ATTEMPTS = 20_000
MAX_FAULTS = 3


class _LargeSpaceError(Exception):
    pass


@dataclass
class Sample:
    variants: list[Variant] = field(default_factory=list)
    """Those that meet `require`, in an order in which any first few are a fair sample."""
    edges: list[Variant] = field(default_factory=list)
    """More of them, drawn at the ends of their ranges, where formulas tend to break."""
    suspects: list[Variant] = field(default_factory=list)
    """Those, out of many more, in which a term breaks."""
    whole: bool = False
    """Whether `variants` is every one there is."""
    unmet: Counter[int] = field(default_factory=Counter)
    """How many draws were ruled out by the condition at each position."""
    faults: list[Problem] = field(default_factory=list)
    """Of draws that could not be made."""


def sample(generator: Generator, allowance: Allowance) -> Sample:
    random = Random(generator.first_name)
    with limited(generator.card, ("vars",)):
        try:
            found = _drawn(generator, allowance.each(_every_draw()), SMALL_SPACE + 1)
            found.whole = not (found.faults or allowance.ran_out)
            found.variants.sort(key=lambda _: random.random())
            swept = _every_draw()
        except _LargeSpaceError:
            dealt = _dealt_draws(random)
            wanted = SAMPLE_WITH_SYMBOLS if any(p.symbols for p in generator.card.asked) else SAMPLE
            found = _drawn(generator, allowance.each(islice(dealt, MAX_ATTEMPTS)), wanted)
            edges = _drawn(
                generator, allowance.each(islice(_edge_draws(random), EDGES * 10)), EDGES
            )
            found.edges = edges.variants
            found.faults += edges.faults
            swept = chain(islice(dealt, SWEEP), islice(_edge_draws(random), EDGES * 5))
        if generator.drawn and found.variants:
            _sweep(generator, allowance.each(swept), found)
    return found


def _drawn(generator: Generator, draws: Iterable[Below], wanted: int) -> Sample:
    found, left = Sample(), LISTED_VALUES
    for below in draws:
        try:
            variant = generator.attempt(below)
            condition = generator.unmet(variant.values)
        except DeckError as error:
            found.faults += faults_of(error)
        else:
            if condition is None:
                found.variants.append(variant)
                left -= _listed_values(variant)
            else:
                found.unmet[condition] += 1
        if len(found.variants) >= wanted or len(found.faults) > MAX_FAULTS + len(found.variants):
            break
        if left < 0 and FEWEST_WITH_LISTS <= len(found.variants) < wanted <= SAMPLE:
            break
    return found


def _listed_values(variant: Variant) -> int:
    drawn = (variant.values[name] for name in variant.formulas.drawn)
    return sum(len(value) for value in drawn if isinstance(value, tuple))


def _sweep(generator: Generator, draws: Iterable[Below], found: Sample) -> None:
    """Find a variant that breaks each term. Only those are tested by `require`."""
    unbroken = risky_terms(generator)
    left = LISTED_VALUES
    for below in draws:
        try:
            variant = generator.attempt(below)
            left -= _listed_values(variant)
            if left < 0:
                return
            broken = _broken(unbroken, variant.values)
            if broken and generator.unmet(variant.values) is None:
                found.suspects.append(variant)
                unbroken = [term for term in unbroken if term not in broken]
        except DeckError as error:
            found.faults += faults_of(error)


def _broken(risky_terms: list[Formula], values: Values) -> list[Formula]:
    broken = []
    for term in risky_terms:
        try:
            term.evaluate(values)
        except InputError:
            broken.append(term)
    return broken


def _every_draw() -> Iterator[Below]:
    """Every possible draw in turn. The range of a later choice may depend on earlier ones."""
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


def _dealt_draws(random: Random) -> Iterator[Below]:
    """Draws without replacement, so that a variable takes every value before any repeats."""
    packs: dict[tuple[int, int], list[int]] = {}

    def below(limit: int) -> int:
        turn = next(turns)
        if limit > SWEEP or turn > 20:
            return _fair(random, limit)
        if not (pack := packs.get((turn, limit))):
            pack = packs[turn, limit] = list(range(limit))
        return pack.pop(int(random.random() * len(pack)))

    while True:
        turns = count()
        yield below


def _edge_draws(random: Random) -> Iterator[Below]:
    while True:
        yield lambda limit: (0, limit - 1, _fair(random, limit))[_fair(random, 3)]


def _fair(random: Random, limit: int) -> int:
    """Through `random()`, the one method whose results every Python keeps."""
    return int(random.random() * 2**53) * limit >> 53
