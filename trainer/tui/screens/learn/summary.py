"""What a sitting says when it ends: how it went, what was missed, and what to do next."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from trainer.deck.model.card import Card
from trainer.display.layout import labelled, spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import mistake_title, question_line
from trainer.study.path.next_step import Rest, next_step
from trainer.study.queue.review import Review
from trainer.study.queue.showing import Summary
from trainer.study.queue.sitting import Sitting
from trainer.study.statistics import overview
from trainer.tui.advice import advise
from trainer.tui.days import day_text
from trainer.tui.widgets.keys import offer

MOST_LISTED = 4
MARGIN = 12
"""The cells that a label and the scroll bar take from a line."""


def missed_cards(sitting: Sitting) -> list[Card]:
    """Without any that has been edited away since it was answered."""
    catalogue = sitting.progress.catalogue
    return [catalogue.card(name) for name in catalogue.owners(sitting.summary().missed).values()]


def summary(
    sitting: Sitting, complete: bool, skipped: list[str], width: int, from_home: bool
) -> RenderableType:
    """`complete` is false when the learner stops with cards left."""
    done, missed = sitting.summary(), missed_cards(sitting)
    questions = [question_line(card, width - MARGIN) for card in missed[:MOST_LISTED]]
    title, coming = _standing(sitting, complete, from_home)
    offers = []
    if missed:
        offers.append(offer("d", "Drill what you missed, until each is right"))
    if any(card.lesson for card in missed):
        offers.append(offer("l", "Read the step of the lesson that teaches it"))
    return spaced(
        Text(printable(title), "bold green" if complete else "bold"),
        labelled(*_figures(done)) if done.cards else None,
        _listed("Missed", questions, len(missed)),
        _listed("Slips", _slips(done)),
        _listed("Skipped", [Text(printable(problem)) for problem in skipped]),
        _listed("Next", coming + offers),
    )


def _figures(done: Summary) -> Iterator[tuple[str, Text]]:
    minutes = round(done.seconds / 60)
    time = counted(minutes, "minute") if minutes else "under a minute"
    yield "Studied", Text(f"{counted(done.cards, 'card')} in {time}")
    if done.possible:
        share = f"{done.points / done.possible:.0%}"
        yield "Score", Text(f"{done.points:g} of {done.possible:g} ({share})")


def _slips(done: Summary) -> list[Text]:
    counts: Counter[str] = Counter()
    for (_, mistake), count in done.mistakes.items():
        counts[mistake_title(mistake)] += count
    return [
        Text.assemble(words, (f"  ×{count}" if count > 1 else "", MUTED))
        for words, count in counts.most_common()
    ]


def _standing(sitting: Sitting, complete: bool, from_home: bool) -> tuple[str, list[Text]]:
    """The summary's title, and what there is still to come."""
    if not complete:
        left = sum(sitting.left())
        return "Stopped here.", [Text(f"{counted(left, 'card')} still to study")] if left else []
    if not isinstance(sitting, Review):
        return sitting.conclusion() or "That is all.", []
    progress, studied = sitting.progress, sitting.summary().cards
    step, coming = next_step(progress), []
    if isinstance(step, Rest):
        title = "Done for today." if studied else "Nothing to study just now."
        today, next_due = progress.today(), overview(progress).next_due
        if next_due and next_due > today:
            coming.append(Text(f"Cards are due {day_text(next_due, today)}"))
    else:
        title = "Done with these cards." if studied else "None of these cards is due."
        where = "" if from_home else "  (run trainer by itself)"
        coming.append(Text.assemble(printable(advise(progress, step, None).what), (where, MUTED)))
    # On the path, more cards would come ahead of the lesson that teaches them.
    on_the_path = from_home and not isinstance(step, Rest)
    if not on_the_path and (held := sitting.held_back()):
        coming.append(offer("m", f"Study more: {counted(held, 'card')} kept for another day"))
    return sitting.conclusion() or title, coming


def _listed(label: str, lines: list[Text], total: int = 0) -> RenderableType | None:
    """`total` counts the whole list, where `lines` are only its first."""
    shown = lines[:MOST_LISTED]
    if left_out := max(total, len(lines)) - len(shown):
        shown.append(Text(f"and {left_out:,} more", MUTED))
    return labelled((label, Text("\n").join(shown))) if shown else None
