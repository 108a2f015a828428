"""Figures about a learner's progress. None of them reads the whole log.

Counts of reviews cover the whole log, removed cards included. All else is about the catalogue.
"""

from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from msgspec import json

from trainer.study.scheduling.chances import names_by_deck, sample
from trainer.study.scheduling.conditions import (
    IN_EVERY_DECK,
    IN_PLAY,
    MISDATED,
    STUDIED_TODAY,
    due_test,
)
from trainer.study.scheduling.progress import Progress

_EACH_DECK = "FROM shelves, json_each(decks) AS listed WHERE shelves.id = :shelf"
_IN_DECK = "FROM cards INDEXED BY cards_waiting WHERE shelf = :shelf AND deck = listed.key"
# A card is not counted as due on a day when one of its siblings has been studied.
_APART = f"""(family IS NULL OR last_day >= :today OR family NOT IN
    (SELECT family FROM cards WHERE {STUDIED_TODAY} AND family IS NOT NULL))"""


class Overview(NamedTuple):
    cards: int
    new: int
    due: int
    suspended: int
    reviews: int
    reviews_today: int
    streak: int
    """Days in a row with a review. Today does not break it until it is over."""
    next_due: int | None
    """The first day after today on which a card falls due."""


class DeckCounts(NamedTuple):
    id: str
    title: str
    cards: int
    new: int
    due: int
    """Before daily limits, and without the cards that are buried or wait behind a sibling."""
    suspended: int


class Retention(NamedTuple):
    reviews: int
    """Those that came on a later day than their card's review before."""
    measured: float
    predicted: float


class Mastery(NamedTuple):
    topic: str
    """A deck's id, or a tag."""
    cards: int
    seen: int
    mastery: float
    """The mean chance of a right first answer today. It is 0 for a card not yet seen."""


def overview(progress: Progress, decks: list[DeckCounts] | None = None) -> Overview:
    """Pass the `deck_counts` if they are to hand."""
    decks, days, today = decks or deck_counts(progress), calendar(progress), progress.today()
    last = today if today in days else today - 1
    [(next_due,)] = progress.query(
        f"SELECT min((SELECT min(due) {_IN_DECK} AND suspended = 0 AND due > :today)) {_EACH_DECK}"
    )
    return Overview(
        cards=sum(deck.cards for deck in decks),
        new=sum(deck.new for deck in decks),
        due=sum(deck.due for deck in decks),
        suspended=sum(deck.suspended for deck in decks),
        reviews=sum(days.values()),
        reviews_today=days.get(today, 0),
        streak=next(length for length in count() if last - length not in days),
        next_due=next_due,
    )


def deck_counts(progress: Progress) -> list[DeckCounts]:
    """For the decks that have cards, in teaching order."""
    rows = progress.query(
        f"""SELECT listed.key,
            (SELECT count(*) {_IN_DECK} AND suspended = 0 AND due IS NULL),
            (SELECT count(*) {_IN_DECK} AND {IN_PLAY} AND {due_test(progress)} AND {_APART}),
            (SELECT count(*) {_IN_DECK} AND suspended = 1) {_EACH_DECK}"""
    )
    counts = {id: figures for id, *figures in rows}
    decks = (deck for deck in progress.catalogue.decks() if deck.cards)
    return [DeckCounts(deck.id, deck.title, deck.cards, *counts[deck.id]) for deck in decks]


def remedial_decks(progress: Progress) -> set[str]:
    """Those whose cards are all met only after a miss."""
    query = f"SELECT listed.key {_EACH_DECK} AND NOT EXISTS (SELECT 1 {_IN_DECK} AND NOT remedial)"
    return {deck for (deck,) in progress.query(query)}


def calendar(progress: Progress) -> dict[int, int]:
    """Study day to its number of reviews, for the days that have any."""
    return dict(progress.query("SELECT day, reviews FROM days WHERE reviews > 0"))


def forecast(progress: Progress, days: int = 30) -> list[int]:
    """How many cards fall due on each day. Today comes first, and takes in the backlog."""
    # A misdated card is due today, and a buried one no sooner than tomorrow.
    days_ahead = f"max(iif({MISDATED}, 0, due - :today), NOT ({IN_PLAY}))"
    due_soon = f"FROM {IN_EVERY_DECK} AND {due_test(progress, days - 1)}"
    counts = dict(progress.query(f"SELECT {days_ahead}, count(*) {due_soon} GROUP BY 1"))
    return [counts.get(day, 0) for day in range(days)]


def retention(progress: Progress) -> Retention | None:
    [(tested, lapses, predicted)] = progress.query(
        "SELECT sum(tested), sum(lapses), sum(predicted) FROM cards WHERE shelf = :shelf"
    )
    return Retention(tested, 1 - lapses / tested, predicted / tested) if tested else None


def mastery_by_deck(progress: Progress, decks: list[DeckCounts]) -> list[Mastery]:
    """For each of the `deck_counts`, without its suspended cards."""
    cards = {deck.id: deck.cards - deck.suspended for deck in decks}
    return _masteries(progress, cards, names_by_deck(progress, "due IS NOT NULL"))


def mastery(progress: Progress) -> list[Mastery]:
    """By tag: those that have been started come first, and among them the weakest."""
    # Two long strings are read and grouped here in a third of the time that GROUP BY takes.
    [(tag_lists, started_names)] = progress.query(
        """SELECT group_concat(tags, char(10)), group_concat(iif(due, name, ''), char(10))
            FROM cards WHERE shelf = :shelf AND NOT suspended"""
    )
    if not tag_lists:
        return []
    tagged_alike = defaultdict(list)
    for tags, name in zip(tag_lists.split("\n"), started_names.split("\n"), strict=True):
        tagged_alike[tags].append(name)
    cards: Counter[str] = Counter()
    started: dict[str, list[str]] = defaultdict(list)
    for tags, names in tagged_alike.items():
        for tag in json.decode(tags):
            cards[tag] += len(names)
            started[tag] += filter(None, names)
    found = _masteries(progress, cards, started)
    return sorted(found, key=lambda each: (not each.seen, each.mastery, each.topic))


def _masteries(
    progress: Progress, cards: dict[str, int], started: dict[str, list[str]]
) -> list[Mastery]:
    samples, found = sample(progress, started), []
    for topic, size in cards.items():
        chances = [card.chance or 0 for card in samples.get(topic, ())]
        seen = len(started.get(topic, ()))
        mean = sum(chances) / len(chances) * seen / size if seen else 0
        found.append(Mastery(topic, size, seen, mean))
    return found


def leeches(progress: Progress) -> list[str]:
    """The cards that are forgotten again and again, worst first."""
    query = "SELECT name FROM cards WHERE shelf = :shelf AND lapses >= :many ORDER BY lapses DESC"
    return [name for (name,) in progress.query(query, many=progress.config.leech_lapses)]
