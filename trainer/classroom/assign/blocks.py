"""The numbered questions of a page: a sheet, its key, or a student's feedback."""

from collections.abc import Callable, Iterator, Mapping

from markupsafe import Markup

from trainer.classroom.assign.printed import Printed
from trainer.classroom.intake.roster import Student
from trainer.classroom.result import points_text
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Prompt
from trainer.deck.variants.figure import Figure
from trainer.deck.variants.paper import box_number
from trainer.display.html.images import with_images
from trainer.display.html.page import html, joined, line, markdown, text

Below = Callable[[str, Printed, Prompt], tuple[Markup, str]]
"""Given a box's number, gives what stands under its question, and what stands beside it."""


def question_blocks(
    cards: list[Card], hand: Mapping[str, Printed], below: Below, solved: bool
) -> Iterator[str]:
    for number, card in enumerate(cards, 1):
        if shown := hand.get(card.name):
            blocks = joined(_blocks(number, shown, below, solved))
            yield with_images(blocks, card, needed=not solved)


def _blocks(number: int, shown: Printed, below: Below, solved: bool) -> Iterator[str]:
    face, picture = shown.face, _picture(shown.figure)
    if has_parts := face.prompts[0].part is not None:
        yield _block(str(number), markdown(face.introduction) + picture)
        picture = Markup()
    for at, prompt in enumerate(face.prompts):
        box = box_number(number, at if has_parts else None)
        under, beside = below(box, shown, prompt)
        asked = markdown(prompt.question) + picture + _picture(prompt.figure)
        yield _block(box, asked + under, beside, part=has_parts)
    if solved and face.solution:
        yield _block("", labelled_rows({"Solution": markdown(face.solution)}), part=True)


def _picture(figure: Figure | None) -> Markup:
    if figure is None:
        return Markup()
    from trainer.display.html.drawing import drawing

    return drawing(figure)


def _block(number: str, body: Markup, beside: str = "", part: bool = False) -> Markup:
    return html(
        '<section class="{}"><div class="number">{}</div>'
        '<div class="asked">{}</div><div class="points">{}</div></section>\n',
        "question part" if part else "question",
        number,
        body,
        beside,
    )


def choice_list(prompt: Prompt) -> Markup:
    if not prompt.choices:
        return Markup()
    items = (html("<li><b>{}</b>{}</li>", label, line(it)) for label, it in prompt.choices.items())
    return html('<ul class="choices">{}</ul>', joined(items))


def solution_rows(shown: Printed, prompt: Prompt) -> dict[str, Markup]:
    variant = shown.variant
    part = variant.card.part(prompt.part)
    choices = variant.choices(part) if part.choices else {}
    labels = ", ".join(label for label, text in choices.items() if text in variant.answers(part))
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
    if not student.has_name:
        return text(student.id)
    return html("{}<br><small>{}</small>", student.name, student.id)


def worth(points: float) -> str:
    return "1 point" if points == 1 else f"{points_text(points)} points"
