"""The pieces of every screen: its title, its scrolling body, and text."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input, Static

from trainer.tui.widgets.keys import KeyBar

TALL = 28
"""With this many rows, a screen can spare a blank one under its title."""


class TitleBar(Widget):
    """A title on the left, shortened if need be, a status on the right, and a rule below them."""

    _title, _status, _done = Text(), Text(), 0.0

    def show(self, title: Text, status: Text, done: float) -> None:
        """`done` is the share of the rule that is coloured."""
        if (title, status, done) != (self._title, self._status, self._done):
            self._title, self._status, self._done = title, status, done
            self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 3 if viewport.height >= TALL else 2

    def render(self) -> Group:
        width, title = self.size.width, self._title.copy()
        title.truncate(max(1, width - self._status.cell_len - 2), overflow="ellipsis", pad=True)
        done = round(self._done * width)
        rule = Text.assemble(("━" * done, "blue"), ("─" * (width - done), "black"))
        return Group(Text.assemble(title, "  ", self._status, no_wrap=True), rule)


class TextView(Static):
    """Text whose colours follow the theme. Given a bare `Text`, a `Static` fixes them for good."""

    def show(self, words: RenderableType | None) -> None:
        """With None, it takes no room."""
        self.display = words is not None
        if words is not None:
            self.update(Group(words))


class TextBox(Input, inherit_css=False):
    """A box to type in. Textual's own styles for it would all be parsed only to be overridden."""

    COMPONENT_CLASSES = Input.COMPONENT_CLASSES

    def __init__(self, label: str = "", placeholder: str = "", value: str = "") -> None:
        super().__init__(value, placeholder, select_on_focus=False)  # keys may be typed ahead
        self.border_title = label
        self.cursor_blink = False


class Body(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The part of a page that scrolls. The key bar says when there is more of it."""

    @property
    def more(self) -> str:
        """What PgDn would show, in a word. Empty if there is nothing."""
        return "More" if self.scroll_y < self.max_scroll_y else ""

    def scroll_by(self, lines: int) -> None:
        """Never so far that a line goes by unseen."""
        most = max(1, self.size.height - 1)
        self.scroll_relative(y=max(-most, min(lines, most)), animate=False, immediate=True)

    def on_mount(self) -> None:
        for measure in ("scroll_y", "virtual_size"):
            self.watch(self, measure, self._refresh_keys, init=False)

    def _refresh_keys(self) -> None:
        self.screen.query(KeyBar).refresh()
