"""What reading the answers shows about the class, beyond the answers themselves."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass
class Attendance:
    notes: list[str] = field(default_factory=list)
    """Each names its file and line."""
    held: set[str] = field(default_factory=set)
    """Students whose total waits, because it is in doubt which work is theirs. A note says why."""
    late: dict[str, str] = field(default_factory=dict)
    """Student to when their work came, in words."""
    refused: int = 0
    """How many files could not be graded."""

    def release(self, student: str) -> None:
        """Let their total be final on the work that counts."""
        found = {each for each in self.held if each.casefold() == student.casefold()}
        self.held -= found
        outcome = "their total is no longer held" if found else "no total is held for that id"
        self.notes.append(f"--release {student}: {outcome}.")

    def handed_in(self, student: str, time: datetime | None, due: datetime | None) -> None:
        if time and due and time > due:
            self.late[student] = f"{time.astimezone(due.tzinfo):%Y-%m-%d %H:%M}"
