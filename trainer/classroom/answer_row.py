"""One answer as it was read, from a table or from an answer file."""

from msgspec import Struct


class AnswerRow(Struct, array_like=True, gc=False):
    line: int
    """In a table. An answer file has none, and gives 0."""
    student: str
    card: str
    part: str
    seed: str
    """A whole number, or empty."""
    response: str
    converted: bool = False
    """Whether a spreadsheet stored it as something other than text."""
    fault: str = ""
    """Why it cannot be graded."""
    counts: bool = True
    """False if nothing was handed in, another attempt counts, or it may be someone else's."""
    rank: int = 0
    """Higher for an answer that the same student handed in later, where the file says so."""
    drawn_before: str = ""
    """What its seed drew when the answer was given or last graded, if that is known."""
