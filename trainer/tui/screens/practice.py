"""The menu of the kinds of practice."""

from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding

from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.study.queue.practice import Practice
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.list_page import ListPage


class PracticeMode(NamedTuple):
    name: str
    description: str
    exam_questions: int = 0
    only_slips: bool = False


KINDS = [
    PracticeMode("Endless problems", "new numbers every time, your weakest most often"),
    PracticeMode("Short mock exam", "5 questions, against the clock", exam_questions=5),
    PracticeMode("Full mock exam", "20 questions, against the clock", exam_questions=20),
    PracticeMode("Your mistakes", "the weakest of the cards that you have missed", only_slips=True),
]


class PracticeMenu(ListPage):
    HELP = "Practice leaves the schedule alone."
    BINDINGS = [Binding("enter", "start", "Start")]

    def __init__(self, progress: Progress, filters: list[str], subject: str) -> None:
        super().__init__()
        self.progress, self.filters, self.subject = progress, filters, subject

    async def load(self) -> None:
        self.head(f"Practise · {self.subject}")
        self.detail.show(Text(self.HELP, MUTED))
        self.show_rows(len(KINDS), self.rows.cursor)

    def recover(self, error: InputError) -> None:
        self.app.in_turn(self.load)

    def row(self, index: int, width: int) -> Text:
        return Text.assemble(f"{KINDS[index].name:20}", (KINDS[index].description, MUTED))

    async def action_start(self) -> None:
        from trainer.tui.screens.exam.mock import MockExamScreen
        from trainer.tui.screens.learn.study import StudyScreen

        kind = KINDS[self.rows.cursor]
        if questions := kind.exam_questions:
            await self.app.switch_screen(MockExamScreen(self.progress, self.filters, questions))
        else:
            self.detail.show(Text("Choosing problems…", MUTED))
            await self.painted()
            sitting = Practice(self.progress, self.filters, slips=kind.only_slips)
            await self.app.switch_screen(StudyScreen(self.progress, sitting))
