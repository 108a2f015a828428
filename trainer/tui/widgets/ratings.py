"""The row of the four ratings."""

from collections.abc import Mapping

from rich.text import Text
from textual.widget import Widget

from trainer.display.palette import MUTED
from trainer.study.log.event import Rating
from trainer.study.scheduling.schedule import interval_text
from trainer.tui.widgets.keys import pressing

COLOURS = {Rating.AGAIN: "red", Rating.HARD: "yellow", Rating.GOOD: "green", Rating.EASY: "blue"}


class Ratings(Widget):
    ALLOW_SELECT = False
    proposed: Rating | None = None
    """What Enter takes. With None the row is hidden."""
    _intervals: Mapping[Rating, int]

    def offer(self, proposed: Rating | None, intervals: Mapping[Rating, int]) -> None:
        self.proposed, self._intervals = proposed, intervals
        self.display = proposed is not None
        self.refresh()

    def render(self) -> Text:
        line = Text(no_wrap=True)
        if not self.proposed:
            return line
        for rating, colour in COLOURS.items():
            name = f" {rating.value} {rating.name.title()} "
            wait = f"{interval_text(self._intervals[rating])} " if self._intervals else ""
            if rating == self.proposed:
                cell = Text.assemble((name + wait, f"bold reverse {colour}"))
            else:
                cell = Text.assemble((name, colour), (wait, MUTED))
            cell.align("center", self.size.width // len(COLOURS))
            cell.stylize(pressing(str(rating.value)))
            line.append_text(cell)
        return line
