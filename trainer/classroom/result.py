"""What grading says of one answer. Outside scripts read these fields by name."""

import re
from typing import Literal, get_args

from msgspec import DecodeError, Struct, json

from trainer.marking.verdict import CheckedLine, Status

Cell = str | float | None
Outcome = Literal[Status, "error"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_NAME_AND_VALUE = re.compile(
    r"""\b(\w+)\ *=(.*?)
    (?=[;,]\ *\w+\ *=|$)  # up to the next name, since a value may hold commas""",
    re.DOTALL | re.VERBOSE,
)


class Result(Struct, gc=False):
    student: str
    card: str
    part: str | None
    seed: int | None
    response: str
    status: Outcome
    score: float | None = None
    """From 0 to 1; None for `review` and `error`."""
    points: float | None = None
    mistake: str | None = None
    feedback: str = ""
    expected: str = ""
    read_as: str = ""
    values: dict[str, str] = {}
    """The drawn values that it was marked against."""
    out_of: float | None = None
    suggestion: float | None = None
    """For `review`, a score for a person to consider. It is never applied."""
    by_hand: bool = False
    counts: bool = True
    """False when another answer to the question counts instead, or none was handed in."""
    line: int = 0
    proved: bool = False
    late: bool = False
    steps: tuple[CheckedLine, ...] = ()
    """The lines of its working. Empty for a bare answer."""
    readable: str = ""
    """The key as people are shown it, where `expected` is a number that is hard to read."""

    @property
    def question(self) -> str:
        return question_name(self.card, self.part)

    @property
    def waits(self) -> bool:
        """Whether its student's total waits for a person. A dropped question is out of nothing."""
        return self.status in ("review", "error", "invalid") and self.out_of != 0

    @property
    def earned(self) -> str:
        """Its points as people are shown them."""
        return "?" if self.waits or self.points is None else points_text(self.points)

    @property
    def first_wrong_line(self) -> CheckedLine | None:
        return next((step for step in self.steps if step.status == "wrong"), None)


def question_name(card: str, part: str | None) -> str:
    return f"{card}:{part}" if part else card


def values_text(values: dict[str, str]) -> str:
    return "; ".join([f"{name} = {value}" for name, value in values.items()])


def values_in(text: str) -> dict[str, str]:
    """From `n = 10; k = 7`, as `values_text` writes them, or from a JSON object."""
    try:
        return {name: str(value) for name, value in json.decode(text, type=dict).items()}
    except (DecodeError, RecursionError):
        return {name: value.strip() for name, value in _NAME_AND_VALUE.findall(text)}


def points_text(number: float) -> str:
    """Points as people write them: 1, 0.5, 0.333."""
    return f"{number:.3f}".rstrip("0").rstrip(".")
