"""The small JSON file that a student hands in. `assign/sheet.js` writes the same fields."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from trainer.classroom.hand_in.sheet_data import SheetData
from trainer.errors import InputError
from trainer.system.files import write_text
from trainer.system.text import decoded

FORMAT = "trainer-answers"
VERSION = 1
MAX_BYTES = 2 << 20
_SIGNATURE = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


class _Heading(Struct):
    version: int = VERSION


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


def write_answers(path: Path, sheet: SheetData, responses: dict[str, str]) -> None:
    about = sheet.assignment, sheet.paper.title, sheet.student, sheet.name, sheet.sheet
    answers = AnswerFile(FORMAT, VERSION, *about, datetime.now(UTC), responses)
    write_text(path, json.format(json.encode(answers), indent=1).decode() + "\n")


def is_answer_file(start: bytes) -> bool:
    """Given a file or its first bytes, in any encoding."""
    return bool(_SIGNATURE.search(start.replace(b"\0", b"")))


def read_answers(content: bytes, name: str) -> AnswerFile:
    if not is_answer_file(content):
        is_sheet = b'id="sheet"' in content
        what = "is the sheet, and not the file that it saves" if is_sheet else "is no answer file"
        raise InputError(f"{name}: this {what if content else 'is empty'}.")
    text = decoded(content, name)
    try:
        if json.decode(text, type=_Heading, strict=False).version > VERSION:
            raise InputError(f"{name}: a newer trainer wrote this. Upgrade to read it.")
        answers = json.decode(text, type=AnswerFile, strict=False)
        if not 1 < answers.saved.year < 9999:
            raise DecodeError("the time of saving is out of range")
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{name}: this is damaged: {str(error)[:200]}.") from None
    return answers
