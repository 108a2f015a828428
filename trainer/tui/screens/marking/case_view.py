"""One case in words: its question, its response, its mark, and whom a new mark would be for."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from trainer.classroom.grade.hand_marking import Target
from trainer.classroom.question import has_deck_feedback
from trainer.classroom.result import Result, points_text
from trainer.deck.model.card import Card
from trainer.deck.variants.face import Prompt
from trainer.display.markdown.render import Prose, inline
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.marking.cards.flash import mentions
from trainer.marking.cards.text import MAX_LENGTH
from trainer.tui.widgets.working import gutter, wrong_line_notice

MAX_NAMED = 6
_MARKS = {1.0: ("✓ right", "green"), 0.5: ("◐ half", "yellow"), 0.0: ("✗ wrong", "red")}


def score_text(score: float) -> Text:
    return Text(*_MARKS.get(score, (f"◐ {score:.0%}", "yellow")))


def mark_text(results: list[Result]) -> Text:
    """The mark that these results share, once the instructor's decisions are applied."""
    if results[0].out_of == 0:
        return Text("dropped", MUTED)
    if any(result.waits for result in results):
        return Text("·", MUTED)
    scores = {result.score or 0.0 for result in results}
    return score_text(scores.pop()) if len(scores) == 1 else Text("varies", "yellow")


def readers(target: Target) -> str:
    students = target.case.students
    if target.scope == "question":
        return "the whole class, on this question"
    if target.scope == "student":
        return f"{target.result.student} alone"
    if len(students) == 1:
        return f"{students[0]}, who alone gave this response"
    named = ", ".join(students[:MAX_NAMED]) + ("…" if len(students) > MAX_NAMED else "")
    return f"all {len(students)} who gave this response: {named}"


def case_rows(
    card: Card, result: Result, marked: Result, prompt: Prompt | None
) -> list[tuple[str, RenderableType]]:
    """`result` is the marker's, and `marked` has the decisions too. A card may fail to be drawn."""
    rows: list[tuple[str, RenderableType]] = []
    if prompt:
        choices = [
            Text.assemble((f"{label}  ", MUTED), inline(text))
            for label, text in prompt.choices.items()
        ]
        rows += [("Question", Group(Prose(prompt.question), *choices))]
        rows += [("Key", Prose(prompt.answer)), ("", Text())]
    response = printable(result.response[:MAX_LENGTH])
    rows.append(("Response", _working(result) or Text(response or "(blank)", "bold")))
    if prompt and prompt.ideas:
        rows.append(("Ideas", Group(*(_idea(response, idea) for idea in prompt.ideas))))
    wrong = result.first_wrong_line
    is_prose = prompt is not None and prompt.traits.prose and result.status == "review"
    if not is_prose:
        said = "" if wrong and wrong.feedback == result.feedback else result.feedback
        why = inline(said) if has_deck_feedback(card, result) else Text(printable(said))
        rows.append(("Marker", Text.assemble((f"{result.status}  ", "bold"), why)))
    if marked.out_of == 0:
        rows.append(("Marked", Text("This question is dropped.", "yellow")))
    elif marked.by_hand:
        points = f"  {points_text(marked.points or 0)} of {points_text(marked.out_of or 0)}"
        rows.append(("Marked", score_text(marked.score or 0.0).append(points, MUTED)))
    elif result.suggestion is not None:
        rows.append(("Suggest", score_text(result.suggestion)))
    return rows


def _working(result: Result) -> Group | None:
    """Each line as it was typed, since how it was read may be what is in dispute."""
    if not result.steps:
        return None
    lines: list[RenderableType] = []
    wrong, is_past_wrong = result.first_wrong_line, False
    for index, step in enumerate(result.steps):
        typed = (printable(step.text), "bold red" if step is wrong else "bold")
        lines.append(Text.assemble(gutter(index, None if is_past_wrong else step), typed))
        if step is wrong:
            is_past_wrong = True  # a tick on a later line would look like a right answer's
            lines.append(Padding.indent(wrong_line_notice(step), 5))
    return Group(*lines)


def _idea(response: str, idea: str) -> Text:
    found = ("found     ", "green") if mentions(response, idea) else ("not found ", MUTED)
    return Text.assemble(found, inline(idea))
