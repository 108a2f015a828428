"""Days and minutes in words."""

from datetime import date

from trainer.display.text import counted


def day_text(day: int, today: int) -> str:
    """When a day comes: `today` for any that has."""
    if day - today > 30:
        when = date.fromordinal(day)
        return f"on {when.day} {when:%b %Y}"
    return {0: "today", 1: "tomorrow"}.get(max(0, day - today), f"in {day - today} days")


def date_text(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when:%A} {when.day} {when:%B %Y}"


def minutes_text(minutes: float) -> str:
    if minutes >= 120:
        return f"{round(minutes / 60, 1):,g} hours"
    return counted(max(round(minutes), 1), "minute")
