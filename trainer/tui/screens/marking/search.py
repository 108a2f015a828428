"""Finding a student or a question by typing."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from trainer.classroom.grade.hand_marking import HandMarking, Pile
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.rows import columns


class SearchScreen(ListPage):
    HELP = "Type part of a student's name, id or email, or of a question's number, name or words."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "Open", priority=True)]

    def __init__(self, work: HandMarking, chosen: Callable[[Pile], Awaitable[None]]) -> None:
        super().__init__()
        self._work, self._chosen = work, chosen
        self._box = Input(placeholder="A student or a question", max_length=200)
        self._found: list[Pile] = []
        self._searched: str | None = None

    def content(self) -> ComposeResult:
        yield from (self._box, self.rows)

    async def load(self) -> None:
        self.set_focus(self._box)
        self._search()

    def row(self, index: int, width: int) -> Text:
        pile = self._found[index]
        size = counted(len(pile.cases), "answer" if pile.student else "response")
        return columns(width, Text(printable(pile.title)), (Text(size, MUTED), 18))

    def on_input_changed(self) -> None:
        self._search()

    def action_move(self, step: int) -> None:
        self._search()  # keys may be ahead of the box's messages
        super().action_move(step)

    async def action_open(self) -> None:
        self._search()
        if self._found:
            pile = self._found[self.rows.cursor]
            await self.app.pop_screen()
            await self._chosen(pile)

    def _search(self) -> None:
        if self._box.value != self._searched:
            self._searched = self._box.value
            self._found = self._work.find(self._searched)
            self.rows.fill(len(self._found))
            self.head("Find", f"{len(self._found):,} found")
