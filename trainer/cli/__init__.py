"""The `trainer` command. Each subcommand is the `command` of its own module, loaded when run."""

import atexit
import gc
import io
import signal
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from trainer import __version__
from trainer.display.text import printable
from trainer.errors import InputError

COMMANDS = {
    "Study": {
        "review": "Study the cards that are due.",
        "practice": "Work fresh problems, leaving the schedule alone.",
        "learn": "Follow a guided lesson.",
        "sit": "Answer a sheet from your instructor.",
        "plan": "Set an exam date, and see the plan for it.",
        "list": "List cards.",
        "stats": "Show your progress.",
    },
    "Write decks": {
        "new": "Start a deck from a template.",
        "add": "Add a card to a deck.",
        "preview": "Show variants of a card.",
        "check": "Find every problem in decks.",
        "schema": "Print the JSON Schema of a deck.",
    },
    "Teach": {
        "assign": "Make a different sheet for each student.",
        "grade": "Mark a class's answers.",
        "mark": "Settle answers by hand, and change any mark.",
    },
    "Move your data": {
        "import": "Bring in cards from Anki, Markdown notes or CSV.",
        "export": "Write cards as an Anki package or CSV.",
        "log": "Export, merge or restore your review log.",
    },
}


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """On Windows click would expand `*`, `~` and `$` in every argument, a question included."""
        gc.set_threshold(100_000)  # modules and cards are many objects, and none of them garbage
        atexit.register(gc.freeze)  # collecting at exit would be a tenth of a short command
        return super().main(*arguments, windows_expand_args=False, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"trainer.cli.{cmd_name}{'_' * iskeyword(cmd_name)}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", job) for name, job in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up, as after Ctrl+C
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except InputError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename or 'trainer'}: {error.strerror or error}."
        click.echo(printable(message), err=True)
        sys.exit(1)


@click.group(
    "trainer",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="trainer %(version)s")
@click.option("--decks", multiple=True, hidden=True)
@click.pass_context
def main(ctx: click.Context, decks: tuple[str, ...]) -> None:
    """Quizzes and flashcards with exact answers. With no command, opens the home screen."""
    if ctx.invoked_subcommand is None:
        from trainer.cli.home import command

        command.main([f"--decks={path}" for path in decks], "trainer", standalone_mode=False)
    elif decks:
        raise click.UsageError(f"Put --decks after '{ctx.invoked_subcommand}'.")
