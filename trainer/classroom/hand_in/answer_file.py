"""The small JSON file that a student hands in. `assign/sheet.js` writes the same fields."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, json

from trainer.classroom.hand_in.sheet_data import SheetData
from trainer.classroom.versioned import read_versioned
from trainer.errors import InputError
from trainer.system.files import write_text
from trainer.system.text import decoded

FORMAT = "trainer-answers"
VERSION = 1
MAX_BYTES = 2 << 20
_SIGNATURE = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


class AnswerFile(Struct):
    format: str
    version: int
    assignment: str
    title: str
    student: str
    name: str
    sheet: str
    saved: Annotated[datetime, Meta(tz=True)]
    """By the student's own clock."""
    responses: dict[str, str]
    """By the box's number. A choice is given by its labels."""

    def __post_init__(self) -> None:
        if not 1 < self.saved.year < 9999:  # or it could not be put into another time zone
            raise ValueError("the time of saving is out of range")


def write_answers(path: Path, sheet: SheetData, responses: dict[str, str]) -> None:
    about = sheet.assignment, sheet.paper.title, sheet.student, sheet.name, sheet.sheet
    answers = AnswerFile(FORMAT, VERSION, *about, datetime.now(UTC), responses)
    write_text(path, json.format(json.encode(answers), indent=1).decode() + "\n")


def is_answer_file(start: bytes) -> bool:
    """Given a file or its first bytes, in any encoding."""
    return bool(_SIGNATURE.search(start.replace(b"\0", b"")))


def read_answers(content: bytes, name: str) -> AnswerFile:
    if is_answer_file(content):
        return read_versioned(decoded(content, name), AnswerFile, VERSION, name, remedy="")
    if b'id="sheet"' in content:
        raise InputError(f"{name}: this is the sheet, and not the file that it saves.")
    raise InputError(f"{name}: this is {'no answer file' if content else 'empty'}.")
