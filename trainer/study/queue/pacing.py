"""How much of an exam's work falls to one day, and which reviews are worth most."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from trainer.study.log.event import Rating
from trainer.study.scheduling.chances import CardChance, named
from trainer.study.scheduling.conditions import IN_EVERY_DECK, UNSEEN
from trainer.study.scheduling.plan import Plan
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.schedule import Scheduled

USUAL_SECONDS = {False: 15, True: 90}
"""For a fixed card and for a generator, until the learner's own times are known."""
TIMED_REVIEWS = 100
NEW_COST = 2
"""A new card takes as long as this many reviews, with its lesson and its second tries."""
WARM_UP = 15
"""The reviews of the exam's own day."""


class Room(NamedTuple):
    due: int
    new: int


def seconds_a_card(progress: Progress) -> dict[bool, float]:
    """For a fixed card and for a generator. The usual time counts as five of the learner's."""
    times: dict[bool, list[float]] = {kind: [usual] * 5 for kind, usual in USUAL_SECONDS.items()}
    # The bound on `seq` keeps this from reading through a large import.
    source = f"standing WHERE kind = 'review' AND seq > ? ORDER BY seq DESC LIMIT {TIMED_REVIEWS}"
    for event in progress.store.events(source, [progress.store.last_seq() - 20 * TIMED_REVIEWS]):
        if event.seconds:
            times[bool(event.drawn)].append(event.seconds)
    return {kind: sum(taken) / len(taken) for kind, taken in times.items()}


def mean_seconds(progress: Progress, filters: Sequence[str] = ()) -> float:
    """For a card of the decks that the filters name, or of all the decks if they name none."""
    every = progress.catalogue.decks()
    named_decks = {filter.partition("/")[0] for filter in filters}
    decks = [deck for deck in every if deck.id in named_decks] or every
    share = sum(deck.generators for deck in decks) / max(sum(deck.cards for deck in decks), 1)
    seconds = seconds_a_card(progress)
    return share * seconds[True] + (1 - share) * seconds[False]


def unseen(progress: Progress) -> int:
    """How many of the exam's cards are still to be started."""
    [(count,)] = progress.query(f"SELECT count(*) FROM {IN_EVERY_DECK} AND planned AND {UNSEEN}")
    return int(count)


def pace(plan: Plan, day: int, left: float, usual: int) -> int:
    """The new cards to start on a day, of those that were `left` when it began.

    A plan never slows a learner below their `usual` number.
    """
    if day >= plan.day:
        return 0
    days = max(plan.last_new_day - day + 1, 1)
    return max(ceil(left / days), usual)


def share_out(capacity: float, due: float, new: float) -> Room:
    """When a day cannot hold everything, new cards may take up to half of it."""
    new = max(min(new, max(capacity - due, capacity / 2) // NEW_COST), 0)
    return Room(max(int(capacity - NEW_COST * new), 0), int(new))


def room(progress: Progress, plan: Plan, studied: int, introduced: int) -> Room:
    """What is left of today, after so many of the exam's cards, of which some were new."""
    today = progress.today()
    if today == plan.day:
        return Room(max(WARM_UP - studied, 0), 0)
    capacity = max(plan.minutes * 60 / mean_seconds(progress, plan.filters), 2 * NEW_COST)
    due = f"SELECT 1 FROM {IN_EVERY_DECK} AND planned AND due <= :today LIMIT {ceil(capacity)}"
    reviewed = studied - introduced
    wanted = pace(plan, today, unseen(progress) + introduced, progress.config.new_per_day)
    whole = share_out(capacity, len(progress.query(due)) + reviewed, wanted)
    return Room(max(whole.due - reviewed, 0), max(whole.new - introduced, 0))


def gains(progress: Progress, plan: Plan, cards: Sequence[CardChance]) -> dict[str, float]:
    """The points that reviewing each card today adds to the expected score, for each second."""
    scheduler, form, today = progress.scheduler, progress.form(), progress.today()
    seconds = seconds_a_card(progress)
    found = {}
    for card in cards:
        subject = Scheduled([card.name], card.generator)
        passed = scheduler.imagine(card.state, subject, Rating.GOOD, form, today)
        failed = scheduler.imagine(card.state, subject, Rating.AGAIN, form, today)
        relearnt = scheduler.imagine(failed, subject, Rating.GOOD, form, today)
        untouched, after_pass, after_miss = (
            scheduler.chance(state, card.generator, form, plan.day) or 0
            for state in (card.state, passed, relearnt)
        )
        likely = card.chance or 0
        gain = likely * after_pass + (1 - likely) * max(after_miss, untouched) - untouched
        found[card.name] = gain * card.points / seconds[bool(card.generator)]
    return found


def by_worth(progress: Progress, names: list[str]) -> list[str]:
    """In an exam's final stretch, the most worthwhile first. At other times, as they are."""
    plan = progress.plan()
    if not plan or progress.today() <= plan.last_new_day:
        return names
    worth = gains(progress, plan, named(progress, names))
    return sorted(names, key=lambda name: -worth[name])
