"""After a week away: a daily share of the backlog, and the days that it will take."""

from itertools import pairwise
from typing import NamedTuple

from trainer.study import statistics
from trainer.study.scheduling.conditions import IN_EVERY_DECK, STUDIED_TODAY
from trainer.study.scheduling.progress import Progress

AWAY = 7
LEAST_SHARE = 30
EFFORT = 1.5
"""A day of catching up holds this many times the learner's usual reviews."""
USUAL_DAYS = 14
LONGEST = 28
"""After this many days back, what is still overdue is an ordinary backlog."""


class CatchUp(NamedTuple):
    away: int
    """The days between the last review and the return."""
    returning: bool
    """Whether the return is today."""
    backlog: int
    share: int
    """The cards for each day."""
    left_today: int
    days: int | None
    """How long clearing it takes, today included. None if longer than `LONGEST`."""


def days_away(progress: Progress) -> int:
    """Since the last review. One that a wrong clock dated in the future does not count."""
    today = progress.today()
    studied = (day for day in statistics.calendar(progress) if day <= today)
    return today - max(studied, default=today)


def catch_up(progress: Progress) -> CatchUp | None:
    """None unless the learner is lately back from a long gap, and has cards overdue from it."""
    today, reviews = progress.today(), statistics.calendar(progress)
    days = sorted({today, *(day for day in reviews if day < today)})
    gaps = [(left, back) for left, back in pairwise(days) if back - left >= AWAY]
    if not gaps or gaps[-1][1] < today - LONGEST:
        return None
    left, back = gaps[-1]
    if not progress.query(f"SELECT 1 FROM {IN_EVERY_DECK} AND due <= :back LIMIT 1", back=back):
        return None
    before_leaving = [reviews[day] for day in days if day <= left][-USUAL_DAYS:]
    usual = sum(before_leaving) / len(before_leaving)
    share = min(max(round(EFFORT * usual), LEAST_SHARE), progress.config.reviews_per_day)
    [(done,)] = progress.query(f"SELECT count(*) FROM cards WHERE {STUDIED_TODAY}")
    backlog, *coming = statistics.forecast(progress, LONGEST)
    if not backlog or not share:
        return None
    left_today = min(max(share - done, 0), backlog)
    length = _days_to_clear(backlog - left_today, coming, share)
    return CatchUp(back - left, back == today, backlog, share, left_today, length)


def _days_to_clear(after_today: int, coming: list[int], share: int) -> int | None:
    waiting = after_today
    for days, falling_due in enumerate(coming, 1):
        if waiting <= 0:
            return days
        waiting += falling_due - share
    return None
