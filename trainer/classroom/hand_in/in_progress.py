"""Answering a sheet in the terminal, apart from its screen."""

from contextlib import suppress
from pathlib import Path

from trainer.classroom.hand_in.answer_file import AnswerFile, read_answers, write_answers
from trainer.classroom.hand_in.sheet_data import Notation, SheetData
from trainer.errors import InputError
from trainer.system.folders import data_folder


class SheetInProgress:
    """What is typed is kept among the user's data. Only handing in writes the answer file."""

    def __init__(self, sheet: SheetData, output: Path) -> None:
        self.sheet, self.output, self.handed_in = sheet, output, False
        stem = "".join(filter(str.isalnum, sheet.sheet[:64]))
        self._draft = data_folder() / "sheets" / f"{stem}.json"

    def earlier_responses(self) -> dict[str, str]:
        """From the draft or the answer file, whichever is newer. A browser may have saved that."""
        saved: list[AnswerFile] = []
        with suppress(FileNotFoundError, InputError):
            saved.append(read_answers(self._draft.read_bytes(), str(self._draft)))
        if self.output.is_file():
            saved.append(self._own_output())
        numbers = {box.number for _, box in self.sheet.paper.boxes()}
        latest = max(saved, key=lambda answers: answers.saved).responses if saved else {}
        return {number: text for number, text in latest.items() if number in numbers}

    def keep(self, responses: dict[str, str]) -> None:
        self._write(self._draft, responses)

    def hand_in(self, responses: dict[str, str]) -> None:
        self._write(self.output, responses)
        self.handed_in = True

    def _own_output(self) -> AnswerFile:
        with suppress(InputError):
            answers = read_answers(self.output.read_bytes(), str(self.output))
            if answers.sheet == self.sheet.sheet:
                return answers
        raise InputError(
            f"{self.output}: this does not hold answers to this sheet, so it was kept."
            " Move it, or name another file with -o."
        )

    def _write(self, path: Path, responses: dict[str, str]) -> None:
        try:
            write_answers(path, self.sheet, responses)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Your answers were not saved.") from None


def read_line(notation: Notation, line: str) -> str:
    """How a line is being read. A worker runs this."""
    from trainer.marking.reading.wanted import Wanted
    from trainer.marking.typed_maths import read_back

    symbols = tuple(notation.symbols)
    # Any of the symbols may be in the key.
    variables = frozenset(() if notation.kind == "number" else symbols)
    wanted = Wanted(
        notation.kind,
        symbols,
        variables,
        notation.subject,
        functions=tuple(notation.functions),
        has_unit=notation.has_unit,
    )
    return read_back(line, wanted)
