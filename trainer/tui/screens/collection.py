"""What the home and study screens share: the learner's progress, and the decks' problems."""

from rich.text import Text
from textual.binding import Binding

from trainer.display.palette import MUTED
from trainer.display.text import counted
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.page import Page
from trainer.tui.widgets.keys import pressing


class CollectionPage(Page):
    progress: Progress
    BINDINGS = [
        Binding("f2", "problems", "Deck problems", False, tooltip="List the problems in the decks")
    ]

    def head(self, title: str, status: str | Text = "", done: float = 0) -> None:
        """The status starts with a notice while any card is set aside."""
        count = sum(not problem.warning for problem in self.progress.catalogue.problems())
        notice = Text(f"{counted(count, 'deck problem')} (F2)" if count else "", "yellow")
        notice.stylize(pressing("f2"))
        pieces = [notice, Text(status, MUTED) if isinstance(status, str) else status]
        super().head(title, Text("   ").join(filter(None, pieces)), done)

    async def action_problems(self) -> None:
        from trainer.tui.screens.problems import ProblemsScreen

        await self.app.push_screen(ProblemsScreen(self.progress))
