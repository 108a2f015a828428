"""A learner's commonest mistakes, which practice drills and the statistics show."""

from collections import Counter
from typing import NamedTuple

from trainer.study.scheduling.progress import Progress

RECENT_SLIPS = 500


class Slip(NamedTuple):
    card: str
    mistake: str
    count: int  # type: ignore[assignment]


def mistakes(progress: Progress, limit: int | None = 10) -> list[Slip]:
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
    return [Slip(card, mistake, times) for (card, mistake), times in counts.most_common(limit)]
