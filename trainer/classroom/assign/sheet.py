"""One student's sheet: a form for a browser or for paper, and its key. Workers run this."""

from functools import cache
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct, json

from trainer.classroom.assign.blocks import (
    choice_list,
    labelled_rows,
    question_blocks,
    solution_rows,
    student_heading,
    worth,
)
from trainer.classroom.assign.keyless import keyless_question, notations
from trainer.classroom.assign.printed import Printed, printed
from trainer.classroom.assignment import Assignment, Hand, file_stem
from trainer.classroom.hand_in import answer_file, sheet_data
from trainer.classroom.intake.roster import Student
from trainer.classroom.unseen_text import visible
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Prompt
from trainer.deck.variants.paper import Paper
from trainer.display.html.page import article, html, joined, line, markdown, page, running_head

MAX_TYPED = 4000
_ADVICE = (
    "Type your answers here, then save them and hand in the file that you get. Write maths as in"
    " 3/4, x^2 or sqrt(2)."
)
_BAR = """<noscript><p class="status">This view cannot save your answers. Open the file in a web
browser.</p></noscript>
<footer class="bar" data-format="{}" data-version="{}" data-assignment="{}" data-title="{}"
 data-student="{}" data-name="{}" data-sheet="{}" data-file="{}">
<p id="state" role="status"></p>
<button type="button" id="clear">Clear</button>
<button type="button" id="save">Save my answers</button>
</footer>
"""


class Pages(Struct, frozen=True):
    fingerprint: str
    sheet: str
    key: str
    to_print: str
    """The sheet as a piece of a longer page, with no script."""


def pages_for(
    assignment: Assignment, cards: list[Card], hands: list[tuple[Student, Hand]]
) -> list[Pages]:
    """Only the assignment's headings are used, so its roster and hands may be left out."""
    return [_pages(assignment, cards, student, hand) for student, hand in hands]


def all_sheets_opening(title: str) -> str:
    return page(title, "", _asset("sheet.css"))


def _pages(assignment: Assignment, cards: list[Card], student: Student, hand: Hand) -> Pages:
    shown, questions, by_box = {}, [], dict[str, sheet_data.Notation]()
    for number, (card, dealt) in enumerate(zip(cards, hand, strict=True), 1):
        if dealt:
            shown[card.name] = printed(card, dealt)
            questions.append(keyless_question(number, shown[card.name]))
            by_box |= notations(number, shown[card.name].variant)
    fingerprint = assignment.fingerprint(json.encode([student.id, questions]))
    points = sum(box.points for question in questions for box in question.boxes)
    instructions = _instructions(assignment, points, has_gaps=len(shown) < len(cards))
    data = sheet_data.SheetData(
        sheet_data.VERSION,
        assignment.id,
        student.id,
        student.name,
        fingerprint,
        f"answers-{file_stem(student.id)}-{assignment.id[:4]}.json",
        Paper(assignment.title, questions, instructions),
        by_box,
    )
    form = html(
        '<div class="instructions">{}<p class="advice on-screen">{}</p></div>'
        '<form autocomplete="off" autocapitalize="none" spellcheck="false">{}</form>',
        markdown(instructions),
        _ADVICE,
        joined(question_blocks(cards, shown, _fields, solved=False)),
    )
    heading, who = student_heading(student), student.name or student.id
    head = f"{who} ({student.id})" if student.has_name else who
    sheet = article(assignment.title, heading, form, "Questions")
    sheet = running_head(f"s{fingerprint}", head, assignment.title, sheet)
    key = joined(question_blocks(cards, shown, _key, solved=True))
    key = article(assignment.title, heading, key, "Key · not for students")
    title, whole = f"{assignment.title}: {who}", sheet + _bar(data) + sheet_data.embedded(data)
    return Pages(
        fingerprint,
        str(page(title, whole, _asset("sheet.css"), _asset("sheet.js"))),
        str(page(f"Key to {title}", key)),
        str(sheet),
    )


def _instructions(assignment: Assignment, points: float, has_gaps: bool) -> str:
    facts = [f"{worth(points)} in all.", "Your questions may differ from your neighbour’s."]
    if has_gaps:
        facts.append("They are picked from a longer list, so some numbers are skipped.")
    if due := assignment.due:
        facts.insert(0, f"**Due {due:%a} {due.day} {due:%B %Y, %H:%M} ({due.tzname()}).**")
    return f"{visible(assignment.instructions)}\n\n{' '.join(facts)}".strip()


def _bar(data: sheet_data.SheetData) -> Markup:
    about = data.assignment, data.paper.title, data.student, data.name, data.sheet, data.file_name
    return html(_BAR, answer_file.FORMAT, answer_file.VERSION, *about)


def _fields(number: str, _: Printed, prompt: Prompt) -> tuple[Markup, str]:
    """The fields of one box share its number as their name."""
    if prompt.choices:
        fields = _options(number, prompt)
    elif prompt.traits.prose:
        fields = _lines(number, "Answer")
    else:
        label = f"Answer, with its unit ({prompt.unit})" if prompt.unit else "Answer"
        fields = _lines(number, "Working, one step a line") if prompt.traits.formula else Markup()
        fields += html(
            '<label class="box"><span>{1}</span><span class="entry">{2}'
            '<input name="{0}" maxlength="{3}" aria-label="Question {0}: {1}" autocorrect="off">'
            "</span></label>",
            number,
            label,
            html("<span>{} =</span>", line(prompt.subject)) if prompt.subject else "",
            MAX_TYPED,
        )
    return fields, worth(prompt.points)


def _lines(number: str, label: str) -> Markup:
    return html(
        '<label class="box"><span>{1}</span><textarea name="{0}" rows="3" maxlength="{2}"'
        ' aria-label="Question {0}: {1}" autocorrect="off"></textarea></label>',
        number,
        label,
        MAX_TYPED,
    )


def _options(number: str, prompt: Prompt) -> Markup:
    options = (
        html(
            '<label><input type="{0}" name="{1}" value="{2}"><b>{2}</b><div>{3}</div></label>',
            "checkbox" if prompt.several else "radio",
            number,
            label,
            line(text),
        )
        for label, text in prompt.choices.items()
    )
    ask = "Every right choice" if prompt.several else "One choice"
    return html('<fieldset class="options"><legend>{}</legend>{}</fieldset>', ask, joined(options))


def _key(_: str, shown: Printed, prompt: Prompt) -> tuple[Markup, str]:
    return choice_list(prompt) + labelled_rows(solution_rows(shown, prompt)), worth(prompt.points)


@cache
def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
