"""The card browser: a search with a preview, and a page for each card with its history."""

from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from trainer.deck.catalogue.catalogue import Entry
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import inline
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import question_line
from trainer.study.queue.turn import Turn, draw
from trainer.study.scheduling.progress import Progress
from trainer.tui.days import day_text
from trainer.tui.editor import edit
from trainer.tui.screens.cards.history import RemovedScreen, history
from trainer.tui.screens.list_page import SearchPage
from trainer.tui.screens.page import Page
from trainer.tui.widgets.card_preview import Previewed, with_answers
from trainer.tui.widgets.row_list import columns

MOST_FOUND = 2000
NONE_FOUND = "No card has all of those words."


def standing(progress: Progress, name: str) -> Text:
    state, today = progress.state(name), progress.today()
    if state.suspended or state.buried(today):
        return Text("suspended" if state.suspended else "buried", "yellow")
    if state.due is None:
        return Text("new", "blue")
    if progress.is_leech(state):
        return Text("leech", "red")
    if state.due <= today or state.misdated(today):
        return Text("due", "green")
    return Text(f"in {state.due - today}d", MUTED)


class _CardPage(Page):
    """A page with a card in hand."""

    progress: Progress
    BINDINGS = [
        Binding("ctrl+s", "suspend", "Suspend/resume", tooltip="Stop or resume asking the card"),
        Binding("ctrl+e", "edit", "Edit", False, tooltip="Open the card in $EDITOR", priority=True),
    ]

    def card(self) -> Card:
        raise NotImplementedError

    def deck_title(self, card: Card) -> str:
        decks = self.progress.catalogue.decks()
        return inline(next(deck.title for deck in decks if deck.id == card.deck)).plain

    async def example(self, card: Card) -> Face:
        return await self.app.work_on(card, draw, Turn(card, 0, [], self.progress.state(card.name)))

    async def action_suspend(self) -> None:
        name = self.card().name
        state = self.progress.state(name)
        aside = state.suspended or state.buried(self.progress.today())
        self.progress.record("resume" if aside else "suspend", name)
        await self.load()

    async def action_edit(self) -> None:
        card = self.card()
        edit(self.app, card.file, card.line)
        self.progress.refresh()
        await self.load()


class BrowserScreen(_CardPage, SearchPage):
    HELP = """\
A card is found when its name, tags, question or answer hold every word that you type. `tag:NAME`
finds a tag, and `coin/` a deck."""
    HORIZONTAL_BREAKPOINTS = Previewed.WIDTHS
    BINDINGS = [
        Binding("enter", "open", "Open", priority=True),
        Binding("ctrl+r", "removed", "Removed", tooltip="The history of cards that are in no deck"),
    ]

    def __init__(self, progress: Progress) -> None:
        super().__init__("Search: words, tag:NAME or a deck")
        self.progress = progress
        self.preview = Previewed(self.rows)
        self._questions: dict[tuple[str, int], Text] = {}
        """By name and width, since every row in view is drawn again at each move."""
        self.found: list[Entry] = []

    def content(self) -> ComposeResult:
        yield from (self.box, self.preview)

    async def returned(self) -> None:
        await self.load()

    def search(self, text: str) -> int:
        self.found, self._questions = self.progress.catalogue.search(text, MOST_FOUND), {}
        count = len(self.found)
        status = f"the first {count:,}" if count == MOST_FOUND else counted(count, "card")
        self.head("Cards", status)
        return count

    def card(self) -> Card:
        return self.progress.catalogue.card(self.found[self.rows.cursor].name)

    def row(self, index: int, width: int) -> Text:
        name = self.found[index].name
        state = standing(self.progress, name)
        room = width - state.cell_len - 2
        if (name, room) not in self._questions:
            self._questions[name, room] = question_line(self.progress.catalogue.card(name), room)
        return columns(width, self._questions[name, room], (state, width - room))

    def cursor_moved(self) -> None:
        if not self.found:
            self.preview.pane.border_title = None
            self.preview.explain(NONE_FOUND)
            return
        card = self.card()
        self.preview.pane.border_title = Content(self.deck_title(card))
        self.preview.draw(partial(self.example, card))

    @property
    def more(self) -> str:
        """PgDn moves through the list, and Enter shows the rest of a long preview."""
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("open", "edit", "suspend") or bool(self.found)

    async def action_open(self) -> None:
        await self.app.push_screen(CardScreen(self.progress, self.card().name))

    async def action_removed(self) -> None:
        await self.app.push_screen(RemovedScreen(self.progress))


class CardScreen(_CardPage):
    HELP = "A generator is shown with one example of its numbers."

    def __init__(self, progress: Progress, name: str) -> None:
        super().__init__()
        self.progress, self.card_name = progress, name

    def card(self) -> Card:
        return self.progress.catalogue.card(self.card_name)

    async def load(self) -> None:
        card = self.card()
        self.head(self.deck_title(card), standing(self.progress, card.name))
        self.text.show(self._record(card))  # it stays if the card cannot be drawn
        self.text.show(spaced(with_answers(await self.example(card)), self._record(card)))

    def _record(self, card: Card) -> RenderableType:
        state = self.progress.state(card.name)
        facts = {"Tags": ", ".join(card.tags), "File": f"{card.file}:{card.line}"}
        if state.due and state.stability:
            days = round(state.stability)
            facts["Memory"] = (
                f"due {day_text(state.due, self.progress.today())}; "
                f"stable for {counted(days, 'day') if days else 'under a day'}; "
                f"{counted(state.reviews, 'review')}, {counted(state.lapses, 'lapse')}"
            )
        rows: list[tuple[str, RenderableType]] = [
            (label, Text(printable(fact), overflow="fold")) for label, fact in facts.items() if fact
        ]
        return spaced(labelled(*rows), history(self.progress, card.name))
