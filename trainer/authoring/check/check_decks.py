"""Every problem in a set of decks. Plain cards are looked at here, and formulas in workers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from trainer.authoring.check.lint import bad_latex, giveaways
from trainer.authoring.check.references import dangling
from trainer.authoring.time_limits import BACKSTOP
from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.index import clashes
from trainer.deck.catalogue.load import load_deck
from trainer.deck.model.card import Card
from trainer.deck.model.lesson import Lesson
from trainer.deck.problem import Problem
from trainer.errors import InputError

BATCH = 25
"""Cards with one variant are sent to a worker this many at a time."""


class Report(NamedTuple):
    files: int
    cards: int
    problems: list[Problem]


def check(paths: Sequence[Path] = ()) -> Report:
    """With no paths, the user's decks and the bundled course."""
    decks = [load_deck(file) for file in deck_files(paths)]
    if not decks:
        raise InputError(f"There is no .yaml file in {', '.join(map(str, paths))}.")
    cards = [card for deck in decks for card in deck.cards]
    problems = [problem for deck in decks for problem in deck.problems]
    problems += [*clashes(decks), *dangling(decks)]
    tried = cards + [card for deck in decks for card in deck.faulty]
    problems += (each for card in tried if not card.has_formulas for each in _plain_problems(card))
    problems += (each for card in tried for each in giveaways(card))
    lessons = [lesson for deck in decks for lesson in deck.lessons]
    problems += _in_workers([card for card in tried if card.has_formulas], lessons)
    return Report(len(decks), len(tried), sorted(set(problems)))


def _plain_problems(card: Card) -> Iterable[Problem]:
    if card.choices or card.mistakes or card.examples or card.parts or card.asserts or card.require:
        return problems_of([card])
    written = json.encode(card)
    return bad_latex(card, card.texts()) if b"$" in written or b"\\\\" in written else ()


def _in_workers(cards: list[Card], lessons: list[Lesson]) -> Iterator[Problem]:
    generators = [card for card in cards if card.generator]
    generators.sort(key=lambda card: not card.symbols)  # the slowest first, so workers end together
    fixed = [card for card in cards if not card.generator]
    batches: list[list[Card | Lesson]] = [[lesson] for lesson in lessons]
    batches += ([card] for card in generators)
    batches += ([*fixed[start : start + BATCH]] for start in range(0, len(fixed), BATCH))
    if not batches:
        return
    from trainer.system.workers import Workers, cores, in_order

    def lost(each: Card | Lesson, error: Exception) -> list[Problem]:
        return [Problem(each.file, each.line, f"{error}.")]

    with Workers(min(cores(), len(batches))) as workers:
        submit = partial(workers.submit, problems_of, seconds=BACKSTOP)
        for problems in in_order(batches, submit, lost):
            yield from problems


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
