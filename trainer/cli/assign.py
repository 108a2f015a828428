"""`trainer assign`."""

import re
from datetime import datetime, time
from pathlib import Path

import click

from trainer.classroom.assign import handout
from trainer.classroom.assign.picks import picks_among
from trainer.classroom.assignment import AssignmentFolder
from trainer.classroom.intake.roster_file import read_roster
from trainer.classroom.overwrite_guard import refuse_if_handed_out, refuse_to_overwrite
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
from trainer.system.locks import lock_file_for, locked
from trainer.system.workers import Workers, cores

Wish = tuple[int, tuple[str, ...]]
"""How many cards to pick, and the filters to pick from. With none, all the cards are meant."""


def _wishes(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[Wish]:
    wishes = []
    for text in given:
        found = re.fullmatch(r"([1-9][0-9]{0,3})(?::(.+))?", text.strip())
        if not found:
            raise click.BadParameter(
                "write it as 3, or with the cards to pick from, as 3:tag:easy."
            )
        wishes.append((int(found[1]), tuple((found[2] or "").replace(",", " ").split())))
    return wishes


def _due_time(text: str) -> datetime:
    """A date alone means the end of that day, and a time with no zone is local."""
    try:
        due = datetime.fromisoformat(text.strip())
        if ":" not in text and len(text.strip()) <= len("2027-01-15"):
            due = datetime.combine(due, time(23, 59, 59))
        return due if due.tzinfo else due.astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter(
            "write it as 2027-01-15, or as '2027-01-15 17:00'.", param_hint="--due"
        ) from None


@click.command("assign")
@filters_argument
@click.option("--roster", required=True, type=PATH, metavar="FILE", help="The class.")
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to make.")
@click.option("--title", default="", help="For the sheets. By default, the folder's name.")
@click.option("--instructions", metavar="TEXT", help="Markdown, for the top of each sheet.")
@click.option("--due", metavar="TIME", help="Such as '2027-01-15 17:00'. Later work is flagged.")
@click.option(
    "--pick",
    "wishes",
    multiple=True,
    metavar="N[:FILTER,…]",
    callback=_wishes,
    help="Give each student only N of all the cards, or of these. May be repeated.",
)
@encoding_option
@decks_option
def command(
    filters: tuple[str, ...],
    roster: Path,
    output: Path,
    title: str,
    instructions: str | None,
    due: str | None,
    wishes: list[Wish],
    encoding: str | None,
    decks: tuple[Path, ...],
) -> None:
    """Make a different sheet for each student, to fill in a browser, a terminal or on paper.

    A FILTER is a deck id, a card name or tag:NAME. Run it again to add late students: nobody
    else's numbers change.
    """
    named = (*filters, *(each for _, own in wishes for each in own))
    if not named:
        raise click.UsageError("Name the cards to set: a deck id, a card name or tag:NAME.")
    due_time = _due_time(due) if due else None
    busy = f"Another command is writing to {output}. Let it finish."
    with Workers(cores(), [handout.__name__]) as workers:
        students, notes = read_roster(roster, encoding)
        catalogue, folder = open_catalogue(decks), AssignmentFolder(output)
        refuse_if_handed_out([output])
        cards, left_out = handout.without_siblings(catalogue.cards(named))
        whole = {card.file for card in cards if card.name not in named}
        if any(each.file in whole and not each.warning for each in catalogue.problems()):
            raise InputError("A faulty card would be left off the sheets. Mend it first.")
        sets = [(n, {card.name for card in catalogue.cards(own or named)}) for n, own in wishes]
        picks = picks_among(cards, sets)
        with locked(lock_file_for(output), busy):
            before = handout.open_assignment(folder, cards, printable(title), decks, picks)
            assignment = handout.with_roster(before, students, cards, workers)
            if instructions is not None:
                assignment.instructions = printable(instructions)
            if due is not None:
                assignment.due = due_time
            refuse_to_overwrite(folder.files(assignment), [roster, *deck_files(decks)])
            with progress_bar("Setting sheets", len(assignment.dealt)) as advance:
                assignment = handout.write_folder(
                    folder, before, assignment, cards, workers, advance
                )
    changes = handout.notes_on_changes(before, assignment)
    for note in (*notes, *left_out, *handout.notes_on_sharing(assignment, cards), *changes):
        tell(note)
    count = len(assignment.dealt)
    if unlisted := count - len(students.students):
        tell(f"Students who are not on this roster keep their sheets: {unlisted}.")
    new = f", {count - len(before.dealt)} new" if before.dealt else ""
    tell(f"{counted(count, 'sheet')}{new}, to hand out: {folder.students}")
    tell(f"Keys and the answer workbook, to keep: {folder.instructor}")
