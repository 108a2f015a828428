"""Deck files to the tables of `cache.sql`, settling which card owns each name."""

import sqlite3
from collections import Counter, defaultdict
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct, json, msgpack
from msgspec.structs import asdict, replace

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


class _Claim(NamedTuple):
    id: int
    file: str
    line: int
    name: str
    was: list[str]


def build_index(
    db: sqlite3.Connection,
    program: str,
    sources: list[FileStamp],
    held: list[FileStamp],
    report: OnProgress | None,
) -> Contents:
    """Bring tables that describe the `held` files up to date with `sources`."""
    wanted, parsed = ({(each.file, each.digest) for each in side} for side in (sources, held))
    drop_files(db, [file for file, _ in parsed - wanted])
    if wanted - parsed:
        from trainer.deck.catalogue.read_files import read_files  # only now is YAML needed

        read_files(db, sorted(file for file, _ in wanted - parsed), report)
    db.executescript("DELETE FROM losers; DELETE FROM contents; UPDATE files SET rank = NULL")

    bodies = dict(db.execute("SELECT path, body FROM files"))
    files = [msgpack.decode(bodies[source.file], type=Deck) for source in sources]
    problems = [problem for file in files for problem in file.problems]
    claims = _contested(db, files)
    losers = {claim.id for claim in claims} - {claim.id for claim in _winners(claims, problems)}
    db.executemany("INSERT INTO losers VALUES (?)", ([id] for id in losers))
    db.executemany("UPDATE files SET rank = ? WHERE path = ?", enumerate(_teaching_order(files)))

    decks, outlines = _summed(db, _headings(files))
    lessons = _lessons(files, problems)
    contents = Contents(program, sources, decks, problems, lessons, _digest(outlines), outlines)
    db.execute("INSERT INTO contents VALUES (?)", [msgpack.encode(contents)])
    db.commit()
    return contents


def _digest(value: object) -> str:
    return sha256(json.encode(value)).hexdigest()[:32]


def _contested(db: sqlite3.Connection, files: list[Deck]) -> list[_Claim]:
    """The few cards that may share a name with another file's or a `was:`, in the files' order."""
    query = """SELECT cards.id, path, line, name, was FROM cards JOIN files ON files.id = file
        WHERE cards.id IN (SELECT id FROM former) OR family IN (
            SELECT substr(name, 1, instr(name || '#', '#') - 1) FROM former
            UNION SELECT family FROM cards GROUP BY family HAVING min(file) < max(file))"""
    claims = [_Claim(*row)._replace(was=json.decode(row[-1])) for row in db.execute(query)]
    places = {deck.file: place for place, deck in enumerate(files)}
    return sorted(claims, key=lambda claim: (places[claim.file], claim.id))


def _winners(claims: list[_Claim], problems: list[Problem]) -> list[_Claim]:
    """Progress follows names, so each has one owner: the first claim, a `was:` before an id."""
    heirs: dict[str, _Claim] = {}
    families: dict[str, _Claim] = {}
    faults: dict[Problem, None] = {}  # siblings share one

    def wins(card: _Claim, rival: _Claim, fault: str, mend: str) -> bool:
        if rival.file == card.file and _family(rival.name) == _family(card.name):
            return True
        message = f"{fault} {_family(rival.name)} at {rival.file}:{rival.line}. {mend}"
        faults[Problem(card.file, card.line, message)] = None
        return False

    def owns(card: _Claim, name: str) -> bool:
        family = _family(name)
        if name != card.name:
            fault = f"'{family}' is also in the `was:` of"
            return wins(card, heirs.setdefault(family, card), fault, "Keep it on one card.")
        if family in heirs:
            mend = "Give this card another id, or take the name out of that `was:`."
            return wins(card, heirs[family], f"'{family}' is a former name of", mend)
        first = families.setdefault(family, card)
        return first is card or wins(
            card, first, "duplicate card: there is already a", "Rename one."
        )

    claims = [card for card in claims if all(owns(card, old) for old in card.was)]
    claims = [card for card in claims if owns(card, card.name)]
    problems += faults
    return claims


def _family(name: str) -> str:
    return name.partition("#")[0]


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


def _teaching_order(files: list[Deck]) -> list[str]:
    """The files that have a heading."""
    rank = {deck: place for place, deck in enumerate(_headings(files))}
    ranks = {file.file: rank[file.heading.id] for file in files if file.heading}
    return sorted(ranks, key=ranks.__getitem__)


def _summed(
    db: sqlite3.Connection, headings: dict[str, DeckHeading]
) -> tuple[list[ListedDeck], dict[str, str]]:
    """Each deck with its size, and each deck's outline: its files', less the cards that lost."""
    sizes: Counter[str] = Counter()
    generators: Counter[str] = Counter()
    parts = defaultdict(list)
    for deck, size, generating, part in db.execute("""
        SELECT deck, size, generators, outline FROM (
            SELECT deck, size, generators, outline, rank FROM files
            UNION ALL SELECT deck, -1, -generator, outline || name, rank
            FROM losers CROSS JOIN cards USING (id) JOIN files ON files.id = file
        ) ORDER BY rank, outline"""):
        sizes[deck] += size
        generators[deck] += generating
        parts[deck].append(part)
    decks = [
        ListedDeck(**asdict(heading), cards=sizes[id], generators=generators[id])
        for id, heading in headings.items()
    ]
    return decks, {id: _digest(parts[id]) for id in headings}


def _lessons(files: list[Deck], problems: list[Problem]) -> dict[str, str]:
    homes: dict[str, Deck] = {}
    for file in files:
        for lesson in file.lessons:
            if lesson.id in homes:
                from trainer.deck.yaml.pieces import line_of

                message = f"duplicate lesson '{lesson.id}', also in {homes[lesson.id].file}."
                line = line_of(file.file, lesson.place) or 1
                problems.append(Problem(file.file, line, f"{message} Rename one."))
            homes.setdefault(lesson.id, file)
    ranks = {file: place for place, file in enumerate(_teaching_order(files))}
    return {id: homes[id].file for id in sorted(homes, key=lambda id: ranks[homes[id].file])}
