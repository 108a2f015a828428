"""What the marker says of a response."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Status = Literal["correct", "partial", "incorrect", "blank", "invalid", "review"]


class CheckedLine(Struct, frozen=True):
    """One line of working, and whether it follows from those before it."""

    text: str
    status: Literal["given", "follows", "wrong", "unchecked"]
    mistake: str | None = None
    """The name of the slip that gives this line, if one does."""
    feedback: str = ""
    latex: str = ""
    """The line as it was read, for typesetting. Empty for a bare answer or an unreadable line."""


class Verdict(Struct, frozen=True):
    """Plain data, so it crosses from a worker process without bringing SymPy along."""

    status: Status
    score: float | None
    """From 0 to 1; None while a person must decide."""
    feedback: str = ""
    """Plain text, except for a listed mistake, whose feedback is the deck's Markdown."""
    read_as: str = ""
    mistake: str | None = None
    """The id of the listed mistake or the common near miss that the response matches."""
    readings: tuple[str, ...] = ()
    """For an ambiguous response, each meaning as text that has only that meaning."""
    value: float | None = None
    """The response's value when it is a real number, for marking it on a picture."""
    proved: bool = False
    """Whether exact arithmetic, a counterexample or a proof decided it, and not sampling."""
    steps: tuple[CheckedLine, ...] = ()
    """One for each line of a response to a maths card."""
    typo: bool = False
    """Whether an incorrect text is one slip of the fingers from a right one."""
    unfinished: bool = False
    """Whether the last line is working that is not yet an answer."""

    def for_review(self, why: str) -> "Verdict":
        return replace(self, status="review", score=None, feedback=why, mistake=None, proved=False)
