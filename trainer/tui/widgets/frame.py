"""The pieces of every screen: its heading, its scrolling body, and a line of text."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from trainer.tui.widgets.keys import KeyBar

COLUMN = 96
"""The widest that text is set."""


class Heading(Widget):
    """A title on the left, shortened if need be, a status on the right, and a rule below them."""

    title, status = Text(), Text()
    share = 0.0
    """How much of the rule is coloured, to show how far the learner has come."""

    def render(self) -> Group:
        width, title = self.size.width, self.title.copy()
        title.truncate(max(1, width - self.status.cell_len - 2), overflow="ellipsis", pad=True)
        done = round(self.share * width)
        rule = Text.assemble(("━" * done, "blue"), ("─" * (width - done), "black"))
        return Group(Text.assemble(title, "  ", self.status, no_wrap=True), rule)


class Note(Static):
    """Text whose colours follow the theme. Given a bare `Text`, a `Static` fixes them for good."""

    def say(self, words: RenderableType) -> None:
        self.update(Group(words))

    def show(self, words: RenderableType | None) -> None:
        """With nothing to say, it takes no room."""
        self.display = bool(words)
        if words:
            self.say(words)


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
