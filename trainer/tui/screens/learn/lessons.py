"""The list of lessons, with how far the learner has come in each."""

from rich.text import Text
from textual.binding import Binding

from trainer.display.markdown.render import Prose, inline
from trainer.display.palette import MUTED
from trainer.display.text import counted
from trainer.study.path.reading import FINISHED, places
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.learn.lesson import LessonScreen
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.row_list import columns

NONE = "These decks have no lessons."


class LessonsScreen(ListPage):
    HELP = "A lesson opens where you left it, and ends by offering its cards."
    BINDINGS = [Binding("enter", "open", "Open")]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.lessons = progress.catalogue.lessons()

    async def load(self) -> None:
        self.head("Lessons")
        self.stopped = dict(self.progress.lesson_places())
        self.show_rows(len(self.lessons), self.rows.cursor)

    async def returned(self) -> None:
        await self.load()

    def cursor_moved(self) -> None:
        self.detail.show(
            Prose(self.lessons[self.rows.cursor].description if self.lessons else NONE)
        )

    def row(self, index: int, width: int) -> Text:
        lesson = self.lessons[index]
        stopped, known = self.stopped.get(lesson.id), places(lesson)
        status = Text(counted(len(known), "step"), MUTED)
        if stopped == FINISHED:
            status = Text("✓ finished", "green")
        elif stopped in known:
            status = Text(f"at step {known.index(stopped) + 1} of {len(known)}", "blue")
        return columns(width, inline(lesson.title), (status, 20))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or bool(self.lessons)

    async def action_open(self) -> None:
        await self.app.push_screen(LessonScreen(self.progress, self.lessons[self.rows.cursor]))
