"""The application: its themes, its command palette, and the keys that work on every screen."""

import gc
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme

from trainer.errors import InputError
from trainer.study.config import load_config, save_setting
from trainer.tui.base_app import BaseApp
from trainer.tui.screens.page import Page
from trainer.tui.themes import DARK, LIGHT, THEMES
from trainer.tui.widgets.keys import KeyBar, key_name

if TYPE_CHECKING:
    from trainer.system.workers import Workers


class TrainerApp(BaseApp):
    """`first` makes the first screen. `pool` is a worker that the command has already started."""

    TITLE = "trainer"
    CSS_PATH = "trainer.tcss"
    ENABLE_COMMAND_PALETTE = False  # or Textual would bind Ctrl+P to its own action as well
    BINDINGS = [
        Binding("f1,question_mark", "help", "Help", show=False),
        Binding("ctrl+p", "open_palette", "Search the commands", show=False, priority=True),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", show=False, priority=True),
    ]

    # As defaults, these are in place when Textual first works out its colours.
    theme = Reactive[str](lambda: "light" if load_config().theme == "light" else "dark", init=False)
    ansi_theme_dark = Reactive(DARK.named_colours(), init=False)
    ansi_theme_light = Reactive(LIGHT.named_colours(), init=False)

    def __init__(self, first: Callable[[], Screen[Any]], pool: "Workers | None" = None) -> None:
        super().__init__(pool)
        self._first = first
        self.animation_level = "none"

    @property
    def available_themes(self) -> dict[str, Theme]:
        return THEMES

    def run(self, **options: Any) -> None:
        """Textual reports a crash and returns, which would pass for success."""
        super().run(**options)
        if self.return_code:
            raise SystemExit(self.return_code)

    def get_default_screen(self) -> Screen[Any]:
        return self._first()

    def on_ready(self) -> None:
        gc.freeze()  # or each full collection would walk every module between two cards
        gc.set_threshold(2000)

    async def keep_up(self) -> None:
        self.screen.query(KeyBar).refresh()
        if isinstance(self.screen, Page) and self.screen.opened:
            await self.screen.keep_up()

    def recover(self, error: InputError) -> None:
        if isinstance(self.screen, Page):
            self.screen.recover(error)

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

    async def action_open_palette(self) -> None:
        """Textual's own action returns before the box exists, and the next keys would be lost."""
        from textual.command import CommandPalette

        if not CommandPalette.is_open(self):  # type: ignore[arg-type]
            palette = CommandPalette(id="--command-palette")
            await self.push_screen(palette)
            palette.set_focus(palette.query_one("Input"))

    def action_toggle_dark(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
        self.in_turn(self._save_theme)

    async def _save_theme(self) -> None:
        save_setting("theme", self.theme)

    async def action_help(self) -> None:
        from trainer.tui.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.screen))

    async def action_back(self) -> None:
        """Leave this screen; leaving the first one quits."""
        if len(self.screen_stack) > 1:
            await self.pop_screen()
        else:
            self.exit()
