"""What the check of one line finds, and the setting in which it is made."""

from typing import Literal, NamedTuple

from msgspec import Struct

from trainer.marking.reading.wanted import Wanted
from trainer.marking.working.slips import SLIPS
from trainer.marking.working.wrong_moves import WrongMove
from trainer.maths.domain import Domains
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.rules import Rules
from trainer.maths.syntax.tree import Node

COMPARISON_BUDGET = 100_000
"""The steps of arithmetic for one comparison. A line takes several, and a response many lines."""


class Finding(NamedTuple):
    status: Literal["given", "follows", "wrong", "unchecked"]
    reason: str = ""
    """In whole sentences: the move that was assumed, or a value that shows the line is wrong."""
    slip: str | None = None
    words: str = ""
    """A lower-case clause that says what went wrong, if it says more than the slip's own."""
    own_links: str = "follows"
    """The status of the signs within the line, apart from how it comes from the line before."""
    kind: Literal["new", "case", "undecided"] | None = None
    """For an unchecked line: a new fact, one of several cases, or too hard to decide."""

    def naming(self, move: WrongMove | None) -> "Finding":
        """With the slip that gives the line, if one was found."""
        return self._replace(slip=move.slip, words=move.words) if move else self

    def feedback(self, number: int) -> str:
        if self.status != "wrong":
            return self.reason
        words = self.words or (SLIPS[self.slip] if self.slip else "")
        verdict = "is wrong" if number == 1 else "does not follow"
        return f"Line {number} {verdict}{': ' if words else ''}{words}. {self.reason}".strip()


FOLLOWS = Finding("follows")
UNDECIDED = Finding("unchecked", "This line cannot be checked.", kind="undecided")
NEW_FACT = Finding("unchecked", "This is taken as given.", kind="new")


def worse(one: Finding, other: Finding) -> Finding:
    """Of two findings on one line. The second says more of a line that follows."""
    return max(other, one, key=lambda each: ("follows", "unchecked", "wrong").index(each.status))


class Setting(Struct, frozen=True):
    """What holds for every line of one response."""

    wanted: Wanted
    rules: Rules
    domains: Domains
    imaginary: bool
    key: Node | None = None
    eliminates: bool = False
    """Whether some line has fewer letters than one before it, as in solving a system."""

    def __hash__(self) -> int:
        return hash(self.key)  # The rules and the domains are mappings, which have no hash.

    def evaluator(self, budget: int = COMPARISON_BUDGET) -> Evaluator:
        """A fresh one, so that a hard line does not use up the work allowed for the next."""
        evaluator = Evaluator(self.domains, self.imaginary)
        evaluator.left = budget
        return evaluator
