"""The application: its themes, and the keys that work on every screen."""

import gc
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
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
    ENABLE_COMMAND_PALETTE = False  # or Textual would bind Ctrl+P to a palette of its own
    BINDINGS = [
        Binding("f1,question_mark", "help", "Help", False, tooltip="The keys of this screen"),
        Binding("ctrl+p", "find_command", "Search the commands", False, priority=True),
        Binding("ctrl+q,ctrl+c", "quit", "Quit", False, tooltip="Leave the trainer", priority=True),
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

    async def action_find_command(self) -> None:
        """The commands are the bindings that work now and have a tooltip."""
        from trainer.tui.screens.find import FindScreen, Found

        commands = {
            "Light or dark": Found("Light or dark", "Switch the colours", self.switch_theme)
        }
        for node, binding, _, tooltip in self.screen.active_bindings.values():
            if tooltip:
                run = partial(self.run_action, binding.action, node)
                command = Found(binding.description, f"{tooltip} ({key_name(binding)})", run)
                commands.setdefault(command.title, command)

        def find(text: str) -> list[Found]:
            typed = text.strip().casefold()
            listed = [commands[title] for title in sorted(commands)]
            named = [each for each in listed if typed in each.title.casefold()]
            return named or [each for each in listed if typed in each.detail.casefold()]

        if not isinstance(self.screen, FindScreen):
            await self.push_screen(FindScreen("A command", find))

    async def switch_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"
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
