"""Days in words."""

from datetime import date


def day_text(day: int, today: int) -> str:
    """When a day comes: `today` for any that has."""
    if day - today > 30:
        when = date.fromordinal(day)
        return f"on {when.day} {when:%b %Y}"
    return {0: "today", 1: "tomorrow"}.get(max(0, day - today), f"in {day - today} days")
