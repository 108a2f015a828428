"""Answer files as they reach the instructor: in a folder, in a ZIP file, or alone."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from trainer.classroom.hand_in.answer_file import MAX_BYTES, is_answer_file
from trainer.classroom.intake.table import SUFFIXES, is_workbook
from trainer.errors import InputError
from trainer.system.archives import Member, file_member, folder_members, is_zip, zip_members


class Download(NamedTuple):
    name: str
    files: list[Member]


def open_download(
    path: Path, name: str, stack: ExitStack, ignored: Sequence[Path] = ()
) -> Download | None:
    """None if the path is a table instead. A ZIP file stays open as long as `stack`.

    `ignored` are the instructor's own files and folders, which may stand among the students'.
    """
    if path.is_dir():
        root = path.resolve()
        others = [each for each in map(Path.resolve, ignored) if not root.is_relative_to(each)]

        def is_students(member: Member) -> bool:
            """An answer file is never passed over, or it could be overwritten as an output."""
            if not any(map((root / member.path).is_relative_to, others)):
                return True
            with member.open() as file:
                return is_answer_file(file.read(MAX_BYTES))

        files = [*filter(is_students, folder_members(path))]
        if all(map(_is_table, files)):
            mend = f" To grade a table, name it: {files[0].name}" if files else ""
            raise InputError(f"{name}: there are no answer files in this folder.{mend}")
        return Download(name, files)
    file = stack.enter_context(path.open("rb"))
    start = file.read(MAX_BYTES)
    if not is_zip(start):
        alone = file_member(path, path.name)._replace(name=name)
        return Download(name, [alone]) if is_answer_file(start) else None
    files = zip_members(file, name)
    if is_workbook(files) or all(map(_is_table, files)):
        return None
    return Download(name, files)


def _is_table(member: Member) -> bool:
    """Some phones add `.txt` to the name of a download."""
    path = member.path.lower()
    return path.endswith(SUFFIXES) and not path.endswith(".json.txt")
