"""What `grade` and `mark` share: their options, and opening a file of answers."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from trainer.classroom.assignment import AssignmentFolder
from trainer.classroom.grade.decisions import Decisions
from trainer.classroom.grade.grading import Grading
from trainer.classroom.grade.mark_chunk import grade_chunk
from trainer.classroom.hand_in.downloads import open_download
from trainer.classroom.intake.answers import Guidance
from trainer.classroom.intake.roster_file import read_roster
from trainer.classroom.intake.table import ANSWERS_SHEET, read_table
from trainer.classroom.overwrite_guard import refuse_if_handed_out
from trainer.cli.options import PATH, decks_option, encoding_option, open_catalogue, tell
from trainer.deck.catalogue.deck_files import deck_files
from trainer.errors import InputError
from trainer.system.workers import Workers, cores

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
    grading: Grading
    decisions: Decisions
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
        name, source = "<stdin>" if piped else str(file), _rereadable(file, stack)
        pool = stack.enter_context(Workers(workers or _useful(source), [grade_chunk.__module__]))
        inputs, record, paths = [Path("/dev/stdin") if piped else file], None, list(decks)
        if folder := assignment and AssignmentFolder.around(assignment):
            record, decisions = folder.load(), decisions or folder.decisions
            paths = paths or folder.decks(record)
            inputs += folder.files(record)
        elif source == file:
            decisions = decisions or file.with_name(f"{file.stem}.decisions.jsonl")
        students, notes = read_roster(roster, encoding) if roster else (None, [])
        written = [*outputs, decisions] if decisions else [*outputs]
        refuse_if_handed_out(written, folder.students if folder else None)
        not_handed_in = [*written, roster] if roster else written
        if folder:
            not_handed_in += [folder.instructor, folder.students]
        download = open_download(source, name, stack, not_handed_in)
        if download and source.is_dir():
            inputs += [source / each.path for each in download.files]
        answers = download or read_table(source, name, encoding, ANSWERS_SHEET)
        guidance = Guidance(columns, credits, older_sheets)
        grading = Grading(answers, open_catalogue(paths), record, students, guidance, pool)
        for note in notes + grading.notes:
            tell(note)
        inputs += [*deck_files(paths), *filter(None, [roster, decisions])]
        yield Opened(grading, Decisions(decisions), pool, inputs)


def _rereadable(file: Path, stack: ExitStack) -> Path:
    """The file itself, or a copy of what comes through a pipe, which can be read only once."""
    if str(file) != "-" and (file.is_file() or file.is_dir()):
        return file
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "answers")
    with click.open_file(str(file), "rb") as given, copy.open("wb") as written:
        shutil.copyfileobj(given, written)
    return copy


def _useful(source: Path) -> int:
    """How many workers are worth starting."""
    if source.is_dir():
        return cores()
    return min(cores(), source.stat().st_size // BYTES_FOR_A_WORKER + 1)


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
