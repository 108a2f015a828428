"""`trainer import`."""

import gc
import shlex
from pathlib import Path

import click

from trainer.cli.log import open_progress
from trainer.cli.options import encoding_option, tell, with_wildcards
from trainer.cli.progress_bar import stages
from trainer.deck.catalogue.catalogue import Catalogue
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.exchange.importing import NEEDING_ATTENTION, Import
from trainer.exchange.note import ImportReport
from trainer.exchange.update.deck_folder import is_studied
from trainer.exchange.update.scratch import scratch_in
from trainer.system.folders import user_decks

MAX_PLACES_SHOWN = 20


@click.command("import")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    metavar="FILE...",
    type=click.Path(path_type=Path),
    callback=with_wildcards,
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder to write decks in. By default, your deck folder.",
)
@encoding_option
def command(files: tuple[Path, ...], output: Path | None, encoding: str | None) -> None:
    """Turn Anki packages, Markdown notes (or folders of them), CSV and TSV into decks.

    Importing again updates the cards in place, and keeps your progress and your own edits.
    """
    output = output or user_decks()
    gc.set_threshold(10**7)  # the notes and reviews hold no cycles for it to find
    with scratch_in(output) as scratch:
        job = Import(output, scratch)
        with stages() as advance:
            job.read(files, encoding, advance)
        if job.decks:
            catalogue = Catalogue(() if is_studied(output) else [output])
            with open_progress(catalogue) as progress, stages() as advance:
                job.save(progress, advance)
                advance("Scheduling", 0, 0)
                progress.refresh()  # now, so that the next launch has nothing to wait for
    _list(job.report)
    if not job.decks:
        raise InputError("No card was imported.")
    tell(_summary(job.report, len(job.decks), output))
    if not is_studied(output):
        tell(f"Study them with: trainer review --decks {shlex.quote(str(output))}")


def _list(report: ImportReport) -> None:
    sections = [("Left out", *each) for each in report.left_out.items()]
    sections += [("Note", *each) for each in report.remarks.items()]
    for kind, reason, places in sections:
        tell(f"{kind}: {reason} ({len(places):,})")
        shown = places if reason.endswith(NEEDING_ATTENTION) else places[:MAX_PLACES_SHOWN]
        for place in shown:
            tell(f"  {place}")
        if more := len(places) - len(shown):
            tell(f"  and {more:,} more")


def _summary(report: ImportReport, decks: int, output: Path) -> str:
    counts = report.counts
    outcomes = {name: counts[name] for name in ("added", "updated", "unchanged")}
    detail = ", ".join(f"{count:,} {name}" for name, count in outcomes.items() if count)
    cards = counted(sum(outcomes.values()), "card")
    lines = [f"Imported {cards} into {counted(decks, 'deck')} in {output}: {detail}."]
    if counts["review"]:
        lines.append(
            f"History: {counted(counts['review'], 'review')}, {counts['new review']:,} new."
        )
    if counts["preview"]:
        lines.append(f"Taken out of the reviews: {counted(counts['preview'], 'preview')}.")
    if counts["media"]:
        lines.append(f"Media: {counted(counts['media'], 'file')} saved in {output / 'media'}.")
    left_out = sum(map(len, report.left_out.values()))
    lines.append(f"Left out: {left_out:,}, listed above." if left_out else "Nothing was left out.")
    return "\n".join(lines)
