"""What a learner gets wrong, which practice drills and the statistics show."""

from collections import Counter
from typing import NamedTuple

from trainer.study.scheduling.chances import named
from trainer.study.scheduling.progress import Progress

RECENT_SLIPS = 500


class CommonMistake(NamedTuple):
    card: str
    mistake: str
    times: int


def mistakes(progress: Progress, limit: int | None = 10) -> list[CommonMistake]:
    """The commonest named mistakes among the most recent, practice included."""
    source = f"standing WHERE slipped ORDER BY at DESC LIMIT {RECENT_SLIPS}"
    events = list(progress.store.events(source))
    owners = progress.catalogue.owners({event.card for event in events})
    counts = Counter(
        (owners[event.card], mistake)
        for event in events
        for answer in event.answers
        for mistake in answer.named
        if event.card in owners
    )
    return [
        CommonMistake(card, mistake, times) for (card, mistake), times in counts.most_common(limit)
    ]


def missed_cards(progress: Progress) -> list[str]:
    """The cards missed most lately, or slipped on in working, from the lowest chance tomorrow."""
    query = f"""SELECT name FROM cards WHERE shelf = :shelf AND miss_day AND NOT suspended
        ORDER BY miss_day DESC LIMIT {RECENT_SLIPS}"""
    names = [name for (name,) in progress.query(query)]
    names += (each.card for each in mistakes(progress, limit=None))
    cards = named(progress, dict.fromkeys(names), ahead=1)
    return [card.name for card in sorted(cards, key=lambda card: card.chance or 0)]
