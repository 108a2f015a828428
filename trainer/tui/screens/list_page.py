"""A screen that is built around one list."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from trainer.tui.screens.page import Page
from trainer.tui.widgets.rows import Rows


class ListPage(Page):
    """A page whose arrow keys move through `rows`, wherever the focus is."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False, priority=True),
        Binding("down,j", "move(1)", "Move", show=False, key_display="↑ ↓", priority=True),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self.row)

    def row(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def action_move(self, step: int) -> None:
        self.rows.move_to(self.rows.cursor + step)
