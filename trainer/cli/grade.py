"""`trainer grade`."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.classroom.overwrite_guard import refuse_to_overwrite
from trainer.classroom.reports.changes import Changes
from trainer.classroom.reports.marks import Write, format_for, marks_file, marks_stream
from trainer.classroom.result import OUTCOMES
from trainer.cli.answer_file import Opened, answer_options, open_answers
from trainer.cli.options import PATH, tell
from trainer.cli.progress_bar import progress_bar
from trainer.display.text import counted
from trainer.errors import InputError

if TYPE_CHECKING:
    from trainer.classroom.reports.analysis import Analysis

MAX_SHOWN = 100
MAX_CHANGES = 20
WORKBOOK_ROWS = 2**20


@click.command("grade")
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "jsonl"]),
    help="By default a table, or what OUT's suffix says.",
)
@click.option("-o", "--output", type=PATH, metavar="OUT", help="Write the marks to this file.")
@click.option(
    "--reports",
    "folder",
    type=PATH,
    metavar="DIR",
    help="Write the marks, a gradebook, feedback for each student and a class report here.",
)
@click.option("--since", type=PATH, metavar="FILE", help="Say what differs from these marks.")
@click.option(
    "--release", multiple=True, metavar="ID", help="Count a total that is held. May be repeated."
)
@answer_options
def command(
    format: str | None,
    output: Path | None,
    folder: Path | None,
    since: Path | None,
    release: tuple[str, ...],
    **options: Any,
) -> None:
    """Mark the answers in FILE: a folder or ZIP of answer files, or a table. `-` is standard input.

    A table is CSV, TSV, XLSX or JSON Lines. It has one answer a row (student, card, response, and
    seed or part where they apply), or one student a row, as forms and course sites export it.
    """
    if str(output) == "-":
        output, format = None, format or "table"
    printing = not output and bool(format or not folder)
    files = {output: format or format_for(output)} if output else {}
    refuse_to_overwrite(files, [since] if since else [])
    with open_answers(**options, outputs=[*filter(None, (output, folder))]) as opened:
        grading, reports = opened.grading, None
        for student in release:
            grading.attendance.release(student)
        writers: list[Write] = []
        if folder:
            from trainer.classroom.reports.folder import Reports

            reports = Reports(folder, grading, opened.decisions)
            refuse_to_overwrite(reports.outputs(), opened.inputs)
            files |= {path: format_for(path) for path in reports.marks}
            since = since or reports.earlier_marks()
            writers.append(grading.store.keep)
        refuse_to_overwrite(files, opened.inputs)
        if "xlsx" in files.values() and grading.store.count >= WORKBOOK_ROWS:
            raise InputError(f"{output}: a workbook cannot hold so many rows. Write a .csv.")
        changes = Changes(since) if since else None
        if changes:
            writers.append(changes.keep)
        if printing:
            width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
            writers.append(marks_stream(sys.stdout.buffer, format or "table", width))
        if reports:
            reports.prepare()
        with ExitStack() as stack:
            writers += [stack.enter_context(marks_file(*each)) for each in files.items()]
            shown = not (printing and sys.stdout.isatty())
            with progress_bar("Marking", grading.store.count, shown) as advance:
                errors = _grade(opened, changes, writers, advance)
            sys.stdout.flush()
            if changes:
                changes.compare()
            if reports:
                _show(reports.write(opened.workers, changes), printing)
        for message in (*errors, *grading.remarks()):
            tell(message)
    if changes:
        _tell_changes(changes, folder)
    tell(_summary(grading.statuses, folder))
    sys.exit(1 if errors or grading.attendance.refused else 0)


def _grade(
    opened: Opened, changes: Changes | None, writers: list[Write], advance: Callable[[int], object]
) -> list[str]:
    """Pass every result to every writer, and give the first errors as messages."""
    errors: dict[str, None] = {}
    grading, drawn_before = opened.grading, changes.drawn_before if changes else None
    for results in grading.results(opened.decisions, drawn_before):
        for write in writers:
            write(results)
        for result in results:
            if result.status == "error" and result.waits and len(errors) < MAX_SHOWN:
                errors[f"{grading.where(result.line, result.student)}: {result.feedback}"] = None
        advance(len(results))
    more = ["The results give the cause of every other error."] if len(errors) == MAX_SHOWN else []
    return [*errors, *more]


def _show(analysis: "Analysis", aside: bool) -> None:
    from rich.console import Console, Group

    from trainer.classroom.reports.report import terminal_report

    Console(stderr=aside, highlight=False).print(Group(*terminal_report(analysis)))


def _tell_changes(changes: Changes, folder: Path | None) -> None:
    if not changes.count:
        tell("No marks changed.")
        return
    tell(f"Marks changed: {changes.count:,}, of {counted(changes.students, 'student')}.")
    for change in islice(changes, MAX_CHANGES if folder else None):
        tell(f"  {change}")
    if folder and changes.count > MAX_CHANGES:
        tell(f"  {folder / 'changes.csv'} has them all.")


def _summary(statuses: Counter[str], folder: Path | None) -> str:
    total = statuses.total()
    counts = ", ".join(f"{statuses[each]:,} {each}" for each in OUTCOMES if statuses[each])
    summary = f"{counted(total, 'answer')}: {counts}." if total else "0 answers."
    if folder:
        summary += f" The reports are in {folder}."
    if statuses["review"] or statuses["invalid"]:
        summary += "\n`trainer mark` settles those that are review or invalid. Their totals wait."
    return summary
