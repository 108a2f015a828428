"""Lines of working as text: numbered, typeset, and each with its tick or cross."""

from collections.abc import Sequence

from rich.style import StyleType
from rich.text import Text

from trainer.display.palette import MUTED
from trainer.display.text import printable
from trainer.marking.verdict import CheckedLine

SIGNS = {
    "given": ("✓", "green"),
    "follows": ("✓", "green"),
    "wrong": ("✗", "bold red"),
    "unchecked": ("?", "yellow"),
}
TAKEN_ON_TRUST = ("•", MUTED)


def gutter(index: int, check: CheckedLine | None) -> Text:
    """What stands before a line: its number and its sign."""
    return Text.assemble((f"{index + 1:>2} ", MUTED), _sign(check) if check else " ", " ")


def _sign(check: CheckedLine) -> tuple[str, StyleType]:
    """The marker remarks on a first line only if the key could not confirm it."""
    return TAKEN_ON_TRUST if check.status == "given" and check.feedback else SIGNS[check.status]


def working_line(index: int, typed: str, check: CheckedLine | None) -> Text:
    """A line is typeset once the marker has read it."""
    if check and check.latex:
        from trainer.display.latex.formula import on_one_line

        maths = on_one_line(check.latex)
    else:
        maths = Text(printable(typed))
    if check and check.status == "wrong":
        maths.stylize("red")
    return gutter(index, check).append_text(maths)


def first_wrong(steps: Sequence[CheckedLine]) -> int | None:
    return next((index for index, step in enumerate(steps) if step.status == "wrong"), None)


def wrong_line_notice(step: CheckedLine) -> Text:
    """Which line has gone wrong, in red, and then why."""
    notice = Text(printable(step.feedback))
    notice.highlight_regex(r"^[^:.]*[:.]", "red")  # up to the first colon or full stop
    return notice
