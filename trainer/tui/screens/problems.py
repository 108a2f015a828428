"""The screen that lists the problems in the decks."""

from pathlib import Path

from rich.text import Text
from textual.binding import Binding

from trainer.deck.problem import Problem
from trainer.display.palette import MUTED
from trainer.display.text import one_line, printable
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.list_page import ListPage


class ProblemsScreen(ListPage):
    HELP = """\
A card with a problem is set aside, with its progress, until it is mended. `trainer check` looks
deeper: it also draws and marks each generator's variants."""
    BINDINGS = [Binding("enter", "edit", "Edit", tooltip="Open the file at this line in $EDITOR")]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.problems: list[Problem] = []

    async def load(self) -> None:
        self.problems = sorted(self.progress.catalogue.problems(), key=lambda each: each.warning)
        self.head("Deck problems")
        self.show_rows(len(self.problems), self.rows.cursor)

    def row(self, index: int, width: int) -> Text:
        problem = self.problems[index]
        place = printable(f"{Path(problem.file).name}:{problem.line}  ")
        return Text.assemble(
            (place, MUTED if problem.warning else "red"), one_line(problem.message)
        )

    def cursor_moved(self) -> None:
        words = str(self.problems[self.rows.cursor]) if self.problems else "The decks load cleanly."
        self.detail.show(Text(printable(words)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or bool(self.problems)

    async def action_edit(self) -> None:
        from trainer.tui.editor import edit

        problem = self.problems[self.rows.cursor]
        edit(self.app, problem.file, problem.line)
        self.progress.refresh()
        await self.load()
