"""What `grade` and `mark` share: their options, and opening a file of answers."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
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


def _pairs(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = {each.rpartition("=")[0].strip(): each.rpartition("=")[2].strip() for each in given}
    if not all((*pairs, *pairs.values())):
        raise click.BadParameter(f"write it as {option.metavar}.")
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
    click.option(
        "--credit",
        "credits",
        multiple=True,
        metavar="WHO=ID",
        callback=_pairs,
        help="Give a student the rows that name WHO. May be repeated.",
    ),
    click.option(
        "--older-sheets", is_flag=True, help="Also grade files saved from sheets since replaced."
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


@contextmanager
def open_answers(
    file: Path,
    assignment: Path | None,
    roster: Path | None,
    decisions: Path | None,
    columns: dict[str, str],
    credits: dict[str, str],
    older_sheets: bool,
    encoding: str | None,
    workers: int | None,
    decks: tuple[Path, ...],
    outputs: Sequence[Path] = (),
) -> Iterator[Opened]:
    with ExitStack() as stack, _room_to_work():
        piped = str(file) == "-"
        name, source = "<stdin>" if piped else str(file), file
        if piped or not (file.is_file() or file.is_dir()):  # a pipe can be read only once
            source = Path(stack.enter_context(tempfile.TemporaryDirectory()), "answers")
            with click.open_file(str(file), "rb") as given, source.open("wb") as copy:
                shutil.copyfileobj(given, copy)
        useful = cores() if source.is_dir() else source.stat().st_size // BYTES_FOR_A_WORKER + 1
        count = workers or min(cores(), useful)
        pool = stack.enter_context(Workers(count, ["trainer.classroom.grade.mark_chunk"]))

        # These load while the workers start.
        from trainer.classroom.assignment import Folder
        from trainer.classroom.grade.decisions import Decisions
        from trainer.classroom.grade.grading import Grading
        from trainer.classroom.hand_in.downloads import open_download
        from trainer.classroom.intake.answers import Advice
        from trainer.classroom.intake.roster_file import read_roster
        from trainer.classroom.intake.table import ANSWERS_SHEET, read_table
        from trainer.classroom.overwrite_guard import refuse_if_handed_out

        inputs, record, paths = [Path("/dev/stdin") if piped else file], None, list(decks)
        if folder := assignment and Folder.around(assignment):
            record, decisions = folder.load(), decisions or folder.decisions
            paths = paths or folder.decks(record)
            inputs += folder.files(record)
        elif source == file:
            decisions = decisions or file.with_name(f"{file.stem}.decisions.jsonl")
        students, notes = read_roster(roster, encoding) if roster else (None, [])
        handed_out = folder.students if folder else None
        refuse_if_handed_out([*outputs, *filter(None, [decisions])], handed_out)
        own = [*outputs, *filter(None, [roster, decisions])]
        own += [folder.instructor, folder.students] if folder else []
        download = open_download(source, name, stack, own)
        if download and source.is_dir():
            inputs += [source / each.path for each in download.files]
        answers = download or read_table(source, name, encoding, ANSWERS_SHEET)
        advice = Advice(columns, credits, older_sheets)
        grading = Grading(answers, open_catalogue(paths), record, students, advice)
        for note in notes + grading.notes:
            tell(note)
        inputs += [*deck_files(paths), *filter(None, [roster, decisions])]
        yield Opened(grading, Decisions(decisions), pool, inputs)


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
