"""The home screen: what to do next and why, progress by topic, and the way to everything else."""

import asyncio

from rich.console import Group
from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from trainer.display.palette import MUTED
from trainer.display.text import counted, one_line, printable
from trainer.errors import InputError
from trainer.study import statistics
from trainer.study.exam import draft
from trainer.study.path.next_step import NextStep, Rest, next_step
from trainer.study.scheduling.progress import Progress
from trainer.study.statistics import DeckCounts, Mastery
from trainer.tui.activity import ACTIVITY_ROWS, activity
from trainer.tui.advice import Advice, advise
from trainer.tui.charts import bar
from trainer.tui.days import day_text
from trainer.tui.screens.collection import CollectionPage
from trainer.tui.screens.list_page import ListPage
from trainer.tui.warm_up import load
from trainer.tui.widgets.frame import TextView
from trainer.tui.widgets.keys import offer, pressing
from trainer.tui.widgets.row_list import MARGIN, columns

COUNT_WIDTH = 8
MORE = 10
"""How many cards `m` adds to the limits of the day."""
SETTLING = 0.2
"""The seconds that the first frame has to itself, before other work starts."""
FIXED_ROWS = 14
"""What the screen takes without its list of decks and its charts."""
MENU = [
    Binding("l", "lessons", "Lessons", False, tooltip="Follow a guided lesson"),
    Binding("p", "practise", "Practise", False, tooltip="Fresh problems, or a mock exam"),
    Binding("e", "plan", "Exam date", False, tooltip="Set an exam date, or see its plan"),
    Binding("t", "test_out", "Test out", False, tooltip="Pass over a deck that you know"),
    Binding("s", "statistics", "Statistics", False, tooltip="See your progress"),
    Binding("b", "browse", "Browse cards", False, tooltip="Search the cards and their history"),
    Binding("n", "new_deck", "New deck", False, tooltip="Start a deck from a template"),
    Binding("a", "add_card", "Add a card", False, tooltip="Add a card to the chosen deck"),
]


class HomeScreen(CollectionPage, ListPage):
    DEFAULT_CSS = """
    HomeScreen #next {
        height: 5;
        padding: 0 1;
        border: round $primary;
        border-title-color: $primary;
        border-subtitle-color: $primary;
    }
    HomeScreen RowList { margin-bottom: 1; }
    HomeScreen #about { height: 2; color: $muted; }
    HomeScreen #activity { margin-bottom: 1; }
    """
    HELP = """\
The box says what to do next, and Enter does it: what is due, then the next piece of a lesson, then
that piece's cards. Choose a deck to keep to that deck.

**Mastery** is your chance of getting one of a deck's cards right today, at the first attempt.
**Due** cards are those that you are about to forget, and **new** ones you have not yet seen."""
    BINDINGS = [
        Binding("enter", "go_on", "Go on", tooltip="Do what comes next"),
        Binding("m", "more", "Study more", tooltip="Go on past the limits of the day"),
        *MENU,
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "move_to_top", "Choose all decks", show=False),
    ]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.decks: list[DeckCounts] = []
        self.mastery: dict[str, Mastery] = {}
        self.next, self.names = TextView(id="next"), TextView(classes="indented")
        self.about = TextView(id="about", classes="indented")
        self.activity = TextView(id="activity", classes="indented")
        self._remedial: set[str] = set()
        self._fitted = Size()
        self._resting = False

    def content(self) -> ComposeResult:
        menu = Table.grid(expand=True)
        for _ in range(4):
            menu.add_column(ratio=1, no_wrap=True)
        for start in (0, 4):
            menu.add_row(*(offer(each.key, each.description) for each in MENU[start : start + 4]))
        yield from (self.next, self.names, self.rows, self.about, self.activity)
        yield TextView(menu, classes="indented")

    async def load(self) -> None:
        progress, known = self.progress, {deck.id for deck in self.decks}
        progress.refresh()
        decks = statistics.deck_counts(progress)
        self._total = total = statistics.overview(progress, decks)
        self._remedial = statistics.remedial_decks(progress)
        new = sum(deck.new for deck in decks if deck.id not in self._remedial)
        self.decks = [DeckCounts("", "All decks", total.cards, new, total.due, 0), *decks]
        self.head("trainer", self._status(total))
        if not known:
            self.in_background(self._prepare)
        # The cursor goes to a deck that has just been made, and at launch to "All decks".
        unknown = (row for row, deck in enumerate(self.decks) if deck.id not in known)
        self.show_rows(len(self.decks), next(unknown, self.rows.cursor))
        self._fit()
        await self.painted()  # mastery looks at every card, so it comes a frame later
        topics = statistics.mastery_by_deck(self.progress, self.decks[1:])
        overall = _overall([each for each in topics if each.topic not in self._remedial])
        self.mastery = {each.topic: each for each in (overall, *topics)}
        self.rows.refresh()

    async def _prepare(self) -> None:
        """Start the worker and load the likeliest screens, while the learner chooses."""
        await asyncio.sleep(SETTLING)
        self.app.warm_up("trainer.deck.variants.scene", "trainer.study.queue.turn")
        screens = ("learn.path", "statistics", "cards.browser")
        await asyncio.to_thread(load, *(f"trainer.tui.screens.{name}" for name in screens))

    async def returned(self) -> None:
        await self.load()

    def recover(self, error: InputError) -> None:
        if not self.decks:  # the first load has failed, so there is nothing to choose from
            self.app.exit(return_code=1, message=Text(printable(str(error))))

    async def keep_up(self) -> None:
        if self.app.size != self._fitted:
            self._fit()

    def _fit(self) -> None:
        """The description and the charts take what room the list leaves."""
        self._fitted = size = self.app.size
        spare = size.height - FIXED_ROWS - len(self.decks)
        self.about.display = spare >= 2
        self.activity.display = spare >= ACTIVITY_ROWS + 5
        width = self.column_width - 2 * MARGIN
        if self.activity.display:
            self.activity.show(activity(self.progress, width))
        cells = ((Text(name), COUNT_WIDTH) for name in ("mastery", "due", "new"))
        self.names.show(Text.assemble(columns(width - 1, Text(), *cells), style=MUTED))

    def row(self, index: int, width: int) -> Text:
        deck = self.decks[index]
        mastery = self.mastery.get(deck.id, Mastery(deck.id, 0, 0, 0))
        title = Text(one_line(deck.title))
        if deck.id in self._remedial and not mastery.seen:
            title.stylize(MUTED)
            return columns(width, title, (Text("offered when you need it", MUTED), 26))
        new = 0 if deck.id in self._remedial else deck.new
        length = max(width // 2 - 18, 0)
        cells = [
            Text(f"{mastery.mastery:.0%}") if mastery.seen else None,
            Text(f"{deck.due:,}", "green") if deck.due else None,
            Text(f"{new:,}", "blue") if new else None,
        ]
        counts = ((cell or Text("·", MUTED), COUNT_WIDTH) for cell in cells)
        return columns(width, title, (bar(mastery.mastery, length), length + 1), *counts)

    @property
    def filters(self) -> list[str]:
        return [self.decks[self.rows.cursor].id] if self.rows.cursor else []

    def _status(self, total: statistics.Overview) -> Text:
        said = [f"{counted(total.reviews_today, 'review')} today"] if total.reviews_today else []
        if total.streak > 1:
            said.append(f"{total.streak}-day streak")
        pieces = [Text(each, MUTED) for each in said]
        if plan := self.progress.plan():
            pieces.append(Text(f"exam {day_text(plan.day, self.progress.today())}", "yellow"))
            pieces[-1].stylize(pressing("e"))
        return Text.assemble((" · ", MUTED)).join(pieces)

    def cursor_moved(self) -> None:
        """Advise on the deck under the cursor."""
        chosen = self.decks[self.rows.cursor].id
        step: NextStep | None = None
        if not self._total.cards:
            advice = Advice("No cards yet", "Start a deck, and add your first card.", "New deck")
        elif not chosen and (exam := draft.unfinished(self.progress)):
            why = "Your answers are kept, and its clock has stood still."
            advice = Advice("Go back to your mock exam", why, "Resume")
            if exam.handed_in:
                advice = Advice("See how your mock exam went", "It is handed in.", "Open")
        else:
            step = next_step(self.progress, self.filters)
            advice = advise(self.progress, step, None if chosen else self._total.next_due)
        self._resting = isinstance(step, Rest)
        what = Text(printable(advice.what), "bold green" if self._resting else "bold", no_wrap=True)
        what.append(advice.time and f"   about {advice.time}", MUTED + Style(bold=False))
        self.next.show(Group(what, Text(printable(advice.why))))
        title = "Next in this deck" if chosen else "Next"
        self.next.border_title = title if self._total.reviews or chosen else "Welcome"
        self.next.border_subtitle = f"Enter: {advice.key}"
        words = (deck.description for deck in self.progress.catalogue.decks() if deck.id == chosen)
        self.about.show(_typeset(next(words, "")))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "more":
            deck = self.decks[self.rows.cursor] if self._resting else None
            return bool(deck and (deck.new or deck.due))
        return True

    def action_move_to_top(self) -> None:
        self.rows.move_to(0)

    async def action_go_on(self) -> None:
        from trainer.tui.screens.learn.path import screen_for

        if not self.decks[0].cards:
            await self.action_new_deck()
        elif not self.filters and draft.unfinished(self.progress):
            from trainer.tui.screens.exam.mock import MockExamScreen

            await self.app.push_screen(MockExamScreen(self.progress))
        elif screen := screen_for(self.progress, self.filters):
            await self.app.push_screen(screen)
        else:
            await self.action_practise()

    async def action_more(self) -> None:
        from trainer.tui.screens.learn.path import screen_for

        if screen := screen_for(self.progress, self.filters, MORE):
            await self.app.push_screen(screen)
        else:
            self.app.tell("The other cards wait for tomorrow, behind ones you have just seen.")

    async def action_practise(self) -> None:
        from trainer.tui.screens.practice import PracticeMenu

        title = self.decks[self.rows.cursor].title
        await self.app.push_screen(PracticeMenu(self.progress, self.filters, title))

    async def action_plan(self) -> None:
        from trainer.tui.screens.exam.plan import plan_screen

        await self.app.push_screen(plan_screen(self.progress, self.filters))

    async def action_test_out(self) -> None:
        """With no deck chosen, it is the first that is mostly new."""
        from trainer.study.path.testing_out import TestingOut
        from trainer.tui.screens.learn.study import StudyScreen

        unmet = [deck for deck in self.decks[1:] if deck.new and deck.id not in self._remedial]
        unmet.sort(key=lambda deck: 2 * deck.new < deck.cards)
        if decks := self.filters or [deck.id for deck in unmet]:
            sitting = TestingOut(self.progress, decks[0])
            await self.app.push_screen(StudyScreen(self.progress, sitting))
            self.app.tell("Get these all right, without hints, to pass over the rest of the deck.")
        else:
            self.app.tell("You have met every card already.")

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
        from trainer.tui.screens.cards.new_deck import NewDeckScreen

        await self.app.push_screen(NewDeckScreen(self.progress))

    async def action_add_card(self) -> None:
        from trainer.tui.screens.cards.add_card import AddCardScreen

        await self.app.push_screen(AddCardScreen(self.progress, "".join(self.filters)))


def _typeset(markdown: str) -> Text:
    if not markdown:
        return Text()
    from trainer.display.markdown.render import inline  # the first frame does without it

    return inline(markdown)


def _overall(topics: list[Mastery]) -> Mastery:
    cards = sum(topic.cards for topic in topics)
    held = sum(topic.mastery * topic.cards for topic in topics)
    return Mastery("", cards, sum(topic.seen for topic in topics), held / max(cards, 1))
