"""An Anki package as notes, with one of our cards for each of Anki's."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from operator import attrgetter

from trainer.exchange.anki.archive import Archive
from trainer.exchange.anki.collection import (
    AnkiCard,
    AnkiNote,
    Collection,
    Entry,
    NoteType,
    Template,
    read_collection,
)
from trainer.exchange.anki.family import Family, PreparedType, entries_of, place_of
from trainer.exchange.anki.history import history
from trainer.exchange.converting import converting
from trainer.exchange.links import Links
from trainer.exchange.note import History, ImportSource, Note, digest, excerpt

_UNKNOWN_TYPE = PreparedType(NoteType("", [], [Template("", "{{1}}", "")]))


def read_package(reading: ImportSource) -> Iterator[Note]:
    with closing(Archive(reading.file)) as archive:
        database = reading.media.scratch / "collection"
        archive.unpack_collection(database)
        collection = read_collection(database, reading.file)
        database.unlink()
        yield from _Package(reading, collection).notes(Links(reading, archive.media))


class _Package:
    def __init__(self, reading: ImportSource, collection: Collection) -> None:
        self.reading, self.collection = reading, collection
        self.file, self.report = str(reading.file), reading.report
        used = {note.mid for note in collection.notes}
        self.types = {
            id: PreparedType(kind)
            for id, kind in collection.types.items()
            if id in used and kind.tmpls
        }
        self.cards: dict[tuple[str, int], AnkiCard] = {}
        """By its note's key and its number. `_families` fills this."""

    def notes(self, links: Links) -> Iterator[Note]:
        with converting(entries_of, self._families(), len(self.collection.notes), links) as made:
            histories = self._histories()  # while the workers convert
            for done, (family, entries) in enumerate(made):
                self.reading.advance(done, len(self.collection.notes))
                for note, numbers in entries:
                    for sibling, number in numbers.items():
                        if found := histories.get((family.key, number)):
                            note.histories[sibling] = found
                    yield note
        for kind in self.types.values():
            if any(each.decorated for each in kind.sides):
                place = f"{self.file}: every card of {excerpt(kind.name)}"
                self.report.leave_out(
                    "a note type's scripts, speech, logos, buttons or styles", place
                )

    def _families(self) -> Iterator[Family]:
        """In the order in which Anki would introduce them."""
        notes = {note.id: note for note in self.collection.notes}
        cards: dict[int, list[AnkiCard]] = defaultdict(list)
        for card in sorted(self.collection.cards, key=lambda c: (c.type == 0 and c.due, c.nid)):
            cards[card.nid].append(card)
        uses: Counter[str] = Counter()
        guids = {}
        for id, note in sorted(notes.items()):  # generated packages do repeat a GUID
            uses[guid := str(note.guid)] += 1
            guids[id] = guid if uses[guid] == 1 else f"{guid} {uses[guid]}"
            if id not in cards:
                self.report.leave_out("a note that has no card in Anki", place_of(self.file, note))
        for id, own in cards.items():
            if id in notes:
                yield self._family(notes[id], digest(guids[id]), own)
            else:
                self.report.leave_out("a card that has no note", f"{self.file}: note {id}")

    def _family(self, note: AnkiNote, key: str, cards: list[AnkiCard]) -> Family:
        decks = {}
        for card in sorted(cards, key=attrgetter("ord", "id")):
            number = card.ord + 1
            if self.cards.setdefault((key, number), card) is card:
                decks[number] = self.collection.decks.get(card.home) or self.reading.deck
            else:
                self.report.leave_out("a second copy of a card", place_of(self.file, note))
        apart = [number for number in {2, *decks} if self.reading.siblings(f"{key}-{number}")]
        kind = self.types.get(note.mid, _UNKNOWN_TYPE)
        return Family(self.file, note, kind, key, decks, self.reading.siblings(key), apart)

    def _histories(self) -> dict[tuple[str, int], History]:
        log: dict[int, list[Entry]] = defaultdict(list)
        for entry in sorted(self.collection.log, key=attrgetter("id")):
            log[entry.cid].append(entry)
        created = self.collection.created
        histories = {
            (key, number): history(f"{key}-{number}", card, log.pop(card.id, []), created)
            for (key, number), card in self.cards.items()
        }
        if orphans := sum(map(len, log.values())):
            self.report.leave_out("the log of deleted cards", f"{self.file}: {orphans:,} rows")
        return histories
