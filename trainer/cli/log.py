"""`trainer log`, and opening the learner's progress for the other commands."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from threading import Timer

import click

from trainer.cli.options import decks_option, json_option, open_catalogue, print_json, tell
from trainer.cli.progress_bar import stages
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.text import counted, printable
from trainer.errors import InputError
from trainer.study.log import backups
from trainer.study.log.database import DamagedStoreError
from trainer.study.log.logfile import merge_log, write_log
from trainer.study.log.restore import restore
from trainer.study.scheduling.progress import Progress
from trainer.study.scheduling.state_cache import Track
from trainer.system.files import replacing

SECONDS_BEFORE_BAR = 0.5


def open_progress(catalogue: Catalogue) -> Progress:
    """If the store is damaged and somebody is there to ask, offer to restore it."""
    try:
        with _bar("Opening your progress") as track:
            return Progress(catalogue, track=track)
    except DamagedStoreError as error:
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise
        tell(str(error))
        click.confirm("Restore it now?", default=True, abort=True, err=True)
        click.get_current_context().invoke(restore_command)
        return open_progress(catalogue)


@contextmanager
def _bar(label: str) -> Iterator[Track]:
    """It appears if the work lasts, and shows the share done once cards are being replayed."""

    def track(cards: Sequence[str]) -> Iterator[str]:
        for done, card in enumerate(cards, 1):
            yield card
            if timer.finished.is_set():
                report("Scheduling", done, len(cards))

    with stages() as report:
        timer = Timer(SECONDS_BEFORE_BAR, report, (label, 0, 0))
        timer.start()
        try:
            yield track
        finally:
            timer.cancel()
            timer.join()


@click.group("log")
def command() -> None:
    """Export, merge or restore your review log."""


@command.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
def export(output: Path | None) -> None:
    """Write the whole log as JSON Lines."""
    with closing(backups.open_store()) as store:
        if output is None or output == Path("-"):
            write_log(store, sys.stdout.buffer)
            return
        if output.exists() and any(map(output.samefile, [store.path, *backups.backups()])):
            raise InputError(f"{output} holds your progress. Export to another file.")
        with replacing(output) as draft, draft.open("wb") as out:
            count = write_log(store, out)
    tell(f"Wrote {counted(count, 'event')} to {output}.")


@command.command()
@click.argument("file", type=click.Path(allow_dash=True))
@decks_option
def merge(file: str, decks: tuple[Path, ...]) -> None:
    """Add the events of an exported log. Merging it again changes nothing."""
    with (
        click.open_file(file, "rb") as log,
        open_progress(Catalogue(decks)) as progress,
        _bar("Merging") as track,
    ):
        added = merge_log(progress.store, log, file)
        progress.refresh(track)
    nothing = "Nothing new: every event is here already."
    tell(f"Merged {counted(added, 'event')}." if added else nothing)


@command.command("restore")
def restore_command() -> None:
    """Recover a damaged store from its backups."""
    with _bar("Restoring"):
        report = restore()
    tell(report)


@command.command()
@json_option
@decks_option
def removed(as_json: bool, decks: tuple[Path, ...]) -> None:
    """List the cards that have a history and are in no deck."""
    with open_progress(open_catalogue(decks)) as progress:
        cards = progress.removed()
        width = max((len(each.card) for each in cards), default=0)
        for name, reviews, last_day in cards:
            last = date.fromordinal(last_day)
            if as_json:
                events = progress.history(name)
                print_json({"card": name, "reviews": reviews, "last": last, "events": events})
            else:
                count = counted(reviews, "review")
                print(printable(f"{name:{width}}  {count:>13}  last on {last}"))
    hint = "To carry a history over, list its name under a card's `was:`."
    tell(hint if cards else "Every card that you have reviewed is still in a deck.")
