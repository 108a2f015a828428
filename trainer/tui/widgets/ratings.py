"""The row of the four ratings."""

from collections.abc import Mapping

from rich.text import Text

from trainer.display.palette import MUTED
from trainer.study.log.event import Rating
from trainer.study.scheduling.schedule import interval_text
from trainer.tui.widgets.keys import pressing

COLOURS = {Rating.AGAIN: "red", Rating.HARD: "yellow", Rating.GOOD: "green", Rating.EASY: "blue"}


def ratings_row(proposed: Rating, intervals: Mapping[Rating, int], width: int) -> Text:
    """`intervals` is empty in a sitting that leaves the schedule alone."""
    line = Text(no_wrap=True)
    for rating, colour in COLOURS.items():
        name = f" {rating.value} {rating.name.title()} "
        wait = f"{interval_text(intervals[rating])} " if intervals else ""
        if rating == proposed:
            cell = Text.assemble((name + wait, f"bold reverse {colour}"))
        else:
            cell = Text.assemble((name, colour), (wait, MUTED))
        cell.align("center", width // len(COLOURS))
        cell.stylize(pressing(str(rating.value)))
        line.append_text(cell)
    return line
