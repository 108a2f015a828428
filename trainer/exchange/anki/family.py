"""The cards of one Anki note as entries of a deck. No file is touched, so a worker can do it.

A card that Anki asks both ways becomes one `reversed` entry, and a cloze note one cloze entry. Any
other card, or one kept in another deck than its siblings, is an entry of its own.
"""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from trainer.deck.catalogue.structure import MAX_SIBLINGS
from trainer.display.latex.macros import definitions_in
from trainer.exchange.anki import deletions
from trainer.exchange.anki.collection import AnkiNote, NoteType
from trainer.exchange.anki.faces import Converted, Faces
from trainer.exchange.anki.template import Sides
from trainer.exchange.links import Links
from trainer.exchange.markup import cleaned, without_tags
from trainer.exchange.note import Content, Note, excerpt, tags_from

EMPTY_FRONT = "(This card has an empty front in Anki.)"
EMPTY_BACK = "(This card has an empty back in Anki.)"

Numbered = tuple[Note, dict[str, int]]
"""An entry without its histories, and the number of Anki's card for each of its siblings."""


class PreparedType:
    """A note type whose templates have been read, once for all its notes."""

    def __init__(self, kind: NoteType) -> None:
        self.name, self.cloze = kind.name, kind.cloze
        self.fields = [field.name.strip() for field in kind.flds]
        self.templates = [each.name for each in kind.tmpls]
        self.sides = [Sides(cleaned(t.qfmt), cleaned(t.afmt), kind.css) for t in kind.tmpls]
        templates = "".join(each.qfmt + each.afmt for each in kind.tmpls)
        self.macros = definitions_in(cleaned(kind.preamble + templates))


class Family(NamedTuple):
    file: str
    note: AnkiNote
    kind: PreparedType
    key: str
    decks: dict[int, tuple[str, ...]]
    """The deck of each of its cards, by number, in order."""
    earlier: list[str]
    """The siblings that its first entry had when it was last imported."""
    apart: list[int]
    """The cards that were then entries of their own."""


def entries_of(family: Family, links: Links) -> list[Numbered]:
    entries = _Entries(family, links)
    return list(entries.from_clozes() if family.kind.cloze else entries.from_templates())


def place_of(file: str, note: AnkiNote) -> str:
    first_field = note.flds[:400].partition("\x1f")[0]
    return f"{file}: {excerpt(without_tags(first_field))}"


class _Entries:
    def __init__(self, family: Family, links: Links) -> None:
        file, note, self.kind, self.key, self.cards, self.earlier, self.apart = family
        self.sides = self.kind.sides
        self.place = place_of(file, note)
        self.tags = tags_from(cleaned(note.tags).split())
        values = [cleaned(html) for html in note.flds.split("\x1f")]
        unnamed = map(str, range(len(self.kind.fields) + 1, len(values) + 1))
        self.faces = Faces(dict(zip([*self.kind.fields, *unnamed], values, strict=False)), links)

    def from_templates(self) -> Iterator[Numbered]:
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
            yield self._entry(both, self.key, {"": 1, "reverse": 2})
            del contents[1], contents[2]
        for number, content in contents.items():
            if number in self.cards or (number == 1 and 2 in self.cards):
                key = self.key if number == 1 else f"{self.key}-{number}"
                yield self._entry(content, key, {"": number})

    def from_clozes(self) -> Iterator[Numbered]:
        sides, faces = self.sides[0], self.faces
        written = set().union(*map(deletions.numbers, faces.fields.values()))
        known = {int(sibling[1:]) for sibling in self.earlier if sibling.startswith("c")}
        together = [n for n in sorted(written & {*self.cards, *known}) if self._stays(n, f"c{n}")]
        del together[1 if sides.per_cloze else MAX_SIBLINGS :]
        if together and (content := faces.cloze(sides, self._special(together[0]), together)):
            yield self._entry(content, self.key, {f"c{number}": number for number in together})
        elif together := (together or [n for n in self.cards if self._stays(n, f"c{n}")])[:1]:
            yield self._deletion(together[0], self.key)
        for number in self.cards:
            if number not in together:
                yield self._deletion(number, f"{self.key}-{number}")

    def _deletion(self, number: int, key: str) -> Numbered:
        sides, special = self.sides[0], self._special(number)
        if content := self.faces.cloze(sides, special, [number]):
            return self._entry(content, key, {f"c{number}": number})
        return self._entry(self.faces.one_deletion(sides, special, number), key, {"": number})

    def _stays(self, number: int, sibling: str) -> bool:
        """Whether a card shares the first card's entry. A later import keeps that choice."""
        if number in self.apart:
            return False
        return sibling in self.earlier or self._deck(number) == self._deck(min(self.cards))

    def _deck(self, number: int) -> tuple[str, ...]:
        return self.cards.get(number) or self.cards[min(self.cards)]

    def _special(self, number: int) -> dict[str, str]:
        index = (number - 1) % len(self.sides)
        if not self.sides[index].uses_special:
            return {}
        deck, template = self._deck(number), self.kind.templates[index]
        special = {"Tags": " ".join(self.tags), "Type": self.kind.name, "Card": template}
        special |= {"Deck": "::".join(deck), "Subdeck": deck[-1]}
        return {name: escape(cleaned(special[name])) for name in special}

    def _entry(self, converted: Converted, key: str, numbers: dict[str, int]) -> Numbered:
        content, lost, unanswerable = converted
        if not content["question"]:
            content["question"], unanswerable = EMPTY_FRONT, "its front is empty"
        if content.get("answer") == "":
            content["answer"] = EMPTY_BACK
        deck = self._deck(min(numbers.values()))
        content["tags"] = self.tags
        note = Note(self.place, deck, content, key, lost=lost, unanswerable=unanswerable)
        note.macros = self.kind.macros
        return note, numbers


def _mirrored(first: Content, second: Content) -> bool:
    turned = first | {"question": first["answer"], "answer": first["question"]}
    return (
        bool(first["question"] and first["answer"] and not first.get("hints")) and turned == second
    )
