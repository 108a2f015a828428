"""What screens and widgets need of the application: the worker, and keys that take turns.

Keys take turns: each is handled, and its action awaited, before the next is looked at. So an
action may await the worker while the screen stays live, and keys typed meanwhile meet the state
that it leaves. An `InputError` from an action is shown, and the app goes on. A key that
has no binding in its turn is dropped, so screens use bindings and never `on_key`.

A message, such as `Input.Changed`, can be overtaken by the next key. So a screen follows its boxes
in `keep_up`, which is called after every turn but those in the middle of a burst of typing.
"""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.widgets import Input

from trainer.display.text import one_line, printable
from trainer.errors import InputError
from trainer.tui import warm_up

if TYPE_CHECKING:
    from trainer.deck.model.card import Card
    from trainer.system.workers import Workers

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]
QUIT_TIMEOUT = 1.5
"""The seconds for which quitting waits for earlier keys to have their turns."""


class BaseApp(App[None]):
    """`pool` is a worker that the command has already started."""

    def __init__(self, pool: "Workers | None") -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self._pool = pool
        self._prepared: set[object] = set()
        self._closing_down = ExitStack()
        self._turns: deque[Action | events.Key | events.Paste] = deque()
        self._waiting = asyncio.Event()
        self._opened = asyncio.Event()  # by the first `load`, which no key may overtake
        self._idle = False

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from trainer.tui.driver import PlainTextDriver

        return PlainTextDriver

    def on_mount(self) -> None:
        self._turn_taker = self.run_worker(self._take_turns())

    def on_unmount(self) -> None:
        self._closing_down.close()

    def _submit(self, job: Callable[..., T], *arguments: Any, **limit: float) -> Future[T]:
        """The worker process starts on first use."""
        from trainer.system.workers import Workers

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
        from trainer.system.workers import OverrunError

        try:
            return await self.work(job, *arguments)
        except OverrunError as error:
            raise card.overran(error) from None

    def warm_up(self, *modules: str) -> None:
        """Have the worker load these while the learner reads. Its next job waits for them."""
        self._prepare_once(warm_up.load, *modules)

    def warm_up_marker(self, card: "Card") -> None:
        """Have the worker load what marking this card may need."""
        if card.has_formulas:
            self._prepare_once(warm_up.rehearse_marking)
        if any(part.unit for part in (*card.asked, *card.scaffold)):
            self._prepare_once(warm_up.load_units)

    def _prepare_once(self, job: Callable[..., None], *arguments: str) -> None:
        if (job, arguments) not in self._prepared:
            self._prepared.add((job, arguments))
            with suppress(InputError):  # a card that needs the worker will say so
                self._submit(job, *arguments, seconds=60)

    def in_turn(self, turn: Action) -> None:
        """Run this ahead of any waiting keys, which wait for it: loading a screen, say."""
        self._turns.appendleft(turn)
        self._opened.set()
        self._wake()

    async def keep_up(self) -> None:
        """Bring the screen up to date with the keys so far."""

    def recover(self, error: InputError) -> None:
        """Called once an action's error has been shown."""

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
            self.set_timer(QUIT_TIMEOUT, self.exit)
        else:
            self._turns.append(event)
        self._wake()

    def _wake(self) -> None:
        self._idle = False
        self._waiting.set()

    async def _take_turns(self) -> None:
        await self._opened.wait()
        while True:
            while self._turns:
                turn = self._turns.popleft()
                await self.attempt(turn if callable(turn) else partial(self._handle, turn))
                if not (self._is_typing(turn) and self._turns and self._is_typing(self._turns[0])):
                    await self.attempt(self.keep_up)
            self._waiting.clear()
            self._idle = True
            await self._waiting.wait()

    async def attempt(self, action: Action) -> None:
        try:
            await action()
        except InputError as error:
            self.tell(error)
            self.recover(error)

    def _is_typing(self, turn: object) -> bool:
        is_character = isinstance(turn, events.Key) and turn.is_printable
        return is_character and isinstance(self.focused, Input)

    async def _handle(self, event: events.Key | events.Paste) -> None:
        """Textual would pass the key from queue to queue, where a later one can overtake it."""
        box = self.focused if isinstance(self.focused, Input) else None
        if isinstance(event, events.Paste):
            if box:
                await self._paste(box, event.text)
        elif box and event.is_printable and event.character:
            box.replace(event.character, *box.selection)
        else:
            # Until the terminal is in raw mode, it turns Enter into Ctrl+J.
            active = self.active_bindings.get("enter" if event.key == "ctrl+j" else event.key)
            if active and not await self.run_action(active.binding.action, active.node):
                await super().on_event(event)  # a widget with nothing to scroll passes the key up

    async def _paste(self, box: Input, text: str) -> None:
        """A line break opens a new line in a box that has them, and is a space in any other."""
        lines = [one_line(line) for line in printable(text).splitlines() if line.strip()]
        while lines:
            box.replace(lines.pop(0), *box.selection)
            if lines and (new_line := self.active_bindings.get("shift+enter")):
                await self.run_action(new_line.binding.action, new_line.node)
            elif lines:
                lines = [" " + " ".join(lines)]
