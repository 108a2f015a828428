"""Each student's page of feedback: their sheet, with their responses marked. Workers run this."""

from contextlib import suppress

from markupsafe import Markup

from trainer.classroom.assign.paper import on_paper
from trainer.classroom.assign.sheet import (
    labelled_rows,
    question_blocks,
    solution_rows,
    student_heading,
)
from trainer.classroom.assignment import Dealt
from trainer.classroom.reports.gradebook import Standing
from trainer.classroom.result import PENDING, Result, points_text
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.display.html.page import article, html, joined, markdown, page, text
from trainer.errors import InputError


def feedback_pages(
    title: str, cards: list[Card], hands: list[tuple[Standing, dict[str, Dealt]]]
) -> dict[str, str]:
    return {
        standing.student.id: page(f"{title}: feedback", _feedback(title, cards, standing, hand))
        for standing, hand in hands
    }


def _feedback(title: str, cards: list[Card], standing: Standing, hand: dict[str, Dealt]) -> str:
    """`hand` has the variant of each card that the student saw."""
    papers = {}
    for card in cards:
        if dealt := hand.get(card.name):
            with suppress(InputError):  # grading has reported it
                papers[card.name] = on_paper(card, dealt)
    results = {(each.card, each.part): each for each in standing.results if each}

    def below(shown: Face, prompt: Prompt) -> tuple[Markup, str]:
        return _marked(results.get((shown.card, prompt.part)), prompt)

    total = f"{points_text(standing.points)} of {points_text(standing.out_of)}"
    if standing.pending:
        total += f" so far, {standing.pending} still to be marked"
    body = joined(question_blocks(cards, papers, below, solved=True))
    return article(
        title, html("{}<br><b>{}</b>", student_heading(standing.student), total), body, "Feedback"
    )


def _marked(result: Result | None, prompt: Prompt) -> tuple[Markup, str]:
    if result is None:
        rows, earned = {"You wrote": html('<span class="muted">Nothing was handed in.</span>')}, "0"
    else:
        pending = result.status in PENDING
        status = "not marked yet" if pending else result.status
        typed = html('<span class="typed">{}</span>', result.response[:10_000])
        rows = {
            "You wrote": typed + html('<span class="status {}">{}</span>', result.status, status)
        }
        if not pending and result.status != "blank":
            rows["Comment"] = (markdown if result.mistake else text)(result.feedback)
        earned = "?" if result.points is None else points_text(result.points)
    return labelled_rows(rows | solution_rows(prompt)), f"{earned} of {points_text(prompt.points)}"
