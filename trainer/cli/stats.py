"""`trainer stats`."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import decks_option, json_option, open_catalogue, print_json
from trainer.display.text import counted, printable
from trainer.study import statistics
from trainer.study.queue import slips
from trainer.study.scheduling.progress import Progress

_COUNTS = ("cards", "new", "due")


@click.command("stats")
@json_option
@decks_option
def command(as_json: bool, decks: tuple[Path, ...]) -> None:
    """Show your progress."""
    with open_progress(open_catalogue(decks)) as progress:
        by_deck = statistics.deck_counts(progress)
        total = statistics.overview(progress, by_deck)
        if as_json:
            next_due = total.next_due and date.fromordinal(total.next_due)
            listed = [deck._asdict() for deck in by_deck]
            print_json(total._asdict() | {"next_due": next_due, "decks": listed})
        else:
            print(printable("\n".join(_report(progress, by_deck, total))))


def _report(
    progress: Progress, by_deck: list[statistics.DeckCounts], total: statistics.Overview
) -> Iterator[str]:
    rows = [*((deck.id, deck) for deck in by_deck), ("Total", total)]
    width = max(len(name) for name, _ in rows)
    yield f"{'Deck':{width}}" + "".join(f"{column.title():>9}" for column in _COUNTS)
    for name, counts in rows:
        yield f"{name:{width}}" + "".join(f"{getattr(counts, column):9,}" for column in _COUNTS)
    yield ""
    if plan := progress.plan():
        yield f"Exam       {date.fromordinal(plan.day)}"
    if not total.reviews:
        yield "No reviews yet. Start with `trainer review`."
        return
    yield f"Reviews    {total.reviews:,}, with {total.reviews_today:,} today"
    yield f"Streak     {counted(total.streak, 'day')}"
    if total.next_due and not total.due:
        yield f"Next due   {date.fromordinal(total.next_due)}"
    if total.suspended:
        yield f"Suspended  {total.suspended:,}"
    if kept := statistics.retention(progress):
        yield f"Retention  {kept.measured:.0%}, against {kept.predicted:.0%} predicted"
    for place, common in enumerate(slips.mistakes(progress, 3)):
        yield f"{'' if place else 'Mistakes':11}{common.mistake} in {common.card} ({common.times})"
