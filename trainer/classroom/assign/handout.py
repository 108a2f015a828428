"""Making or extending an assignment, and writing its folder."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import json
from msgspec.structs import replace

from trainer.classroom.assign.allocate import deal_again
from trainer.classroom.assign.picks import check_fair, left_off
from trainer.classroom.assign.sheet import Pages, all_sheets_opening, pages_for
from trainer.classroom.assignment import (
    VERSION,
    Assignment,
    AssignmentFolder,
    Hand,
    Pick,
    page_name,
)
from trainer.classroom.intake.roster import Roster, Student
from trainer.deck.model.card import Card
from trainer.display.text import counted, printable
from trainer.errors import InputError
from trainer.system.files import private_folder, replacing, write_text
from trainer.system.workers import SECONDS, OverrunError, Workers, chunked, in_order

MAX_CARDS = 200


def without_siblings(cards: Iterable[Card]) -> tuple[list[Card], list[str]]:
    """The first of each family, since its siblings would show its key; and a note on the rest."""
    kept: dict[str, Card] = {}
    rest = [card.name for card in cards if kept.setdefault(card.family, card) is not card]
    note = f"Left out, since they would show a sibling's answer: {', '.join(rest)}."
    return list(kept.values()), [note] if rest else []


def open_assignment(
    folder: AssignmentFolder,
    cards: list[Card],
    title: str,
    decks: Sequence[Path],
    picks: list[Pick],
) -> Assignment:
    """The folder's assignment, or a new one with no students. No `picks` keeps the folder's."""
    names, paths = [card.name for card in cards], [folder.relative(path) for path in decks]
    if len(cards) > MAX_CARDS:
        raise InputError(f"That is {len(cards):,} cards. An assignment may have {MAX_CARDS}.")
    if not folder.record.exists():
        title = title or printable(folder.root.resolve().name)
        check_fair(picks, cards)
        secret, nobody = secrets.token_hex(32), Roster([], [])
        return Assignment(VERSION, title, secret, paths, names, nobody, {}, picks)
    old = folder.load()
    if len(old.cards) != len(cards) or any(
        name not in (card.name, *card.was) for name, card in zip(old.cards, cards, strict=True)
    ):
        raise InputError(
            f"{folder.root} holds an assignment of other cards, whose sheets may be in use:"
            f" {' '.join(old.cards)}. Name those, or another folder."
        )
    if picks and picks != old.picks:
        raise InputError(
            f"{folder.root} holds an assignment that picks its cards another way, and its sheets"
            " may be in use. Name another folder."
        )
    check_fair(old.picks, cards)
    return replace(old, version=VERSION, title=title or old.title, decks=paths, cards=names)


def with_roster(old: Assignment, roster: Roster, cards: list[Card], workers: Workers) -> Assignment:
    """Newcomers are dealt their variants. Everyone else keeps theirs, on this roster or not."""
    roster = roster.known_to(old.roster)
    listed = {student.id for student in roster.students}
    everyone = roster.students + [each for each in old.roster.students if each.id not in listed]
    new = [student.id for student in everyone if student.id not in old.dealt]
    spared = {student: left_off(old.picks, old.secret, student) for student in new}
    jobs, seconds = [], SECONDS + len(everyone) / 5
    for at, card in enumerate(cards):
        takers = [student for student in new if at not in spared[student]]
        job = card, old.secret, takers, old.holders(at)
        jobs.append(workers.submit(deal_again, *job, seconds=seconds))
    by_card = []
    for card, dealing in zip(cards, jobs, strict=True):
        try:
            by_card.append(dealing.result())
        except OverrunError as error:
            raise card.overran(error) from None
    hands = {student: [each.get(student) for each in by_card] for student in (*old.dealt, *new)}
    columns = list(dict.fromkeys(roster.columns + old.roster.columns))
    roster = replace(roster, columns=columns, students=everyone)
    return replace(old, roster=roster, dealt=hands)


def notes_on_sharing(assignment: Assignment, cards: list[Card]) -> Iterator[str]:
    """A note on each generator that has fewer variants than there are students."""
    for at, card in enumerate(cards):
        variants = assignment.holders(at).values()
        count = len({tuple(dealt.values.values()) for dealt in variants})
        if card.generator and count < len(variants):
            yield f"{card.name} has only {count} variants, so some students share one."


def notes_on_changes(before: Assignment, after: Assignment) -> Iterator[str]:
    """Notes on sheets that are no longer the ones which may have been handed out."""
    students = {each for each, sheet in before.sheets.items() if after.sheets.get(each) != sheet}
    for at, name in enumerate(after.cards):
        now = after.holders(at)
        if relabelled := {each for each, was in before.holders(at).items() if was != now[each]}:
            students |= relabelled
            yield f"The choices of {name} have changed. Grading uses the labels on the new sheets."
    if students:
        sheets = counted(len(students), "sheet")
        yield f"The questions have changed on {sheets}. Hand out the new ones."


def write_folder(
    folder: AssignmentFolder,
    before: Assignment,
    assignment: Assignment,
    cards: list[Card],
    workers: Workers,
    advance: Callable[[int], object],
) -> Assignment:
    """Every page is set before any is written, and the record is saved before any sheet exists."""
    headings = replace(assignment, roster=Roster([], []), dealt={}, sheets={}, replaced={})

    def submit(students: list[Student]) -> Future[list[Pages]]:
        hands = [(student, assignment.dealt[student.id]) for student in students]
        return workers.submit(pages_for, headings, cards, hands, seconds=SECONDS + len(cards))

    def lost(student: Student, error: OverrunError) -> list[Pages]:
        raise InputError(f"The sheet for {student.id} cannot be made: {error}.")

    students, fingerprints = assignment.roster.students, []
    with TemporaryFile() as spool:  # pages with images can outgrow memory
        for chunk in in_order(chunked(students, 5), submit, lost):
            spool.write(json.Encoder().encode_lines(chunk))
            fingerprints += [pages.fingerprint for pages in chunk]
            advance(len(chunk))
        sheets = dict(zip((student.id for student in students), fingerprints, strict=True))
        saved = replace(assignment, sheets=sheets, replaced=_replaced(before, sheets))
        private_folder(folder.instructor)
        folder.save(saved)
        spool.seek(0)
        with replacing(folder.all_sheets) as draft, draft.open("w", encoding="utf-8") as together:
            together.write(all_sheets_opening(assignment.title))
            for student, line in zip(students, spool, strict=True):
                pages = json.decode(line, type=Pages)
                write_text(folder.students / page_name(student.id), pages.sheet, sync=False)
                write_text(folder.keys / page_name(student.id), pages.key, sync=False)
                together.write(pages.to_print)
    from trainer.classroom.assign.answer_workbook import write_workbook  # This loads openpyxl.

    write_workbook(folder.workbook, assignment.roster, cards)
    return saved


def _replaced(before: Assignment, sheets: dict[str, str]) -> dict[str, dict[str, Hand]]:
    return before.replaced | {
        student: before.replaced.get(student, {}) | {sheet: before.dealt[student]}
        for student, sheet in before.sheets.items()
        if sheets[student] != sheet
    }
