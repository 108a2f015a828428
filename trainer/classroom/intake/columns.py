"""Matching columns to questions in a file with one student a row, as forms export them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from trainer.classroom.intake import headings
from trainer.classroom.intake.headings import meaning
from trainer.classroom.intake.table import Table
from trainer.classroom.question import Question, Questions, number_in
from trainer.errors import InputError, did_you_mean

_BOOKKEEPING = re.compile(
    r"timestamp|(total )?(score|points)|(start|completion|last modified) time|quiz feedback|state"
    r"|status|started( on)?|completed|time taken|duration|submitted|attempt|n (in)?correct|seed"
    r"|grade( posted time|( \d+)*)|section (sis )?id|right answer \d+|q \d+ \d+ \d+"
)
_FORMS_OWN = re.compile(r"\[(score|feedback)\]$|^(points|feedback) - ", re.IGNORECASE)
_CANVAS = re.compile(r"\d+: ")
_WAYS = ("--column", "name", "question text", "number")


class Column(NamedTuple):
    at: int
    question: Question
    way: str
    wording_at: int | None
    """Where each row says which question it was asked: Moodle can shuffle them."""


def match_columns(
    table: Table, first: list[str], questions: Questions, chosen: Mapping[str, str]
) -> list[Column]:
    """Says in the table's notes how each column was matched. `first` is its first row."""
    candidates = _candidates(table.header)
    by_hand = _by_hand(table, questions, chosen)
    numbers = [number_in(text) for text, _ in candidates.values()]
    in_order = bool(questions.assigned) or (
        bool(questions.catalogue.paths)
        and sorted(filter(None, numbers)) == sorted(each.number for each in questions.all)
    )
    columns, unmatched = [Column(at, each, _WAYS[0], None) for at, each in by_hand.items()], {}
    for at, (text, wording_at) in candidates.items():
        if at in by_hand:
            continue
        wording = text if wording_at is None or not first else first[wording_at]
        ways = [
            ("name", questions.by_name(text) or questions.by_id(text)),
            ("question text", questions.by_wording(wording)),
            ("number", questions.by_number(text) if in_order else []),
        ]
        possible = next((found for _, found in ways if found), [])
        sure = [(way, found[0]) for way, found in ways if len(found) == 1 and found[0] in possible]
        if sure:
            columns.append(Column(at, sure[0][1], sure[0][0], wording_at))
        else:
            unmatched[at] = " or ".join(each.name for each in possible[:4])
    kept = _one_each(table, columns)
    unmatched |= {column.at: "" for column in columns if column not in kept}
    table.notes += _account(table, kept, unmatched)
    if not kept:
        mend = (
            "A file with one answer a row needs the columns student, card and response. With one"
            " student a row, head each column with a card's name, or give --assignment or --column."
        )
        problem = f"{table.name}:{table.line}: no column holds answers to a known card. {mend}"
        raise InputError("\n".join([*table.notes, problem]))
    return kept


def _candidates(header: list[str]) -> dict[int, tuple[str, int | None]]:
    """The columns that may hold answers: each one's heading, and where its wording is."""
    meanings = [meaning(heading) for heading in header]
    others = {*headings.IDENTITY, *headings.GROUPS, *headings.NOTES}
    canvas = "sis id" in meanings or "n correct" in meanings
    found: dict[int, tuple[str, int | None]] = {}
    for at, (heading, means) in enumerate(zip(header, meanings, strict=True)):
        if means in others or _BOOKKEEPING.fullmatch(means) or _FORMS_OWN.search(heading.strip()):
            continue
        if canvas and _CANVAS.match(heading):
            found[at] = (heading.partition(": ")[2], None)
        elif not (canvas and at - 1 in found and _CANVAS.match(header[at - 1])):
            asked = means.replace("response ", "question ")
            found[at] = (heading, meanings.index(asked) if means != asked in meanings else None)
    wordings = {wording_at for _, wording_at in found.values()}
    return {at: each for at, each in found.items() if at not in wordings}


def _by_hand(table: Table, questions: Questions, chosen: Mapping[str, str]) -> dict[int, Question]:
    found = {}
    for start, name in chosen.items():
        headed = [(at, h.strip().casefold()) for at, h in enumerate(table.header)]
        begun = [at for at, h in headed if h.startswith(start.casefold())]
        begun = [at for at in begun if not _FORMS_OWN.search(headed[at][1])]
        places = [at for at, h in headed if h == start.casefold()] or begun
        if len(places) != 1:
            count = len(places) or "no"
            hint = "" if places else did_you_mean(start, table.header)
            raise InputError(f"{table.name}:{table.line}: {count} headings start '{start}'.{hint}")
        card, part = questions.in_row(*name.partition(":")[::2])
        found[places[0]] = next(q for q in questions.all if (q.card, q.part) == (card.name, part))
    return found


def _one_each(table: Table, columns: list[Column]) -> list[Column]:
    """Of two columns for one question the surer wins, and a tie is the instructor's to settle."""
    best: dict[Question, Column] = {}
    for column in sorted(columns, key=lambda column: _WAYS.index(column.way)):
        rival = best.setdefault(column.question, column)
        if rival is not column and rival.way == column.way:
            raise InputError(
                f"{table.name}:{table.line}: both {_quoted(table, rival.at)} and"
                f" {_quoted(table, column.at)} match {column.question.name}."
                " Choose with --column HEADING=CARD."
            )
    return sorted(best.values(), key=lambda column: column.at)


def _account(table: Table, columns: list[Column], unmatched: dict[int, str]) -> list[str]:
    notes = [
        f"matched {_quoted(table, column.at)} to {column.question.name} by {column.way}."
        for column in columns
    ]
    for at, possible in unmatched.items():
        why = f"it could be {possible}" if possible else "it matches no card"
        notes.append(f"left out {_quoted(table, at)}: {why}. --column HEADING=CARD matches it.")
    return [f"{table.name}:{table.line}: {note}" for note in notes]


def _quoted(table: Table, at: int) -> str:
    heading = " ".join(table.header[at].split())
    return f"'{heading if len(heading) <= 40 else heading[:39] + '…'}'"
