"""The pieces of every screen: its heading, its scrolling body, and a line of text."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from trainer.tui.widgets.keys import KeyBar


class Heading(Widget):
    """A title on the left, shortened if need be, and a status on the right."""

    title, status = Text(), Text()

    def render(self) -> Text:
        title = self.title.copy()
        title.truncate(
            max(1, self.size.width - len(self.status) - 2), overflow="ellipsis", pad=True
        )
        return Text.assemble(title, "  ", self.status)


class Note(Static):
    """Text whose colours follow the theme. Given a bare `Text`, a `Static` fixes them for good."""

    def say(self, words: RenderableType) -> None:
        self.update(Group(words))


class Body(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The part of a page that scrolls. The key bar says when there is more of it."""

    def on_mount(self) -> None:
        for measure in ("scroll_y", "virtual_size"):
            self.watch(self, measure, self._refresh_keys, init=False)

    def _refresh_keys(self) -> None:
        self.screen.query(KeyBar).refresh()
