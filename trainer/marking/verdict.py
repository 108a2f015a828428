"""What the marker says of a response."""

from typing import Literal

from msgspec import Struct

Status = Literal["correct", "partial", "incorrect", "blank", "invalid", "review"]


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
