"""Reading a roster, as a course site exports it or a person types it."""

import re
from pathlib import Path

from trainer.classroom.intake import headings
from trainer.classroom.intake.damage import label, shown
from trainer.classroom.intake.headings import meaning, positions
from trainer.classroom.intake.identity import IdentityColumns
from trainer.classroom.intake.roster import Roster, Student
from trainer.classroom.intake.table import Table, read_table
from trainer.errors import InputError
from trainer.system.tables import Row

_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


def read_roster(path: Path, encoding: str | None) -> tuple[Roster, list[str]]:
    """The roster, and notes on how it was read."""
    table = read_table(path, str(path), encoding)
    columns = IdentityColumns(table.header)
    if not columns.all:
        raise InputError(f"{path}:{table.line}: no column is headed student, id, email or name.")
    kept = sorted(positions(table.header, (*headings.IDENTITY, *headings.GROUPS)))
    rows, points_row, nameless = [], False, list[Row]()
    for line, cells in table.rows:
        if not cells:
            raise InputError(f"{path}:{line}: this line is not a JSON object.")
        if meaning(cells[0]) == "points possible":
            points_row, nameless = True, []  # the rows above it describe the columns too
        elif columns.is_test_student(cells):
            table.notes.append(left_out(table, line, cells))
        elif any(label(cells[at]) for at in columns.all):
            rows.append((line, cells))
        else:
            nameless.append((line, cells))
    table.notes += [
        f"{path}:{line}: left out '{' '.join(cells).strip()[:60]}', which has no id, email or name."
        for line, cells in nameless
    ]
    strays = _strays(columns, rows)
    table.notes += [left_out(table, line, cells) for line, cells in rows if line in strays]
    rows = [row for row in rows if row[0] not in strays]
    if not rows:
        raise InputError(f"{path}:{table.line}: there are no students below the header.")
    students: dict[str, tuple[int, Student]] = {}
    for (line, cells), id in zip(rows, _ids(columns, rows, path), strict=True):
        own = {table.header[at].strip(): shown(cells[at]) for at in kept}
        student = Student(id, columns.name(cells), own)
        first_line, first = students.setdefault(id.casefold(), (line, student))
        if first.name.casefold() != student.name.casefold():
            raise InputError(
                f"{path}:{line}: {student.name} has the id {id}, and so has {first.name}"
                f" on line {first_line}. Give each their own."
            )
        if first_line != line:
            table.notes.append(f"{path}:{line}: {id} is on line {first_line} too, and counts once.")
    header = list(dict.fromkeys(table.header[at].strip() for at in kept))
    return Roster(header, [student for _, student in students.values()], points_row), table.notes


def left_out(table: Table, line: int, cells: list[str]) -> str:
    return f"{table.name}:{line}: left out '{' '.join(cells).strip()[:60]}', which is no student."


def _strays(columns: IdentityColumns, rows: list[Row]) -> set[int]:
    """The lines that hold a total, a rule, or a remark where an id belongs."""
    identities = {line: [label(cells[at]) for at in columns.all] for line, cells in rows}
    # The rows with several cells show which columns hold names, since those have spaces.
    usual = [own for own in identities.values() if sum(map(bool, own)) > 1]
    holds_names = [
        sum(" " in cell for cell in column) > len(column) / 2 for column in zip(*usual, strict=True)
    ]

    def stray(own: list[str]) -> bool:
        [(at, first), *others] = [(at, cell) for at, cell in enumerate(own) if cell]
        words = [cell for cell in own if any(map(str.isalpha, cell))]
        is_oddly_alone = not others and len(usual) > len(rows) / 2
        is_remark = is_oddly_alone and " " in first and not holds_names[at]
        is_rule = not any(map(str.isalnum, "".join(own)))
        return is_remark or is_rule or (len(words) == 1 and headings.is_summary(words[0]))

    return {line for line, own in identities.items() if stray(own)}


def _ids(columns: IdentityColumns, rows: list[Row], path: Path) -> list[str]:
    """The likeliest column that everyone has a value in."""
    named = any(" " in label(cells[at]) for at in columns.student for _, cells in rows)
    order = columns.ids + columns.student if named else columns.student + columns.ids
    order += columns.emails + columns.accounts
    for at in order:
        ids = [label(cells[at]) for _, cells in rows]
        for (line, _), id in zip(rows, ids, strict=True):
            if _ROUNDED.fullmatch(id):
                raise InputError(
                    f"{path}:{line}: a spreadsheet has rounded this id to {id}."
                    " Export the roster again, and keep that column as text."
                )
        if all(ids):
            return ids
    names = [columns.name(cells) for _, cells in rows]
    if order == columns.accounts and all(names):
        return names
    line = next(line for line, cells in rows if not order or not label(cells[order[0]]))
    raise InputError(f"{path}:{line}: this student has no id. Give them one.")
