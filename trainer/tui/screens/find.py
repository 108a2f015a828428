"""Picking one thing by typing part of its name: a command, a student or a question."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.tui.base_app import Action
from trainer.tui.screens.list_page import SearchPage
from trainer.tui.widgets.row_list import columns


class Found(NamedTuple):
    title: str
    detail: str
    action: Action


class FindScreen(SearchPage):
    """Enter closes it, and then runs the action of the row under the cursor."""

    BINDINGS = [Binding("enter", "choose", "Choose", priority=True)]

    def __init__(self, placeholder: str, find: Callable[[str], list[Found]]) -> None:
        super().__init__(placeholder)
        self._find = find
        self._found: list[Found] = []

    def content(self) -> ComposeResult:
        yield from (self.box, self.rows)

    def search(self, text: str) -> int:
        self._found = self._find(text)
        self.head("Find", f"{len(self._found):,} found")
        return len(self._found)

    def row(self, index: int, width: int) -> Text:
        title, detail, _ = self._found[index]
        return columns(width, Text(printable(title)), (Text(detail, MUTED), len(detail) + 2))

    async def action_choose(self) -> None:
        if self._found:
            await self.app.pop_screen()
            await self._found[self.rows.cursor].action()
