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
    ("Endless problems", "new numbers every time, your weakest most often", 0, False),
    ("Short mock exam", "5 questions, against the clock", 5, False),
    ("Full mock exam", "20 questions, against the clock", 20, False),
    ("Your mistakes", "the weakest of the cards that you have missed", 0, True),
]
"""The name, the description, the questions of an exam, and whether it keeps to slips."""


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
        from trainer.tui.screens.exam.mock import MockExamScreen
        from trainer.tui.screens.learn.study import StudyScreen

        *_, questions, slips = PRACTICE[self.rows.cursor]
        if questions:
            await self.app.switch_screen(MockExamScreen(self.progress, self.filters, questions))
        else:
            sitting = Practice(self.progress, self.filters, slips=slips)
            await self.app.switch_screen(StudyScreen(self.progress, sitting))
