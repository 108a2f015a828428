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
from trainer.marking.verdict import CheckedLine, Verdict
from trainer.tui.widgets.working import first_wrong, working_line, wrong_line_notice

HEADLINES = {
    "correct": ("✓ Correct", "green"),
    "partial": ("◐ Partly right", "yellow"),
    "incorrect": ("✗ Not quite", "red"),
    "blank": ("✗ Not answered", "red"),
}
NOT_ANSWERED = Verdict("blank", 0.0)


class Outcome(NamedTuple):
    response: str
    verdict: Verdict | None
    """None when the answer was revealed for the learner to judge; `blank` when they gave none."""
    hints: int
    mended: tuple[CheckedLine, ...] = ()
    """The wrong lines of working that were pointed out on the way."""
    retried: bool = False
    """Whether this is the try that followed a miss."""
    gave_up: bool = False
    """Whether the learner asked for the solution."""

    @property
    def missed(self) -> bool:
        return self.verdict is not None and self.verdict.status in ("incorrect", "blank")


GIVEN_UP = Outcome("", NOT_ANSWERED, 0, gave_up=True)


def asked(prompt: Prompt, settled: bool) -> Prose:
    """The question. A cloze has its blanks filled once it is settled."""
    return Prose(prompt.answer if settled and prompt.traits.blanks else prompt.question)


def first_miss(prompt: Prompt, outcome: Outcome) -> Group:
    """What stands under the box during the second try."""
    headline = Text.assemble(
        (HEADLINES["incorrect"][0], "bold red"),
        ("   Try once more, or press Ctrl+G for the solution.", MUTED),
    )
    return Group(headline, *_feedback(prompt, outcome.verdict, withhold=True))


def result(prompt: Prompt, outcome: Outcome, withhold: bool) -> Group:
    """The working, the verdict and the key. `withhold` keeps back the key."""
    steps = outcome.verdict.steps if outcome.verdict else ()
    lines = [working_line(i, step.text, step) for i, step in enumerate(steps) if len(steps) > 1]
    verdict = [*_headline(prompt, outcome), *_feedback(prompt, outcome.verdict, withhold)]
    working = Group(*lines) if lines else None
    return spaced(working, Group(*verdict, *_key(prompt, outcome, withhold)))


def solution(text: str, label: str = "Solution") -> RenderableType | None:
    return labelled((label, Prose(text))) if text else None


def recap(prompt: Prompt, outcome: Outcome, withhold: bool) -> Group:
    """An earlier part, set tightly so that it stays in view."""
    rows = [*_headline(prompt, outcome), *_feedback(prompt, outcome.verdict, withhold)]
    if outcome.missed or outcome.verdict is None:
        rows += _key(prompt, outcome, withhold)
    return Group(asked(prompt, not withhold), Padding.indent(Group(*rows), 2))


def _headline(prompt: Prompt, outcome: Outcome) -> list[Text]:
    """The verdict in a word, and the response that earned it: its last line, if it has several."""
    verdict = outcome.verdict
    typed = Text(printable(outcome.response.rpartition("\n")[2]))
    if verdict is None:
        return [Text.assemble(("You wrote ", MUTED), typed)] if typed else []
    if prompt.choices:
        typed = inline(verdict.read_as)
    elif len(verdict.steps) > 1 and (latex := verdict.steps[-1].latex):
        typed = inline(f"${latex}$")
    words, colour = ("≈ Nearly", "yellow") if verdict.typo else HEADLINES[verdict.status]
    if outcome.retried and not outcome.missed:
        words += " on the second try"
    elif verdict.status == "correct" and (outcome.hints or outcome.mended):
        words += " with a hint" if outcome.hints else " once mended"
    return [Text.assemble((words, f"bold {colour}"), "   ", typed)]


def _feedback(prompt: Prompt, verdict: Verdict | None, withhold: bool) -> list[RenderableType]:
    if verdict is None or verdict.status == "blank":
        return []
    if withhold and prompt.traits.revealable and not (verdict.mistake or verdict.typo):
        return []  # the marker would set the key's spelling beside the learner's
    said: list[RenderableType] = []
    repeated = False
    if len(verdict.steps) > 1 and (wrong := first_wrong(verdict.steps)) is not None:
        said.append(wrong_line_notice(verdict.steps[wrong]))
        repeated = verdict.steps[wrong].feedback in verdict.feedback
    if verdict.feedback and not repeated:
        plain = Text(printable(verdict.feedback))
        said.append(Prose(verdict.feedback) if verdict.mistake else plain)
    return said


def _key(prompt: Prompt, outcome: Outcome, withhold: bool) -> list[RenderableType]:
    """A learner who has nothing of their own to go on is given even a key that is withheld."""
    status = outcome.verdict.status if outcome.verdict else "blank"
    gave_it = prompt.traits.has_choices or outcome.response == prompt.answer.strip("$")
    in_view = prompt.traits.blanks or (gave_it and status == "correct")
    if in_view or (withhold and status != "blank" and not outcome.gave_up):
        return []
    return [labelled(("Answer", Prose(prompt.answer)))]
