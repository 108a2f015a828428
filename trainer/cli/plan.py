"""`trainer plan`."""

from datetime import date
from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import (
    decks_option,
    filters_argument,
    json_option,
    open_catalogue,
    print_json,
    tell,
)
from trainer.study.exam.outlook import Outlook, outlook
from trainer.study.exam.planning import clear_plan, exam_day, set_plan
from trainer.study.scheduling.plan import DEFAULT_MINUTES, MOST_MINUTES

WIDEST = 96
CHART_ROWS = 4


@click.command("plan")
@click.argument("when", metavar="[DATE]", required=False)
@filters_argument
@click.option(
    "--minutes",
    type=click.IntRange(1, MOST_MINUTES),
    metavar="N",
    help=f"The most that you can give in a day. At first, {DEFAULT_MINUTES}.",
)
@click.option("--clear", is_flag=True, help="Cancel the plan.")
@json_option
@decks_option
def command(
    when: str | None,
    filters: tuple[str, ...],
    minutes: int | None,
    clear: bool,
    as_json: bool,
    decks: tuple[Path, ...],
) -> None:
    """Set an exam date, or with no DATE show the plan.

    A DATE is such as 2027-06-21, "21 June" or "in 3 weeks". A FILTER is a deck id, a card name or
    tag:NAME.
    """
    if clear and (when or minutes):
        raise click.UsageError("--clear takes no date and no minutes.")
    with open_progress(open_catalogue(decks)) as progress:
        plan, today = progress.plan(), progress.today()
        if clear:
            clear_plan(progress)
        elif when:
            kept = plan.minutes if plan else DEFAULT_MINUTES
            set_plan(progress, exam_day(when, today), filters, minutes or kept)
        elif plan and minutes:
            set_plan(progress, plan.day, plan.filters, minutes)
        plan = progress.plan()
        ahead = outlook(progress, plan) if plan else None
    if as_json:
        print_json(_figures(ahead) if ahead else None)
    elif ahead:
        _print(ahead, today)
    elif clear:
        tell("The plan is cancelled. Your cards are back on their usual schedule.")
    else:
        print("No exam is planned. Set one with `trainer plan DATE`.")


def _figures(ahead: Outlook) -> dict[str, object]:
    return {
        "date": date.fromordinal(ahead.plan.day),
        "filters": ahead.plan.filters,
        "most_minutes": ahead.plan.minutes,
        "cards": ahead.cards,
        "new": ahead.unseen,
        "new_a_day": ahead.new_a_day,
        "minutes": [round(minutes, 1) for minutes in ahead.minutes],
        "fits": ahead.fits,
        "now": ahead.now,
        "expected": ahead.expected,
        "topics": [topic._asdict() for topic in ahead.topics],
    }


def _print(ahead: Outlook, today: int) -> None:
    from rich.console import Console

    from trainer.tui.plan_report import plan_report

    console = Console()
    width = min(console.width, WIDEST)
    console.print(plan_report(ahead, today, width, CHART_ROWS), width=width)
