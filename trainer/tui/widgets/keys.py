"""Keys as the screens name them, and the bar that lists those that work now."""

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from trainer.display.palette import MUTED

_NAMES = {"escape": "Esc", "question_mark": "?", "slash": "/", "pageup": "PgUp", "pagedown": "PgDn"}
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def key_name(binding: Binding) -> str:
    key = binding.key
    return binding.key_display or (_NAMES | _ARROWS).get(key, key.title() if key[1:] else key)


def pressing(key: str) -> Style:
    """The style of text that acts as this key when it is clicked."""
    return Style(meta={"key": key})


def offer(key: str, description: str, name: str = "") -> Text:
    """A key and what it does, to read or to click."""
    name = name or key_name(Binding(key, ""))
    return Text.assemble((name, "bold blue"), (f" {description}", MUTED), style=pressing(key))


class KeyBar(Widget):
    """Replaces Textual's footer, which is slow because it remounts a widget for each key."""

    ALLOW_SELECT = False

    def render(self) -> Text:
        """Enter comes first and Esc last. The keys between them give way when there is no room."""
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active.binding)
        bindings = sorted(shown.values(), key=lambda each: each.key != "enter")
        offers = {
            each.key: offer(each.key, each.description, key_name(each)) + "  " for each in bindings
        }
        leave, last = offers.pop("escape", Text()), offer("f1", "Help")
        if more := getattr(self.screen, "more", ""):
            last = offer("pagedown", more) + "  " + last
        line, room = Text(), self.size.width - len(leave) - len(last)
        for item in offers.values():
            if len(line) + len(item) <= room:
                line.append_text(item)
        return Text.assemble(line, leave, " " * (room - len(line)), last)
