"""Every problem in a set of decks. Plain cards are looked at here, and formulas in workers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from trainer.authoring.check.lint import bad_latex, giveaways
from trainer.authoring.check.references import dangling
from trainer.authoring.time_limits import BACKSTOP
from trainer.deck.catalogue.deck_files import deck_files
from trainer.deck.catalogue.index import clashes
from trainer.deck.catalogue.load_many import load_many
from trainer.deck.model.card import Card
from trainer.deck.model.deck import Deck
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


class _Findings(NamedTuple):
    """All that is kept of some cards, since a large collection's would fill the memory."""

    cards: int
    problems: list[Problem]
    outlines: list[Card]
    with_formulas: list[Card]


def check(
    paths: Sequence[Path] = (), report: Callable[[int, int], None] | None = None
) -> CheckReport:
    """With no paths, the user's decks and the bundled course. `report` follows a long read."""
    files = [str(file) for file in deck_files(paths)]
    if not files:
        raise InputError(f"There is no .yaml file in {', '.join(map(str, paths))}.")
    headed: dict[str, Deck] = {}
    found: dict[str, list[_Findings]] = {}
    for piece in load_many(files, _findings, report):
        if piece.starts_file:
            headed[piece.deck.file], found[piece.deck.file] = piece.deck, []
        found[piece.deck.file].append(piece.kept)
    decks = [
        replace(headed[file], cards=[card for each in found[file] for card in each.outlines])
        for file in files
    ]
    findings = [each for file in files for each in found[file]]
    problems = [problem for each in findings for problem in each.problems]
    problems += [*clashes(decks), *dangling(decks)]
    lessons = [lesson for deck in decks for lesson in deck.lessons]
    problems += problems_in_workers(
        [card for each in findings for card in each.with_formulas], lessons
    )
    return CheckReport(len(files), sum(each.cards for each in findings), sorted(set(problems)))


def _findings(deck: Deck) -> _Findings:
    tried = deck.cards + deck.faulty
    problems, with_formulas = [*deck.problems, *giveaways(tried)], []
    for card in tried:
        if card.has_formulas:
            with_formulas.append(card)
        else:
            problems += _plain_problems(card)
    return _Findings(len(tried), problems, list(map(_outline, deck.cards)), with_formulas)


def _outline(card: Card) -> Card:
    """The card's names, its place and what it refers to. Cards share the lists that are alike."""
    return replace(
        _BLANK,
        name=card.name,
        file=card.file,
        line=card.line,
        place=card.place,
        lesson=card.lesson,
        tags=_shared(*card.tags),
        was=_shared(*card.was),
        requires=_shared(*card.requires),
    )


@lru_cache(maxsize=1000)
def _shared(*names: str) -> list[str]:
    return list(names)


def _plain_problems(card: Card) -> Iterable[Problem]:
    if card.choices or card.mistakes or card.examples or card.parts:
        return problems_of([card])
    written = json.encode(card)  # a quick way to look at every text
    return bad_latex(card, card.texts()) if b"$" in written or b"\\\\" in written else ()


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
