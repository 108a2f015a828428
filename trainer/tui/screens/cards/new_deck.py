"""The form that starts a deck from a template."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.authoring.edit.new import new_deck
from trainer.authoring.edit.templates import TEMPLATES
from trainer.display.palette import MUTED
from trainer.errors import InputError
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.frame import TextBox


class NewDeckScreen(ListPage):
    HELP = (
        "A deck is a YAML file. A template starts it with a few cards, and comments to guide you."
    )
    BINDINGS = [Binding("enter", "create", "Create", priority=True)]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.box = TextBox("Name", "Such as Organic chemistry")
        self.templates = list(TEMPLATES.items())

    def content(self) -> ComposeResult:
        yield from (self.box, self.detail, self.rows)

    async def load(self) -> None:
        self.head("New deck")
        self.detail.show(Text("Start from (↑ ↓)", MUTED))
        self.show_rows(len(self.templates))
        self.set_focus(self.box)

    def row(self, index: int, width: int) -> Text:
        name, description = self.templates[index]
        return Text.assemble(f"{name:13}", (description, MUTED))

    async def action_create(self) -> None:
        if not self.box.value.strip():
            raise InputError("Give the deck a name first.")
        file = new_deck(self.box.value.strip(), self.templates[self.rows.cursor][0])
        unseen = ", which is outside --decks and so is not listed."
        self.app.tell(f"Made {file}{unseen}" if self.progress.catalogue.paths else f"Made {file}")
        await self.app.action_back()
