"""Finding a student or a question by typing."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.classroom.grade.hand_marking import HandMarking, Pile
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.tui.screens.list_page import SearchPage
from trainer.tui.widgets.row_list import columns


class SearchScreen(SearchPage):
    HELP = "Type part of a student's name, id or email, or of a question's number, name or words."
    BINDINGS = [Binding("enter", "open", "Open", priority=True)]

    def __init__(self, work: HandMarking, chosen: Callable[[Pile], None]) -> None:
        super().__init__("A student or a question")
        self._work, self._chosen = work, chosen
        self._found: list[Pile] = []

    def content(self) -> ComposeResult:
        yield from (self.box, self.rows)

    def search(self, text: str) -> int:
        self._found = self._work.find(text)
        self.head("Find", f"{len(self._found):,} found")
        return len(self._found)

    def row(self, index: int, width: int) -> Text:
        pile = self._found[index]
        size = counted(len(pile.cases), "answer" if pile.student else "response")
        return columns(width, Text(printable(pile.title)), (Text(size, MUTED), 18))

    async def action_open(self) -> None:
        if self._found:
            pile = self._found[self.rows.cursor]
            await self.app.pop_screen()
            self._chosen(pile)
