"""An assignment's folder, and its record of what each student was given.

Only `students/` is for handing out. Everything in `instructor/` holds keys or leads to them.
"""

import hmac
import os
import re
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import Self

from msgspec import Struct, json

from trainer.classroom.dealt import Dealt
from trainer.classroom.intake.roster import Roster
from trainer.classroom.versioned import read_versioned
from trainer.errors import InputError
from trainer.system.files import replacing

VERSION = 2
_SAFE = re.compile(r"\w[\w.@-]{0,79}", re.ASCII)
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


Hand = list[Dealt | None]
"""One student's variant of each card. None stands for a card that was not picked for them."""


class Pick(Struct, frozen=True):
    """A set of cards, of which each student is given only some."""

    count: int
    cards: list[int]
    """Their places among the assignment's cards."""


class Assignment(Struct):
    version: int
    title: str
    secret: str
    """Seeds come from this, so that they cannot be guessed."""
    decks: list[str]
    """The `--decks` that it was made with, relative to its folder."""
    cards: list[str]
    roster: Roster
    dealt: dict[str, Hand]
    """By student id."""
    picks: list[Pick] = []
    instructions: str = ""
    due: datetime | None = None
    sheets: dict[str, str] = {}
    """The fingerprint of each student's sheet, which their answer file repeats."""
    replaced: dict[str, dict[str, Hand]] = {}
    """For each student, the fingerprints of their earlier sheets and what those showed."""

    def __post_init__(self) -> None:
        if any(len(hand) != len(self.cards) for hand in self.dealt.values()):
            raise ValueError("a student lacks a card")

    @property
    def id(self) -> str:
        return self.fingerprint(b"assignment")

    def holders(self, place: int) -> dict[str, Dealt]:
        """The variant of each student who was given the card at this place."""
        return {student: dealt for student, hand in self.dealt.items() if (dealt := hand[place])}

    def fingerprint(self, content: bytes) -> str:
        """It says nothing of the content to anyone who lacks the secret."""
        return hmac.digest(self.secret.encode(), b"fingerprint\n" + content, "sha256")[:10].hex()


class AssignmentFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.students = root / "students"
        self.instructor = root / "instructor"
        self.record = self.instructor / "assignment.json"
        self.keys = self.instructor / "keys"
        self.all_sheets = self.instructor / "all-sheets.html"
        self.workbook = self.instructor / "answers.xlsx"
        self.decisions = self.instructor / "decisions.jsonl"

    @classmethod
    def around(cls, path: Path) -> Self:
        """From the folder, its `instructor` half or its record."""
        for folder in map(cls, path.parents[:2]):
            if path in (folder.instructor, folder.record) and folder.record.exists():
                return folder
        return cls(path)

    def files(self, assignment: Assignment) -> list[Path]:
        """Everything that `assign` writes."""
        names = [page_name(student) for student in assignment.dealt]
        pages = [place / name for place in (self.students, self.keys) for name in names]
        return [self.record, self.workbook, self.all_sheets, *pages]

    def load(self) -> Assignment:
        if not self.record.is_file():
            raise InputError(
                f"{self.root}: there is no assignment here."
                " Name the folder that `trainer assign -o` made."
            )
        content, name = self.record.read_bytes(), str(self.record)
        return read_versioned(content, Assignment, VERSION, name, "Restore a copy.")

    def save(self, assignment: Assignment) -> None:
        with replacing(self.record) as draft:
            draft.write_bytes(json.format(json.encode(assignment), indent=1) + b"\n")

    def relative(self, decks: Path) -> str:
        return Path(os.path.relpath(decks.resolve(), self.root.resolve())).as_posix()

    def decks(self, assignment: Assignment) -> list[Path]:
        paths = [(self.root.resolve() / each).resolve() for each in assignment.decks]
        if gone := [path for path in paths if not path.exists()]:
            raise InputError(f"{gone[0]}: the assignment's decks have moved. Give --decks.")
        return paths


def page_name(student: str) -> str:
    return f"{file_stem(student)}.html"


def file_stem(student: str) -> str:
    """A file name that is safe everywhere and that no other id has."""
    if _SAFE.fullmatch(student) and not _RESERVED_ON_WINDOWS.match(student):
        return student
    readable = "-".join(re.findall(r"[A-Za-z0-9]+", student))[:40] or "student"
    return f"{readable}+{blake2b(student.encode(), digest_size=5).hexdigest()}"
