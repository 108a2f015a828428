"""Matching columns to questions in a file with one student a row, as forms export them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from trainer.classroom.intake import headings
from trainer.classroom.intake.headings import meaning
from trainer.classroom.intake.sites import Site, is_sites_own
from trainer.classroom.intake.table import Table
from trainer.classroom.question import Question, Questions, number_in
from trainer.errors import InputError, did_you_mean

_WAYS = ("--column", "name", "question text", "number")


class Column(NamedTuple):
    at: int
    question: Question
    way: str
    wording_at: int | None
    """Where each row says which question it was asked: Moodle can shuffle them."""


def match_columns(
    table: Table, site: Site, first: list[str], questions: Questions, chosen: Mapping[str, str]
) -> list[Column]:
    """Says in the table's notes how each column was matched. `first` is its first row."""
    candidates = _candidates(table.header, site)
    by_hand = _by_hand(table, site, questions, chosen)
    numbers = {at: _number(text) for at, (text, _) in candidates.items()}
    by_number = _numbering(table, site, [*filter(None, numbers.values())], questions)
    columns, unmatched = [Column(at, each, _WAYS[0], None) for at, each in by_hand.items()], {}
    for at, (text, wording_at) in candidates.items():
        if at in by_hand:
            continue
        wording = text if wording_at is None or not first else first[wording_at]
        ways = [
            ("name", questions.by_name(text) or questions.by_id(text)),
            ("question text", questions.by_wording(wording)),
            ("number", by_number.get(numbers[at], [])),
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


def _candidates(header: list[str], site: Site) -> dict[int, tuple[str, int | None]]:
    """The columns that may hold answers: each one's heading, and where its wording is."""
    meanings = [meaning(heading) for heading in header]
    others = {*headings.IDENTITY, *headings.GROUPS, *headings.NOTES}
    starts = (re.match(site.question_prefix, heading) for heading in header)
    prefixes = {at: start.end() for at, start in enumerate(starts) if start and start[0]}
    found: dict[int, tuple[str, int | None]] = {}
    for at, (heading, means) in enumerate(zip(header, meanings, strict=True)):
        if means in others or is_sites_own(site, heading):
            continue
        if at in prefixes:
            found[at] = (heading[prefixes[at] :], None)
        elif at - 1 not in prefixes:
            asked = means.replace("response ", "question ")
            has_wording = asked != means and asked in meanings
            found[at] = (heading, meanings.index(asked) if has_wording else None)
    wordings = {wording_at for _, wording_at in found.values()}
    return {at: each for at, each in found.items() if at not in wordings}


def _number(heading: str) -> str:
    translated = meaning(heading)
    is_plain = re.fullmatch(r"(question|response) \d+", translated)
    return number_in(translated if is_plain else heading)


def _numbering(
    table: Table, site: Site, numbers: list[str], questions: Questions
) -> dict[str, list[Question]]:
    """What each number in the headings means: the sheet's own, or a count of every box."""
    if not numbers or not (questions.assigned or questions.catalogue.paths):
        return {}
    every_box = {str(n): [each] for n, each in enumerate(questions.all, 1)}
    if sorted(numbers) == sorted(every_box):
        return every_box
    own = {number: questions.by_number(f"q{number}") for number in numbers}
    if sorted(numbers) == sorted(each.number for each in questions.all):
        return own
    if not questions.assigned:
        return {}
    where = f"{table.name}:{table.line}"
    if site.numbers_every_box and len(numbers) > len(every_box):
        table.notes.append(
            f"{where}: there are {len(numbers)} responses to {len(every_box)} questions,"
            " so their numbers do not say which is which."
        )
        return {}
    # A whole number for a card with parts suggests that each part was counted.
    doubts = [int(number) for number, found in own.items() if len(found) > 1]
    if not doubts:
        return own
    table.notes.append(
        f"{where}: question {min(doubts)} has parts, so the numbers after it could mean two things."
    )
    return {n: found for n, found in own.items() if not n.isdigit() or int(n) <= min(doubts)}


def _by_hand(
    table: Table, site: Site, questions: Questions, chosen: Mapping[str, str]
) -> dict[int, Question]:
    found = {}
    for start, name in chosen.items():
        headed = [(at, h.strip().casefold()) for at, h in enumerate(table.header)]
        begun = [at for at, h in headed if h.startswith(start.casefold())]
        begun = [at for at in begun if not is_sites_own(site, headed[at][1])]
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
