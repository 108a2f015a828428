"""The statistics screen. Each chart is a function from figures and a width to text."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import ceil

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from trainer.display.layout import spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.study import statistics
from trainer.study.queue import slips
from trainer.study.scheduling.progress import Progress
from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import Body

SHADES = [("· ", str(MUTED)), ("▪ ", "dim green"), ("■ ", "dim green"), ("■ ", "green")]
EIGHTHS = " ▁▂▃▄▅▆▇█"
FORECAST_ROWS = 6
FORECAST_DAYS = 28
BAR = 24
MOST_TAGS = 15
MOST_LEECHES = 10


def calendar(days: Mapping[int, int], today: int, weeks: int) -> Text:
    """A column a week and a row a weekday, bolder for more reviews."""
    first = today - date.fromordinal(today).weekday() - 7 * (weeks - 1)
    most = max((count for day, count in days.items() if day >= first), default=1)
    months = ""
    for week in range(weeks - 1):
        if (monday := date.fromordinal(first + 7 * week)).day <= 7:
            months = f"{months:{2 * week}}{monday:%b}"
    lines = [Text(f"  {months}", MUTED)]
    for weekday, initial in enumerate("M W F S"):
        line = Text.assemble((f"{initial} ", MUTED))
        for day in range(first + weekday, today + 1, 7):
            line.append_tokens([SHADES[ceil((len(SHADES) - 1) * days.get(day, 0) / most)]])
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def forecast(counts: Sequence[int]) -> Text:
    """A column a day, today first."""
    most = max(counts)
    heights = [ceil(8 * FORECAST_ROWS * count / (most or 1)) for count in counts]
    lines = [Text(f"up to {most:,} a day" if most else "nothing yet", MUTED)]
    for row in reversed(range(FORECAST_ROWS)):
        lines.append(Text("".join(EIGHTHS[min(8, max(0, h - 8 * row))] for h in heights), "blue"))
    lines.append(Text(f"{'today':{len(counts) - 7}}4 weeks", MUTED))
    return Text("\n", no_wrap=True).join(lines)


def bar(share: float) -> Text:
    filled = round(BAR * share)
    return Text.assemble(("━" * filled, "green"), ("─" * (BAR - filled), "black"))


def _titled(title: str, chart: RenderableType) -> Group:
    return Group(Text(title, "bold"), chart)


def _grid(rows: Sequence[Sequence[Text]], padding: int = 2) -> Table:
    table = Table.grid(padding=(0, padding))
    for row in rows:
        table.add_row(*row)
    return table


class StatisticsScreen(Page):
    HELP = """\
**Retention** is the share of cards that you still knew when they came back on a later day, beside
the share that the memory model expected.

**Mastery** is how long you can be expected to remember a tag's cards, as a share of three weeks.

A **leech** is a card that you forget again and again. It usually needs rewriting."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.top, self.charts, self.lists = (
            Static(),
            Static(classes="spaced"),
            Static(classes="spaced"),
        )
        self._days = statistics.calendar(progress)
        self._due = statistics.forecast(progress, FORECAST_DAYS)

    def content(self) -> ComposeResult:
        yield Body(self.top, self.charts, self.lists)

    async def load(self) -> None:
        self.head("Statistics")
        self.top.update(self._totals())
        self.lists.update(spaced(self._mistakes(), self._mastery(), self._leeches()))

    def on_resize(self) -> None:
        weeks = max(4, (self.column_width - FORECAST_DAYS - 8) // 2)
        charts = Table.grid(padding=(0, 4))
        charts.add_row(
            _titled("Reviews", calendar(self._days, self.progress.today(), weeks)),
            _titled("Coming due", forecast(self._due)),
        )
        self.charts.update(charts)

    def _totals(self) -> Table:
        total, kept = statistics.overview(self.progress), statistics.retention(self.progress)
        figures = {
            "reviews": f"{total.reviews:,}",
            "streak": counted(total.streak, "day"),
            "cards seen": f"{total.cards - total.new - total.suspended:,} of {total.cards:,}",
            "retention": f"{kept.measured:.0%}" if kept else "–",
            "predicted": f"{kept.predicted:.0%}" if kept else "–",
        }
        values = [Text(value, "bold blue") for value in figures.values()]
        return _grid([values, [Text(name, MUTED) for name in figures]], padding=5)

    def _mistakes(self) -> Group | None:
        rows = [
            (Text(f"{count}×", "red"), Text(printable(mistake)), Text(printable(card), MUTED))
            for card, mistake, count in slips.mistakes(self.progress, 5)
        ]
        return _titled("Most frequent mistakes", _grid(rows)) if rows else None

    def _mastery(self) -> Group | None:
        rows = [
            (
                Text(printable(tag)),
                bar(mastery),
                Text(f"{mastery:4.0%}"),
                Text(f"{seen:,} of {cards:,} seen", MUTED),
            )
            for tag, cards, seen, mastery in statistics.mastery(self.progress)
            if seen
        ][:MOST_TAGS]
        return _titled("Mastery by tag, weakest first", _grid(rows)) if rows else None

    def _leeches(self) -> Group | None:
        names = statistics.leeches(self.progress)[:MOST_LEECHES]
        return _titled("Leeches", Text(printable("\n".join(names)))) if names else None
