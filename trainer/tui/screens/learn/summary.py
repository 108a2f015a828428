"""What a sitting says of itself: what is left as it goes, and a summary when it ends."""

from collections import Counter

from rich.console import RenderableType
from rich.text import Text

from trainer.deck.model.card import Card
from trainer.display.layout import labelled, spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import mistake_words, question_line
from trainer.study.path.next_step import Rest, next_step
from trainer.study.queue.review import Review
from trainer.study.queue.sitting import Sitting
from trainer.study.scheduling.progress import Progress
from trainer.study.statistics import overview
from trainer.tui.advice import advise
from trainer.tui.days import day_text
from trainer.tui.widgets.keys import offer

MOST_LISTED = 4
MARGIN = 12
"""The cells that a label and the scroll bar take from a line."""


def tally(sitting: Sitting) -> Text:
    left = sitting.left()
    counts = [(left.new, "new", "blue"), (left.due, "due", "green"), (left.again, "again", "red")]
    if sitting.label:
        counts = [(sum(left), "left", "blue")]
    shown = (Text.assemble((f"{n:,}", hue), (f" {what}", MUTED)) for n, what, hue in counts if n)
    return Text("   ").join(filter(None, [Text(sitting.label, MUTED), *shown]))


def prerequisite_offer(card: Card, width: int) -> Text:
    lead = offer("ctrl+r", "Go back to what this builds on: ")
    return lead + question_line(card, width - lead.cell_len)


def summary(
    progress: Progress, sitting: Sitting, complete: bool, skipped: list[str], width: int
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
    slips: Counter[str] = Counter()
    for (_, mistake), count in done.mistakes.items():
        slips[mistake_words(mistake)] += count
    missed = still_listed(progress, done.missed)
    lists = {
        "Missed": [question_line(card, width - MARGIN) for card in missed[:MOST_LISTED]],
        "Slips": [_slip_line(*each) for each in slips.most_common(MOST_LISTED)],
        "Skipped": [Text(printable(problem)) for problem in skipped[:MOST_LISTED]],
    }
    totals = (len(missed), len(slips), len(skipped))
    for (label, lines), total in zip(lists.items(), totals, strict=True):
        if total > len(lines):
            lines.append(Text(f"and {total - len(lines):,} more", MUTED))
        if lines:
            rows.append((label, Text("\n").join(lines)))
    title, more = (sitting.conclusion() or "That is all.") if complete else "Stopped here.", None
    if isinstance(sitting, Review) and complete:
        title = "Done for today." if done.cards else "Nothing to study just now."
        step, today = next_step(progress), progress.today()
        if not isinstance(step, Rest) and not skipped:
            title = "Done with these cards." if done.cards else "None of these cards is due."
            rows.append(("Next", Text(printable(advise(progress, step, None).what))))
        elif (next_due := overview(progress).next_due) and next_due > today:
            rows.append(("Next", Text(f"Cards are due {day_text(next_due, today)}")))
        if held := sitting.held_back():
            more = offer("m", f"Study more: {counted(held, 'card')} kept for another day")
    return spaced(Text(title, "bold green" if complete else "bold"), *map(labelled, rows), more)


def still_listed(progress: Progress, names: list[str]) -> list[Card]:
    """A card may have been edited away since it was answered."""
    return [progress.catalogue.card(name) for name in progress.catalogue.owners(names).values()]


def _slip_line(words: str, count: int) -> Text:
    return Text.assemble(words[:1].upper(), words[1:], (f"  ×{count}" if count > 1 else "", MUTED))
