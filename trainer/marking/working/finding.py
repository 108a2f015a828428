"""What the check of one line finds."""

from typing import Literal, NamedTuple

from trainer.marking.working.slips import SLIPS, Slip


class Finding(NamedTuple):
    status: Literal["given", "follows", "wrong", "unchecked"]
    reason: str = ""
    """In whole sentences: the move that was assumed, or a value that shows the line is wrong."""
    slip: str | None = None
    words: str = ""
    """A lower-case clause that says what went wrong, if it says more than the slip's own."""
    own_links: str = "follows"
    """The status of the signs within the line, apart from how it comes from the line before."""

    def naming(self, slip: Slip | None) -> "Finding":
        """With the slip that gives the line, if one was found."""
        return self._replace(slip=slip.name, words=slip.words) if slip else self

    def feedback(self, number: int) -> str:
        if self.status != "wrong":
            return self.reason
        opening = "Line 1 is wrong" if number == 1 else f"Line {number} does not follow"
        if self.slip:
            opening += f": {self.words or SLIPS[self.slip]}"
        return f"{opening}. {self.reason}".strip()


FOLLOWS = Finding("follows")
UNDECIDED = Finding("unchecked", "This line cannot be checked.")
NEW_FACT = Finding("unchecked", "This is taken as given.")


def worst(*findings: Finding) -> Finding:
    """The first of those that are wrong, or else unchecked, or else follow."""
    ranks = ("follows", "unchecked", "wrong")
    return max(findings, key=lambda each: ranks.index(each.status), default=FOLLOWS)
