"""An Anki package as notes, with one of our cards for each of Anki's.

A card that Anki asks both ways becomes one `reversed` entry, and a cloze note one cloze entry. Any
other card, or one kept in another deck than its siblings, is an entry of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from html import escape
from operator import attrgetter

from trainer.deck.catalogue.structure import MAX_SIBLINGS
from trainer.display.latex.macros import definitions_in
from trainer.exchange.anki import deletions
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
from trainer.exchange.anki.faces import Converted, Faces
from trainer.exchange.anki.history import history
from trainer.exchange.anki.template import Sides
from trainer.exchange.links import Links
from trainer.exchange.markup import cleaned, without_tags
from trainer.exchange.note import Content, ImportSource, Note, digest, excerpt, tags_from

EMPTY_FRONT = "(This card has an empty front in Anki.)"
EMPTY_BACK = "(This card has an empty back in Anki.)"
_UNKNOWN_TYPE = NoteType("", [], [Template("", "", "")]), [Sides("{{1}}", "")]


def read_package(reading: ImportSource) -> Iterator[Note]:
    with closing(Archive(reading.file)) as archive:
        database = reading.media.scratch / "collection"
        archive.unpack_collection(database)
        collection = read_collection(database, reading.file)
        database.unlink()
        yield from _Package(reading, collection, Links(reading, archive.media)).notes()


class _Package:
    def __init__(self, reading: ImportSource, collection: Collection, links: Links) -> None:
        self.reading, self.collection, self.links = reading, collection, links
        self.log: dict[int, list[Entry]] = defaultdict(list)
        for entry in sorted(collection.log, key=attrgetter("id")):
            self.log[entry.cid].append(entry)
        self.types = {
            id: (
                kind,
                [Sides(cleaned(each.qfmt), cleaned(each.afmt), kind.css) for each in kind.tmpls],
            )
            for id, kind in collection.types.items()
            if kind.tmpls
        }
        self.macros = {
            id: definitions_in(
                cleaned(kind.preamble + "".join(t.qfmt + t.afmt for t in kind.tmpls))
            )
            for id, kind in collection.types.items()
        }

    def notes(self) -> Iterator[Note]:
        """In the order in which Anki would introduce them."""
        reading, notes = self.reading, {note.id: note for note in self.collection.notes}
        cards: dict[int, list[AnkiCard]] = defaultdict(list)
        for card in sorted(self.collection.cards, key=lambda c: (c.type == 0 and c.due, c.nid)):
            cards[card.nid].append(card)
        uses: Counter[str] = Counter()
        guids = {}
        for id, note in sorted(notes.items()):  # generated packages do repeat a GUID
            uses[guid := str(note.guid)] += 1
            guids[id] = guid if uses[guid] == 1 else f"{guid} {uses[guid]}"
            if id not in cards:
                reading.report.leave_out("a note that has no card in Anki", self.place(note))
        for done, (id, own) in enumerate(cards.items()):
            reading.advance(done, len(cards))
            if id not in notes:
                reading.report.leave_out("a card that has no note", f"{reading.file}: note {id}")
            else:
                yield from _Family(self, notes[id], digest(guids[id]), own).notes()
        used = {note.mid for note in notes.values()}
        for id, (kind, sides) in self.types.items():
            if id in used and any(each.decorated for each in sides):
                place = f"{reading.file}: every card of {excerpt(kind.name)}"
                reading.report.leave_out("a note type's scripts, speech, logos or buttons", place)
        if orphans := sum(map(len, self.log.values())):
            reading.report.leave_out(
                "the log of deleted cards", f"{reading.file}: {orphans:,} rows"
            )

    def place(self, note: AnkiNote) -> str:
        return f"{self.reading.file}: {excerpt(without_tags(note.flds[:400].split(chr(31))[0]))}"


class _Family:
    """The cards of one Anki note."""

    def __init__(self, package: _Package, note: AnkiNote, key: str, cards: list[AnkiCard]) -> None:
        self.package, self.reading, self.key = package, package.reading, key
        self.place = package.place(note)
        self.tags = tags_from(cleaned(note.tags).split())
        self.earlier = self.reading.siblings(key)
        self.macros = package.macros.get(note.mid, "")
        self.kind, self.sides = package.types.get(note.mid, _UNKNOWN_TYPE)
        names = [field.name.strip() for field in self.kind.flds]
        values = [cleaned(html) for html in note.flds.split("\x1f")]
        names += map(str, range(len(names) + 1, len(values) + 1))
        self.faces = Faces(dict(zip(names, values, strict=False)), package.links)
        self.cards: dict[int, AnkiCard] = {}
        for card in sorted(cards, key=lambda card: (card.ord, card.id)):
            if self.cards.setdefault(card.ord + 1, card) is not card:
                self.reading.report.leave_out("a second copy of a card", self.place)

    def notes(self) -> Iterator[Note]:
        return self._clozes() if self.kind.cloze else self._templates()

    def _templates(self) -> Iterator[Note]:
        paired = (1, 2) if "reverse" in self.earlier else ()  # a package may hold half a pair
        contents = {
            number: self.faces.plain(
                self.sides[(number - 1) % len(self.sides)], self._special(number)
            )
            for number in sorted({*self.cards, *paired})
        }
        first, second = contents.get(1), contents.get(2)
        if (
            first
            and second
            and _mirrored(first.content, second.content)
            and self._stays(2, "reverse")
        ):
            both = Converted(first.content | {"reversed": True}, first.lost + second.lost)
            yield self._note(both, self.key, {"": 1, "reverse": 2})
            del contents[1], contents[2]
        for number, content in contents.items():
            if number in self.cards or (number == 1 and 2 in self.cards):
                key = self.key if number == 1 else f"{self.key}-{number}"
                yield self._note(content, key, {"": number})

    def _clozes(self) -> Iterator[Note]:
        sides, faces = self.sides[0], self.faces
        written = set().union(*map(deletions.numbers, faces.fields.values()))
        known = {int(sibling[1:]) for sibling in self.earlier if sibling.startswith("c")}
        together = [n for n in sorted(written & {*self.cards, *known}) if self._stays(n, f"c{n}")]
        del together[1 if sides.per_cloze else MAX_SIBLINGS :]
        if together and (content := faces.cloze(sides, self._special(together[0]), together)):
            yield self._note(content, self.key, {f"c{number}": number for number in together})
        elif together := (together or [n for n in self.cards if self._stays(n, f"c{n}")])[:1]:
            yield self._deletion(together[0], self.key)
        for number in self.cards:
            if number not in together:
                yield self._deletion(number, f"{self.key}-{number}")

    def _deletion(self, number: int, key: str) -> Note:
        sides, special = self.sides[0], self._special(number)
        if content := self.faces.cloze(sides, special, [number]):
            return self._note(content, key, {f"c{number}": number})
        return self._note(self.faces.one_deletion(sides, special, number), key, {"": number})

    def _stays(self, number: int, sibling: str) -> bool:
        """Whether a card shares the first card's entry. A later import keeps that choice."""
        if self.reading.siblings(f"{self.key}-{number}"):
            return False
        return sibling in self.earlier or self._deck(number) == self._deck(min(self.cards))

    def _deck(self, number: int) -> tuple[str, ...]:
        card = self.cards.get(number) or self.cards[min(self.cards)]
        return self.package.collection.decks.get(card.home) or self.reading.deck

    def _special(self, number: int) -> dict[str, str]:
        index = (number - 1) % len(self.sides)
        if not self.sides[index].uses_special:
            return {}
        deck, template = self._deck(number), self.kind.tmpls[index]
        special = {"Tags": " ".join(self.tags), "Type": self.kind.name, "Card": template.name}
        special |= {"Deck": "::".join(deck), "Subdeck": deck[-1]}
        return {name: escape(cleaned(special[name])) for name in special}

    def _note(self, converted: Converted, key: str, numbers: dict[str, int]) -> Note:
        (content, lost, unanswerable), histories = converted, {}
        for sibling, number in numbers.items():
            if card := self.cards.get(number):
                log, created = self.package.log.pop(card.id, []), self.package.collection.created
                histories[sibling] = history(f"{self.key}-{number}", card, log, created)
        if not content["question"]:
            content["question"], unanswerable = EMPTY_FRONT, "its front is empty"
        if content.get("answer") == "":
            content["answer"] = EMPTY_BACK
        deck = self._deck(min(numbers.values()))
        content["tags"] = self.tags
        return Note(self.place, deck, content, key, histories, "", lost, self.macros, unanswerable)


def _mirrored(first: Content, second: Content) -> bool:
    turned = first | {"question": first["answer"], "answer": first["question"]}
    return (
        bool(first["question"] and first["answer"] and not first.get("hints")) and turned == second
    )
