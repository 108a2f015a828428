"""Bringing the tables of `cache.sql` up to date, and working out what their files add up to."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct, json, msgpack
from msgspec.structs import asdict, replace

from trainer.deck.catalogue.claims import losers
from trainer.deck.catalogue.rows import OnProgress, drop_files
from trainer.deck.model.deck import Deck, DeckHeading
from trainer.deck.problem import Problem


class FileStamp(Struct, frozen=True, array_like=True):
    """A deck file as it was when parsed."""

    file: str
    stamp: str
    digest: bytes


class ListedDeck(DeckHeading, frozen=True, kw_only=True):
    """The heading of the first file with this id, and the size of all that share it."""

    cards: int
    generators: int


class Contents(Struct, frozen=True):
    """The part of an index that is read at every start."""

    program: str
    sources: list[FileStamp]
    decks: list[ListedDeck]
    problems: list[Problem]
    lessons: dict[str, str]
    """Lesson id to file, in teaching order."""
    outline: str
    """Changes with the cards' names, order and `Placing`, but not with their text."""
    outlines: dict[str, str]
    """The same for each deck."""


def build_index(
    db: sqlite3.Connection,
    program: str,
    sources: list[FileStamp],
    held: list[FileStamp],
    report: OnProgress | None,
) -> Contents:
    """Bring tables that describe the `held` files up to date with `sources`."""
    wanted = {(each.file, each.digest) for each in sources}
    parsed = {(each.file, each.digest) for each in held}
    drop_files(db, [file for file, _ in parsed - wanted])
    if wanted - parsed:
        from trainer.deck.catalogue.read_files import read_files  # only now is YAML needed

        read_files(db, sorted(file for file, _ in wanted - parsed), report)
    db.executescript("DELETE FROM losers; DELETE FROM contents; UPDATE files SET rank = NULL")

    bodies = dict(db.execute("SELECT path, body FROM files"))
    files = [msgpack.decode(bodies[source.file], type=Deck) for source in sources]
    problems = [problem for file in files for problem in file.problems]
    lost = losers(db, [deck.file for deck in files])
    problems += dict.fromkeys(lost.values())  # siblings share one
    db.executemany("INSERT INTO losers VALUES (?)", ([id] for id in lost))
    headings = _headings(files)
    ranks = {deck: rank for rank, deck in enumerate(headings)}
    in_order = sorted((f for f in files if f.heading), key=lambda f: ranks[f.deck_id])
    db.executemany("UPDATE files SET rank = ? WHERE path = ?", enumerate(f.file for f in in_order))

    decks, outlines = _listed(db, headings), _outlines(db, headings)
    lessons = _lessons(files, in_order, problems)
    contents = Contents(program, sources, decks, problems, lessons, _digest(outlines), outlines)
    db.execute("INSERT INTO contents VALUES (?)", [msgpack.encode(contents)])
    db.commit()
    return contents


def _digest(value: object) -> str:
    return sha256(json.encode(value)).hexdigest()[:32]


def _headings(files: list[Deck]) -> dict[str, DeckHeading]:
    """In teaching order. Among files that share an id, the first to state a thing settles it."""
    merged: dict[str, DeckHeading] = {}
    for heading in (file.heading for file in files if file.heading):
        first = merged.get(heading.id, heading)
        merged[heading.id] = replace(
            first,
            title=heading.title if first.title == first.id else first.title,
            description=first.description or heading.description,
            order=first.order or heading.order,
            lesson=first.lesson or heading.lesson,
        )
    return dict(sorted(merged.items(), key=lambda item: item[1].order))


def _listed(db: sqlite3.Connection, headings: dict[str, DeckHeading]) -> list[ListedDeck]:
    query = "SELECT count(*), count(*) FILTER (WHERE generator) FROM listed WHERE deck = ?"
    decks = []
    for id, heading in headings.items():
        [(cards, generators)] = db.execute(query, [id])
        decks.append(ListedDeck(**asdict(heading), cards=cards, generators=generators))
    return decks


def _outlines(db: sqlite3.Connection, decks: Iterable[str]) -> dict[str, str]:
    """A deck's is a digest of its files' outlines, and of the names of any cards that lost."""
    parts = defaultdict(list)
    for deck, part, _ in db.execute("""SELECT deck, outline, rank FROM files
        UNION ALL SELECT deck, outline || name, rank
        FROM losers CROSS JOIN cards USING (id) JOIN files ON files.id = file ORDER BY 3, 2"""):
        parts[deck].append(part)
    return {deck: _digest(parts[deck]) for deck in decks}


def _lessons(files: list[Deck], in_order: list[Deck], problems: list[Problem]) -> dict[str, str]:
    homes: dict[str, str] = {}
    for lesson in (lesson for file in files for lesson in file.lessons):
        if lesson.id in homes:
            message = f"duplicate lesson '{lesson.id}', also in {homes[lesson.id]}. Rename one."
            problems.append(Problem(lesson.file, lesson.line, message))
        homes.setdefault(lesson.id, lesson.file)
    taught = (lesson for file in in_order for lesson in file.lessons)
    return {lesson.id: lesson.file for lesson in taught if homes[lesson.id] == lesson.file}
