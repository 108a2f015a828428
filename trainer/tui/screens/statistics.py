"""The statistics screen."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.display.layout import grid, spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, one_line
from trainer.display.titles import mistake_title, question_line
from trainer.study import statistics
from trainer.study.queue import slips
from trainer.study.scheduling.chances import named
from trainer.study.scheduling.progress import Progress
from trainer.study.statistics import DeckCounts, Mastery
from trainer.tui.activity import activity
from trainer.tui.charts import bar, titled
from trainer.tui.screens.page import Page

MOST_TAGS = 8
MOST_CARDS = 5


class StatisticsScreen(Page):
    HELP = """\
**Mastery** is your chance of getting one of a topic's cards right today, at the first attempt.

**Retention** is the share of cards that you still knew when they came back on a later day, beside
the share that the memory model expected.

A **leech** is a card that you forget again and again. It usually needs rewriting."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self._decks: list[DeckCounts] = []
        self._width = 0

    async def load(self) -> None:
        self.head("Statistics")
        self._decks = statistics.deck_counts(self.progress)

    async def keep_up(self) -> None:
        if self._width != (width := max(self.column_width - 2, 40)):
            self._width = width
            self.in_background(self._fill)

    async def _fill(self) -> None:
        """Most blocks look at every card, so frames are drawn and keys are taken between them."""
        await self.painted()
        shown: list[RenderableType | None] = [self._totals(), activity(self.progress, self._width)]
        self.text.show(spaced(*shown))
        await self.painted()
        for block in self._lower_blocks():
            shown.append(block)
            await self.painted()
        self.text.show(spaced(*shown))

    def _lower_blocks(self) -> Iterator[RenderableType | None]:
        titles = {deck.id: deck.title for deck in self._decks}
        decks = statistics.mastery_by_deck(self.progress, self._decks)
        by_deck = [each._replace(topic=titles[each.topic]) for each in decks if each.seen]
        yield self._mastery("Mastery by topic", by_deck)
        yield self._weakest()
        yield self._mistakes()
        by_tag = [each for each in statistics.mastery(self.progress) if each.seen]
        yield self._mastery("Weakest tags", by_tag[:MOST_TAGS])
        yield self._leeches()

    def _totals(self) -> Table:
        total = statistics.overview(self.progress, self._decks)
        kept = statistics.retention(self.progress)
        remedial = statistics.remedial_decks(self.progress)
        never_needed = sum(deck.new for deck in self._decks if deck.id in remedial)
        seen = total.cards - total.new - total.suspended
        figures = {
            "reviews": f"{total.reviews:,}",
            "streak": counted(total.streak, "day"),
            "cards seen": f"{seen:,} of {total.cards - never_needed:,}",
            "retention": f"{kept.measured:.0%}" if kept else "–",
            "predicted": f"{kept.predicted:.0%}" if kept else "–",
        }
        values = [Text(value, "bold blue") for value in figures.values()]
        return grid([values, [Text(name, MUTED) for name in figures]], gap=5)

    def _mastery(self, title: str, topics: list[Mastery]) -> Group | None:
        rows = []
        for topic, cards, seen, mastery in topics:
            name = Text(one_line(topic))
            name.truncate(self._width // 2 - 4, overflow="ellipsis", pad=True)
            counts = Text(f"{seen:,} of {cards:,} seen", MUTED, no_wrap=True)
            rows.append(
                (name, bar(mastery, self._width // 2 - 24), Text(f"{mastery:4.0%}"), counts)
            )
        return titled(title, grid(rows)) if rows else None

    def _weakest(self) -> Group | None:
        cards = named(self.progress, slips.missed_cards(self.progress)[:MOST_CARDS], ahead=1)
        rows = [
            (Text(f"{card.chance:4.0%}", "yellow"), self._question(card.name, self._width - 6))
            for card in cards
            if card.chance is not None
        ]
        note = "with your chance tomorrow"
        return titled("Weakest of the cards you have missed", grid(rows), note) if rows else None

    def _mistakes(self) -> Group | None:
        rows = []
        for card, mistake, count in slips.mistakes(self.progress, MOST_CARDS):
            where = self._question(card, self._width - 6)
            where.stylize(MUTED)
            rows.append((Text(f"{count:3}×", "red"), Text(mistake_title(mistake))))
            rows.append((Text(), where))
        return titled("Most frequent mistakes", grid(rows)) if rows else None

    def _leeches(self) -> Group | None:
        names = statistics.leeches(self.progress)[:MOST_CARDS]
        lines = [self._question(name, self._width) for name in names]
        return titled("Leeches", Group(*lines)) if lines else None

    def _question(self, name: str, width: int) -> Text:
        return question_line(self.progress.catalogue.card(name), width)
