"""The application that every screen runs in.

Keys take turns: each is handled, and its action awaited, before the next is looked at. So an
action may await the worker while the screen stays live, and keys typed meanwhile meet the state
that it leaves. An `InputError` from an action is shown, and the app goes on. A key that
has no binding in its turn is dropped, so screens use bindings and never `on_key`.
"""

import asyncio
import gc
import os
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from trainer.display.text import printable
from trainer.errors import InputError
from trainer.study.config import load_config, save_setting
from trainer.tui import jobs
from trainer.tui.keys import KeyBar, key_name
from trainer.tui.page import Page
from trainer.tui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from trainer.deck.card import Card
    from trainer.workers import Workers

T = TypeVar("T")
Turn = Callable[[], Awaitable[object]]
QUIT_PATIENCE = 1.5


class TrainerApp(App[None]):
    """`first` makes the first screen. `pool` is a worker that the command has already started."""

    TITLE = "trainer"
    CSS_PATH = "trainer.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1,question_mark", "help", "Help", show=False),
        Binding("ctrl+p", "command_palette", "Search the commands", show=False, priority=True),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, first: Callable[[], Screen[Any]], pool: "Workers | None" = None) -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self._first = first
        self._pool = pool
        self._warmed: set[str] = set()
        self._closing_down = ExitStack()
        self._turns: deque[Turn] = deque()
        self._waiting = asyncio.Event()
        self._opened = asyncio.Event()  # by the first `load`, which no key may overtake
        self._idle = False
        self.animation_level = "none"
        self.set_reactive(App.ansi_theme_dark, DARK.named_colours())  # the theme applies them
        self.set_reactive(App.ansi_theme_light, LIGHT.named_colours())
        self.register_theme(DARK.theme("dark"))
        self.register_theme(LIGHT.theme("light"))
        self.theme = "light" if load_config().theme == "light" else "dark"

    def run(self, **options: Any) -> None:
        """Textual reports a crash and returns, which would pass for success."""
        super().run(**options)
        if self.return_code:
            raise SystemExit(self.return_code)

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # choosing the first theme need not parse the stylesheet a second time
            self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[Any]:
        return self._first()

    def on_mount(self) -> None:
        self._turn_taker = self.run_worker(self._take_turns())

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # or each full collection would walk every module between two cards
            gc.enable()

    def on_unmount(self) -> None:
        self._closing_down.close()

    def _submit(self, job: Callable[..., T], *arguments: Any, **limit: float) -> Future[T]:
        """The worker process starts on first use."""
        from trainer.workers import Workers

        try:
            self._pool = self._pool or self._closing_down.enter_context(Workers())
            return self._pool.submit(job, *arguments, **limit)
        except OSError as error:
            raise InputError(f"The process that does the maths cannot start: {error}.") from None

    async def work(self, job: Callable[..., T], *arguments: Any) -> T:
        """Run a module-level function in the worker. Its module should not import Textual."""
        return await asyncio.wrap_future(self._submit(job, *arguments))

    async def work_on(self, card: "Card", job: Callable[..., T], *arguments: Any) -> T:
        """Run a job here if the card is plain, or else in the worker, blaming it for an overrun."""
        if not card.has_formulas:
            return job(*arguments)
        from trainer.deck.problem import DeckError
        from trainer.workers import SECONDS, OverrunError

        deadline = time.monotonic() + SECONDS
        try:
            try:
                return await self.work(job, *arguments)
            except OverrunError:
                if time.monotonic() >= deadline:
                    raise
                return await self.work(job, *arguments)  # something else may have killed the worker
        except OverrunError as error:
            raise DeckError(card.problem(f"{card.name}: {error}.")) from None

    def warm_up(self, *modules: str) -> None:
        """Have the worker load these while the learner reads. Its next job waits for them."""
        if cold := set(modules) - self._warmed:
            self._warmed |= cold
            with suppress(InputError):  # a card that needs the worker will say so
                self._submit(jobs.load, cold, seconds=60)

    def in_turn(self, turn: Turn) -> None:
        """Run this ahead of any waiting keys, which wait for it: loading a screen, say."""
        self._turns.appendleft(turn)
        self._opened.set()
        self._wake()

    async def caught_up(self) -> None:
        """Wait until every key so far has had its turn, or the app has ended."""
        while not (self._idle or self._turn_taker.is_finished):
            await asyncio.sleep(0.002)

    def tell(self, message: str | InputError) -> None:
        """Show plain text for a moment, or an error for longer, in place of the last message."""
        self.clear_notifications()
        if isinstance(message, InputError):
            self.notify(printable(str(message)), severity="error", timeout=12, markup=False)
        else:
            self.notify(printable(message), timeout=3, markup=False)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
            self._turns.append(self.action_quit)  # an answer just given is saved first
            self.set_timer(QUIT_PATIENCE, self.exit)
        else:
            self._turns.append(partial(self._handle, event))
        self._wake()

    def _wake(self) -> None:
        self._idle = False
        self._waiting.set()

    async def _take_turns(self) -> None:
        await self._opened.wait()
        while True:
            while self._turns:
                try:
                    await self._turns.popleft()()
                except InputError as error:
                    self.tell(error)
                    if isinstance(self.screen, Page):
                        self.screen.recover(error)
                for bar in self.screen.query(KeyBar):
                    bar.refresh()
            self._waiting.clear()
            self._idle = True
            await self._waiting.wait()

    async def _handle(self, event: events.Key | events.Paste) -> None:
        """Textual would pass the key from queue to queue, where a later one can overtake it."""
        if isinstance(event, events.Paste):
            typed = " ".join(printable(event.text).split())
        else:
            typed = (event.is_printable and event.character) or ""
        if typed and isinstance(box := self.focused, Input):
            box.replace(typed, *box.selection)
        elif isinstance(event, events.Key):
            # Until the terminal is in raw mode, it turns Enter into Ctrl+J.
            active = self.active_bindings.get("enter" if event.key == "ctrl+j" else event.key)
            if active and not await self.run_action(active.binding.action, active.node):
                await super().on_event(event)  # a widget with nothing to scroll passes the key up

    def on_click(self, event: events.Click) -> None:
        """Text styled by `keys.pressing` acts as that key."""
        if key := event.style.meta.get("key"):
            self.simulate_key(key)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers every binding that has a tooltip."""
        for node, binding, _, tooltip in screen.active_bindings.values():
            if tooltip:
                run = partial(self.in_turn, partial(self.run_action, binding.action, node))
                yield SystemCommand(binding.description, f"{tooltip} ({key_name(binding)})", run)
        yield SystemCommand("Light or dark", "Switch the colours", self.action_toggle_dark)
        yield SystemCommand("Help", "The keys of this screen (F1)", self.action_help)
        yield SystemCommand("Quit", "Leave the trainer (Ctrl+Q)", self.action_quit)

    def action_toggle_dark(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self.in_turn(self._save_theme)

    async def _save_theme(self) -> None:
        save_setting("theme", self.theme)

    async def action_help(self) -> None:
        from trainer.tui.help import HelpScreen

        await self.push_screen(HelpScreen(self.screen))

    async def action_back(self) -> None:
        """Leave this screen; leaving the first one quits."""
        if len(self.screen_stack) > 1:
            await self.pop_screen()
        else:
            self.exit()
