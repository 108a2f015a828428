"""What `grade` and `mark` share: their options, and opening a file of answers."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from trainer.cli.options import PATH, decks_option, encoding_option, open_catalogue, tell
from trainer.deck.catalogue.deck_files import deck_files
from trainer.errors import InputError
from trainer.system.workers import Workers, cores

if TYPE_CHECKING:
    from trainer.classroom.grade.decisions import Decisions
    from trainer.classroom.grade.grading import Grading

F = TypeVar("F", bound=Callable[..., Any])
BYTES_FOR_A_WORKER = 2000


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = {each.rpartition("=")[0].strip(): each.rpartition("=")[2].strip() for each in given}
    if not all((*pairs, *pairs.values())):
        raise click.BadParameter("write it as HEADING=CARD.")
    return pairs


_OPTIONS = [
    click.argument("file", type=PATH),
    click.option("--assignment", type=PATH, metavar="DIR", help="A folder made by `assign`."),
    click.option("--roster", type=PATH, metavar="FILE", help="The class, if not the assignment's."),
    click.option("--decisions", type=PATH, metavar="FILE", help="Where marks by hand are kept."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADING=CARD",
        callback=_pairs,
        help="Match the column whose heading starts so. May be repeated.",
    ),
    encoding_option,
    click.option(
        "--workers", type=click.IntRange(1, 256), metavar="N", help="By default, one a core."
    ),
    decks_option,
]


def answer_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass
class Opened:
    grading: "Grading"
    decisions: "Decisions"
    workers: Workers
    inputs: list[Path]
    handed_out: Path | None
    """The assignment's folder for students."""


@contextmanager
def open_answers(
    file: Path,
    assignment: Path | None,
    roster: Path | None,
    decisions: Path | None,
    columns: dict[str, str],
    encoding: str | None,
    workers: int | None,
    decks: tuple[Path, ...],
) -> Iterator[Opened]:
    with ExitStack() as stack, _room_to_work():
        piped = str(file) == "-"
        name, source = "<stdin>" if piped else str(file), file
        if piped or not file.is_file():  # a pipe can be read only once
            source = Path(stack.enter_context(tempfile.TemporaryDirectory()), "answers")
            with click.open_file(str(file), "rb") as given, source.open("wb") as copy:
                shutil.copyfileobj(given, copy)
        count = workers or min(cores(), source.stat().st_size // BYTES_FOR_A_WORKER + 1)
        pool = stack.enter_context(Workers(count, ["trainer.classroom.grade.mark_chunk"]))

        # These load while the workers start.
        from trainer.classroom.assignment import Folder
        from trainer.classroom.grade.decisions import Decisions
        from trainer.classroom.grade.grading import Grading
        from trainer.classroom.intake.roster import read_roster
        from trainer.classroom.intake.table import read_table

        inputs, record, paths = [Path("/dev/stdin") if piped else file], None, list(decks)
        if folder := assignment and Folder.around(assignment):
            record, decisions = folder.load(), decisions or folder.decisions
            paths = paths or folder.decks(record)
            inputs += folder.files(record)
        elif source == file:
            decisions = decisions or file.with_name(f"{file.stem}.decisions.jsonl")
        students, notes = read_roster(roster, encoding) if roster else (None, [])
        table = read_table(source, name, encoding)
        grading = Grading(table, open_catalogue(paths), record, students, columns)
        for note in notes + grading.notes:
            tell(note)
        inputs += [*deck_files(paths), *filter(None, [roster, decisions])]
        yield Opened(
            grading, Decisions(decisions), pool, inputs, folder.students if folder else None
        )


@contextmanager
def _room_to_work() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith(
            ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")
        ):
            raise
        raise InputError(f"The temporary folder cannot hold the answers: {error}.") from None
