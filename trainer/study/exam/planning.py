"""Setting and clearing the exam date. A plan is an event, so it travels with the log."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

from trainer.errors import InputError
from trainer.study.scheduling.plan import DEFAULT_MINUTES, FURTHEST, PLAN
from trainer.study.scheduling.progress import Progress

_SPELLINGS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %m %Y", "%m %d %Y")
_EXAMPLES = "Write it as 2027-06-21, as 21 June, or as 'in 3 weeks'."
_FROM_NOW = re.compile(r"(?P<sign>in |\+)?(?P<count>\d{1,4}) ?(?P<unit>d|days?|w|weeks?)?")
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\b(the|of)\b")  # as in "the 21st of June"


def exam_day(text: str, today: int) -> int:
    """The day that a learner means. Without a year, it is the next such day."""
    words = " ".join(text.lower().split())
    if words == "today":
        return today
    if words == "tomorrow":
        return today + 1
    if (ahead := _FROM_NOW.fullmatch(words)) and (ahead["sign"] or ahead["unit"]):
        return today + int(ahead["count"]) * (7 if "w" in words else 1)
    words = " ".join(re.findall(r"\d+|[a-z]+", _FILLER.sub("", words)))
    days, year = _readings(words), date.fromordinal(today).year
    for supposed in (year, year + 1):
        days = days or {day for day in _readings(f"{words} {supposed}") if day >= today}
    if not days:
        raise InputError(f"'{text[:40]}' is not a date. {_EXAMPLES}")
    coming = sorted(day for day in days if day >= today) or [max(days)]
    if len(coming) > 1:
        meanings = " or ".join(str(date.fromordinal(day)) for day in coming)
        raise InputError(f"'{text}' could be {meanings}. Write the one that you mean.")
    return coming[0]


def _readings(words: str) -> set[int]:
    days = set()
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            days.add(datetime.strptime(words, spelling).toordinal())
    return days


def set_plan(
    progress: Progress, day: int, filters: Sequence[str] = (), minutes: int = DEFAULT_MINUTES
) -> None:
    """It takes the place of any other."""
    today = progress.today()
    if day < today:
        raise InputError(f"{date.fromordinal(day)} has passed. Give the date of a coming exam.")
    if day > today + FURTHEST:
        raise InputError("That is more than three years away. Study as usual until it is nearer.")
    if filters:
        progress.catalogue.names(filters)  # raises if one of them matches no card
    elif not any(deck.cards for deck in progress.catalogue.decks()):
        raise InputError("There are no cards to plan for.")
    progress.record("plan", PLAN, due=day, filters=list(filters), minutes=minutes)


def clear_plan(progress: Progress) -> None:
    progress.record("plan", PLAN)
