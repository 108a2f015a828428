"""Help for the screen underneath: its `HELP`, and every key that has a description."""

from typing import Any

from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen

from trainer.display.layout import grid, spaced
from trainer.display.markdown.render import Prose
from trainer.tui.screens.page import Page
from trainer.tui.widgets.keys import key_name


class HelpScreen(Page):
    BINDINGS = [Binding("f1,question_mark,q,enter", "app.back", show=False)]

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__()
        self.about = about

    async def load(self) -> None:
        self.head("Help")
        self.text.show(spaced(self._keys(), Prose(self.about.HELP or "")))

    def _keys(self) -> Table:
        """Those that do not work just now are listed too, but not those of Textual's widgets."""
        jobs: dict[str, str] = {}
        for node in (*self.about.query("*"), self.about, self.app):
            jobs |= _jobs(type(node))
        return grid((Text(name, "bold blue"), Text(job)) for name, job in jobs.items())


def _jobs(node_type: type) -> dict[str, str]:
    jobs: dict[str, str] = {}
    for kind in node_type.__mro__:
        own = kind.__module__.startswith("trainer.")
        for each in vars(kind).get("BINDINGS", ()) if own else ():
            binding = next(iter(Binding.make_bindings([each])))
            if binding.description:
                jobs.setdefault(key_name(binding), binding.tooltip or binding.description)
    return jobs
