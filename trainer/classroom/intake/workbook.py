"""XLSX files: cells read as what was typed, and text written so that it stays text."""

import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from trainer.classroom.intake.damage import NotText
from trainer.classroom.result import Cell
from trainer.errors import InputError
from trainer.system.archives import MAX_UNPACKED
from trainer.system.files import replacing

warnings.filterwarnings("ignore", module="openpyxl")  # of styles and extensions that it skips


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(f"{name}: this is not a sound .xlsx workbook. Save it as one.") from None


def open_workbook(data: bytes, name: str, **options: bool) -> Any:
    content = BytesIO(data)
    with _reading(name):
        if sum(each.file_size for each in zipfile.ZipFile(content).infolist()) > MAX_UNPACKED:
            raise InputError(f"{name}: this unpacks to over {MAX_UNPACKED >> 20} MB. Save as CSV.")
        return load_workbook(content, **options)


def read_sheets(data: bytes, name: str) -> list[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each visible sheet's title and numbered rows."""

    def cells(sheet: Any) -> Iterator[tuple[int, Any]]:
        sheet.reset_dimensions()  # some programs declare them wrongly
        yield from enumerate(sheet.rows, 1)

    def results(title: str) -> Iterator[tuple[int, Any]]:
        yield from cells(open_workbook(data, name, read_only=True, data_only=True)[title])

    def rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
        computed = results(sheet.title)  # a second reading, begun only at a formula
        with _reading(name):
            for line, row in cells(sheet):
                texts = [_typed(cell) for cell in row]
                if formulas := [at for at, cell in enumerate(row) if cell.data_type == "f"]:
                    shown = next(values for at, values in computed if at == line)
                    for at in formulas:
                        texts[at] = NotText(_typed(shown[at]), formula=texts[at])
                while texts and not texts[-1]:
                    texts.pop()
                yield line, texts

    sheets = open_workbook(data, name, read_only=True).worksheets
    return [(sheet.title, rows(sheet)) for sheet in sheets if sheet.sheet_state == "visible"]


def _typed(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return value.replace("_x000D_", "")  # Excel's spelling of the return before a line feed
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value)
    style = cell.number_format or ""
    if isinstance(value, int | float):
        return NotText(_number(value, style))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return NotText(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")
    if isinstance(value, date):
        if isinstance(value, datetime) and value.time() != time():
            return NotText(f"{value:%Y-%m-%d %H:%M:%S}")
        day = value.date() if isinstance(value, datetime) else value
        return NotText(day.isoformat() if "d" in style.lower() else f"{day:%b-%y}")
    return NotText(getattr(value, "text", None) or str(value))


def _number(value: float, style: str) -> str:
    number = Decimal(f"{value:.15g}" if isinstance(value, float) else value)
    if "%" in style:
        return f"{(number * 100).normalize():f}%"
    if "?/" in style:
        return str(Fraction(number).limit_denominator(10**6))
    if number == int(number) and set(style) == {"0"}:
        return str(int(number)).zfill(len(style))
    return f"{number:f}" if abs(number.adjusted()) < 20 else f"{number:e}"


def cell_for(sheet: Any, value: Cell) -> Any:
    """Text is typed and formatted as text, so that neither `=…` nor `7/10` is ever interpreted."""
    if not isinstance(value, str):
        return value
    safe = ILLEGAL_CHARACTERS_RE.sub("\ufffd", value).translate({0xFFFE: None, 0xFFFF: None})
    cell = WriteOnlyCell(sheet, safe or None)
    cell.data_type, cell.number_format = "s", "@"
    return cell


@contextmanager
def new_sheet(
    path: Path, title: str, header: Sequence[str], as_text: bool = False
) -> Iterator[Any]:
    """A sheet for `append`, saved if the block ends well. `as_text` covers rows typed in later."""
    book = Workbook(write_only=True)
    sheet: Any = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    headings = [cell_for(sheet, heading) for heading in header]
    for at, cell in enumerate(headings, 1):
        cell.font = Font(bold=True)
        column = sheet.column_dimensions[get_column_letter(at)]
        column.width = min(40, max(14, len(header[at - 1]) + 3))
        if as_text:
            column.number_format = "@"
    try:
        sheet.append(headings)
        yield sheet
        save_workbook(book, path)
    except BaseException as error:
        with suppress(Exception):  # or it would try to finish, and fail aloud, at the exit
            sheet.close()
        if isinstance(error, OSError) and not error.filename:
            error.filename = str(path)
        raise


def save_workbook(book: Any, path: Path) -> None:
    """Packed in memory, since openpyxl leaves its ZIP file open when a write fails."""
    packed = BytesIO()
    book.save(packed)
    with replacing(path) as draft:
        draft.write_bytes(packed.getvalue())


def append(sheet: Any, rows: Iterable[Sequence[Cell]]) -> None:
    for row in rows:
        sheet.append([cell_for(sheet, value) for value in row])
