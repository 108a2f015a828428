"""`trainer check`."""

import sys
from functools import partial
from pathlib import Path

import click

from trainer.authoring.check.check_decks import check
from trainer.cli.options import decks_option, json_option, print_json, tell, with_wildcards
from trainer.cli.progress_bar import stages
from trainer.display.text import counted, printable


@click.command("check")
@click.argument(
    "paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path), callback=with_wildcards
)
@click.option("--fix", is_flag=True, help="First add any missing ids.")
@json_option
@decks_option
def command(paths: tuple[Path, ...], fix: bool, as_json: bool, decks: tuple[Path, ...]) -> None:
    """Find every problem in these files and folders, or else in all your decks.

    Exits 1 if there is an error, and 0 if there are only warnings.
    """
    if fix:
        from trainer.authoring.edit.fix import fix_decks

        for message in fix_decks(paths + decks):
            tell(message)
    with stages() as show:
        report = check(paths + decks, partial(show, "Reading decks"))
    for problem in report.problems:
        if as_json:
            severity = "warning" if problem.warning else "error"
            file, line, message = printable(problem.file), problem.line, problem.message
            print_json({"file": file, "line": line, "severity": severity, "message": message})
        else:
            click.echo(printable(str(problem)).replace("\n", " "))
    warnings = sum(problem.warning for problem in report.problems)
    errors = len(report.problems) - warnings
    found = [counted(n, word) for n, word in ((errors, "error"), (warnings, "warning")) if n]
    size = f"{counted(report.cards, 'card')} in {counted(report.files, 'file')}"
    tell(f"Checked {size}: {', '.join(found) or 'no problems'}.")
    if errors:
        sys.exit(1)
