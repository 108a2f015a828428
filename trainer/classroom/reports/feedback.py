"""Each student's page of feedback: their sheet, with their responses marked. Workers run this."""

from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from markupsafe import Markup

from trainer.classroom.assign.blocks import (
    choice_list,
    labelled_rows,
    question_blocks,
    solution_rows,
    student_heading,
)
from trainer.classroom.assign.printed import Printed, printed
from trainer.classroom.dealt import Dealt
from trainer.classroom.question import has_deck_feedback
from trainer.classroom.reports.gradebook import Standing
from trainer.classroom.result import Cell, Result, points_text
from trainer.classroom.unseen_text import visible
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Prompt
from trainer.display.html.page import article, html, joined, line, markdown, page, text
from trainer.display.text import counted
from trainer.errors import InputError
from trainer.marking.verdict import CheckedLine

MAX_SHOWN = 10_000
_TITLE_ENDING = ": feedback"


def feedback_pages(
    title: str, cards: list[Card], hands: list[tuple[Standing, dict[str, Dealt]]]
) -> dict[str, str]:
    return {
        standing.student.id: page(title + _TITLE_ENDING, _feedback(title, cards, standing, hand))
        for standing, hand in hands
    }


def is_feedback(file: Path) -> bool:
    """Whether `feedback_pages` wrote this file."""
    with file.open("rb") as opened:
        return f"{_TITLE_ENDING}</title>".encode() in opened.read(8192)


def _feedback(title: str, cards: list[Card], standing: Standing, hand: dict[str, Dealt]) -> str:
    """`hand` has the variant of each card that the student saw."""
    shown, by_name = {}, {card.name: card for card in cards}
    for name, dealt in hand.items():
        with suppress(InputError):  # grading has reported it
            shown[name] = printed(by_name[name], dealt)
    results = {(each.card, each.part): each for each in standing.results if each}

    def below(number: str, question: Printed, prompt: Prompt) -> tuple[Markup, str]:
        card = by_name[question.face.card]
        if result := results.get((card.name, prompt.part)):
            rows, beside = _marked(card, result, prompt), _earned(result, prompt)
        else:
            rows = {"You wrote": html('<span class="muted">Nothing was handed in.</span>')}
            beside = _unanswered(standing.cells[number], prompt)
        return choice_list(prompt) + labelled_rows(rows | solution_rows(question, prompt)), beside

    total = f"{points_text(standing.points)} of {points_text(standing.out_of)}"
    if standing.pending:
        total += f" so far, with {counted(standing.pending, 'answer')} still to be marked"
    elif standing.held:
        total += ", not yet final"
    if any(each.late for each in results.values()):
        total += " · late"
    body = joined(question_blocks(cards, shown, below, solved=True))
    return article(
        title, html("{}<br><b>{}</b>", student_heading(standing.student), total), body, "Feedback"
    )


def _earned(result: Result, prompt: Prompt) -> str:
    if result.out_of == 0:
        return "not counted"
    return f"{result.earned} of {points_text(prompt.points)}"


def _unanswered(cell: Cell, prompt: Prompt) -> str:
    earned = "?" if cell == "pending" else "0"
    if isinstance(cell, int | float):  # The whole class was given points.
        earned = points_text(cell)
    return f"{earned} of {points_text(prompt.points)}"


def _marked(card: Card, result: Result, prompt: Prompt) -> dict[str, Markup]:
    status = "not marked yet" if result.waits else result.status
    verdict = html('<span class="status {}">{}</span>', result.status, status)
    if result.steps:
        wrong = result.first_wrong_line
        sound = [*takewhile(lambda step: step is not wrong, result.steps)]
        lines = (
            _line(step, step is wrong, at < len(sound)) for at, step in enumerate(result.steps)
        )
        rows = {"You wrote": html('<ol class="working">{}</ol>', joined(lines)), "Mark": verdict}
    else:
        wrong = None
        typed = html('<span class="typed">{}</span>', result.response[:MAX_SHOWN])
        if prompt.choices and result.read_as and not (result.waits or result.by_hand):
            typed = line(visible(result.read_as))  # the deck's own words for what was picked
        rows = {"You wrote": typed + verdict}
    said_already = wrong is not None and wrong.feedback == result.feedback
    if result.status not in ("review", "error") and not said_already:
        from_deck = has_deck_feedback(card, result)
        rows["Comment"] = markdown(visible(result.feedback)) if from_deck else text(result.feedback)
    return rows


def _line(step: CheckedLine, first_wrong: bool, before_it: bool) -> Markup:
    """A line after the wrong one gets no tick, which would look like a right answer's."""
    typed = html('<span class="typed">{}</span>', step.text)
    if first_wrong:
        why = html('<br><span class="status incorrect">✗ {}</span>', step.feedback)
        return html('<li class="wrong">{}{}</li>', typed, why)
    is_ticked = before_it and step.status == "follows"
    tick = html('<span class="status correct">✓</span>') if is_ticked else ""
    return html("<li>{}{}</li>", typed, tick)
