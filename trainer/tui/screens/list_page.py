"""Screens that are built around one list."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import TextBox, TextView
from trainer.tui.widgets.row_list import RowList


class ListPage(Page):
    """A page whose arrow keys move through `rows`, wherever the focus is."""

    BINDINGS = [
        Binding("up,k", "move(-1)", show=False, priority=True),
        Binding("down,j", "move(1)", "Move", show=False, key_display="↑ ↓", priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = RowList(self.row, self.cursor_moved)
        self.detail = TextView(classes="detail")

    def content(self) -> ComposeResult:
        yield from (self.rows, self.detail)

    def row(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def cursor_moved(self) -> None:
        """Also called when the list is filled, even with nothing."""

    def show_rows(self, count: int, cursor: int = 0) -> None:
        """Fill a list that takes no more room than it needs."""
        self.rows.styles.max_height = count
        self.rows.fill(count, cursor)

    def action_move(self, step: int) -> None:
        self.rows.move_to(self.rows.cursor + step)


class SearchPage(ListPage):
    """A list of whatever matches the text in `box`."""

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.box = TextBox(placeholder=placeholder)
        self._searched: str | None = None

    def search(self, text: str) -> int:
        """Find the rows, and say how many there are."""
        raise NotImplementedError

    async def load(self) -> None:
        self.set_focus(self.box)
        self._fill(self.rows.cursor)

    async def keep_up(self) -> None:
        if self.box.value != self._searched:
            self._fill(0)

    def _fill(self, cursor: int) -> None:
        self._searched = self.box.value
        self.rows.fill(self.search(self._searched), cursor)
