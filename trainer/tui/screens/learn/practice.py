"""The menu of the kinds of practice."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from trainer.display.palette import MUTED
from trainer.study.queue.practice import Practice
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.list_page import ListPage

PRACTICE = [
    ("Endless problems", "new numbers every time", None, False),
    ("Short mock exam", "5 questions, with a score", 5, False),
    ("Full mock exam", "20 questions, with a score", 20, False),
    ("Your mistakes", "the cards behind your commonest slips", None, True),
]
"""The name, the description, and `exam` and `slips` as `Practice` takes them."""


class PracticeMenu(ListPage):
    HELP = "Practice leaves the schedule alone."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "start", "Start")]

    def __init__(self, progress: Progress, filters: list[str], subject: str) -> None:
        super().__init__()
        self.progress, self.filters, self.subject = progress, filters, subject

    def content(self) -> ComposeResult:
        yield self.rows
        yield Static(self.HELP, classes="detail muted")

    async def load(self) -> None:
        self.head(f"Practise · {self.subject}")
        self.rows.styles.max_height = len(PRACTICE)
        self.rows.fill(len(PRACTICE))

    def row(self, index: int, width: int) -> Text:
        name, description, *_ = PRACTICE[index]
        return Text.assemble(f"{name:20}", (description, MUTED))

    async def action_start(self) -> None:
        from trainer.tui.screens.learn.study import StudyScreen

        *_, exam, slips = PRACTICE[self.rows.cursor]
        sitting = Practice(self.progress, self.filters, exam=exam, slips=slips)
        await self.app.switch_screen(StudyScreen(self.progress, sitting))
