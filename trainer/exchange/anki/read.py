"""An Anki package as notes, with one of our cards for each of Anki's."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from trainer.exchange.anki.archive import Archive
from trainer.exchange.anki.collection import (
    AnkiCard,
    AnkiNote,
    Collection,
    NoteType,
    Template,
    read_collection,
)
from trainer.exchange.anki.entries import Entries
from trainer.exchange.anki.faces import Faces
from trainer.exchange.anki.review_log import history
from trainer.exchange.anki.template import ReadNoteType
from trainer.exchange.links import Links
from trainer.exchange.literals import cleaned
from trainer.exchange.markup import without_tags
from trainer.exchange.note import ImportSource, Note, digest, excerpt, tags_from

_UNKNOWN_TYPE = NoteType("", [], [Template("", "{{1}}", "")])


class _Place(Struct, gc=False):
    """A note as messages name it. Few notes are ever named, so this is worked out only then."""

    file: Path
    note: AnkiNote

    def __str__(self) -> str:
        first_field = self.note.flds[:400].partition("\x1f")[0]
        return f"{self.file}: {excerpt(without_tags(first_field))}"


def read_package(reading: ImportSource) -> Iterator[Note]:
    with closing(Archive(reading.file)) as archive:
        database = reading.media.scratch / "collection"
        archive.unpack_collection(database)
        collection = read_collection(database, reading.file)
        database.unlink()
        yield from _notes(reading, collection, Links(reading, archive.media))


def _notes(reading: ImportSource, collection: Collection, links: Links) -> Iterator[Note]:
    file, report = reading.file, reading.report
    kinds = {}
    for id in sorted({note.mid for note in collection.notes}):
        given = collection.types.get(id)
        kinds[id] = ReadNoteType(given if given and given.tmpls else _UNKNOWN_TYPE)
        if any(sides.decorated for sides in kinds[id].sides):
            place = f"{file}: every card of {excerpt(kinds[id].name)}"
            report.leave_out("a note type's scripts, speech, logos, buttons or styles", place)
    for done, (note, key, cards) in enumerate(_with_their_cards(reading, collection)):
        reading.advance(done, len(collection.notes))
        kind, tags = kinds[note.mid], tags_from(cleaned(note.tags).split())
        faces = Faces(kind.named_fields(note), links)
        decks = {n: collection.decks.get(card.home) or reading.deck for n, card in cards.items()}
        for entry, numbers in Entries(kind, faces, tags, key, decks, reading.siblings):
            entry.place = _Place(file, note)
            for sibling, number in numbers.items():
                if card := cards.get(number):
                    rows = collection.take_log(card.id)
                    found = history(f"{key}-{number}", card, rows, collection.created)
                    entry.histories[sibling] = found
            yield entry
    if orphans := sum(len(collection.take_log(card)) for card in list(collection.logs)):
        report.leave_out("the log of deleted cards", f"{file}: {orphans:,} rows")


def _with_their_cards(
    reading: ImportSource, collection: Collection
) -> list[tuple[AnkiNote, str, dict[int, AnkiCard]]]:
    """Each note, its key and its cards by number, in the order in which Anki would bring them."""
    file, report = reading.file, reading.report
    cards: dict[int, dict[int, AnkiCard]] = defaultdict(dict)
    for card in collection.cards:
        if cards[card.nid].setdefault(card.ord + 1, card) is not card:
            report.leave_out("a second copy of a card", f"{file}: note {card.nid}")
    uses: Counter[str] = Counter()
    found = []
    for note in collection.notes:
        guid = str(note.guid)
        uses[guid] += 1  # generated packages do repeat a GUID
        if own := cards.pop(note.id, None):
            found.append((note, digest(guid if uses[guid] == 1 else f"{guid} {uses[guid]}"), own))
        else:
            report.leave_out("a note that has no card in Anki", _Place(file, note))
    for id in cards:
        report.leave_out("a card that has no note", f"{file}: note {id}")
    return sorted(found, key=lambda each: min(card.position for card in each[2].values()))
