"""The times in a site's export, which are written in the instructor's own way."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache

_MONTHS = (
    "jan|ene|gen",
    "feb|fév|fev",
    "mar|mär|maa",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|déc|dic",
)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?\s*(?:([ap])\.?m\b\.?)?")  # 2:05 p.m.
_ZONE = re.compile(r"\s*(?:utc|gmt|z\b|(?=[-+]\d))(?:([-+])(\d\d?):?(\d\d)?)?")  # gmt+1, -05:00


def read_times(cells: Sequence[str], near: datetime | None = None) -> list[datetime | None]:
    """One column. A time with no zone is local, and a cell that is no time gives None.

    `10/5/26` has two readings. The column takes the one under which more of it can be read, and
    then the one under which its times, with `near`, lie closer together.
    """

    def unlikelihood(times: list[datetime | None]) -> tuple[int, timedelta]:
        known = [each for each in (*times, near) if each]
        return times.count(None), max(known) - min(known) if known else timedelta()

    readings = ([_time(cell, day_first) for cell in cells] for day_first in (False, True))
    return min(readings, key=unlikelihood)


def _time(cell: str, day_first: bool) -> datetime | None:
    text = cell[:100].casefold()
    clock = _CLOCK.search(text)
    if not clock:
        return None
    hour, minute, second, half = int(clock[1]), int(clock[2]), int(clock[3] or 0), clock[4]
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    zone = _ZONE.match(text, clock.end())
    try:
        day = _date(text[: clock.start()], day_first)
        moment = datetime(*day, hour, minute, second, tzinfo=zone and _zone(*zone.groups("")))
        return moment.astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None


@lru_cache
def _zone(sign: str, hours: str, minutes: str) -> timezone:
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    return timezone(-offset if sign == "-" else offset)


@lru_cache(1024)
def _date(text: str, day_first: bool) -> tuple[int, int, int]:
    """Raises `ValueError` unless the text has a year, a month and a day."""
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    named = [
        number
        for word in re.findall(r"[^\W\d]{3,}", text)
        for number, starts in enumerate(_MONTHS, 1)
        if re.match(starts, word)
    ]
    if named and len(numbers) == 2:
        day, year = numbers
        month = named[-1]  # a weekday, such as mardi, may come first
    elif numbers and numbers[0] > 1000:
        year, month, day = numbers
    elif day_first:
        day, month, year = numbers
    else:
        month, day, year = numbers
    return (year if year > 100 else 2000 + year), month, day
