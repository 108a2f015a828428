"""What another program knows of one card. Times are milliseconds since 1970."""

from datetime import date, datetime, time, timedelta

from msgspec import Struct

from trainer.study.log.event import EventKind, local_now

EARLIEST, LATEST = 86_400_000, 7_258_118_400_000  # from 1970 to 2200
MAX_DAYS = 36_500


class PastEvent(Struct):
    id_ending: str
    """Part of the stored format: it is how a later import knows that the log has this event."""
    kind: EventKind
    at: int
    fields: dict[str, float]
    """Those of its `Detail`."""


class CardHistory(Struct):
    key: str = ""
    """Names the card in its source, if it can move from one note to another."""
    reviews: list[tuple[int, int]] = []
    """Time and rating, oldest first."""
    previews: list[int] = []
    """Answers that were no reviews, which 0.1.0 took for some."""
    others: list[PastEvent] = []
    """Resets, and the seeds that give a memory state or a due day."""
    suspended: int | None = None


def due_seed(
    due: date, interval: float, ease: float, at: int | None, memory: dict[str, float]
) -> PastEvent:
    """Without a time, the card was last seen one interval before it is due, or now if sooner."""
    days = int(min(max(1, interval), MAX_DAYS))
    if at is None:
        seen = min(
            datetime.combine(due, time(12), local_now().tzinfo) - timedelta(days), local_now()
        )
        at = max(int(seen.timestamp() * 1000), EARLIEST)
    fields = {"interval": days, "ease": ease, "due": due.toordinal(), **memory}
    return PastEvent(("memory-" if memory else "due-") + due.isoformat(), "seed", at, fields)
