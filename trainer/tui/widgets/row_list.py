"""A list with a cursor that draws only the rows in view, so its length costs nothing."""

from collections.abc import Callable
from functools import partial

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from trainer.display.text import one_line
from trainer.errors import InputError
from trainer.tui.base_app import BaseApp

MARGIN = 2


def columns(width: int, first: Text, *rest: tuple[Text, int]) -> Text:
    """One line: `first` takes the room that the others leave, and they are set to the right."""
    first = first.copy()
    first.truncate(max(8, width - sum(room for _, room in rest)), overflow="ellipsis", pad=True)
    return Text.assemble(first, *(Text(" " * (room - t.cell_len)) + t for t, room in rest))


class RowList(ScrollView, can_focus=False):
    """`row(index, width)` gives a line. A click on the row under the cursor acts as Enter."""

    app: BaseApp
    ALLOW_SELECT = False

    def __init__(self, row: Callable[[int, int], Text], moved: Callable[[], None]) -> None:
        super().__init__()
        self._row, self._moved = row, moved
        self.count = self.cursor = 0

    def fill(self, count: int, cursor: int = 0) -> None:
        self.count = count
        self.virtual_size = Size(0, count)
        self.move_to(cursor)

    def move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, self.count - 1))
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, immediate=True)
        self.refresh()
        self._moved()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (index := offset.y + self.scroll_offset.y) >= self.count:
            return
        if index == self.cursor:
            self.app.simulate_key("enter")
        else:
            self.app.in_turn(partial(self._go_to, index))

    async def _go_to(self, index: int) -> None:
        self.move_to(index)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        style = self.rich_style
        if index >= self.count:
            return Strip.blank(width, style)
        if index == self.cursor:
            style += Style(bgcolor=self.app.current_theme.surface, bold=True)
        pointer = ("› " if index == self.cursor else "  ", "blue")
        try:
            line = Text.assemble(pointer, self._row(index, width - 2 * MARGIN))
        except InputError as error:  # such as a damaged store
            line = Text.assemble(pointer, (one_line(str(error)), "red"))
        line.truncate(width - MARGIN, overflow="ellipsis")
        strip = Strip(line.render(self.app.console))
        return strip.apply_style(style).adjust_cell_length(width, style)
