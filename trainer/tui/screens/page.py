"""The frame of every screen: a heading, a centred column, and the keys."""

import asyncio
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from trainer.display.palette import MUTED
from trainer.display.text import one_line, printable
from trainer.errors import InputError
from trainer.tui.widgets.frame import COLUMN, Body, Heading
from trainer.tui.widgets.keys import KeyBar

if TYPE_CHECKING:
    from trainer.tui.base_app import BaseApp


class Page(Screen[None]):
    """A screen gives its widgets in `content` and fills them in `load`, which keys wait for."""

    app: "BaseApp"
    HELP = ""
    """Markdown, shown above the screen's keys."""
    WIDEST = COLUMN
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.back", "Back"),
        Binding("up", "scroll_body(-1)", show=False),
        Binding("down", "scroll_body(1)", show=False),
        Binding("pageup", "scroll_body(-12)", show=False),
        Binding("pagedown", "scroll_body(12)", "Scroll", show=False, key_display="PgUp PgDn"),
    ]

    def content(self) -> ComposeResult:
        yield from ()

    async def load(self) -> None:
        pass

    def recover(self, error: InputError) -> None:
        """Called once an action's error has been shown."""

    def compose(self) -> ComposeResult:
        yield Heading()
        yield from self.content()
        yield KeyBar()

    async def on_mount(self) -> None:
        self._centre()
        self.app.in_turn(self.load)
        await asyncio.sleep(0)  # a quick load then comes before the first frame, not after it

    @on(events.ScreenResume)
    def _keep_fresh_styles(self, event: events.ScreenResume) -> None:
        """Textual would style a new screen twice before its first frame."""
        if not self.stack_updates:
            event.refresh_styles = False

    @property
    def column_width(self) -> int:
        return min(self.WIDEST, self.app.size.width - 4)

    @on(events.Resize)
    def _centre(self) -> None:
        self.styles.padding = (0, (self.app.size.width - self.column_width) // 2)

    def head(self, title: str, status: str | Text = "") -> None:
        heading = self.query_one(Heading)
        heading.title = Text(one_line(title), "bold")
        heading.status = Text(printable(status), MUTED) if isinstance(status, str) else status
        heading.refresh()

    def show_progress(self, done: int, total: int) -> None:
        heading = self.query_one(Heading)
        heading.share = done / total if total else 0
        heading.refresh()

    @property
    def more(self) -> str:
        """What PgDn would show, for the key bar."""
        return next((body.more for body in self._bodies()), "")

    def action_scroll_body(self, lines: int) -> None:
        for body in self._bodies():
            body.scroll_by(lines)

    def _bodies(self) -> list[Body]:
        """A body that holds others scrolls them itself."""
        shown = (body for body in self.query(Body) if body.display)
        return [body for body in shown if not isinstance(body.parent, Body)]
