"""The last look before a paper is handed in."""

from collections.abc import Awaitable, Callable

from rich.text import Text
from textual.binding import Binding

from trainer.display.layout import spaced
from trainer.display.text import printable
from trainer.tui.screens.page import Page


class HandInScreen(Page):
    """Enter does not confirm, because it also moves from one question to the next."""

    HELP = "Nothing is handed in until you press Y."
    BINDINGS = [
        Binding("y", "confirm", "Hand in"),
        Binding("escape,n", "app.back", "Back to the questions", key_display="Esc"),
    ]

    def __init__(
        self, title: str, unanswered: list[str], confirm: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__()
        self._title, self._unanswered, self._confirm = title, unanswered, confirm

    async def load(self) -> None:
        self.head(self._title)
        if self._unanswered:
            state = Text(printable(f"Not answered: {', '.join(self._unanswered)}."), "yellow")
        else:
            state = Text("Every question has an answer.")
        self.text.show(spaced(Text("Hand in now?", "bold"), state))

    async def action_confirm(self) -> None:
        await self._confirm()
