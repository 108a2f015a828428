"""The frame of every screen: a title, a centred column, and the keys."""

import asyncio
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from trainer.display.palette import MUTED
from trainer.display.text import one_line, printable
from trainer.errors import InputError
from trainer.tui.base_app import Action, BaseApp
from trainer.tui.widgets.frame import Body, TextView, TitleBar
from trainer.tui.widgets.keys import KeyBar

WIDEST = 124
"""A page grows no wider than this, and is centred."""


class Page(Screen[None]):
    """A screen gives its widgets in `content` and fills them in `load`, which keys wait for."""

    app: BaseApp
    HELP = ""
    """Markdown, shown above the screen's keys."""
    BINDINGS = [
        Binding("escape", "app.back", "Back"),
        Binding("up", "scroll_body(-1)", show=False),
        Binding("down", "scroll_body(1)", show=False),
        Binding("pageup", "scroll_body(-12)", show=False),
        Binding("pagedown", "scroll_body(12)", "Scroll", show=False, key_display="PgUp PgDn"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title_bar = TitleBar()
        self.opened = False
        """Whether its first `load` has begun."""

    def content(self) -> ComposeResult:
        """Unless a screen has widgets of its own, it is a page of `text` that scrolls."""
        self.text = TextView()
        yield Body(self.text)

    async def load(self) -> None:
        pass

    async def keep_up(self) -> None:
        """Show what follows from the keys so far. It is called after `load` and a resize too."""

    async def returned(self) -> None:
        """Called when the screen on top of this one has closed."""

    def recover(self, error: InputError) -> None:
        """Called once an action's error has been shown."""

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.content()
        yield KeyBar()

    async def on_mount(self) -> None:
        self._centre()
        self.app.in_turn(self._first_load)
        await asyncio.sleep(0)  # a quick load then comes before the first frame, not after it

    async def _first_load(self) -> None:
        self.opened = True
        await self.load()

    async def painted(self) -> None:
        """Wait for the next frame, so that the key is answered before slow work begins."""
        with suppress(TimeoutError):  # a screen that closes meanwhile never has one
            await asyncio.wait_for(self.wait_for_refresh(), 0.1)

    def in_background(self, job: Action) -> None:
        """Run this while keys go on being taken, in place of the screen's last such job."""
        self.run_worker(partial(self.app.attempt, job), exclusive=True)  # type: ignore[arg-type]

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.stack_updates:
            self.app.in_turn(self.returned)
        else:  # Textual would style a new screen twice before its first frame
            event.refresh_styles = False

    def on_resize(self) -> None:
        self._centre()
        self.app.in_turn(self.app.keep_up)

    @property
    def column_width(self) -> int:
        return min(WIDEST, self.app.size.width - 4)

    def _centre(self) -> None:
        self.styles.padding = (0, (self.app.size.width - self.column_width) // 2)

    def head(self, title: str, status: str | Text = "", done: float = 0) -> None:
        """`done` is the share of the way that the learner has come."""
        status = Text(printable(status), MUTED) if isinstance(status, str) else status
        self._title_bar.show(Text(one_line(title), "bold"), status, done)

    @property
    def more(self) -> str:
        """What PgDn would show, for the key bar."""
        bodies = self.query(Body)
        return bodies.first().more if bodies else ""

    def action_scroll_body(self, lines: int) -> None:
        for body in self.query(Body)[:1]:  # one that holds others scrolls them itself
            body.scroll_by(lines)
