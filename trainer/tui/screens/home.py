"""The home screen: what today holds, the decks, and the way to everything else."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from trainer.display.markdown.render import inline
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.study import statistics
from trainer.study.queue.review import Review
from trainer.study.queue.sitting import Left
from trainer.study.scheduling.progress import Progress
from trainer.study.statistics import DeckCounts, Overview
from trainer.tui.days import day_text
from trainer.tui.screens.collection import CollectionPage
from trainer.tui.screens.list_page import ListPage
from trainer.tui.widgets.frame import Note
from trainer.tui.widgets.keys import offer
from trainer.tui.widgets.rows import columns

COUNT_WIDTH = 9
SETTLING = 0.2
MENU = [
    Binding("l", "lessons", "Lessons", False, tooltip="Follow a guided lesson"),
    Binding("p", "practise", "Practise", False, tooltip="Fresh problems, or a mock exam"),
    Binding("s", "statistics", "Statistics", False, tooltip="See your progress"),
    Binding("b", "browse", "Browse cards", False, tooltip="Search the cards and their history"),
    Binding("n", "new_deck", "New deck", False, tooltip="Start a deck from a template"),
    Binding("a", "add_card", "Add a card", False, tooltip="Add a card to the chosen deck"),
]


class HomeScreen(CollectionPage, ListPage):
    HELP = """\
**Due** cards are those that you are about to forget, and **new** ones you have not yet seen. Study
a little each day: daily limits keep a sitting short, and each card comes back when it should.

Practice and lessons leave that schedule alone."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "study", "Study", tooltip="Study the chosen deck"),
        *MENU,
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "move_to_top", "Choose all decks", show=False),
    ]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.decks: list[DeckCounts] = []
        self.today, self.about = Note(id="today"), Note(id="about")

    def content(self) -> ComposeResult:
        menu = Table.grid(expand=True)
        for _ in range(3):
            menu.add_column(ratio=1)
        for start in (0, 3):
            menu.add_row(*(offer(each.key, each.description) for each in MENU[start : start + 3]))
        names = "".join(f"{name:>{COUNT_WIDTH}}" for name in ("due", "new", "cards"))
        yield from (self.today, Static(names, id="names", classes="muted"), self.rows, self.about)
        yield Static(menu, id="menu")

    async def load(self) -> None:
        self.progress.refresh()
        decks = statistics.deck_counts(self.progress)
        total = statistics.overview(self.progress, decks)
        every = DeckCounts("", "All decks", total.cards, total.new, total.due, total.suspended)
        known = {deck.id for deck in self.decks}
        self.decks = [every, *decks]
        self.today.say(self._greeting(total, Review(self.progress).left()))
        done = [f"{counted(total.reviews_today, 'review')} today"] if total.reviews_today else []
        if total.streak > 1:
            done.append(f"{total.streak}-day streak")
        self.head("trainer", " · ".join(done))
        if not known:
            self.set_timer(SETTLING, self._prepare)
        self.rows.styles.max_height = len(self.decks)
        just_made = (row for row, deck in enumerate(self.decks) if deck.id not in known)
        self.rows.fill(len(self.decks), next(just_made, self.rows.cursor))

    def _prepare(self) -> None:
        """Start the worker while the learner chooses, so that the first card need not wait."""
        self.app.warm_up("trainer.deck.variants.scene", "trainer.study.queue.turn")

    def on_screen_resume(self) -> None:
        if self.decks:
            self.app.in_turn(self.load)

    def row(self, index: int, width: int) -> Text:
        deck = self.decks[index]
        counts = ((deck.due, "green"), (deck.new, "blue"), (deck.cards, MUTED))
        cells = [Text(f"{count:,}", hue) if count else Text("·", MUTED) for count, hue in counts]
        title = Text(" ".join(printable(deck.title).split()))
        return columns(width, title, *((cell, COUNT_WIDTH) for cell in cells))

    def on_rows_moved(self) -> None:
        chosen = self.decks[self.rows.cursor].id
        words = (deck.description for deck in self.progress.catalogue.decks() if deck.id == chosen)
        self.about.say(inline(next(words, "")))

    @property
    def filters(self) -> list[str]:
        return [self.decks[self.rows.cursor].id] if self.rows.cursor else []

    def action_move_to_top(self) -> None:
        self.rows.move_to(0)

    async def action_study(self) -> None:
        from trainer.tui.screens.learn.study import StudyScreen

        await self.app.push_screen(StudyScreen(self.progress, Review(self.progress, self.filters)))

    async def action_practise(self) -> None:
        from trainer.tui.screens.learn.practice import PracticeMenu

        title = self.decks[self.rows.cursor].title
        await self.app.push_screen(PracticeMenu(self.progress, self.filters, title))

    async def action_lessons(self) -> None:
        from trainer.tui.screens.learn.lessons import LessonsScreen

        await self.app.push_screen(LessonsScreen(self.progress))

    async def action_statistics(self) -> None:
        from trainer.tui.screens.statistics import StatisticsScreen

        await self.app.push_screen(StatisticsScreen(self.progress))

    async def action_browse(self) -> None:
        from trainer.tui.screens.cards.browser import BrowserScreen

        await self.app.push_screen(BrowserScreen(self.progress))

    async def action_new_deck(self) -> None:
        from trainer.tui.screens.cards.forms import NewDeckScreen

        await self.app.push_screen(NewDeckScreen(self.progress))

    async def action_add_card(self) -> None:
        from trainer.tui.screens.cards.forms import AddCardScreen

        await self.app.push_screen(AddCardScreen(self.progress, "".join(self.filters)))

    def _greeting(self, total: Overview, left: Left) -> Text:
        enter, key = ("Enter", "bold blue"), "bold blue"
        if not total.cards:
            return Text.assemble(
                ("No cards yet.\n", "bold"), "Press ", ("n", key), " to start a deck."
            )
        if not total.reviews:
            lesson = (("l", key), " for a guided lesson, or ")
            first = lesson if self.progress.catalogue.lessons() else ()
            return Text.assemble(
                ("Welcome.\n", "bold"), "Press ", *first, enter, " to study your first cards."
            )
        counts = {"to review": left.due + left.again, "new": left.new}
        if work := " and ".join(f"{count:,} {what}" for what, count in counts.items() if count):
            return Text.assemble((f"Today: {work}.\n", "bold"), "Press ", enter, " to study.")
        due = (
            total.next_due
            and f"More cards are due {day_text(total.next_due, self.progress.today())}. "
        )
        return Text.assemble(
            ("Done for today.\n", "bold green"), due or "", "Press ", ("p", key), " to practise."
        )
