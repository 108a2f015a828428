"""What came of asking one prompt, and how that is worded."""

from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from trainer.deck.face import Prompt
from trainer.display.layout import labelled, spaced
from trainer.display.markdown import Prose, inline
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


def headline(prompt: Prompt, outcome: Outcome) -> Text:
    """The verdict in a word, and the response that earned it."""
    response, verdict, _ = outcome
    typed = Text(printable(response))
    if prompt.choices and verdict:
        typed = inline(verdict.read_as)
    if verdict is None:
        return Text.assemble(("You wrote ", MUTED), typed) if response else Text()
    words, colour = HEADLINES[verdict.status]
    return Text.assemble((words, f"bold {colour}"), "   ", typed)


def feedback(verdict: Verdict | None) -> RenderableType | None:
    if verdict is None or verdict.status == "blank" or not verdict.feedback:
        return None
    return Prose(verdict.feedback) if verdict.mistake else Text(printable(verdict.feedback))


def explanation(prompt: Prompt, outcome: Outcome, withhold: bool = False) -> Group:
    """`withhold` keeps back the solution, and the key unless the learner has nothing to go on."""
    verdict = outcome.verdict
    rows = []
    if prompt.type != "cloze" and (not withhold or verdict is None or verdict.status == "blank"):
        repeats = verdict and verdict.status == "correct" and prompt.type == "choice"
        rows += [] if repeats else [("Answer", Prose(prompt.answer))]
    if prompt.solution and not withhold:
        rows.append(("Solution", Prose(prompt.solution)))
    said = [block for block in (headline(prompt, outcome), feedback(verdict)) if block]
    return spaced(Group(*said) if said else None, labelled(*rows) if rows else None)
