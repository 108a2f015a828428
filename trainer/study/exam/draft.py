"""A mock exam in progress, kept on the disk from its first key press until its results close."""

import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from trainer.errors import InputError
from trainer.study.scheduling.progress import Progress
from trainer.system.files import write_text
from trainer.system.folders import data_folder


class ExamQuestion(Struct, frozen=True):
    card: str
    seed: int | None
    drawn: dict[str, str]


class MockExam(Struct):
    """As it is saved. Responses are by their box's number, and own marks by their question's."""

    questions: list[ExamQuestion]
    seconds_left: float
    responses: dict[str, str] = {}
    handed_in: bool = False
    own_marks: dict[int, bool] = {}
    id: str = msgspec.field(default_factory=lambda: os.urandom(12).hex())
    version: Literal[1] = 1

    def save(self, progress: Progress) -> None:
        try:
            write_text(_path(progress), msgspec.json.encode(self).decode())
        except OSError as error:
            raise InputError(f"The exam cannot be saved: {error.strerror}.") from None


def _path(progress: Progress) -> Path:
    return data_folder() / f"mock-exam-{progress.catalogue.key}.json"


def unfinished(progress: Progress) -> MockExam | None:
    """The exam on these decks that was left, or whose results were not closed."""
    try:
        return msgspec.json.decode(_path(progress).read_bytes(), type=MockExam)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return None


def put_away(progress: Progress) -> None:
    _path(progress).unlink(missing_ok=True)
