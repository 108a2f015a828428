"""`trainer assign`."""

from pathlib import Path

import click

from trainer.cli.options import (
    PATH,
    decks_option,
    encoding_option,
    filters_argument,
    open_catalogue,
    tell,
)
from trainer.cli.progress_bar import progress_bar
from trainer.deck.catalogue.deck_files import deck_files
from trainer.display.text import counted, printable
from trainer.errors import InputError
from trainer.system.workers import Workers, cores


@click.command("assign")
@filters_argument
@click.option("--roster", required=True, type=PATH, metavar="FILE", help="The class.")
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to make.")
@click.option("--title", default="", help="For the sheets. By default, the folder's name.")
@encoding_option
@decks_option
def command(
    filters: tuple[str, ...],
    roster: Path,
    output: Path,
    title: str,
    encoding: str | None,
    decks: tuple[Path, ...],
) -> None:
    """Make a different sheet for each student, with keys and a workbook for the answers.

    A FILTER is a deck id, a card name or tag:NAME. Run it again to add late students: nobody
    else's numbers change.
    """
    if not filters:
        raise click.UsageError("Name the cards to set: a deck id, a card name or tag:NAME.")
    with Workers(cores(), ["trainer.classroom.assign.sheet"]) as workers:
        from trainer.classroom.assign import handout
        from trainer.classroom.assignment import Folder
        from trainer.classroom.intake.roster import read_roster
        from trainer.classroom.overwrite_guard import refuse_to_overwrite

        students, notes = read_roster(roster, encoding)
        catalogue, folder = open_catalogue(decks), Folder(output)
        cards, left_out = handout.without_siblings(catalogue.cards(filters))
        whole = {card.file for card in cards if card.name not in filters}
        if any(each.file in whole and not each.warning for each in catalogue.problems()):
            raise InputError("A faulty card would be left off the sheets. Mend it first.")
        before = handout.begun(folder, cards, printable(title), decks)
        assignment = handout.with_roster(before, students, cards, workers)
        refuse_to_overwrite(folder.files(assignment), [roster, *deck_files(decks)])
        with progress_bar("Setting sheets", len(assignment.dealt)) as advance:
            handout.write_folder(folder, assignment, cards, workers, advance)
    for note in (*notes, *left_out, *handout.shared(assignment, cards)):
        tell(note)
    count = len(assignment.dealt)
    if unlisted := count - len(students.students):
        tell(f"Students who are not on this roster keep their sheets: {unlisted}.")
    new = f", {count - len(before.dealt)} new" if before.dealt else ""
    tell(f"{counted(count, 'sheet')}{new}, to hand out: {folder.students}")
    tell(f"Keys and the answer workbook, to keep: {folder.instructor}")
