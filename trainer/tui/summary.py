"""What a sitting says when it ends."""

from rich.console import RenderableType
from rich.text import Text

from trainer.display.layout import labelled, spaced
from trainer.display.text import counted, printable
from trainer.study import statistics
from trainer.study.progress import Progress
from trainer.study.review import Review
from trainer.study.sitting import Sitting
from trainer.tui.days import day_text
from trainer.tui.keys import offer

MOST_LISTED = 5


def summary(
    progress: Progress, sitting: Sitting, complete: bool, skipped: list[str]
) -> RenderableType:
    """`complete` is false when the learner stops with cards left."""
    done = sitting.summary()
    rows: list[tuple[str, RenderableType]] = []
    if done.cards:
        minutes = round(done.seconds / 60)
        time = counted(minutes, "minute") if minutes else "under a minute"
        rows.append(("Studied", Text(f"{counted(done.cards, 'card')} in {time}")))
    if done.possible:
        share = f"{done.points / done.possible:.0%}"
        rows.append(("Score", Text(f"{done.points:g} of {done.possible:g} ({share})")))
    slips = [
        f"{card}: {mistake}" + f" ×{count}" * (count > 1)
        for (card, mistake), count in done.mistakes.most_common()
    ]
    lists = {"Missed": done.missed, "Mistakes": slips, "Skipped": skipped}
    rows += [(label, _few(lines)) for label, lines in lists.items() if lines]
    title, more = "That is all." if complete else "Stopped here.", None
    if isinstance(sitting, Review) and complete:
        title = "Done for today." if done.cards else "Nothing to study just now."
        overview = statistics.overview(progress)
        if overview.next_due and overview.next_due > progress.today():
            rows.append(
                ("Next", Text(f"Cards are due {day_text(overview.next_due, progress.today())}"))
            )
        if held := sitting.held_back():
            more = offer("m", f"Study more: {counted(held, 'card')} kept for another day")
    return spaced(Text(title, "bold green" if complete else "bold"), *map(labelled, rows), more)


def _few(lines: list[str]) -> Text:
    rest = len(lines) - MOST_LISTED
    return Text(printable("\n".join(lines[:MOST_LISTED] + [f"and {rest:,} more"] * (rest > 0))))
