"""One student's questions as a sheet to answer, as a key, or with feedback. Workers run these."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from trainer.classroom.assignment import Dealt
from trainer.classroom.intake.roster import Student
from trainer.classroom.outputs.gradebook import Standing
from trainer.classroom.pages.images import with_images
from trainer.classroom.pages.page import article, line, markdown, page, text
from trainer.classroom.pages.paper import Paper, on_paper
from trainer.classroom.question import numbered, part_letter
from trainer.classroom.result import PENDING, Result, figure
from trainer.deck.card import Card
from trainer.deck.face import Face, Prompt
from trainer.errors import InputError

Below = Callable[[Face, Prompt], tuple[str, str]]
"""What stands under a question, as HTML, and what stands beside it, as text."""


def sheets_and_keys(
    title: str, cards: list[Card], hands: list[tuple[Student, list[Dealt]]]
) -> list[tuple[str, str]]:
    return [sheet_and_key(title, cards, student, hand) for student, hand in hands]


def feedback_pages(
    title: str, cards: list[Card], hands: list[tuple[Standing, dict[str, Dealt]]]
) -> dict[str, str]:
    return {
        standing.student.id: page(f"{title}: feedback", _feedback(title, cards, standing, hand))
        for standing, hand in hands
    }


def sheet_and_key(
    title: str, cards: list[Card], student: Student, hand: list[Dealt]
) -> tuple[str, str]:
    papers = {card.name: on_paper(card, dealt) for card, dealt in zip(cards, hand, strict=True)}
    total = _worth(sum(question.points for question in numbered(cards)))
    advice = (
        f'<p class="advice">{total} in all. Your questions may differ from your neighbour’s.</p>'
    )
    sheet = advice + "".join(_questions(cards, papers, _box, solved=False))
    key = "".join(_questions(cards, papers, _key, solved=True))
    return (
        article(title, _who(student), sheet, "Questions"),
        article(title, _who(student), key, "Key · not for students"),
    )


def _feedback(title: str, cards: list[Card], standing: Standing, hand: dict[str, Dealt]) -> str:
    """`hand` has the variant of each card that the student saw."""
    papers = {}
    for card in cards:
        if dealt := hand.get(card.name):
            with suppress(InputError):  # grading has reported it
                papers[card.name] = on_paper(card, dealt)
    results = {(each.card, each.part): each for each in standing.results if each}

    def below(shown: Face, prompt: Prompt) -> tuple[str, str]:
        return _marked(results.get((shown.card, prompt.part)), prompt)

    total = f"{figure(standing.points)} of {figure(standing.out_of)}"
    if standing.pending:
        total += f" so far, {standing.pending} still to be marked"
    body = "".join(_questions(cards, papers, below, solved=True))
    return article(title, f"{_who(standing.student)}<br><b>{total}</b>", body, "Feedback")


def _questions(
    cards: list[Card], papers: Mapping[str, Paper], below: Below, solved: bool
) -> Iterator[str]:
    for number, card in enumerate(cards, 1):
        if paper := papers.get(card.name):
            html = "".join(_blocks(number, paper, below, solved))
            yield with_images(html, card, needed=not solved)


def _blocks(number: int, paper: Paper, below: Below, solved: bool) -> Iterator[str]:
    shown, picture = paper
    if has_parts := shown.prompts[0].part is not None:
        yield _block(str(number), markdown(shown.introduction) + picture)
    for at, prompt in enumerate(shown.prompts):
        under, beside = below(shown, prompt)
        body = markdown(prompt.question) + picture * (not has_parts) + _choices(prompt) + under
        yield _block(f"{number}{part_letter(at) * has_parts}", body, beside, has_parts)
    if solved and shown.solution:
        yield _block("", _rows({"Solution": markdown(shown.solution)}), part=True)


def _block(number: str, body: str, beside: str = "", part: bool = False) -> str:
    return (
        f'<section class="question{" part" * part}"><div class="number">{number}</div>'
        f'<div>{body}</div><div class="points">{text(beside)}</div></section>\n'
    )


def _choices(prompt: Prompt) -> str:
    items = (f"<li><b>{label}</b>{line(choice)}</li>" for label, choice in prompt.choices.items())
    return f'<ul class="choices">{"".join(items)}</ul>' if prompt.choices else ""


def _box(_: Face, prompt: Prompt) -> tuple[str, str]:
    ask = "Every right choice" if prompt.several else "One choice" if prompt.choices else "Answer"
    box = f'<div class="box{" long" * (prompt.type == "flash")}">{ask}</div>'
    return box, _worth(prompt.points)


def _key(_: Face, prompt: Prompt) -> tuple[str, str]:
    return _rows(_solved(prompt)), _worth(prompt.points)


def _marked(result: Result | None, prompt: Prompt) -> tuple[str, str]:
    if result is None:
        rows, earned = {"You wrote": '<span class="muted">Nothing was handed in.</span>'}, "0"
    else:
        pending = result.status in PENDING
        status = "not marked yet" if pending else result.status
        typed = f'<span class="typed">{text(result.response[:10_000])}</span>'
        rows = {"You wrote": f'{typed}<span class="status {result.status}">{status}</span>'}
        if not pending and result.status != "blank":
            rows["Comment"] = (markdown if result.mistake else text)(result.feedback)
        earned = "?" if result.points is None else figure(result.points)
    return _rows(rows | _solved(prompt)), f"{earned} of {figure(prompt.points)}"


def _solved(prompt: Prompt) -> dict[str, str]:
    right = f"; {prompt.expected}; "
    labels = ", ".join(label for label, each in prompt.choices.items() if f"; {each}; " in right)
    return {
        "Answer": f"<b>{labels}</b>&ensp;" * bool(labels) + line(prompt.answer),
        "Ideas": "; ".join(map(line, prompt.ideas)),
        "Solution": markdown(prompt.solution),
    }


def _rows(rows: Mapping[str, str]) -> str:
    cells = (f'<div class="label">{name}</div><div>{it}</div>' for name, it in rows.items() if it)
    return f'<div class="answer">{"".join(cells)}</div>'


def _who(student: Student) -> str:
    if student.name in ("", student.id):
        return text(student.id)
    return f"{text(student.name)}<br><small>{text(student.id)}</small>"


def _worth(points: float) -> str:
    return f"{figure(points)} point{'s' * (points != 1)}"
