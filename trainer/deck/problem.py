"""A fault in a deck, with its place."""

from collections.abc import Iterable

from msgspec import Struct

from trainer.errors import InputError

Place = tuple[str | int, ...]
"""The keys and list positions that lead from the top of a file to a value.

One more step, past a text, is a few of its characters: they pick out one of its lines.
"""
Placed = Iterable[tuple[Place, str]]
"""Texts, formulas or messages, each with its place."""


def excerpt(value: str) -> str:
    """As much of a value as a message has room for."""
    return value if len(value) <= 80 else f"{value[:79]}…"


class Problem(Struct, frozen=True, order=True):
    file: str
    line: int
    message: str
    warning: bool = False
    """A warning leaves the card in use; an error sets it aside."""
    without_values: str = ""
    """For a message that quotes drawn values, the part that is the same in every variant."""
    overwork: bool = False
    """A formula used up its budget of work, so trying more variants would only waste time."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning: ' if self.warning else ''}{self.message}"


class DeckError(InputError):
    """The author's faults that stop a card from being drawn or marked."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
