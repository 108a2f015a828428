"""A short list to pick from by label, by arrow keys or by mouse."""

from collections.abc import Mapping
from string import ascii_lowercase

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.message import Message
from textual.widgets import Static

from trainer.display.markdown.render import Prose
from trainer.display.palette import MUTED
from trainer.tui.widgets.keys import pressing


class Picker(Static, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS = [
        *(Binding(key, f"pick('{key}')", show=False) for key in ascii_lowercase + "123456789"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("space", "pick('')", show=False),
    ]

    class Picked(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.offer({})

    def offer(
        self, options: Mapping[str, RenderableType], several: bool = False, caption: str = ""
    ) -> None:
        """Options by label. With none, the picker is hidden. With any, it takes the focus."""
        self.options, self.several, self._caption = options, several, caption
        self.picked: set[str] = set()
        self.cursor = ""
        self.display = bool(options)
        self._draw()
        if options:
            self.screen.set_focus(self, scroll_visible=False)

    def offer_choices(self, choices: Mapping[str, str], several: bool) -> None:
        """Of a question, in Markdown."""
        options = {label: Prose(text) for label, text in choices.items()}
        self.offer(options, several, "Pick every one that applies." if several else "")

    def pick_only(self, labels: set[str]) -> None:
        self.picked = labels.intersection(self.options)
        self.cursor = max(self.picked, default="")
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or (parameters[0] or self.cursor) in self.options

    def action_pick(self, label: str) -> None:
        self.cursor = label or self.cursor
        self.picked = self.picked ^ {self.cursor} if self.several else {self.cursor}
        self._draw()
        self.post_message(self.Picked())

    def action_move(self, step: int) -> None:
        labels = list(self.options)
        if self.cursor:
            self.cursor = labels[(labels.index(self.cursor) + step) % len(labels)]
        else:
            self.cursor = labels[0] if step > 0 else labels[-1]
        if not self.several:
            self.action_pick(self.cursor)
        self._draw()

    def _draw(self) -> None:
        table = Table.grid(padding=(0, 1))
        for label, option in self.options.items():
            picked = label in self.picked
            empty, filled = "□■" if self.several else "○●"
            box = filled if picked else empty
            pointer = "›" if label == self.cursor else " "
            sign = Text(f"{pointer} {box} {label} ", "bold blue" if picked else MUTED)
            table.add_row(sign, option, style=pressing(label))
        caption = [Text(self._caption, "yellow")] if self._caption else []
        self.update(Group(*caption, table) if self.options else "")
