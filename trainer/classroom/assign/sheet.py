"""One student's questions as a sheet to answer, and as its key. Workers run this."""

from collections.abc import Callable, Iterator, Mapping

from markupsafe import Markup

from trainer.classroom.assign.paper import Paper, on_paper
from trainer.classroom.assignment import Dealt
from trainer.classroom.intake.roster import Student
from trainer.classroom.question import numbered
from trainer.classroom.result import points_text
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Face, Prompt
from trainer.deck.variants.paper import part_letter
from trainer.display.html.images import with_images
from trainer.display.html.page import article, html, joined, line, markdown, text

Below = Callable[[Face, Prompt], tuple[Markup, str]]
"""Gives what stands under a question, and what stands beside it."""


def sheets_and_keys(
    title: str, cards: list[Card], hands: list[tuple[Student, list[Dealt]]]
) -> list[tuple[str, str]]:
    return [sheet_and_key(title, cards, student, hand) for student, hand in hands]


def sheet_and_key(
    title: str, cards: list[Card], student: Student, hand: list[Dealt]
) -> tuple[str, str]:
    papers = {card.name: on_paper(card, dealt) for card, dealt in zip(cards, hand, strict=True)}
    total = _worth(sum(question.points for question in numbered(cards)))
    advice = f"{total} in all. Your questions may differ from your neighbour’s."
    sheet = html('<p class="advice">{}</p>', advice)
    sheet += joined(question_blocks(cards, papers, _box, solved=False))
    key = joined(question_blocks(cards, papers, _key, solved=True))
    return (
        str(article(title, student_heading(student), sheet, "Questions")),
        str(article(title, student_heading(student), key, "Key · not for students")),
    )


def question_blocks(
    cards: list[Card], papers: Mapping[str, Paper], below: Below, solved: bool
) -> Iterator[str]:
    for number, card in enumerate(cards, 1):
        if paper := papers.get(card.name):
            blocks = joined(_blocks(number, paper, below, solved))
            yield with_images(blocks, card, needed=not solved)


def _blocks(number: int, paper: Paper, below: Below, solved: bool) -> Iterator[str]:
    shown, picture = paper
    if has_parts := shown.prompts[0].part is not None:
        yield _block(str(number), markdown(shown.introduction) + picture)
    for at, prompt in enumerate(shown.prompts):
        under, beside = below(shown, prompt)
        if has_parts:
            body = markdown(prompt.question) + _choices(prompt) + under
            yield _block(f"{number}{part_letter(at)}", body, beside, part=True)
        else:
            body = markdown(prompt.question) + picture + _choices(prompt) + under
            yield _block(str(number), body, beside)
    if solved and shown.solution:
        yield _block("", labelled_rows({"Solution": markdown(shown.solution)}), part=True)


def _block(number: str, body: Markup, beside: str = "", part: bool = False) -> Markup:
    return html(
        '<section class="{}"><div class="number">{}</div>'
        '<div>{}</div><div class="points">{}</div></section>\n',
        "question part" if part else "question",
        number,
        body,
        beside,
    )


def _choices(prompt: Prompt) -> Markup:
    if not prompt.choices:
        return Markup()
    items = (html("<li><b>{}</b>{}</li>", label, line(it)) for label, it in prompt.choices.items())
    return html('<ul class="choices">{}</ul>', joined(items))


def _box(_: Face, prompt: Prompt) -> tuple[Markup, str]:
    ask = "Every right choice" if prompt.several else "One choice" if prompt.choices else "Answer"
    box = html('<div class="{}">{}</div>', "box long" if prompt.traits.prose else "box", ask)
    return box, _worth(prompt.points)


def _key(_: Face, prompt: Prompt) -> tuple[Markup, str]:
    return labelled_rows(solution_rows(prompt)), _worth(prompt.points)


def solution_rows(prompt: Prompt) -> dict[str, Markup]:
    right = f"; {prompt.expected}; "
    labels = ", ".join(label for label, each in prompt.choices.items() if f"; {each}; " in right)
    answer = line(prompt.answer)
    return {
        "Answer": html("<b>{}</b>&ensp;{}", labels, answer) if labels else answer,
        "Ideas": joined(map(line, prompt.ideas), "; "),
        "Solution": markdown(prompt.solution),
    }


def labelled_rows(rows: Mapping[str, Markup]) -> Markup:
    filled = {name: content for name, content in rows.items() if content}
    cells = (html('<div class="label">{}</div><div>{}</div>', *row) for row in filled.items())
    return html('<div class="answer">{}</div>', joined(cells))


def student_heading(student: Student) -> Markup:
    if student.name in ("", student.id):
        return text(student.id)
    return html("{}<br><small>{}</small>", student.name, student.id)


def _worth(points: float) -> str:
    return "1 point" if points == 1 else f"{points_text(points)} points"
