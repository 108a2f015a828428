"""Every problem in a set of decks. Plain cards are looked at here, and formulas in workers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from trainer.authoring.check.lint import bad_latex, giveaways
from trainer.authoring.check.references import dangling
from trainer.authoring.time_limits import BACKSTOP
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.deck.catalogue.rows import OnProgress
from trainer.deck.model.card import Card
from trainer.deck.model.contents import texts
from trainer.deck.model.lesson import Lesson
from trainer.deck.problem import Problem
from trainer.errors import InputError

BATCH = 25
"""Cards with one variant are sent to a worker this many at a time."""

_BLANK = Card(id="", question="")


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
    with_formulas: list[Card] = []
    for deck in decks:
        for cards in catalogue.written_in(deck.file):
            count += len(cards)
            problems += giveaways(cards)
            for card in cards:
                if card.has_formulas:
                    with_formulas.append(card)
                else:
                    problems += _plain_problems(card)
                if deck.heading and (card.requires or card.lesson):
                    deck.cards.append(_references_of(card))
    problems += dangling(catalogue, decks)
    lessons = [lesson for deck in decks for lesson in deck.lessons]
    problems += problems_in_workers(with_formulas, lessons)
    return CheckReport(len(decks), count, sorted(set(problems)))


def _references_of(card: Card) -> Card:
    """Its name, its place and what it refers to. Whole cards could fill the memory."""
    kept = ("name", "file", "line", "place", "lesson", "requires")
    return replace(_BLANK, **{field: getattr(card, field) for field in kept})


def _plain_problems(card: Card) -> Iterable[Problem]:
    if card.choices or card.mistakes or card.examples or card.parts:
        return problems_of([card])
    written = json.encode(card)  # a quick way to look at every text
    return bad_latex(card, texts(card)) if b"$" in written or b"\\\\" in written else ()


def problems_in_workers(cards: list[Card], lessons: Sequence[Lesson] = ()) -> Iterator[Problem]:
    """As `problems_of`. No worker is started for cards without formulas."""
    for card in cards:
        yield from () if card.has_formulas else _plain_problems(card)
    generators = [card for card in cards if card.generator]
    generators.sort(key=lambda card: not card.symbols)  # the slowest first, so workers end together
    fixed = [card for card in cards if card.has_formulas and not card.generator]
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
