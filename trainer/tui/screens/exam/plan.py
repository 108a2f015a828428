"""The screens of an exam date: its plan, and the form that sets it.

A plan moves every card, so that work goes to a thread, and the screen stays live meanwhile.
"""

import asyncio
from datetime import date

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.study.exam.outlook import Outlook, outlook
from trainer.study.exam.planning import clear_plan, exam_day, set_plan
from trainer.study.scheduling.plan import DEFAULT_MINUTES, MOST_MINUTES
from trainer.study.scheduling.progress import Progress
from trainer.tui.days import date_text
from trainer.tui.plan_report import plan_report
from trainer.tui.screens.page import Page
from trainer.tui.widgets.frame import Body, TextBox, TextView

HELP = """\
A plan paces the new cards to finish in time, and keeps the last days for the reviews that add most
to your score. Home follows it, so just press Enter there each day. It lapses after the exam.

The figures suppose that you study every day, and are right as often as your record suggests."""
REPORT_ROWS = 14
"""What the screen takes without its topics and the height of its chart."""


def plan_screen(progress: Progress, filters: list[str]) -> Page:
    return PlanScreen(progress) if progress.plan() else PlanForm(progress, filters)


class PlanScreen(Page):
    HELP = HELP
    BINDINGS = [
        Binding("enter", "app.back", show=False),
        Binding("c", "change", "Change", tooltip="Change the date, the decks or the time"),
        Binding("x", "clear", "Cancel the plan", tooltip="Go back to the usual schedule"),
    ]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.outlook: Outlook | None = None

    async def load(self) -> None:
        self.head("Exam plan")
        if plan := self.progress.plan():
            self.text.show(Text("Playing the days forward…", MUTED))
            self.outlook = await asyncio.to_thread(outlook, self.progress, plan)

    async def keep_up(self) -> None:
        if self.outlook:
            rows = min(max(self.app.size.height - REPORT_ROWS - len(self.outlook.topics), 2), 8)
            width = self.column_width - 2
            self.text.show(plan_report(self.outlook, self.progress.today(), width, rows))

    async def action_change(self) -> None:
        plan = self.progress.plan()
        await self.app.switch_screen(PlanForm(self.progress, plan.filters if plan else []))

    async def action_clear(self) -> None:
        self.head("Exam plan", "Rescheduling…")
        await asyncio.to_thread(clear_plan, self.progress)
        await self.app.action_back()
        self.app.tell("The plan is cancelled. Your cards are back on their usual schedule.")


class PlanForm(Page):
    HELP = HELP
    AUTO_FOCUS = "TextBox"
    BINDINGS = [
        Binding("enter", "save", "Make the plan", priority=True),
        Binding("tab", "app.focus_next", "Next box", priority=True),
    ]

    def __init__(self, progress: Progress, filters: list[str]) -> None:
        super().__init__()
        self.progress = progress
        plan = progress.plan()
        day = str(date.fromordinal(plan.day)) if plan else ""
        minutes = str(plan.minutes if plan else DEFAULT_MINUTES)
        self.date = TextBox("When is the exam?", "Such as 21 June, or in 3 weeks", day)
        self.minutes = TextBox("The most minutes that you can give in a day", value=minutes)
        self.date.select_on_focus = self.minutes.select_on_focus = True
        self.reading = TextView(classes="indented")
        self.filters = filters

    def content(self) -> ComposeResult:
        titles = {deck.id: deck.title for deck in self.progress.catalogue.decks()}
        covered = ", ".join(titles.get(each, each) for each in self.filters) or "all your decks"
        other = "To plan for one deck, choose it on the home screen first."
        about = TextView(classes="detail")
        about.show(Text.assemble(printable(f"It covers {covered}.\n"), (other, MUTED)))
        yield Body(self.date, self.reading, self.minutes, about)

    async def load(self) -> None:
        self.head("Exam date")

    async def keep_up(self) -> None:
        try:
            day = date_text(self._day())
        except (InputError, ValueError):
            day = ""
        self.reading.show(Text(f"{day}\n", MUTED))

    async def action_save(self) -> None:
        minutes = self.minutes.value.strip()
        if not (minutes.isdecimal() and len(minutes) < 5 and 0 < int(minutes) <= MOST_MINUTES):
            raise InputError(f"Give the minutes as a whole number from 1 to {MOST_MINUTES}.")
        day = self._day()
        self.head("Exam date", "Rescheduling…")
        await asyncio.to_thread(set_plan, self.progress, day, self.filters, int(minutes))
        await self.app.switch_screen(PlanScreen(self.progress))

    def recover(self, error: InputError) -> None:
        self.head("Exam date")

    def _day(self) -> int:
        return exam_day(self.date.value, self.progress.today())
