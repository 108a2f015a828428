"""A response of several lines, of which one at a time is in the box."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from trainer.display.text import printable
from trainer.tui.widgets.frame import Note


class Lines(Widget):
    DEFAULT_CSS = "Lines { height: auto; margin-top: 1; } Lines > Note { padding: 0 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "line(-1)", show=False, priority=True),
        Binding("down", "line(1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._before: list[str] = []
        self._after: list[str] = []
        self._above, self._below = Note(), Note()
        self.box = Input(select_on_focus=False, max_length=2000)
        self.box.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (self._above, self.box, self._below)

    @property
    def text(self) -> str:
        lines = (*self._before, self.box.value, *self._after)
        return "\n".join(line for line in lines if line.strip())

    def fill(self, text: str) -> None:
        lines = printable(text).split("\n")
        self._edit(lines, len(lines) - 1)

    def open_line(self) -> None:
        self._edit([*self._before, self.box.value, "", *self._after], len(self._before) + 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._before if parameters == (-1,) else self._after)

    def action_line(self, step: int) -> None:
        self._edit([*self._before, self.box.value, *self._after], len(self._before) + step)

    def _edit(self, lines: list[str], at: int) -> None:
        self._before = [line for line in lines[:at] if line.strip()]
        self._after = [line for line in lines[at + 1 :] if line.strip()]
        self.box.value, self.box.cursor_position = lines[at], len(lines[at])
        for note, shown in ((self._above, self._before), (self._below, self._after)):
            note.display = bool(shown)
            note.say(Text("\n".join(shown)))
