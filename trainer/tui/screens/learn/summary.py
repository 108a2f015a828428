"""What a sitting says of itself: what is left as it goes, and a summary when it ends."""

from rich.console import RenderableType
from rich.text import Text

from trainer.display.layout import labelled, spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.study.queue.practice import Practice
from trainer.study.queue.review import Review
from trainer.study.queue.sitting import Sitting
from trainer.study.scheduling.progress import Progress
from trainer.study.statistics import overview
from trainer.tui.days import day_text
from trainer.tui.widgets.keys import offer

MOST_LISTED = 5


def tally(sitting: Sitting) -> Text:
    left = sitting.left()
    if isinstance(sitting, Practice):
        return Text(f"mock exam, {left.due:,} left" if sitting.exam else "practice", MUTED)
    counts = [(left.new, "new", "blue"), (left.due, "due", "green"), (left.again, "again", "red")]
    return Text("   ").join(
        Text.assemble((f"{n:,}", hue), (f" {what}", MUTED)) for n, what, hue in counts if n
    )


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
        f"{card}: {mistake} ×{count}" if count > 1 else f"{card}: {mistake}"
        for (card, mistake), count in done.mistakes.most_common()
    ]
    lists = {"Missed": done.missed, "Mistakes": slips, "Skipped": skipped}
    rows += [(label, _few(lines)) for label, lines in lists.items() if lines]
    title, more = "That is all." if complete else "Stopped here.", None
    if isinstance(sitting, Review) and complete:
        title = "Done for today." if done.cards else "Nothing to study just now."
        today = progress.today()
        if (others := sum(Review(progress).left()) - len(skipped)) > 0:
            title = "Done with these cards." if done.cards else "None of these cards is due."
            rows.append(("Next", Text(f"{counted(others, 'other card')} to study today")))
        elif (next_due := overview(progress).next_due) and next_due > today:
            rows.append(("Next", Text(f"Cards are due {day_text(next_due, today)}")))
        if held := sitting.held_back():
            more = offer("m", f"Study more: {counted(held, 'card')} kept for another day")
    return spaced(Text(title, "bold green" if complete else "bold"), *map(labelled, rows), more)


def _few(lines: list[str]) -> Text:
    rest = len(lines) - MOST_LISTED
    shown = [*lines[:MOST_LISTED], f"and {rest:,} more"] if rest > 0 else lines
    return Text(printable("\n".join(shown)))
