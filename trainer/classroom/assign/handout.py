"""Making or extending an assignment, and writing its folder."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryFile

from markupsafe import Markup
from msgspec import json
from msgspec.structs import replace

from trainer.classroom.assign.allocate import deal
from trainer.classroom.assign.sheet import sheets_and_keys
from trainer.classroom.assignment import VERSION, Assignment, Dealt, Folder, page_name
from trainer.classroom.intake.roster import Identity, Roster, Student
from trainer.classroom.intake.table import read_table
from trainer.classroom.intake.workbook import append, new_sheet, open_workbook
from trainer.classroom.question import numbered
from trainer.deck.model.card import Card
from trainer.display.html.page import page
from trainer.display.text import printable
from trainer.errors import InputError
from trainer.system.files import replacing, write_text
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, in_order

MAX_CARDS = 200


def without_siblings(cards: Iterable[Card]) -> tuple[list[Card], list[str]]:
    """The first of each family, since its siblings would show its key; and a note on the rest."""
    kept: dict[str, Card] = {}
    rest = [card.name for card in cards if kept.setdefault(card.family, card) is not card]
    note = f"Left out, since they would show a sibling's answer: {', '.join(rest)}."
    return list(kept.values()), [note] if rest else []


def begun(folder: Folder, cards: list[Card], title: str, decks: Sequence[Path]) -> Assignment:
    """The folder's assignment, or a new one with no students."""
    names, paths = [card.name for card in cards], [folder.relative(path) for path in decks]
    if len(cards) > MAX_CARDS:
        raise InputError(f"That is {len(cards):,} cards. An assignment may have {MAX_CARDS}.")
    if not folder.record.exists():
        title = title or printable(folder.root.resolve().name)
        return Assignment(VERSION, title, secrets.token_hex(32), paths, names, Roster([], []), {})
    old = folder.load()
    if len(old.cards) != len(cards) or any(
        name not in (card.name, *card.was) for name, card in zip(old.cards, cards, strict=True)
    ):
        raise InputError(
            f"{folder.root} holds an assignment of other cards, whose sheets may be in use:"
            f" {' '.join(old.cards)}. Name those, or another folder."
        )
    return replace(old, title=title or old.title, decks=paths, cards=names)


def with_roster(old: Assignment, roster: Roster, cards: list[Card], workers: Workers) -> Assignment:
    """Newcomers are dealt their variants. Everyone else keeps theirs, on this roster or not."""
    roster = roster.known_to(old.roster)
    listed = {student.id for student in roster.students}
    everyone = roster.students + [each for each in old.roster.students if each.id not in listed]
    new = [student.id for student in everyone if student.id not in old.dealt]
    seconds = SECONDS + len(new) / 5

    def submit(positions: list[int]) -> Future[list[Dealt]]:
        [at] = positions
        earlier = [hand[at] for hand in old.dealt.values()]
        return workers.submit(deal, cards[at], old.secret, new, earlier, seconds=seconds)

    def lost(at: int, error: OverrunError) -> list[Dealt]:
        raise cards[at].overran(error)

    by_card = list(in_order(chunked(range(len(cards)), 1), submit, lost))
    hands = dict(zip(new, map(list, zip(*by_card, strict=True)), strict=True))
    columns = list(dict.fromkeys(roster.columns + old.roster.columns))
    roster = replace(roster, columns=columns, students=everyone)
    return replace(old, roster=roster, dealt=old.dealt | hands)


def shared(assignment: Assignment, cards: list[Card]) -> Iterator[str]:
    """A note on each generator that has fewer variants than there are students."""
    for at, card in enumerate(cards):
        count = len({tuple(hand[at].values.values()) for hand in assignment.dealt.values()})
        if card.generator and count < len(assignment.dealt):
            yield f"{card.name} has only {count} variants, so some students share one."


def write_folder(
    folder: Folder,
    assignment: Assignment,
    cards: list[Card],
    workers: Workers,
    advance: Callable[[int], object],
) -> None:
    """Every page is set before any is written, and the record is saved before any sheet exists."""

    def submit(students: list[Student]) -> Future[list[tuple[str, str]]]:
        hands = [(student, assignment.dealt[student.id]) for student in students]
        return workers.submit(
            sheets_and_keys, assignment.title, cards, hands, seconds=SECONDS + len(cards)
        )

    def lost(student: Student, error: OverrunError) -> list[tuple[str, str]]:
        raise InputError(f"The sheet for {student.id} cannot be made: {error}.")

    students = assignment.roster.students
    with TemporaryFile() as spool:  # pages with images can outgrow memory
        for chunk in in_order(chunked(students, 5), submit, lost):
            spool.write(json.Encoder().encode_lines(chunk))
            advance(len(chunk))
        folder.save(assignment)
        spool.seek(0)
        with replacing(folder.all_sheets) as draft, draft.open("w", encoding="utf-8") as together:
            together.write(page(assignment.title, ""))
            for student, (sheet, key) in zip(students, map(json.decode, spool), strict=True):
                title = f"{assignment.title}: {student.name or student.id}"
                write_text(folder.students / page_name(student.id), page(title, Markup(sheet)))
                write_text(
                    folder.keys / page_name(student.id), page(f"Key to {title}", Markup(key))
                )
                together.write(sheet)
    _write_workbook(folder.workbook, assignment.roster, cards)


def _write_workbook(path: Path, roster: Roster, cards: list[Card]) -> None:
    """A workbook that exists may hold answers already, so rows are only added to it."""
    header = ["student", "name", *(f"{each.number}. {each.name}" for each in numbered(cards))]
    rows = {each.id: [each.id, each.name, *[""] * (len(header) - 2)] for each in roster.students}
    if not path.exists():
        with new_sheet(path, "Answers", header, as_text=True) as sheet:
            append(sheet, rows.values())
        return
    for _, cells in read_table(path, str(path)).rows:
        for student in roster.find(Identity((cells[0].strip(),))):
            rows.pop(student.id, None)
    if rows:
        book = open_workbook(path, str(path))
        append(book.worksheets[0], rows.values())
        with replacing(path) as draft:
            book.save(draft)
