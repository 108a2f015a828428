"""Figures about a learner's progress. None of them reads the whole log.

Counts of reviews cover the whole log, removed cards included. All else is about the catalogue.
"""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from trainer.study.queue.today import IN_PLAY, MISDATED, STUDIED_TODAY, due_test
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import listed

MASTERED_DAYS = 21

_IN_DECK = "FROM cards WHERE shelf = :shelf AND deck = decks.value"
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
    tag: str
    cards: int
    seen: int
    mastery: float
    """The mean, over the tag's cards, of stability as a share of `MASTERED_DAYS`."""


def overview(progress: Progress, decks: list[DeckCounts] | None = None) -> Overview:
    """Pass the `deck_counts` if they are to hand."""
    decks, days, today = decks or deck_counts(progress), calendar(progress), progress.today()
    last = today if today in days else today - 1
    [(next_due,)] = progress.query(
        f"""SELECT min((SELECT min(due) {_IN_DECK} AND suspended = 0 AND due > :today))
            FROM json_each(:decks) AS decks""",
        decks=_deck_ids(progress),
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
    decks = [deck for deck in progress.catalogue.decks() if deck.cards]
    rows = progress.query(
        f"""SELECT
            (SELECT count(*) {_IN_DECK} AND suspended = 0 AND due IS NULL),
            (SELECT count(*) {_IN_DECK} AND {IN_PLAY} AND {due_test(progress)} AND {_APART}),
            (SELECT count(*) {_IN_DECK} AND suspended = 1)
            FROM json_each(:decks) AS decks""",
        decks=listed(deck.id for deck in decks),
    )
    return [DeckCounts(d.id, d.title, d.cards, *row) for d, row in zip(decks, rows, strict=True)]


def calendar(progress: Progress) -> dict[int, int]:
    """Study day to its number of reviews, for the days that have any."""
    return dict(progress.query("SELECT day, reviews FROM days WHERE reviews > 0"))


def forecast(progress: Progress, days: int = 30) -> list[int]:
    """How many cards fall due on each day. Today comes first, and takes in the backlog."""
    rows = progress.query(
        f"""SELECT max(iif({MISDATED}, 0, due - :today), NOT ({IN_PLAY})), count(*) FROM cards
            INDEXED BY cards_waiting WHERE shelf = :shelf AND suspended = 0
            AND deck IN (SELECT value FROM json_each(:decks))
            AND {due_test(progress, days - 1)} GROUP BY 1""",
        decks=_deck_ids(progress),
    )
    counts = dict(rows)
    return [counts.get(day, 0) for day in range(days)]


def retention(progress: Progress) -> Retention | None:
    [(tested, lapses, predicted)] = progress.query(
        "SELECT sum(tested), sum(lapses), sum(predicted) FROM cards WHERE shelf = :shelf"
    )
    return Retention(tested, 1 - lapses / tested, predicted / tested) if tested else None


def mastery(progress: Progress) -> list[Mastery]:
    """By tag: those that have been started come first, and among them the weakest."""
    rows = progress.query(
        f"""SELECT tags, count(*), count(due), total(min(stability / {MASTERED_DAYS}, 1))
            FROM cards WHERE shelf = :shelf AND tags != '[]' GROUP BY tags"""
    )
    groups = defaultdict(list)
    for tags, *figures in rows:
        for tag in progress.store.decoded(tags):
            groups[tag].append(figures)
    sums = {tag: map(sum, zip(*figures, strict=True)) for tag, figures in groups.items()}
    found = [Mastery(tag, cards, seen, held / cards) for tag, (cards, seen, held) in sums.items()]
    return sorted(found, key=lambda each: (not each.seen, each.mastery, each.tag))


def leeches(progress: Progress) -> list[str]:
    """The cards that are forgotten again and again, worst first."""
    query = "SELECT name FROM cards WHERE shelf = :shelf AND lapses >= :many ORDER BY lapses DESC"
    return [name for (name,) in progress.query(query, many=progress.config.leech_lapses)]


def _deck_ids(progress: Progress) -> str:
    return listed(deck.id for deck in progress.catalogue.decks())
