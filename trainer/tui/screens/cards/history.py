"""A card's history as a table, and the screen of the cards that have only a history left."""

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult

from trainer.display.layout import grid, labelled
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable, shortened
from trainer.display.titles import mistake_words
from trainer.study.log.event import Event
from trainer.study.scheduling.progress import Progress, Removed
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.frame import Body, TextView
from trainer.tui.widgets.ratings import COLOURS
from trainer.tui.widgets.row_list import columns

MOST_EVENTS = 200
NONE_REMOVED = "Every card that you have reviewed is still in a deck."
EVENTS = {
    "attempt": "Practised",
    "suspend": "Suspended",
    "resume": "Resumed",
    "bury": "Buried",
    "seed": "Imported",
    "reset": "Reset",
}


def history(progress: Progress, name: str) -> RenderableType | None:
    """Newest first."""
    events = progress.history(name)[-MOST_EVENTS:]
    return labelled(("History", grid(map(_event_cells, reversed(events))))) if events else None


def _event_cells(event: Event) -> tuple[Text, Text, Text]:
    what = Text(EVENTS.get(event.kind, ""), MUTED)
    if event.kind == "review" and event.rating:
        what = Text(event.rating.name.title(), COLOURS[event.rating])
    answers = [
        Text.assemble(
            printable(shortened(each.response, 200)),
            (f"  {'; '.join(map(mistake_words, each.named))}", "red"),
        )
        for each in event.answers
    ]
    return Text(f"{event.moment:%Y-%m-%d %H:%M}", MUTED), what, Text("\n").join(answers)


class RemovedScreen(ListPage):
    HELP = "To carry a history over to a card, list the old name under its `was:`."

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress, self.history = progress, TextView()
        self.removed: list[Removed] = []

    def content(self) -> ComposeResult:
        yield from (self.rows, Body(self.history))

    async def load(self) -> None:
        self.head("Removed cards")
        await self.painted()  # every card of the log is looked for in the decks
        self.removed = self.progress.removed()
        self.head("Removed cards", counted(len(self.removed), "card"))
        self.show_rows(len(self.removed))

    def row(self, index: int, width: int) -> Text:
        name, reviews, _ = self.removed[index]
        return columns(width, Text(printable(name)), (Text(counted(reviews, "review"), MUTED), 16))

    def cursor_moved(self) -> None:
        if self.removed:
            name = self.removed[self.rows.cursor].card
            self.history.show(Padding(history(self.progress, name) or "", (1, 2, 0, 2)))
        else:
            self.history.show(NONE_REMOVED)
