"""The two forms of the home screen: a new deck, and a new card."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from trainer.authoring.edit.add import add_card, file_for
from trainer.authoring.edit.new import new_deck
from trainer.authoring.edit.templates import TEMPLATES
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.list_page import ListPage
from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import Body, Note


def _field(label: str, placeholder: str = "", value: str = "") -> Input:
    box = Input(value, placeholder)
    box.border_title = label
    return box


class NewDeckScreen(ListPage):
    HELP = (
        "A deck is a YAML file. A template starts it with a few cards, and comments to guide you."
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "create", "Create", priority=True)]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.box = _field("Name", "Organic chemistry")
        self.templates = list(TEMPLATES.items())

    def content(self) -> ComposeResult:
        yield from (self.box, Static("Start from (↑ ↓)", classes="detail muted"), self.rows)

    async def load(self) -> None:
        self.head("New deck")
        self.rows.fill(len(self.templates))
        self.set_focus(self.box)

    def row(self, index: int, width: int) -> Text:
        name, description = self.templates[index]
        line = Text.assemble(f"{name:13}", (description, MUTED))
        line.truncate(width, overflow="ellipsis")
        return line

    async def action_create(self) -> None:
        if not self.box.value.strip():
            raise InputError("Give the deck a name first.")
        file = new_deck(self.box.value.strip(), self.templates[self.rows.cursor][0])
        unseen = ", which is outside --decks and so is not listed."
        self.app.tell(f"Made {file}{unseen}" if self.progress.catalogue.paths else f"Made {file}")
        await self.app.action_back()


class AddCardScreen(Page):
    HELP = """\
Text is Markdown, with `$LaTeX$` for maths. For a cloze card, write `{{c1::the hidden words}}` in
the question and leave the answer empty. Generators are written in the deck's file."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "Next, then add", priority=True),
        Binding("tab,down", "move(1)", "Next field", priority=True, key_display="Tab"),
        Binding("shift+tab,up", "move(-1)", show=False, priority=True),
    ]

    def __init__(self, progress: Progress, deck: str) -> None:
        super().__init__()
        self.progress = progress
        ids = [each.id for each in progress.catalogue.decks()]
        self.deck = _field("Deck", ", ".join(ids[:6]), deck)
        self.deck.suggester = SuggestFromList(ids)
        self.tags = _field("Tags", "Optional, with commas between them")
        self.question = _field("Question", "Markdown, with $LaTeX$ or {{c1::a cloze}}")
        self.answer = _field("Answer")
        self.fields = [self.deck, self.tags, self.question, self.answer]
        self.added = Note(classes="detail")

    def content(self) -> ComposeResult:
        yield Body(*self.fields, self.added)

    async def load(self) -> None:
        self.head("Add a card")
        self.set_focus(self.question if self.deck.value else self.deck)

    def action_move(self, step: int) -> None:
        at = self.fields.index(self.focused) if isinstance(self.focused, Input) else 0
        self.set_focus(self.fields[(at + step) % len(self.fields)])

    def action_go_on(self) -> None:
        if self.focused is not self.answer:
            self.action_move(1)
            return
        file = file_for(self.progress.catalogue, self.deck.value.strip())
        tags = [tag.strip() for tag in self.tags.value.split(",") if tag.strip()]
        card = {"question": self.question.value, "answer": self.answer.value, "tags": tags}
        name = add_card(file, card, self.progress.catalogue)
        self.progress.refresh()
        self.added.say(Text.assemble(("✓ Added ", "green"), printable(name)))
        self.question.value = self.answer.value = ""
        self.set_focus(self.question)
