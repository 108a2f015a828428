"""LaTeX to a tree. Any string parses: what cannot be read stays as its source, and is reported."""

from typing import NamedTuple

from trainer.display.latex import vocabulary
from trainer.display.latex.reader import DEEPEST, Reader, TooDeepError, Unknown
from trainer.display.latex.structures import STRUCTURES
from trainer.display.latex.tree import Atom, Row

LONGEST = 5000  # characters in a formula


class Parsed(NamedTuple):
    row: Row
    problems: list[str | Unknown]


def is_command(name: str) -> bool:
    return name in vocabulary.COMMANDS or name in STRUCTURES


def parse(source: str) -> Parsed:
    problem = f"a formula is over {LONGEST:,} characters long. Split it."
    if len(source) <= LONGEST:
        reader = Reader(source, STRUCTURES)
        try:
            return Parsed(reader.formula(), reader.problems)
        except TooDeepError:
            problem = f"a formula is nested over {DEEPEST} levels deep. Split it."
    return Parsed((Atom(" ".join(source.split()), "word"),), [problem])
