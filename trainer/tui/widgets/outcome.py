"""What came of asking one prompt, and how that is worded."""

from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from trainer.deck.variants.face import Prompt
from trainer.display.layout import labelled, spaced
from trainer.display.markdown.render import Prose, inline
from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.marking.verdict import Verdict

HEADLINES = {
    "correct": ("✓ Correct", "green"),
    "partial": ("◐ Partly right", "yellow"),
    "incorrect": ("✗ Not quite", "red"),
    "blank": ("✗ Not answered", "red"),
}


class Outcome(NamedTuple):
    response: str
    verdict: Verdict | None
    """None when the answer was revealed for the learner to judge; `blank` when they gave up."""
    hints: int


def _headline(prompt: Prompt, outcome: Outcome) -> Text:
    """The verdict in a word, and the response that earned it."""
    response, verdict, _ = outcome
    typed = Text(printable(response))
    if prompt.choices and verdict:
        typed = inline(verdict.read_as)
    if verdict is None:
        return Text.assemble(("You wrote ", MUTED), typed) if response else Text()
    words, colour = HEADLINES[verdict.status]
    return Text.assemble((words, f"bold {colour}"), "   ", typed)


def _feedback(verdict: Verdict | None) -> RenderableType | None:
    if verdict is None or verdict.status == "blank" or not verdict.feedback:
        return None
    return Prose(verdict.feedback) if verdict.mistake else Text(printable(verdict.feedback))


def explanation(prompt: Prompt, outcome: Outcome, withhold: bool) -> Group:
    """`withhold` keeps back the solution, and the key unless the learner has nothing to go on."""
    return spaced(*_blocks(prompt, outcome, withhold))


def recap(prompt: Prompt, outcome: Outcome, withhold: bool) -> Group:
    """An earlier part, set tightly so that it stays in view."""
    asked = Prose(prompt.answer if prompt.traits.blanks else prompt.question)
    return Group(asked, Padding(Group(*_blocks(prompt, outcome, withhold)), (0, 0, 0, 2)))


def _blocks(prompt: Prompt, outcome: Outcome, withhold: bool) -> list[RenderableType]:
    status = outcome.verdict.status if outcome.verdict else "blank"
    in_view = prompt.traits.blanks or (prompt.traits.has_choices and status == "correct")
    rows: list[tuple[str, RenderableType]] = []
    if not in_view and (status == "blank" or not withhold):
        rows.append(("Answer", Prose(prompt.answer)))
    if prompt.solution and not withhold:
        if rows and prompt.solution.startswith("$$"):  # A fraction needs room above it.
            rows.append(("", ""))
        rows.append(("Solution", Prose(prompt.solution)))
    said = [block for block in (_headline(prompt, outcome), _feedback(outcome.verdict)) if block]
    return [*([Group(*said)] if said else []), *([labelled(*rows)] if rows else [])]
