"""A plan in words and charts, for its screen and for `trainer plan`."""

from math import ceil
from statistics import fmean

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.display.layout import spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, one_line
from trainer.study.exam.outlook import Outlook
from trainer.tui.charts import bar, by_day, titled
from trainer.tui.days import date_text, day_text, minutes_text


def plan_report(outlook: Outlook, today: int, width: int, chart_rows: int) -> RenderableType:
    plan = outlook.plan
    heading = Text(f"Exam on {date_text(plan.day)}", "bold")
    if plan.day - today <= 30:
        heading.append(f", {day_text(plan.day, today)}")
    if not outlook.cards:
        return Group(heading, Text("None of its cards is among these decks."))
    load = None
    if len(outlook.minutes) > 1 and chart_rows:
        chart = by_day(outlook.minutes, chart_rows, width, "exam")
        load = titled("Minutes a day", chart, f"up to {max(outlook.minutes):.0f}")
    words = Group(heading, *_summary(outlook, today))
    return spaced(words, _scores(outlook, width), load)


def _summary(outlook: Outlook, today: int) -> list[Text]:
    plan = outlook.plan
    if not outlook.minutes:
        return [Text("Warm up with a few cards, and good luck.")]
    if not outlook.fits:
        warning = f"This does not fit in {minutes_text(plan.minutes)} a day"
        if outlook.unreached:
            warning += f": about {outlook.unreached:,} of {outlook.cards:,} cards would go unseen"
        mend = "Allow more time, or plan for fewer decks."
        usual = minutes_text(fmean(outlook.minutes_needed))
        peak = minutes_text(max(outlook.minutes_needed))
        needed = f"Everything would take about {usual} a day, and {peak} on the busiest."
        return [Text(f"{warning}.", "yellow"), Text(f"{needed} {mend}")]
    usual = minutes_text(fmean(outlook.minutes))
    work = f"About {usual} a day on {counted(outlook.cards, 'card')}"
    if not outlook.unseen:
        return [Text(f"{work}, all of which you have met.")]
    days = ceil(outlook.unseen / outlook.new_a_day)
    pace = f"{outlook.new_a_day:,} new a day for {counted(days, 'day')}"
    if days == 1:
        pace = f"{outlook.unseen:,} new today"
    return [Text(f"{work}, with {pace}.")]


def _scores(outlook: Outlook, width: int) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True, overflow="ellipsis", max_width=max(width // 2 - 4, 16))
    table.add_column(no_wrap=True)
    for _ in range(2):
        table.add_column(justify="right", no_wrap=True)
    table.add_row(Text("Expected score", "bold"), "", Text("now", MUTED), Text("on the day", MUTED))
    rows = [(topic.title, topic.now, topic.expected) for topic in outlook.topics]
    if len(rows) > 1:
        rows.append(("The whole exam", outlook.now, outlook.expected))
    for index, (title, now, expected) in enumerate(rows, 1):
        style = "bold" if index == len(rows) else ""
        table.add_row(
            Text(one_line(title), style),
            bar(now, max(width // 2 - 18, 5), expected),
            Text(f"{now:.0%}", f"{style} green"),
            Text(f"{expected:.0%}", f"{style} blue"),
        )
    return table
