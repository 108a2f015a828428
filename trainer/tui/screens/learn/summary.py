"""What a sitting says when it ends: how it went, what was missed, and what to do next."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from trainer.deck.model.card import Card
from trainer.display.layout import labelled, spaced
from trainer.display.palette import MUTED
from trainer.display.text import counted, printable
from trainer.display.titles import mistake_words, question_line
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


def summary(sitting: Sitting, complete: bool, skipped: list[str], width: int) -> RenderableType:
    """`complete` is false when the learner stops with cards left."""
    done, missed = sitting.summary(), missed_cards(sitting)
    title, coming = _standing(sitting, complete, bool(skipped))
    questions = [question_line(card, width - MARGIN) for card in missed[:MOST_LISTED]]
    slips = _slips(done)
    problems = [Text(printable(problem)) for problem in skipped]
    offers = list(_offers(sitting, complete, missed))
    return spaced(
        Text(printable(title), "bold green" if complete else "bold"),
        labelled(*_figures(done)) if done.cards else None,
        _listed("Missed", questions, len(missed)),
        _listed("Slips", slips, len(slips)),
        _listed("Skipped", problems, len(problems)),
        _listed("Next", [Text(coming), *offers] if coming else offers, 0),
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
        counts[mistake_words(mistake)] += count
    return [
        Text.assemble(words[:1].upper(), words[1:], (f"  ×{count}" if count > 1 else "", MUTED))
        for words, count in counts.most_common()
    ]


def _standing(sitting: Sitting, complete: bool, skipped: bool) -> tuple[str, str]:
    """The summary's title, and a sentence on the cards that are still to come."""
    if not complete:
        left = sum(sitting.left())
        return "Stopped here.", f"{counted(left, 'card')} still to study" if left else ""
    if not isinstance(sitting, Review):
        return sitting.conclusion() or "That is all.", ""
    progress, studied = sitting.progress, sitting.summary().cards
    step = next_step(progress)
    if not isinstance(step, Rest) and not skipped:
        title = "Done with these cards." if studied else "None of these cards is due."
        return sitting.conclusion() or title, printable(advise(progress, step, None).what)
    title = sitting.conclusion() or ("Done for today." if studied else "Nothing to study just now.")
    today, next_due = progress.today(), overview(progress).next_due
    if next_due and next_due > today:
        return title, f"Cards are due {day_text(next_due, today)}"
    return title, ""


def _offers(sitting: Sitting, complete: bool, missed: list[Card]) -> Iterator[Text]:
    if missed:
        yield offer("d", "Drill what you missed, until each is right")
    if any(card.lesson for card in missed):
        yield offer("l", "Read the step of the lesson that teaches it")
    if complete and isinstance(sitting, Review) and (held := sitting.held_back()):
        yield offer("m", f"Study more: {counted(held, 'card')} kept for another day")


def _listed(label: str, lines: list[Text], total: int) -> RenderableType | None:
    lines = lines[:MOST_LISTED]
    if total > len(lines):
        lines.append(Text(f"and {total - len(lines):,} more", MUTED))
    return labelled((label, Text("\n").join(lines))) if lines else None
