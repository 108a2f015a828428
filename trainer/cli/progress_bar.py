"""The progress bar of long commands: on a terminal only, and gone once the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from trainer.display.text import printable


@contextmanager
def stages(shown: bool = True) -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function of a stage's name, how much of it is done, and of how much (0: unknown).

    The bar appears at its first call, and costs nothing until then.
    """
    if not (shown and sys.stderr.isatty()):
        yield lambda *_: None
        return
    bar, current = None, None

    def report(stage: str, done: int, total: int) -> None:
        nonlocal bar, current
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        if bar is None:
            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            stack.enter_context(bar)
        if stage != current:
            current = stage
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(escape(printable(stage)[:40]), total=total or None)
        bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield report


@contextmanager
def progress_bar(label: str, total: int, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """One stage. Yields a function that adds to how much is done."""
    with stages(shown) as report:
        done = 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            report(label, done, total)

        advance(0)
        yield advance
