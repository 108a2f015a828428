"""Every problem in a set of decks. Plain cards are looked at here, and formulas in workers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from trainer.authoring.check.lint import bad_latex, giveaways
from trainer.authoring.check.references import dangling
from trainer.authoring.time_limits import BACKSTOP
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.catalogue.rows import OnProgress
from trainer.deck.model.card import Card
from trainer.deck.model.contents import texts_in
from trainer.deck.model.lesson import Lesson
from trainer.deck.problem import Problem
from trainer.errors import InputError
from trainer.system.workers import Workers, cores, in_order

BATCH = 25
"""Cards with one variant are sent to a worker this many at a time."""


class CheckReport(NamedTuple):
    files: int
    cards: int
    problems: list[Problem]


def check(paths: Sequence[Path] = (), report: OnProgress | None = None) -> CheckReport:
    """With no paths, the user's decks and the bundled course. `report` follows a long read."""
    catalogue = Catalogue(paths, report)
    if not (decks := catalogue.files()):
        raise InputError(f"There is no .yaml file in {', '.join(map(str, paths))}.")
    problems, count = list(catalogue.problems()), 0

    def cards() -> Iterator[Card]:
        nonlocal count
        for deck in decks:
            for batch in catalogue.written_in(deck.file):
                count += len(batch)
                problems.extend(giveaways(batch))
                yield from batch

    tried = problems_in_workers(cards(), [lesson for deck in decks for lesson in deck.lessons])
    problems += [*tried, *dangling(catalogue)]
    return CheckReport(len(decks), count, sorted(set(problems)))


def _plain_problems(card: Card) -> Iterable[Problem]:
    if card.choices or card.mistakes or card.examples or card.parts:
        return problems_of([card])
    written = json.encode(card)  # a quick way to look at every text
    return bad_latex(card, texts_in(card)) if b"$" in written or b"\\\\" in written else ()


def problems_in_workers(cards: Iterable[Card], lessons: Iterable[Lesson] = ()) -> list[Problem]:
    """As `problems_of`, with few cards in memory at once. Plain cards start no worker."""
    problems: list[Problem] = []

    def with_formulas() -> Iterator[list[Card | Lesson]]:
        for lesson in lessons:
            yield [lesson]
        fixed: list[Card | Lesson] = []
        for card in cards:
            if card.generator:
                yield [card]
            elif card.has_formulas:
                fixed.append(card)
            else:
                problems.extend(_plain_problems(card))
            if len(fixed) == BATCH:
                yield fixed
                fixed = []
        if fixed:
            yield fixed

    def lost(each: Card | Lesson, error: Exception) -> list[Problem]:
        return [Problem(each.file, each.line, f"{error}.")]

    batches = with_formulas()
    if first := list(islice(batches, cores())):
        with Workers(len(first)) as workers:
            submit = partial(workers.submit, problems_of, seconds=BACKSTOP)
            for found in in_order(chain(first, batches), submit, lost):
                problems += found
    return problems


def problems_of(batch: Sequence[Card | Lesson]) -> list[Problem]:
    """What the loader cannot see. If any of them has formulas, this is a worker's job."""
    from trainer.authoring.check.check_card import card_problems, step_problems

    problems: list[Problem] = []
    for each in batch:
        if isinstance(each, Card):
            problems += card_problems(each)
        else:
            problems += step_problems(each)
    return problems
