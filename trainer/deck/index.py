"""Deck files to the tables of `cache.sql`, settling which card owns each name."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct, json, msgpack
from msgspec.structs import asdict, replace

from trainer.deck.card import Card
from trainer.deck.deck import Deck, Heading
from trainer.deck.problem import Problem

UNSPELLABLE = b"name"
"""The digest of a file whose name is not text."""


class Source(Struct, frozen=True, array_like=True):
    """A deck file as it was when parsed."""

    file: str
    stamp: str
    digest: bytes


class ListedDeck(Heading, frozen=True, kw_only=True):
    """The heading of the first file with this id, and the size of all that share it."""

    cards: int
    generators: int


class Contents(Struct, frozen=True):
    """The part of an index that is read at every start."""

    program: str
    sources: list[Source]
    decks: list[ListedDeck]
    problems: list[Problem]
    lessons: dict[str, str]
    """Lesson id to file, in teaching order."""
    outline: str
    """Changes with the cards' names, order or tags, but not with their text."""


class _Claim(NamedTuple):
    id: int
    file: str
    line: int
    name: str
    generator: bool
    tags: list[str]
    was: list[str]


def build_index(
    db: sqlite3.Connection, program: str, sources: list[Source], held: list[Source]
) -> Contents:
    """Bring tables that describe the `held` files up to date with `sources`."""
    wanted, parsed = ({(each.file, each.digest) for each in side} for side in (sources, held))
    for file, _ in parsed - wanted:
        db.execute("DELETE FROM bodies WHERE id IN (SELECT id FROM cards WHERE file = ?)", [file])
        db.execute("DELETE FROM cards WHERE file = ?", [file])
        db.execute("DELETE FROM files WHERE file = ?", [file])
    for file, digest in sorted(wanted - parsed):
        _hold(db, _parse(file, digest))
    for table in ("listed", "filters", "former", "contents"):
        db.execute(f"DELETE FROM {table}")

    bodies = dict(db.execute("SELECT file, deck FROM files"))
    files = [msgpack.decode(bodies[source.file], type=Deck) for source in sources]
    problems = [problem for file in files for problem in file.problems]
    cards = _uncontested(list(_claims(db, files)), problems)
    headings = _headings(files)
    rank = {deck: place for place, deck in enumerate(headings)}
    cards.sort(key=lambda card: rank[card.name.partition("/")[0]])
    _list(db, cards)

    sizes = Counter(card.name.partition("/")[0] for card in cards)
    generators = Counter(card.name.partition("/")[0] for card in cards if card.generator)
    decks = [
        ListedDeck(**asdict(heading), cards=sizes[id], generators=generators[id])
        for id, heading in headings.items()
    ]
    outline = sha256(json.encode([(card.name, card.tags, card.was) for card in cards])).hexdigest()
    lessons = _lessons(files, problems)
    contents = Contents(program, sources, decks, problems, lessons, outline)
    db.execute("INSERT INTO contents VALUES (?)", [msgpack.encode(contents)])
    db.commit()
    return contents


def clashes(files: list[Deck]) -> list[Problem]:
    """The faults that show only when cards and files are taken together."""
    problems: list[Problem] = []
    cards = (card for file in files for card in file.cards)
    _uncontested(
        [_Claim(0, c.file, c.line, c.name, c.generator, c.tags, c.was) for c in cards], problems
    )
    _lessons(files, problems)
    return problems


def _parse(file: str, digest: bytes) -> Deck:
    from trainer.deck.load import load_deck  # YAML and the maths load only when a file has changed

    if digest == UNSPELLABLE:
        return Deck(file, None, problems=[Problem(file, 1, "this name is not UTF-8. Rename it.")])
    return load_deck(file)


def _hold(db: sqlite3.Connection, deck: Deck) -> None:
    file = deck.file
    db.execute("INSERT INTO files VALUES (?, ?)", (file, msgpack.encode(replace(deck, cards=[]))))
    for card in deck.cards:
        tags, was = json.encode(card.tags).decode(), json.encode(card.was).decode()
        row = file, card.line, card.name, card.type, card.generator, tags, was, _words(card)
        id = db.execute("INSERT INTO cards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        db.execute("INSERT INTO bodies VALUES (?, ?)", (id, msgpack.encode(card)))


def _words(card: Card) -> str:
    texts = [card.name, *card.tags]
    for part in (card, *card.parts):
        answers = part.answer if isinstance(part.answer, list) else [part.answer]
        texts += part.question, *answers, *part.choices
    return "\n".join(texts).casefold()


def _claims(db: sqlite3.Connection, files: list[Deck]) -> Iterator[_Claim]:
    query = "SELECT id, line, name, generator, tags, was FROM cards WHERE file = ? ORDER BY id"
    for deck in files:
        for id, line, name, generator, tags, was in db.execute(query, [deck.file]):
            yield _Claim(id, deck.file, line, name, generator, json.decode(tags), json.decode(was))


def _uncontested(claims: list[_Claim], problems: list[Problem]) -> list[_Claim]:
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


def _headings(files: list[Deck]) -> dict[str, Heading]:
    """In teaching order. Among files that share an id, the first to state a thing settles it."""
    merged: dict[str, Heading] = {}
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


def _list(db: sqlite3.Connection, cards: list[_Claim]) -> None:
    filters = (
        (filter, position)
        for position, card in enumerate(cards)
        for filter in (
            card.name.partition("/")[0],
            *{card.name, _family(card.name)},
            *(f"tag:{tag}" for tag in card.tags),
        )
    )
    former = ((old, position) for position, card in enumerate(cards) for old in card.was)
    db.executemany("INSERT INTO listed VALUES (?, ?)", enumerate(card.id for card in cards))
    db.executemany("INSERT OR IGNORE INTO filters VALUES (?, ?)", filters)
    db.executemany("INSERT OR IGNORE INTO former VALUES (?, ?)", former)


def _lessons(files: list[Deck], problems: list[Problem]) -> dict[str, str]:
    homes: dict[str, Deck] = {}
    for file in files:
        for lesson in file.lessons:
            if lesson.id in homes:
                from trainer.deck.document import line_of

                message = f"duplicate lesson '{lesson.id}', also in {homes[lesson.id].file}."
                line = line_of(file.file, lesson.place) or 1
                problems.append(Problem(file.file, line, f"{message} Rename one."))
            homes.setdefault(lesson.id, file)
    rank = {deck: place for place, deck in enumerate(_headings(files))}
    ranks = {file.file: rank[file.heading.id] for file in files if file.heading}
    return {id: homes[id].file for id in sorted(homes, key=lambda id: ranks[homes[id].file])}
